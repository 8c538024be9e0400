"""A puzzle as a DOCX file that can be edited: the grid is a table, and all else is text.

The sizes come from the layout of drawn pages, so what fits a sheet fits a page here.
"""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby
from math import ceil, inf
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_ROW_HEIGHT_RULE, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from onceword.core.passage import Piece
from onceword.core.puzzle import Puzzle
from onceword.render.blocks import DoesNotFit, height_of
from onceword.render.drawing import DARK_GREY, Box
from onceword.render.formats.office import EPOCH, timeless
from onceword.render.formats.text import width
from onceword.render.grid import GridPlan
from onceword.render.lettering import Lettering
from onceword.render.listing import TURNOVER, Listing, set_list
from onceword.render.message import instruction, typed_blanks
from onceword.render.panel import (
    Fit,
    Fitting,
    Sizes,
    fit_hints,
    least_sizes,
    most_sizes,
    puzzle_plan,
)
from onceword.render.passage import passage_lines, reference_of
from onceword.render.places import hint_lines, key_lines
from onceword.render.sheet import BLANKS, MARGIN, NAME_LINE
from onceword.render.task import banked, first_cells, sheet_instruction
from onceword.render.traces import Trace, TracePlan, has_traces, traces_of
from onceword.render.typeface import Typeface, reads_right_to_left
from onceword.render.view import (
    Rows,
    Typefaces,
    View,
    covered,
    in_order,
    listed_lines,
    one_line,
    rules_for_one_reading,
    rules_of_direction,
    sayer,
    shown_rows,
)
from onceword.spec.look import PAPERS, PLAIN
from onceword.spec.style import load_style

_FONT = "Arial"
_MOST_COLUMNS = 63  # Word's limit for a table.
_SLACK = 16.0  # Left free at the foot, as no two word processors set a page quite alike.
_RUN_ON = Sizes(9, 11)  # For what must run over several pages anyway.
_BLANKS_SIZE = 20
_NOTE_GAP = 8.0
_EDGES = ("top", "left", "bottom", "right")


class _Note(NamedTuple):
    """A paragraph under a list, with the name of its style."""

    text: str
    style: str
    lettering: Lettering


class _ReadersTypeface(Typeface):
    """The reader's program picks a font for each script, so widths are generous guesses."""

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return (0.52 * width(text) + 0.2 * sum(map(str.isupper, text))) * size * (1 + 0.1 * bold)

    def widths(self, texts: Iterable[str], size: float) -> list[float]:
        return [self.width(text, size) for text in texts]


def puzzle_docx(puzzle: Puzzle, view: View) -> bytes:
    """The puzzle's page, then a page of hints and one of the solution, if the view asks."""
    family = one_line(view.typeface.font().face.menu_name) if view.font else _FONT
    view = replace(
        view,
        design=load_style(PLAIN),
        typefaces=Typefaces(*[_ReadersTypeface()] * len(Typefaces._fields)),
        tiled=False,
    )
    least, most, title = least_sizes(view), most_sizes(view), one_line(puzzle.title)
    document = _Document(view, title, family)
    if view.name_line:
        document.name_line()
    if title:
        document.title(title)
    if told := sheet_instruction(puzzle, view):
        document.instruction(told)
    for sentence in _rules(puzzle, view):
        document.sentence(sentence)
    plan, listed = puzzle_plan(puzzle, view), listed_lines(puzzle, view)
    blanks = document.blanks(puzzle)
    fit, letters = _fitted(plan, document.room_beside(blanks), listed, least, most)
    document.grid(plan, shown_rows(puzzle, view), fit, letters, first_cells(puzzle, view))
    if passage := passage_lines(puzzle, view):
        document.passage(passage, reference_of(puzzle), fit.listing)
    else:
        document.columns(
            "Disguise" if fit.listing.role == "disguise" else "List", listed, fit.listing
        )
    if bank := [one_line(word.text) for word in banked(puzzle, view)]:
        document.bank(sayer(puzzle, view)("bank"), bank, fit.listing.size)
    document.notes(blanks)
    if view.hints:
        document.turn_page(title, view.wording.say("hints"))
        hints = hint_lines(puzzle, view).shown
        document.columns("Hints", hints, fit_hints(hints, document.room, view, table=True))
    if view.solution:
        document.turn_page(title, view.wording.say("solution"))
        bare = replace(view, list="none", word_bank=False)  # The key is set as a plain list.
        plan = replace(plan, view=bare, numbers=max(8, least.list_size))
        key = key_lines(puzzle, view, full=True, paired=True).shown
        least = Sizes(least.list_size, least.list_size)
        answer = document.answer(puzzle)
        fit, letters = _fitted(plan, document.room_beside(answer), key, least, Sizes(letters, 12))
        rows = shown_rows(puzzle, view, hide_fill=view.hide_fill)
        document.grid(replace(plan, solved=True), rows, fit, letters, covered(puzzle))
        document.columns("Key", key, fit.listing)
        document.notes(answer)
        if has_traces(puzzle):
            document.turn_page(title, view.wording.say("solution"))
            document.traces(TracePlan(puzzle, view, max(8, least.list_size)))
    return document.saved()


