"""The pages that hold puzzles, hints and solutions.

They name each other's numbers, so they are first counted, and then filled by `with_panels`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TypeVar

from onceword.books.pages.edition import Edition
from onceword.books.pages.leaves import Draft, Leaf
from onceword.render.blocks import Block, DoesNotFit, stack
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Box, Mark
from onceword.render.masthead import Titles
from onceword.render.ornaments import border_depth, border_for
from onceword.render.panel import Panel, Sizes, hints_panel, puzzle_panel, solution_panel
from onceword.render.traces import trace_panels
from onceword.spec.printing import SOLUTIONS_PER_PAGE, BookPanelSpec

Fitted = TypeVar("Fitted")

_COMFORTABLE = 8
_GAP = 16


def sections(puzzles: Sequence[BookPuzzle]) -> list[list[BookPuzzle]]:
    return [list(run) for _, run in groupby(puzzles, lambda entry: entry.section)]


def puzzle_pages(draft: Draft, section: Sequence[BookPuzzle]) -> list[Leaf]:
    return [
        leaf
        for look, run in _alike(draft.edition, section)
        for leaf in _leaves("puzzle", section[0].section, run, look.puzzles_per_page)
    ]


def _alike(
    edition: Edition, puzzles: Sequence[BookPuzzle]
) -> Iterator[tuple[BookPanelSpec, list[BookPuzzle]]]:
    """The runs of puzzles that share a section and, but for pictures and facts, a look."""
    for members in sections(puzzles):
        looks = groupby(members, lambda entry: _of_its_kind(edition.look_of(entry)))
        yield from ((look, list(run)) for look, run in looks)


def _of_its_kind(look: BookPanelSpec) -> BookPanelSpec:
    return look.part(BookPanelSpec, picture=None, fact=None)


def hint_pages(draft: Draft) -> list[Leaf]:
    if not (hinted := [entry for entry in draft.puzzles if draft.edition.look_of(entry).hints]):
        return []
    name, count = draft.edition.say("hints"), _most_per_page(draft, _hints, hinted)
    first, *rest = _leaves("hints", name, hinted, count)
    return [replace(first, listed_as=name), *rest]


def solution_pages(draft: Draft) -> Iterator[Leaf]:
    """Sections with as many solutions a page share their pages. Small grids follow each page."""
    name, most = draft.edition.say("book_solutions"), partial(_most_per_page, draft, _solution)
    runs = _alike(draft.edition, draft.puzzles)
    for count, same in groupby(runs, lambda run: run[0].solutions_per_page or most(run[1])):
        for leaf in _leaves("solution", name, [e for _, run in same for e in run], count):
            yield leaf
            yield from _trace_pages(draft, leaf)


def _trace_pages(draft: Draft, solutions: Leaf) -> list[Leaf]:
    """The small grids of these solutions. Those of several puzzles share a page if they can."""
    edition, room, leaves = draft.edition, draft.room, list[Leaf]()
    for entry in solutions.puzzles:
        view, name = edition.view_of(entry), edition.name_of(entry)
        fit = partial(trace_panels, entry.puzzle, room, view, name, edition.size(0))
        (panels,) = fit_all({("solution", entry.number): fit}).values()
        for panel in panels:
            leaf = Leaf("traces", panel, solutions.running_title, puzzles=[entry])
            if leaves and leaves[-1].body.height + _GAP + panel.height <= room.height:
                last = leaves.pop()
                body = stack(last.body, Block(_GAP), panel)
                leaf = replace(last, body=body, puzzles=[*last.puzzles, entry])
            leaves.append(leaf)
    return leaves


def with_panels(draft: Draft) -> list[Leaf]:
    """The leaves with their grids fitted, a section's puzzles all in the same type."""
    fits: dict[tuple[str, int], Callable[..., Panel]] = {}
    for leaf in draft.leaves:
        for entry in leaf.puzzles if leaf.kind in _PANELS else ():
            fit, named = _PANELS[leaf.kind]
            room = draft.room.inset(border_depth(draft.room.width) if _border(draft, leaf) else 0)
            box, page = _divided(room, leaf.per_page)[0], draft.page_of(named, entry.number)
            fits[leaf.kind, entry.number] = partial(fit, draft.edition, entry, box, page)
    panels = fit_all(fits)
    for _, members in _alike(draft.edition, draft.puzzles):
        keys = [("puzzle", entry.number) for entry in members]
        sizes = [Sizes(panels[key].letter_size, panels[key].list_size) for key in keys]
        most = Sizes(*map(min, zip(*sizes, strict=True)))
        panels |= {
            key: fits[key](most) for key, own in zip(keys, sizes, strict=True) if own != most
        }
    return [_filled(draft, leaf, panels) if leaf.kind in _PANELS else leaf for leaf in draft.leaves]


def fit_all(fits: Mapping[tuple[str, int], Callable[[], Fitted]]) -> dict[tuple[str, int], Fitted]:
    """Each result, by kind of panel and puzzle number. One error names all that do not fit."""
    fitted, refused = {}, dict[tuple[str, str], list[int]]()
    for (kind, number), fit in fits.items():
        try:
            fitted[kind, number] = fit()
        except DoesNotFit as error:
            part = "" if kind == "puzzle" else f"{kind} of "
            refused.setdefault((part, str(error)), []).append(number)
    lines = [
        f"{part}{'puzzles' if numbers[1:] else 'puzzle'} {in_runs(numbers)}: {cause}"
        for (part, cause), numbers in refused.items()
    ]
    if lines:
        raise DoesNotFit("\n".join(lines))
    return fitted


