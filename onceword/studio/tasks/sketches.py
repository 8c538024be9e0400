"""One puzzle's page at once, before the rest of the book is solved or laid out."""

from dataclasses import dataclass, field, replace
from typing import Any

from onceword.books.folder import BookFolder
from onceword.books.pages.paging import lay_out_alone
from onceword.books.plan import Plan
from onceword.books.printing import edition_for
from onceword.books.solving import rating_of, solve
from onceword.books.topics import Planned, Topic
from onceword.core.errors import Impossible, Unknown
from onceword.core.puzzle import Puzzle
from onceword.render.blocks import with_room
from onceword.spec.book import BookSpec, SectionSpec
from onceword.spec.printing import BookPanelSpec, PrintSpec
from onceword.studio.problems import problem_of
from onceword.studio.tasks.context import opened, picture_of, plan_of

_OF_THE_LOOK = PrintSpec.options.keys() - {"letter_size", "large_print", "trim", "worksheets"}
"""A change to these alone keeps the last plan. Any size that it alters comes with the proof."""


@dataclass
class _Last:
    files: str
    plan: Plan
    puzzles: dict[int, Puzzle] = field(default_factory=dict)


_last: _Last | None = None


def page(stamp: str, number: int, kind: str) -> dict[str, Any]:
    spec, folder = opened()
    last = _planned(spec, folder, stamp.partition("-")[2])
    plan, first = last.plan, spec.first_number
    planned = plan.puzzle(min(max(number, first), first + len(plan) - 1))
    answer = {
        "first": first,
        "count": len(plan),
        "puzzle": described(planned.number, planned.topic),
    }
    if any(section.order == "difficulty" for section in spec.sections):
        return answer  # Which puzzle has this number is known only when all are solved.
    try:
        puzzle = last.puzzles[planned.number] = last.puzzles.get(planned.number) or solve(planned)
    except (Impossible, Unknown) as error:
        return answer | {"problem": problem_of(error) | {"puzzle": answer["puzzle"]}}
    level = rating_of(puzzle).level if planned.topic.spec.show_difficulty else ""
    entry = replace(plan.entry(planned, puzzle, level), look=_look_now(planned, plan.spec, spec))
    edition = edition_for(spec, plan.title, folder.usual_style).suited_to([puzzle])
    thickness = plan.proofs.most_pages
    _, pages = with_room(edition.plainer(), lambda each: lay_out_alone(each, entry, thickness))
    return answer | {"picture": picture_of(pages[pages.index_of(kind)])}


def described(number: int, topic: Topic) -> dict[str, Any]:
    """Enough for the page to find the puzzle's list."""
    entries = topic.words.entries
    return {
        "number": number,
        "title": topic.name,
        "level": topic.level,
        "section": topic.section_index,
        "firstWord": entries[0].text if entries else "",
    }


def _planned(spec: BookSpec, folder: BookFolder, files: str) -> _Last:
    global _last
    if not (
        _last and _last.files == files and _but_the_look(_last.plan.spec) == _but_the_look(spec)
    ):
        _last = _Last(files, plan_of(spec, folder))
    return _last


def _but_the_look(spec: BookSpec) -> list[dict[str, object]]:
    if any(section.levels for section in spec.sections):  # Levels make their looks from it.
        return [vars(spec)]
    return [
        {name: getattr(each, name) for name in each.options.keys() - _OF_THE_LOOK - {"sections"}}
        for each in (spec, *spec.sections)
    ]


def _look_now(planned: Planned, before: BookSpec, now: BookSpec) -> BookPanelSpec:
    """The puzzle's look, with what has changed of its section's, unless its list has its own."""
    look, index = planned.topic.look, planned.topic.section_index
    old: SectionSpec = before.sections[index]
    inherited = (name for name in look.options if getattr(look, name) == getattr(old, name))
    return replace(look, **{name: getattr(now.sections[index], name) for name in inherited})
