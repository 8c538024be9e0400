"""The whole book as it would be built: what is known of it, and any of its pages."""

from dataclasses import dataclass
from typing import Any

from onceword.books.plan import Plan
from onceword.books.printing import Printed
from onceword.books.proof import proof
from onceword.books.tally import Tally
from onceword.core.errors import InputError
from onceword.player.page import player_html
from onceword.studio.problems import problem_of
from onceword.studio.project import GRIDS
from onceword.studio.tasks.context import PROGRESS, here, opened, picture_of, plan_of
from onceword.studio.tasks.sketches import described

_MOST_PUZZLES = 1_000  # No press binds more, and a proof holds them all in memory.


@dataclass(frozen=True)
class _Proof:
    stamp: str
    plan: Plan
    tally: Tally
    printed: Printed | None


_last: _Proof | None = None


def outline(stamp: str) -> dict[str, Any]:
    made = _made(stamp)
    plan, tally, printed = made.plan, made.tally, made.printed
    if not printed:
        planned, error = tally.failures[0]
        problem = {"puzzle": described(planned.number, planned.topic)}
        return {"problem": problem_of(error) | problem | {"others": len(tally.failures) - 1}}
    pages = printed.pages
    notes = dict.fromkeys([*plan.notes, *tally.notes, *printed.notes()])
    return {
        "stamp": stamp,
        "puzzles": [
            described(entry.number, tally.topics[entry.number])
            | {kind: pages.index_of(kind, entry.number) for kind in ("puzzle", "solution")}
            for entry in tally.entries
        ],
        "pages": len(pages),
        "isBound": bool(printed.cover),
        "boundOnRight": printed.edition.bound_on_right,
        "preflight": [f"{each.problem}: {each.remedy}" for each in printed.preflight()],
        "notes": [note for note in notes if note.is_warning],
        "repeats": str(tally.words.repeats() or ""),
    }


def page(stamp: str, index: int | None) -> dict[str, Any]:
    """With no index, the cover."""
    printed = _made(stamp).printed
    if printed and index is None and printed.cover:
        return {"picture": picture_of(printed.cover.page(printed.pages))}
    if printed and index is not None and index < len(printed.pages):
        return {"picture": picture_of(printed.pages[index])}
    raise InputError("the book has no such page")


def player(stamp: str, number: int) -> str:
    made = _made(stamp)
    if not (entries := [entry for entry in made.tally.entries if entry.number == number]):
        raise InputError(f"the book has no puzzle {number}")
    return player_html(entries, made.plan.spec).decode()


def _made(stamp: str) -> _Proof:
    global _last
    if not (_last and _last.stamp == stamp):
        spec, folder = opened()
        plan = plan_of(spec, folder)
        if len(plan) > _MOST_PUZZLES:
            fault = f"only single puzzles are shown of a book with over {_MOST_PUZZLES:,}"
            raise InputError(fault, kind="limit", option="puzzles")
        _last = _Proof(stamp, plan, *proof(plan, folder, here(GRIDS), PROGRESS.get()))
    return _last
