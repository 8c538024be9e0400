"""A fractal puzzle's sections laid out on pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from onceword.fractal.bands import Band, Setter, abreast, space, stacked
from onceword.fractal.sections import Card, Example, Part, Patch, RuleTable, Section, WordList
from onceword.render.drawing import LEAST_TEXT, Box, Page
from onceword.render.heading import set_heading
from onceword.render.layout import DoesNotFit
from onceword.render.sheet import fitted, page_round
from onceword.render.view import View

_SIZES = (11.0, 10.0, 9.0, 8.0, LEAST_TEXT)
_ENTRY_SIZE = 9.0
_CARD_WIDTH = 165.0
_LEAST_CARD_CELL = 10.0
_GAP = 14.0


def section_pages(section: Section, view: View, *, cropped: bool, name_line: bool) -> list[Page]:
    """As many pages as the section needs. Only the first has the name line."""
    inside, (box, bands) = fitted(partial(_bands, section, view), view, name_line)
    pages: list[Page] = []
    for band in _filled(bands, box.height):
        marks = list(band.marks(box.y))
        pages.append(page_round(inside, marks, band.height, view, cropped, name_line and not pages))
    return pages


def _bands(section: Section, view: View, box: Box) -> tuple[Box, list[Band]]:
    top = set_heading(section.title, section.caption, box, view.typeface, 26, LEAST_TEXT)
    parts = _parts(section.parts, view, box.below(top.height), bool(section.entries))
    front = stacked([Band(top.height, lambda _: top.marks), parts])
    return box, [front, *_entries(section, Setter(view, box, _ENTRY_SIZE))]


def _parts(parts: Sequence[Part], view: View, box: Box, followed: bool) -> Band:
    """The parts in the largest type that leaves the grid's letters at least as large."""
    for size in _SIZES:
        setter, gap = Setter(view, box, size), space(1.1 * size)
        fixed = [_part(part, setter) for part in parts]
        spare = box.height - sum(band.height for band in fixed) - len(parts) * gap.height
        grids = {i: part for i, part in enumerate(parts) if isinstance(part, Patch)}
        if all(spare >= 1.75 * size * len(grid.rows) for grid in grids.values()):
            break
    setter = replace(setter, box=replace(box, height=spare))
    for i, grid in grids.items():
        fixed[i] = stacked([fixed[i], setter.patch(grid, 26 if followed else 40)])
    return stacked([band for part in fixed for band in (part, gap)])


def _part(part: Part, setter: Setter) -> Band:
    """The part, or only the label of a patch, whose size depends on the rest."""
    match part:
        case Patch():
            return setter.labelled(part.label, space(0)) if part.label else space(0)
        case str():
            return stacked(setter.prose(part))
        case RuleTable():
            return setter.rules(part)
        case WordList():
            return setter.words(part)
        case Example():
            return setter.example(part)


def _entries(section: Section, setter: Setter) -> Iterator[Band]:
    for is_text, run in groupby(section.entries, lambda entry: isinstance(entry, str)):
        entries = list(run)
        if is_text:
            for text in entries:
                yield from (*setter.prose(str(text)), space(_GAP))
        else:
            yield from _cards([card for card in entries if isinstance(card, Card)], setter)


def _cards(cards: Sequence[Card], setter: Setter) -> Iterator[Band]:
    """Rows of cards, as many to a row as the widest allows."""
    widest = max(len(card.patch.rows[0]) + 1 for card in cards) * _LEAST_CARD_CELL
    count = max(1, int(setter.box.width / max(_CARD_WIDTH, widest + _GAP)))
    for start in range(0, len(cards), count):
        row = cards[start : start + count]
        columns = setter.columns([setter.box.width / count] * len(row))
        band = abreast(
            [
                replace(column, box=column.box.inset(_GAP / 3)).card(card)
                for card, column in zip(row, columns, strict=True)
            ]
        )
        if band.height > setter.box.height:
            raise DoesNotFit(f"the window for {row[0].label} does not fit")
        yield from (band, space(_GAP))


def _filled(bands: Sequence[Band], height: float) -> Iterator[Band]:
    """The bands in order, as many to a page as fit. No page begins with a space."""
    page: list[Band] = []
    used = 0.0
    for band in bands:
        if page and used + band.height > height and band.marks(0):
            yield stacked(page)
            page, used = [], 0
        page.append(band)
        used += band.height
    yield stacked(page)
