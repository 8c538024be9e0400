"""The paragraphs and tables of a DOCX file, in points."""

import io
import zipfile
from collections.abc import Container, Sequence
from datetime import datetime
from math import ceil
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_ROW_HEIGHT_RULE, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from onceword.render.font import reads_right_to_left

MARGIN = 43.0
_FONT = "Arial"
_SHADE = "D0D0D0"
_ZIP_EPOCH = (1980, 1, 1, 0, 0, 0)


class Writer:
    """A document that grows downward. Sizes are set in styles, so one change restyles a grid."""

    def __init__(self, paper: tuple[float, float], title: str, sizes: dict[str, float]) -> None:
        self._document: Any = docx.Document()
        self._room = paper[0] - 2 * MARGIN
        self._turned = False
        page = self._document.sections[0]
        page.page_width, page.page_height = map(Pt, paper)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(MARGIN)
        about = self._document.core_properties
        about.title, about.author, about.comments = title[:255], "", ""
        about.created = about.modified = datetime(*_ZIP_EPOCH)
        self._styles = {name: self._style(name, size) for name, size in sizes.items()}

    def turn_page(self) -> None:
        self._turned = True

    def paragraph(self, text: str, style: str = "Text", after: float = 0) -> None:
        paragraph = self._document.add_paragraph()
        self._fill(paragraph, text, style)
        paragraph.paragraph_format.space_after = Pt(after)
        paragraph.paragraph_format.page_break_before = self._turned or None
        self._turned = False

    def blanks(self, first: str, second: str) -> None:
        """Two labels, each with a line to write on."""
        self.paragraph(f"{first} \t   {second} \t", after=12)
        stops = self._document.paragraphs[-1].paragraph_format.tab_stops
        for share in (0.62, 1):
            stops.add_tab_stop(Pt(self._room * share), WD_TAB_ALIGNMENT.LEFT, WD_TAB_LEADER.LINES)

    def grid(
        self,
        rows: Sequence[Sequence[str | None]],
        side: float,
        numbered: bool,
        shaded: Container[tuple[int, int]] = (),
    ) -> None:
        """Square cells, left to right in every script. A cell of None has no border."""
        style = "Answer" if shaded else "Letter"
        if numbered:
            top = [None, *(str(n) for n in range(1, len(rows[0]) + 1))]
            rows = [top, *([str(n), *row] for n, row in enumerate(rows, 1))]
        table = self._table(len(rows), len(rows[0]), side)
        edges = ("top", "left", "bottom", "right")
        table._tbl.tblPr.insert_element_before(
            _element("tblCellMar", *(_element(edge, w="0", type="dxa") for edge in edges)),
            "w:tblLook",
        )
        for r, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
            row.height, row.height_rule = Pt(side), WD_ROW_HEIGHT_RULE.EXACTLY
            for c, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                is_number = numbered and not (r and c)
                self._fill(cell.paragraphs[0], text or "", "Number" if is_number else style)
                looks = cell._tc.get_or_add_tcPr()
                if text is not None and not is_number:
                    lines = (_element(e, val="single", sz="6", color="999999") for e in edges)
                    looks.append(_element("tcBorders", *lines))
                if (r - numbered, c - numbered) in shaded:
                    looks.append(_element("shd", val="clear", color="auto", fill=_SHADE))
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
        self.paragraph("")

    def columns(self, items: Sequence[str], count: int) -> None:
        """The items down the columns of a table that has no lines."""
        if not items:
            return
        depth = ceil(len(items) / count)
        count = ceil(len(items) / depth)
        table = self._table(depth, count, self._room / count)
        if 2 * sum(map(reads_right_to_left, items)) > len(items):
            table._tbl.tblPr.get_or_add_bidiVisual()
        for r, row in enumerate(table.rows):
            for cell, text in zip(row.cells, [*items[r::depth], ""], strict=False):
                self._fill(cell.paragraphs[0], text, "Text")
        self.paragraph("", "Gap")

    def saved(self) -> bytes:
        """The file, with no trace of the time at which it was written."""
        stamped, plain = io.BytesIO(), io.BytesIO()
        self._document.save(stamped)
        with zipfile.ZipFile(stamped) as parts, zipfile.ZipFile(plain, "w") as archive:
            for name in parts.namelist():
                entry = zipfile.ZipInfo(name, _ZIP_EPOCH)
                entry.create_system = 0
                archive.writestr(entry, parts.read(name), zipfile.ZIP_DEFLATED)
        return plain.getvalue()

    def _style(self, name: str, size: float) -> str:
        style = self._document.styles.add_style(f"Puzzle {name}", WD_STYLE_TYPE.PARAGRAPH)
        font, spacing = style.font, style.paragraph_format
        font.name, font.size = _FONT, Pt(size)
        font.bold = font.cs_bold = name == "Title"
        font.color.rgb = RGBColor(*[0x55 if name == "Number" else 0] * 3)
        # Hebrew, Arabic and Indic text takes its font and size from settings of its own.
        style.element.rPr.rFonts.set(qn("w:cs"), _FONT)
        style.element.rPr.sz.addnext(_element("szCs", val=str(int(2 * size))))
        spacing.space_after, spacing.line_spacing = Pt(0), 1.2 if name == "Text" else 1
        if name != "Text":
            spacing.alignment = WD_ALIGN_PARAGRAPH.CENTER
        return str(style.style_id)

    def _table(self, rows: int, columns: int, width: float) -> Any:
        table = self._document.add_table(rows, columns)
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        for column in table.columns:
            column.width = Pt(width)
        for row in table.rows:
            for cell in row.cells:
                cell.width = Pt(width)
        return table

    def _fill(self, paragraph: Any, text: str, style: str) -> None:
        paragraph._p.style = self._styles[style]
        run = paragraph.add_run(text)
        if reads_right_to_left(text):
            run.font.rtl = True
            paragraph._p.pPr.append(_element("bidi"))


def _element(tag: str, *children: Any, **attributes: str) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): value for key, value in attributes.items()})
    element.extend(children)
    return element