def _rules(puzzle: Puzzle, view: View) -> list[str]:
    """What a solver of classic puzzles would not assume."""
    said = rules_of_direction(puzzle, view)
    if view.list == "none":
        said.append(sayer(puzzle, view)("rule_count", count=len(in_order(puzzle))))
    return said + rules_for_one_reading(puzzle, view)


def _fitted(
    plan: GridPlan, room: Box, items: Sequence[str], least: Sizes, most: Sizes
) -> tuple[Fit, float]:
    """What is too long for one page runs on to the next. Only what is too wide is refused."""
    if plan.puzzle.cols + bool(plan.numbers) <= _MOST_COLUMNS:
        for box, largest in (room, most), (replace(room, height=inf), _RUN_ON):
            with suppress(DoesNotFit):
                return Fitting(plan, box, items, least, largest, tables=True, lined=True).best
    advice = "drop --large-print" if plan.view.large_print else "write another format"
    raise DoesNotFit(
        f"a DOCX page has no room for {plan.puzzle.cols} columns of {least.letter_size:g} pt"
        f" letters; use a smaller --size, or {advice}"
    )


class _Document:
    """A document that grows downward. Sizes are set in styles, so one change restyles a grid."""

    def __init__(self, view: View, title: str, family: str) -> None:
        self._view, self._family = view, family
        self._document: Any = docx.Document()
        self._styles: dict[str, str] = {}
        self._text = Lettering(view.typeface, max(11, least_sizes(view).list_size))
        paper, page = PAPERS[view.paper or "letter"], self._document.sections[0]
        page.page_width, page.page_height = map(Pt, paper)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(MARGIN)
        about = self._document.core_properties
        about.title, about.author, about.comments = title[:255], "", ""
        about.created = about.modified = EPOCH
        self._inside = Box(0, 0, *paper).inset(MARGIN).below(_SLACK)
        self.room = self._inside
        """What the paragraphs on this page have left."""

    def name_line(self) -> None:
        text = "   ".join(f"{self._view.wording.say(key)} \t" for key, _, _ in BLANKS)
        after = NAME_LINE - self._text.size * self._text.leading
        stops = self._paragraph(text, "Text", self._text, after).tab_stops
        for _, _, end in BLANKS:
            stops.add_tab_stop(
                Pt(self.room.width * end), WD_TAB_ALIGNMENT.LEFT, WD_TAB_LEADER.LINES
            )

    def title(self, text: str) -> Any:
        return self._paragraph(text, "Title", Lettering(self._text.typeface, 24, True, "center"), 8)

    def sentence(self, text: str) -> None:
        self._paragraph(text, "Text", self._text, 6)

    def instruction(self, text: str) -> None:
        self._paragraph(text, "Instruction", replace(self._text, align="center"), 6)

    def passage(self, lines: Sequence[Sequence[Piece]], reference: str, listing: Listing) -> None:
        lettering = replace(self._text, size=listing.size)
        style = self._style("Passage", lettering)
        turned = reads_right_to_left("".join(piece.text for line in lines for piece in line))
        for line in lines:
            paragraph = self._document.add_paragraph()
            paragraph._p.style = style
            if turned:
                paragraph._p.pPr.append(_element("bidi"))
            for piece in line:
                font = paragraph.add_run(piece.text).font
                font.bold = font.cs_bold = bool(piece.letters) or None
                font.rtl = turned or None
        if reference:
            self._paragraph(reference, "Reference", replace(lettering, colour=DARK_GREY), 0)

    def bank(self, label: str, words: Sequence[str], size: float) -> None:
        self._gap(size / 2)
        self._paragraph(label, "Bank Name", Lettering(self._text.typeface, size, True, "center"), 0)
        listing = set_list(words, size, self.room.width - 2 * size, self._view, False, table=True)
        self.columns("Bank", words, listing, boxed=True)

    def blanks(self, puzzle: Puzzle) -> list[_Note]:
        """A hidden message's instruction and blanks."""
        if not puzzle.message:
            return []
        told = replace(self._text, align="center")
        large = replace(told, size=_BLANKS_SIZE, leading=1.3)
        columns = int(self.room.width / large.width("_"))
        return [
            _Note(instruction(puzzle, self._view), "Note", told),
            *(_Note(line, "Blanks", large) for line in typed_blanks(puzzle, self._view, columns)),
        ]

    def answer(self, puzzle: Puzzle) -> list[_Note]:
        if not puzzle.message:
            return []
        told = replace(self._text, align="center")
        return [
            _Note(self._view.wording.say("message"), "Note", told),
            _Note(one_line(puzzle.message), "Message", replace(told, bold=True)),
        ]

    def room_beside(self, notes: Sequence[_Note]) -> Box:
        """What the page has left once these are added."""
        lines = (each.lettering.lines(each.text, self.room.width) for each in notes)
        return self.room.below(sum(map(height_of, lines)) + _NOTE_GAP * bool(notes))

    def notes(self, notes: Sequence[_Note]) -> None:
        if notes:
            self._gap(_NOTE_GAP)
        for note in notes:
            self._paragraph(*note, 0)

    def traces(self, plan: TracePlan) -> None:
        """Each word's small grid is a table, within one that sets them side by side."""
        centred = replace(self._text, align="center")
        self._paragraph(sayer(plan.puzzle, self._view)("traces"), "Note", centred, 6)
        traces, across = traces_of(plan.puzzle, self._view), plan.across(self.room.width)
        small = replace(centred, size=plan.size, leading=TURNOVER)
        plain, bold = (
            self._style("Trace", small),
            self._style("Trace Name", replace(small, bold=True)),
        )
        table = self._table(ceil(len(traces) / across), [self.room.width / across] * across)
        for row in table.rows:
            row._tr.get_or_add_trPr().append(_element("cantSplit"))
        cells = (cell for row in table.rows for cell in row.cells)
        for cell, trace in zip(cells, traces, strict=False):
            name, *place = trace.caption
            cell.paragraphs[0]._p.addprevious(self._small_grid(plan, trace, plain, bold))
            _fill(cell.paragraphs[0], name, bold)
            for line in *place, "":
                _fill(cell.add_paragraph(), line, plain)
        self._gap(1)

    def _small_grid(self, plan: TracePlan, trace: Trace, plain: str, bold: str) -> Any:
        rows, cols = (_merged_bands(plan, trace, axis) for axis in (0, 1))
        table = self._table(1 + len(rows), [plan.cell, *(side for _, side in cols)])
        for row, height in zip(table.rows, [plan.cell, *(side for _, side in rows)], strict=True):
            row.height, row.height_rule = Pt(height), WD_ROW_HEIGHT_RULE.EXACTLY
        (_, *heads), *body = (row.cells for row in table.rows)
        labels = [*zip(heads, cols, strict=True), *zip((c[0] for c in body), rows, strict=True)]
        for cell, (index, _) in labels:
            if index is not None:
                _fill(cell.paragraphs[0], str(index + 1), plain)
        for (r, _), cells in zip(rows, body, strict=True):
            for (c, _), cell in zip(cols, cells[1:], strict=True):
                number = None if r is None or c is None else trace.numbers.get((r, c))
                _rule_round(cell, shaded=bool(number))
                if number:
                    _fill(cell.paragraphs[0], str(number), bold)
        return table._tbl

    def turn_page(self, *titles: str) -> None:
        self.room = self._inside
        self.title(" – ".join(filter(None, titles))).page_break_before = True

    def grid(
        self, plan: GridPlan, rows: Rows, fit: Fit, size: float, shaded: Container[object] = ()
    ) -> None:
        """Square cells, left to right in every script. A hole in the shape has no border."""
        centred = replace(self._text, align="center", leading=0)
        letter = self._style("Answer" if plan.solved else "Letter", replace(centred, size=size))
        widths, heights = [fit.cell] * len(rows[0]), [fit.cell] * len(rows)
        if numbered := bool(plan.numbers):
            digits = replace(centred, size=min(plan.numbers, size), colour=DARK_GREY)
            number = self._style("Answer Number" if plan.solved else "Number", digits)
            top = [None, *(str(n) for n in range(1, len(rows[0]) + 1))]
            rows = [top, *([str(n), *row] for n, row in enumerate(rows, 1))]
            widths, heights = [plan.labels[0], *widths], [plan.labels[1], *heights]
        for r, row in enumerate(self._table(len(rows), widths).rows):
            row.height, row.height_rule = Pt(heights[r]), WD_ROW_HEIGHT_RULE.EXACTLY
            for c, (cell, text) in enumerate(zip(row.cells, rows[r], strict=True)):
                is_number = numbered and not (r and c)
                _fill(cell.paragraphs[0], text or "", number if is_number else letter)
                if text is not None and not is_number:
                    _rule_round(cell, shaded=(r - numbered, c - numbered) in shaded)
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
        self._gap(fit.listing.size)

    def columns(
        self, name: str, items: Sequence[str], listing: Listing, *, boxed: bool = False
    ) -> None:
        """The items down the columns of a table that has no lines within it."""
        if not items:
            return
        size, count = listing.size, len(listing.widths)
        lettering = replace(self._text, size=size, leading=TURNOVER)
        style = self._style(name, lettering, (listing.pitch - TURNOVER) * size)
        spare = min((self.room.width - sum(listing.widths)) / count, listing.gap(self.room.width))
        widths = [[each + spare - listing.blank] for each in listing.widths]
        if listing.blank:  # A line to write on is the foot of a cell.
            widths = [[text, listing.blank - size, size] for (text,) in widths]
        table, each = self._table(listing.depth, [*chain(*widths)]), len(widths[0])
        if 2 * sum(map(reads_right_to_left, items)) > len(items):
            table._tbl.tblPr.get_or_add_bidiVisual()
        for r, row in enumerate(table.rows):
            cells, asked = row.cells, items[r :: listing.depth]
            for at, cell in enumerate(cells):
                column, part = divmod(at, each)
                is_item = part == 0 and column < len(asked)
                _fill(cell.paragraphs[0], asked[column] if is_item else "", style)
                if part == 1 and column < len(asked):
                    foot = _element("bottom", val="single", sz="6", color="999999")
                    cell._tc.get_or_add_tcPr().append(_element("tcBorders", foot))
                if listing.blank:
                    cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
        spacing = self._document.styles[f"Puzzle {name}"].paragraph_format
        if listing.blank:  # The text sits on its line.
            spacing.space_before, spacing.space_after = spacing.space_after, 0
        if boxed:
            edges = (_element(edge, val="single", sz="6", color="555555") for edge in _EDGES)
            table._tbl.tblPr.insert_element_before(
                _element("tblBorders", *edges), "w:tblLayout", "w:tblCellMar"
            )
            spacing.alignment, spacing.right_indent = WD_ALIGN_PARAGRAPH.CENTER, 0
            spacing.space_before = spacing.space_after = Pt((listing.pitch - TURNOVER) * size / 2)
        self._gap(1)  # A table cannot end a page.

    def saved(self) -> bytes:
        return timeless(self._document.save)

    def _paragraph(self, text: str, name: str, lettering: Lettering, after: float) -> Any:
        """Add a paragraph, and return its format."""
        paragraph = self._document.add_paragraph()
        _fill(paragraph, text, self._style(name, lettering))
        paragraph.paragraph_format.space_after = Pt(after)
        self.room = self.room.below(height_of(lettering.lines(text, self.room.width)) + after)
        return paragraph.paragraph_format

    def _gap(self, height: float) -> None:
        self._paragraph("", "Gap", replace(self._text, size=1, leading=1), height - 1)

    def _style(self, name: str, lettering: Lettering, after: float = 0) -> str:
        """The id of a style, which is made when first used. A leading of 0 is the font's own."""
        if name not in self._styles:
            style = self._document.styles.add_style(f"Puzzle {name}", WD_STYLE_TYPE.PARAGRAPH)
            font, spacing, size = style.font, style.paragraph_format, lettering.size
            font.name, font.size, font.color.rgb = (
                self._family,
                Pt(size),
                RGBColor(*lettering.colour),
            )
            font.bold = font.cs_bold = lettering.bold
            # Hebrew, Arabic and Indic text takes its font and size from settings of its own.
            style.element.rPr.rFonts.set(qn("w:cs"), self._family)
            if self._view.font:  # So does East Asian text, which Arial lacks.
                style.element.rPr.rFonts.set(qn("w:eastAsia"), self._family)
            style.element.rPr.sz.addnext(_element("szCs", val=str(int(2 * size))))
            spacing.space_after, spacing.line_spacing = Pt(after), Pt(size * lettering.leading) or 1
            if lettering.align == "center":
                spacing.alignment = WD_ALIGN_PARAGRAPH.CENTER
            if after:  # An item of a list, whose lines must stop short of the next column.
                spacing.right_indent = Pt(0.6 * size)
            self._styles[name] = style.style_id
        return self._styles[name]

    def _table(self, rows: int, widths: Sequence[float]) -> Any:
        table = self._document.add_table(rows, len(widths))
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        margins = _element("tblCellMar", *(_element(edge, w="0", type="dxa") for edge in _EDGES))
        table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
        for parts in table.columns, *(row.cells for row in table.rows):
            for part, points in zip(parts, widths, strict=True):
                part.width = Pt(points)
        return table


def _merged_bands(plan: TracePlan, trace: Trace, axis: int) -> list[tuple[int | None, float]]:
    """The index and the size of each row or column that a word uses; None for those between."""
    used, bands = trace.used(axis), enumerate(plan.bands(trace, axis))
    runs = groupby(bands, lambda band: band[0] if band[0] in used else None)
    return [(index, sum(size for _, size in run)) for index, run in runs]


def _rule_round(cell: Any, *, shaded: bool) -> None:
    looks = cell._tc.get_or_add_tcPr()
    lines = (_element(edge, val="single", sz="6", color="999999") for edge in _EDGES)
    looks.append(_element("tcBorders", *lines))
    if shaded:
        looks.append(_element("shd", val="clear", color="auto", fill="D0D0D0"))


def _fill(paragraph: Any, text: str, style: str) -> None:
    paragraph._p.style = style
    run = paragraph.add_run(text)
    if reads_right_to_left(text) or text.startswith("\N{RIGHT-TO-LEFT MARK}"):
        run.font.rtl = True
        paragraph._p.pPr.append(_element("bidi"))


def _element(tag: str, *children: Any, **attributes: str) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): value for key, value in attributes.items()})
    element.extend(children)
    return element
