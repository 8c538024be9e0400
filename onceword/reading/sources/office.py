"""The pages of an XLSX or DOCX file; or the panels of a DOCX that Onceword wrote."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from onceword.core.errors import InputError
from onceword.reading.pages import TextPage
from onceword.reading.recognise.lists import has_word_list
from onceword.reading.recognise.own import own_reading
from onceword.reading.recognise.rows import lines_of
from onceword.reading.sighting import Reading
from onceword.reading.sources.flow import Flow
from onceword.reading.sources.own_docx import own_panels
from onceword.reading.sources.text import text_tokens
from onceword.tables.archive import is_docx, is_xlsx
from onceword.tables.docx import (
    PAGE_BREAK,
    Block,
    Paragraph,
    Table,
    margin_texts,
    paragraphs_in,
    read_docx,
)
from onceword.tables.sheet import refuse_cells


def office_content(data: bytes, name: str) -> Reading | list[TextPage]:
    """A page for each visible worksheet, or for each stretch of a document between page breaks."""
    if is_xlsx(data):
        return _worksheets(data, name)
    if not is_docx(data):
        raise InputError(f"{name} is an archive, but not XLSX or DOCX; save it as one, or as PDF")
    blocks, flow = read_docx(data, name), Flow(name)
    if panels := own_panels(blocks, data):
        return own_reading(panels)
    _add_blocks(blocks, flow)
    for text in margin_texts(data, name):
        if has_word_list(lines_of(text_tokens(text))):
            flow.gap()
            flow.plain_text(text)
    return flow.pages()


def _worksheets(data: bytes, name: str) -> list[TextPage]:
    from onceword.tables.xlsx import parse_xlsx

    flow = Flow(name)
    sheets, notes = parse_xlsx(data, name)
    for sheet in sheets:
        refuse_cells(sheet.cells, "unsaved formula")
        flow.table(
            (
                cell.row - 1,
                cell.column - 1 - bisect_left(sheet.hidden_columns, cell.column),
                cell.text,
            )
            for cell in sheet.cells
        )
        flow.new_page()
    first, *rest = flow.pages()
    return [replace(first, notes=tuple(notes)), *rest]


def _add_blocks(blocks: Sequence[Block], flow: Flow) -> None:
    for block in blocks:
        if isinstance(block, Paragraph):
            _add_paragraph(block, flow)
        elif isinstance(block, Table) and not _is_layout(block):
            _add_table(block, flow)
        else:
            for holder in block.cells if isinstance(block, Table) else [block]:
                flow.gap()
                _add_blocks(holder.blocks, flow)
            flow.gap()


def _add_paragraph(paragraph: Paragraph, flow: Flow) -> None:
    parts = paragraph.text.split(PAGE_BREAK)
    holder = next((index for index, part in enumerate(parts) if part.strip()), 0)
    for index, part in enumerate(parts):
        if index:
            flow.new_page()
        if index == holder:
            _add_pictures(paragraph, flow)
        for line in part.split("\n"):
            flow.line(line)


def _add_pictures(paragraph: Paragraph, flow: Flow) -> None:
    flow.has_pictures |= paragraph.has_picture
    for data in paragraph.pictures:
        flow.picture(data)


def _add_table(table: Table, flow: Flow) -> None:
    paragraphs = list(paragraphs_in([table]))
    if paragraphs and paragraphs[0].text.startswith(PAGE_BREAK):
        flow.new_page()
    for paragraph in paragraphs:
        _add_pictures(paragraph, flow)
    for row in filter(None, table.rows):
        flow.span(str(row[-1].column + 1))
    flow.table((r, cell.column, cell.text) for r, row in enumerate(table.rows) for cell in row)


def _is_layout(table: Table) -> bool:
    """Whether a table only arranges other blocks: a cell holds a table or several lines."""
    return any(cell.has_table or "\n" in cell.text for cell in table.cells)
