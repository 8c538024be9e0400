"""The panels of a DOCX file that Onceword wrote, which its styles name."""

from collections.abc import Container, Sequence
from dataclasses import replace

from onceword.core.letters import graphemes
from onceword.reading.pages import BLANK
from onceword.reading.recognise.lattice import grid_of
from onceword.reading.recognise.own import Panel
from onceword.tables.docx import Block, Paragraph, Table, paragraphs_in


def own_panels(blocks: Sequence[Block]) -> list[Panel]:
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
            elif panels and styles & {"PuzzleNote", "PuzzleBlanks", "PuzzleMessage"}:
                _add_to_message(panels[-1], text, styles)
            elif text or block.has_picture:
                return []
        elif isinstance(block, Table) and styles & {"PuzzleLetter", "PuzzleAnswer"}:
            numbered = bool(styles & {"PuzzleNumber", "PuzzleAnswerNumber"})
            panel = Panel("solution", page, title, legend=legend, numbered=numbered)
            panels.append(replace(panel, kind="puzzle") if "PuzzleLetter" in styles else panel)
            _fill_in(panels[-1], block)
            title, legend = "", ""
        elif (
            isinstance(block, Table)
            and panels
            and styles & {"PuzzleList", "PuzzleHints", "PuzzleKey"}
        ):
            panels += [Panel("hints", page)] * ("PuzzleHints" in styles)
            panels[-1].lines += [
                " ".join(line.split())
                for cell in sorted(block.cells, key=lambda cell: cell.column)
                for line in cell.text.splitlines()
                if line.strip()
            ]
        elif "PuzzleTraceName" not in styles:  # The small grids of a key are no puzzles.
            return []
    paged = panels if page > 1 else [replace(panel, page=None) for panel in panels]
    return paged if panels and panels[0].kind == "puzzle" else []


def _add_to_message(panel: Panel, text: str, styles: Container[object]) -> None:
    if "PuzzleBlanks" in styles:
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
        (r, c)
        for r, row in enumerate(rows if panel.kind == "solution" else [])
        for c, cell in enumerate(row)
        if cell.shaded
    )
