"""A document as a sheet: each line is a lone cell, and each row of a table is a row of cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onceword.tables.docx import Block, Paragraph, Table, TableCell, paragraphs_in, read_docx
from onceword.tables.sheet import SEPARATORS, Cell, Row, Sheet, are_tabbed


class _Line(NamedTuple):
    """A row that has no number yet. One with no cells is a gap."""

    cells: Row
    item_level: int | None = None
    """How deep it stands in an automatic list, if it is in one."""


_GAP = _Line([])


def docx_sheet(data: bytes, name: str) -> Sheet:
    lines = _with_leads(list(_lines(read_docx(data, name))))
    rows = [
        [cell._replace(row=number, origin=f"{name}, {cell.origin}") for cell in line.cells]
        for number, line in enumerate(lines, 1)
        if line.cells
    ]
    if all(row[0].heading for row in rows):  # The style was chosen for its size.
        rows = [[cell._replace(heading=False) for cell in row] for row in rows]
    return Sheet(name, rows, SEPARATORS, tabular=are_tabbed(rows))


def _lines(blocks: Sequence[Block]) -> Iterator[_Line]:
    """A document has no line numbers to show, so a cell's origin counts what is read."""
    for number, line in enumerate(_block_lines(blocks), 1):
        is_row = len(line.cells) > 1
        places = [f"line {number}" + f", column {c.column}" * is_row for c in line.cells]
        cells = [c._replace(origin=place) for c, place in zip(line.cells, places, strict=True)]
        yield line._replace(cells=cells)


def _block_lines(blocks: Sequence[Block]) -> Iterator[_Line]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from _paragraph_lines(block)
        elif not isinstance(block, Table):
            yield from (_GAP, *_block_lines(block.blocks), _GAP)
        elif parts := _laid_out(block):
            for part in parts:
                yield from (*_block_lines(part), _GAP)
        else:
            yield from (_Line([_cell(cell) for cell in row if cell.text]) for row in block.rows)


def _paragraph_lines(paragraph: Paragraph) -> Iterator[_Line]:
    marker = "" if paragraph.heading else paragraph.marker
    for text in paragraph.text.splitlines() or [""]:
        if text.strip():
            text = marker + text.strip()
            cell = Cell(0, 1, text, "", paragraph.bold, paragraph.heading, "paragraph")
            yield _Line([cell], paragraph.level if marker else None)
            marker = ""
        else:
            yield _GAP


def _cell(cell: TableCell) -> Cell:
    filled = [paragraph for paragraph in paragraphs_in(cell.blocks) if paragraph.text.strip()]
    bold = all(paragraph.bold or paragraph.heading for paragraph in filled)
    return Cell(0, cell.column + 1, cell.text, "", bold, all(each.heading for each in filled))


def _laid_out(table: Table) -> list[Sequence[Block]]:
    """The blocks that a table only arranges, cell by cell; none if it is a table of entries."""
    rows = [filled for row in table.rows if (filled := [cell for cell in row if cell.text])]
    cells = [cell for row in rows for cell in row]
    tall = [cell for cell in cells if "\n" in cell.text]
    are_titled = len(rows) == 2 and len(rows[0]) == len(rows[1]) > 1 and tall == rows[1]
    if are_titled:
        return [
            [Paragraph(title.text, heading=True), *cell.blocks]
            for title, cell in zip(*rows, strict=True)
        ]
    is_layout = (
        any(cell.has_table for cell in cells)
        or 2 * len(tall) > len(cells)
        or (tall and (len(rows) == 1 or len(cells) == len(rows)))
    )
    return [cell.blocks for cell in cells] if is_layout else []


def _with_leads(lines: list[_Line]) -> list[_Line]:
    """A line may lead those under it, by its level in a list or by being bold.

    If each such line leads just one, they are words with their clues. Otherwise they are headings.
    """
    led = {at: under for at in range(len(lines)) if (under := _led_by(lines, at))}
    singles = {at: lines[under[0]] for at, under in led.items() if len(under) == 1}
    if len(singles) > max(1, len(led) / 2) and not any(map(_is_list, singles.values())):
        for at, clue in singles.items():
            text = clue.cells[0].text if clue.item_level is None else _unmarked(clue)
            lines[at] = _Line([*lines[at].cells, clue.cells[0]._replace(column=2, text=text)])
        clues = {led[at][0] for at in singles}
        return [line for at, line in enumerate(lines) if at not in clues]
    first = next((line for line in lines if line.cells and not line.cells[0].heading), _GAP)
    for at in led:
        line = lines[at]
        if line.item_level is not None:
            if lines[led[at][0]].item_level is not None:
                lines[at] = _Line([line.cells[0]._replace(text=_unmarked(line), heading=True)])
        # Amid a plain list, a bold line is only a word that is stressed.
        elif first.cells[0].bold or not lines[at - 1].cells or _is_list(lines[led[at][0]]):
            lines[at] = _Line([line.cells[0]._replace(heading=True)])
    return lines


def _led_by(lines: list[_Line], at: int) -> list[int]:
    """The places of the deeper items under an item, or of the plain lines under a bold one."""
    cells, level = lines[at]
    if len(cells) != 1 or cells[0].heading or (level is None and not cells[0].bold):
        return []
    under: list[int] = []
    for below in range(at + 1, len(lines)):
        others, depth = lines[below]
        if not others:
            continue
        if depth is not None:
            ends = level is not None and depth <= level
        else:
            is_bold = len(others) == 1 and others[0].bold
            ends = others[0].heading or is_bold or not cells[0].bold
        if ends:
            break
        under.append(below)
    return under


def _is_list(line: _Line) -> bool:
    """Whether a line is a table's row or several entries, and so no clue."""
    text = line.cells[0].text
    return len(line.cells) > 1 or 2 * sum(map(text.count, SEPARATORS)) >= max(2, len(text.split()))


def _unmarked(item: _Line) -> str:
    return item.cells[0].text.partition(" ")[2]
