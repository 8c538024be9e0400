"""What each stage adds, measured by watching the pipeline or by taking a stage out of it."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from measure import print_header, print_row, read_words, some

import onceword
from onceword.core.errors import VerificationError
from onceword.gen.fill import Filler
from onceword.gen.packing.annealer import Annealer
from onceword.gen.packing.packer import Packer
from onceword.gen.placer import Placer
from onceword.solvers import Verdict
from onceword.solvers.models.placement import PlacementModel

Job = Callable[[int], onceword.Puzzle]


@contextmanager
def watching(owner: type, name: str, note: Callable[..., None]) -> Iterator[None]:
    """Call `note` with the result and the arguments of every call to a method."""
    method = getattr(owner, name)

    def watched(*arguments: Any) -> Any:
        result = method(*arguments)
        note(result, *arguments)
        return result

    with patch.object(owner, name, watched):
        yield


def events_of(job: Job, seed: int) -> set[str]:
    events = set()

    def solved(answer: Any, _model: Any, _bounds: Any, _budget: Any, hint: Any, _seed: int) -> None:
        if not isinstance(answer, Verdict) and answer != hint:
            events.add("changed")

    with (
        watching(Annealer, "move", lambda *_: events.add("greedy fails")),
        watching(PlacementModel, "solve", solved),
        watching(Placer, "learn", lambda *_: events.add("nogood")),
    ):
        try:
            job(seed)
        except onceword.Impossible:
            events.add("proved")
    with (
        patch.object(Filler, "fill", lambda filler, _: filler._draw(filler._free_cells())),
        patch.object(Packer, "_evict_clashes", lambda *_: False),
        suppress(onceword.Impossible),
    ):
        try:
            job(seed)
        except VerificationError:
            events.add("faulty")
    return events


def commonest_share(job: Job, seeds: range) -> float:
    """The share of all the grids' cells that their commonest letter has."""
    letters: Counter[str | None] = Counter()
    for seed in seeds:
        with suppress(onceword.Impossible):
            letters.update(cell for row in job(seed).grid for cell in row)
    return max(letters.values()) / letters.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="common words, one a line")
    parser.add_argument("--puzzles", type=int, default=100)
    arguments = parser.parse_args()
    seeds = range(arguments.puzzles)

    def job(count: int, shortest: int, longest: int, **options: Any) -> Job:
        words = read_words(arguments.words, shortest, longest)
        return lambda seed: onceword.generate(some(words, count, seed), seed=seed, **options)

    jobs = {
        "15×15, 20 words of 4–8": job(20, 4, 8, size=15),
        "12×12, 15 words of 4–8": job(15, 4, 8, size=12),
        "12×12, 25 words of 4–8": job(25, 4, 8, size=12),
        "13×13 torus, 20 words of 3–4": job(20, 3, 4, size=13, wrap=True, directions="any"),
        "4×4, 5 words of 3–4": job(5, 3, 4, size=4),
    }
    columns = {
        "greedy fails": "Unmet by a greedy pass",
        "changed": "CP-SAT changed the hint",
        "proved": "CP-SAT or a count proved it impossible",
        "nogood": "Needed a nogood",
        "faulty": "Faulty without stage 2",
    }
    print_header("Job", *columns.values(), "Commonest letter; without redrawing")
    for name, make in jobs.items():
        counts = Counter(event for seed in seeds for event in events_of(make, seed))
        usual = commonest_share(make, seeds[:20])
        with patch("onceword.gen.fill._REDRAWING_ROUNDS", 0):
            by_sat = commonest_share(make, seeds[:20])
        shares = [f"{counts[event] / len(seeds):.0%}" for event in columns]
        print_row([name, *shares, f"{usual:.0%}; {by_sat:.0%}"])


if __name__ == "__main__":
    main()
