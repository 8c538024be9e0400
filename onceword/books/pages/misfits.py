"""All the puzzles that do not fit their pages, so that one error can name them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from onceword.render.layout import DoesNotFit


class Misfits:
    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], list[int]] = {}

    @contextmanager
    def noting(self, number: int, what: str = "", advice: str = "") -> Iterator[None]:
        try:
            yield
        except DoesNotFit as error:
            self._numbers.setdefault((what, f"{error}{advice}"), []).append(number)

    def raise_any(self) -> None:
        lines = [
            f"{what}{'puzzles' if numbers[1:] else 'puzzle'} {in_runs(numbers)}: {cause}"
            for (what, cause), numbers in self._numbers.items()
        ]
        if lines:
            raise DoesNotFit("\n".join(lines))


def in_runs(numbers: Sequence[int]) -> str:
    """Rising numbers written as "1–20, 25"."""
    members = set(numbers)
    firsts = [number for number in numbers if number - 1 not in members]
    lasts = [number for number in numbers if number + 1 not in members]
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))
