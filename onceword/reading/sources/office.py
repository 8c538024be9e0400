"""The pages of an XLSX or DOCX file; or the panels of a DOCX that Onceword wrote."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from onceword.core.errors import InputError
from onceword.core.letters import graphemes
from onceword.reading.pages import BLANK, TextPage
from onceword.reading.recognise.lattice import grid_of
from onceword.reading.recognise.own import Panel, own_reading
from onceword.reading.sighting import Reading
from onceword.reading.sources.flow import MOST_TOKENS, Flow, TableCell
from onceword.tables.xlsx import is_xlsx, office_file, parse_xlsx

MOST_NESTING = 16

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = {_FALLBACK, _W + "del", _W + "moveFrom", _W + "pPr", _W + "txbxContent"}
_MARKS = {_W + "tab": "\t", _W + "cr": "\n", _W + "br": "\n", _W + "noBreakHyphen": "-"}


def office_content(data: bytes, name: str) -> Reading | list[TextPage]:
    """A page for each visible worksheet, or for each stretch of a document between page breaks."""
    flow = Flow(name)
    if is_xlsx(data):
        for sheet in parse_xlsx(data, name, strict=False)[0]:
            flow.table((c.row - 1, c.column - 1, c.text) for row in sheet.rows for c in row)
            flow.new_page()
    elif b"word/document" in data:
        from docx import Document

        with office_file(data, name, "DOCX"):
            body = Document(io.BytesIO(data)).element.body
            if panels := _own_panels(body, flow):
                return own_reading(panels)
            _add_blocks(body, flow, 0)
    else:
        raise InputError(f"{name} is an archive, but not XLSX or DOCX; save it as one, or as PDF")
    return flow.pages()


def _own_panels(body: Any, flow: Flow) -> list[Panel]:
    """The panels, if one of our styles says what each block is. Else the file has been added to."""
    panels: list[Panel] = []
    page, title, legend = 1, "", ""
    for block in _within(body, _W + "p", _W + "tbl"):
        styles = {style.get(_W + "val") for style in block.iter(_W + "pStyle")}
        if block.tag == _W + "p":
            text = " ".join(_text(block).split())
            if "PuzzleTitle" in styles:
                page, title = page + bool(panels), text
            elif "PuzzleText" in styles:
                legend += f" {text}" * ("\t" not in _text(block))  # The name line has tabs.
            elif text or next(block.iter(_W + "drawing", _W + "pict"), None) is not None:
                return []
        elif styles & {"PuzzleLetter", "PuzzleAnswer"}:
            kind: Any = "puzzle" if "PuzzleLetter" in styles else "solution"
            numbered = bool(styles & {"PuzzleNumber", "PuzzleAnswerNumber"})
            panels.append(Panel(kind, page, title, legend=legend, numbered=numbered))
            _fill_in(panels[-1], block, flow)
            title, legend = "", ""
        elif panels and styles & {"PuzzleList", "PuzzleHints", "PuzzleKey"}:
            panels += [Panel("hints", page)] * ("PuzzleHints" in styles)
            cells = sorted(_cells(block, flow), key=lambda cell: cell[1])
            panels[-1].lines += [
                " ".join(line.split())
                for *_, text in cells
                for line in text.splitlines()
                if line.strip()
            ]
        else:
            return []
    if not panels or panels[0].kind != "puzzle":
        return []
    return panels if page > 1 else [replace(panel, page=None) for panel in panels]


def _fill_in(panel: Panel, table: Any, flow: Flow) -> None:
    start = int(panel.numbered)
    rows = [list(_within(row, _W + "tc"))[start:] for row in _within(table, _W + "tr")][start:]
    flow.limit(sum(map(len, rows)), MOST_TOKENS, "cells and lines")
    letters = [[_cell_text(cell) or BLANK for cell in row] for row in rows]
    if len(set(map(len, rows))) != 1 or not rows[0]:
        panel.fault = "the rows of a grid have different numbers of cells"
    elif long := [text for row in letters for text in row if text[1:] and graphemes(text)[1:]]:
        panel.fault = f"{long[0][:40]!r} in a grid is not a single letter"
    panel.grid = grid_of(letters)
    panel.shaded = frozenset(
        (r, c)
        for r, row in enumerate(rows if panel.kind == "solution" else [])
        for c, cell in enumerate(row)
        if any(shade.get(_W + "fill") not in ("auto", "FFFFFF") for shade in cell.iter(_W + "shd"))
    )


def _within(element: Any, *tags: str) -> Iterator[Any]:
    """The outermost elements of these kinds, through content controls and tracked changes."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, *tags)


def _add_blocks(parent: Any, flow: Flow, depth: int) -> None:
    flow.limit(depth, MOST_NESTING, "levels of nested tables")
    for block in _within(parent, _W + "p", _W + "tbl"):
        if block.tag == _W + "p":
            _add_paragraph(block, flow, depth)
        elif _is_layout(block):
            for cell in _within(block, _W + "tc"):
                flow.gap()
                _add_blocks(cell, flow, depth + 1)
            flow.gap()
        else:
            flow.table(_cells(block, flow))


def _add_paragraph(paragraph: Any, flow: Flow, depth: int) -> None:
    if _setting(paragraph, "pPr/pageBreakBefore", "on") not in (None, "0", "false", "off"):
        flow.new_page()
    for index, part in enumerate(_text(paragraph).split("\f")):
        if index:
            flow.new_page()
        for line in part.split("\n"):
            flow.line(line)
    if next(paragraph.iter(_W + "drawing", _W + "pict"), None) is not None:
        flow.has_pictures = True
        for box in _within(paragraph, _W + "txbxContent"):
            flow.gap()
            _add_blocks(box, flow, depth + 1)
    if _setting(paragraph, "pPr/sectPr", "on"):
        flow.new_page()


def _is_layout(table: Any) -> bool:
    """Whether a table only arranges other blocks: a cell holds a table or several lines."""
    return any(
        next(cell.iter(_W + "tbl"), None) is not None or "\n" in _cell_text(cell)
        for cell in _within(table, _W + "tc")
    )


def _cells(table: Any, flow: Flow) -> Iterator[TableCell]:
    for number, row in enumerate(_within(table, _W + "tr")):
        before = _setting(row, "trPr/gridBefore")
        column = flow.span(before) if before not in (None, "0") else 0
        for cell in _within(row, _W + "tc"):
            yield number, column, _cell_text(cell)
            column += flow.span(_setting(cell, "tcPr/gridSpan"))


def _cell_text(cell: Any) -> str:
    return "\n".join(map(_text, _within(cell, _W + "p"))).strip()


def _text(paragraph: Any) -> str:
    """A paragraph's text, with a form feed for a page break."""
    return "".join(
        "\f" if part.get(_W + "type") == "page" else _MARKS.get(part.tag, part.text or "")
        for part in _within(paragraph, _W + "t", *_MARKS)
    )


def _setting(element: Any, path: str, default: str | None = None) -> str | None:
    found = element.find(_W + path.replace("/", "/" + _W))
    return None if found is None else found.get(_W + "val", default)