def in_runs(numbers: Sequence[int]) -> str:
    """Rising numbers written as "1–20, 25"."""
    members = set(numbers)
    firsts = [number for number in numbers if number - 1 not in members]
    lasts = [number for number in numbers if number + 1 not in members]
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))


def _leaves(kind: str, title: str, puzzles: Sequence[BookPuzzle], per_page: int) -> list[Leaf]:
    return [
        Leaf(kind, Block(0), title, puzzles=puzzles[start : start + per_page], per_page=per_page)
        for start in range(0, len(puzzles), per_page)
    ]


def _most_per_page(draft: Draft, fit: Callable[..., Panel], puzzles: Sequence[BookPuzzle]) -> int:
    """The most panels to a page at which every one is easy to read."""
    edition = draft.edition
    least = edition.size(max(_COMFORTABLE, edition.view_of(puzzles[0]).design.text.least))
    for count in reversed(SOLUTIONS_PER_PAGE[1:]):
        box, far = _divided(draft.room, count)[0], edition.press.most_pages
        with suppress(DoesNotFit):
            if all(fit(edition, entry, box, far).letter_size >= least for entry in puzzles):
                return count
    return 1


def _filled(draft: Draft, leaf: Leaf, fitted: Mapping[tuple[str, int], Panel]) -> Leaf:
    panels = [fitted[leaf.kind, entry.number] for entry in leaf.puzzles]

    edition, border = draft.edition, _border(draft, leaf)

    def draw(room: Box) -> Iterator[Mark]:
        inside = room.inset(border_depth(room.width)) if border else room
        for panel, box in zip(panels, _divided(inside, leaf.per_page), strict=False):
            mirrored = replace(box, x=inside.x + inside.right - box.right)
            yield from panel.marks(mirrored if edition.bound_on_right else box)
        yield from border(room) if border else ()

    if leaf.kind == "puzzle" and _refers_at_the_foot(edition, leaf.puzzles[0]):
        page = draft.page_of("solution", leaf.puzzles[0].number)
        leaf = replace(leaf, reference=edition.say("book_see_solution", page=page))
    return replace(leaf, body=Block(draft.room.height, draw), panels=panels, is_framed=bool(border))


def _border(draft: Draft, leaf: Leaf) -> Callable[[Box], Iterable[Mark]] | None:
    first = leaf.puzzles[0]
    return border_for(draft.edition.view_of(first), first.title) if leaf.kind == "puzzle" else None


def _divided(box: Box, count: int) -> list[Box]:
    """Equal boxes in reading order: one column of up to two, or else two columns."""
    across = 1 if count <= 2 else 2
    down = count // across
    width, height = (box.width + _GAP) / across, (box.height + _GAP) / down
    return [
        Box(box.x + col * width, box.y + row * height, width - _GAP, height - _GAP)
        for row in range(down)
        for col in range(across)
    ]


def _puzzle(
    edition: Edition, entry: BookPuzzle, box: Box, page: int, most: Sizes | None = None
) -> Panel:
    reference = edition.say("book_see_solution", page=page)
    reference = "" if _refers_at_the_foot(edition, entry) else reference
    titles = Titles(entry.title, entry.caption, entry.number, reference)
    return puzzle_panel(entry.puzzle, box, edition.view_of(entry), titles, most)


def _refers_at_the_foot(edition: Edition, entry: BookPuzzle) -> bool:
    """Whether a puzzle names its solution's page there. Large print has no height for a line."""
    view = edition.view_of(entry)
    has_line = view.design.title.number == "line" and not view.large_print
    return edition.look_of(entry).puzzles_per_page == 1 and not has_line


def _hints(edition: Edition, entry: BookPuzzle, box: Box, page: int) -> Panel:
    view = edition.view_of(entry)
    caption = edition.say("book_see_puzzle", page=page)
    return hints_panel(entry.puzzle, box, view, edition.name_of(entry), caption)


def _solution(edition: Edition, entry: BookPuzzle, box: Box, page: int) -> Panel:
    view = edition.view_of(entry)
    caption = edition.say("book_see_puzzle", page=page)
    fit = partial(solution_panel, entry.puzzle, box, view, edition.name_of(entry), caption)
    chosen = edition.look_of(entry).solutions_per_page
    least = edition.press.large_print_points if view.large_print else 0
    if (wanted := max(least, view.design.text.least)) > edition.press.least_text_points:
        try:
            return fit(least=wanted)
        except DoesNotFit:  # Large print gives way only to the publisher's own choice.
            if view.large_print and not chosen:
                raise
    try:
        return fit(least=edition.press.least_text_points)
    except DoesNotFit as error:
        advice = ", or fewer --solutions-per-page" if (chosen or 1) > 1 else ""
        raise error.followed_by(advice) from None


_PANELS: dict[str, tuple[Callable[..., Panel], str]] = {
    "puzzle": (_puzzle, "solution"),
    "hints": (_hints, "puzzle"),
    "solution": (_solution, "puzzle"),
}
"""By kind of leaf, what fits its panels, and the kind of page whose number they name."""
