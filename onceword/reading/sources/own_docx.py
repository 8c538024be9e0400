"""The panels of a DOCX file that Onceword wrote, which its styles name."""

import io
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import groupby

from docx import Document

from onceword.core.letters import graphemes
from onceword.core.passage import marked_words
from onceword.reading.pages import BLANK
from onceword.reading.recognise.lattice import grid_of
from onceword.reading.recognise.own import Panel
from onceword.tables.docx import Block, Paragraph, Table, paragraphs_in

_LISTS = {f"Puzzle{name}" for name in ("List", "Disguise", "Bank", "Hints", "Key")}
_UNDER_A_GRID = {
    f"Puzzle{name}" for name in ("Note", "Blanks", "Message", "Passage", "Reference", "BankName")
}


def own_panels(blocks: Sequence[Block], data: bytes) -> list[Panel]:
    """The panels, if one of our styles says what each block is. Else the file has been added to."""
    panels: list[Panel] = []
    page, title, legend = 1, "", ""
    for block in blocks:
        styles = {paragraph.style for paragraph in paragraphs_in([block])}
        if isinstance(block, Paragraph):
            text = " ".join(block.text.split())
            if "PuzzleTitle" in styles:
                page, title = page + bool(panels), text
            elif "PuzzleText" in styles:
                legend += f" {text}" * ("\t" not in block.text)  # The name line has tabs.
            elif panels and styles & _UNDER_A_GRID:
                _add_text(panels[-1], text, styles, data)
            elif (text and "PuzzleInstruction" not in styles) or block.has_picture:
                return []
        elif isinstance(block, Table) and styles & {"PuzzleLetter", "PuzzleAnswer"}:
            numbered = bool(styles & {"PuzzleNumber", "PuzzleAnswerNumber"})
            panel = Panel("solution", page, title, legend=legend, numbered=numbered)
            panels.append(replace(panel, kind="puzzle") if "PuzzleLetter" in styles else panel)
            _fill_in(panels[-1], block)
            title, legend = "", ""
        elif isinstance(block, Table) and panels and styles & _LISTS:
            panels += [Panel("hints", page)] * ("PuzzleHints" in styles)
            panels[-1].disguised |= "PuzzleDisguise" in styles
            (panels[-1].bank if "PuzzleBank" in styles else panels[-1].lines).extend(
                " ".join(line.split())
                for cell in sorted(block.cells, key=lambda cell: cell.column)
                for line in cell.text.splitlines()
                if line.strip()
            )
        elif "PuzzleTraceName" not in styles:  # The small grids of a key are no puzzles.
            return []
    paged = panels if page > 1 else [replace(panel, page=None) for panel in panels]
    return paged if panels and panels[0].kind == "puzzle" else []


def _marked_passage(data: bytes) -> str:
    """With each bold word between stars."""
    lines = [
        "".join(
            ("*{}*" if bold else "{}").format("".join(run.text for run in runs))
            for bold, runs in groupby(paragraph.runs, lambda run: bool(run.bold))
        )
        for paragraph in Document(io.BytesIO(data)).paragraphs
        if paragraph._p.style == "PuzzlePassage"
    ]
    return "\n".join(lines)


def _add_text(panel: Panel, text: str, styles: Container[object], data: bytes) -> None:
    if "PuzzlePassage" in styles and not panel.passage:
        panel.passage = _marked_passage(data)
        panel.lines += marked_words(panel.passage)
    elif "PuzzleReference" in styles:
        panel.reference = text
    elif "PuzzleBlanks" in styles:
        panel.blanks += text.count("_")
    elif "PuzzleMessage" in styles:
        panel.message = f"{panel.message} {text}".strip()


def _fill_in(panel: Panel, table: Table) -> None:
    start = int(panel.numbered)
    rows = [row[start:] for row in table.rows[start:]]
    letters = [[cell.text or BLANK for cell in row] for row in rows]
    if len(set(map(len, rows))) != 1 or not rows[0]:
        panel.fault = "the rows of a grid have different numbers of cells"
    elif long := [text for row in letters for text in row if text[1:] and graphemes(text)[1:]]:
        panel.fault = f"{long[0][:40]!r} in a grid is not a single letter"
    panel.grid = grid_of(letters)
    panel.shaded = frozenset(
        (r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell.shaded
    )
