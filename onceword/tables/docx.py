"""The body of a DOCX file as it is shown, with its tracked changes accepted."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from onceword.core.errors import InputError
from onceword.tables.archive import office_file
from onceword.tables.docx_styles import Numbering, ParagraphLook, Styles, W, is_on, setting

MOST_NESTING = 16
PAGE_BREAK = "\f"

_COLUMN_BREAK = "\v"
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_BREAKS = {"page": PAGE_BREAK, "column": _COLUMN_BREAK}
_APART = {W + name for name in ("txbxContent", "pPr", "rPr", "tcPr")}
_MARKS = {W + "tab": "\t", W + "ptab": "\t", W + "cr": "\n", W + "noBreakHyphen": "-"}


@dataclass(frozen=True)
class Paragraph:
    text: str
    """With its tabs, a line feed for a soft break, and `PAGE_BREAK` wherever a page starts."""
    style: str = ""
    marker: str = ""
    """Its automatic number or bullet, as "1. " or "• "."""
    level: int = 0
    heading: bool = False
    bold: bool = False
    has_picture: bool = False
    pictures: tuple[bytes, ...] = ()
    """The files of those that are images."""


@dataclass(frozen=True)
class TableCell:
    column: int
    """From 0."""
    blocks: "Sequence[Block]"
    shaded: bool

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in paragraphs_in(self.blocks)).strip()

    @property
    def has_table(self) -> bool:
        return any(isinstance(block, Table) for block in self.blocks)


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[TableCell]]

    @property
    def cells(self) -> list[TableCell]:
        return [cell for row in self.rows for cell in row]


@dataclass(frozen=True)
class TextBox:
    """It floats, so it comes after the paragraph or table in which it is anchored."""

    blocks: "Sequence[Block]"


Block = Paragraph | Table | TextBox


def read_docx(data: bytes, name: str) -> list[Block]:
    with office_file(data, name, "DOCX"):
        document = Document(io.BytesIO(data))
        body = document.element.body
        related = document.part.rels.values()
        parts = (link.target_part for link in related if link.reltype.endswith("/numbering"))
        numbering = Numbering(next((part.element for part in parts), None))
        _remove_unseen(body)
        images = {link.rId: link.target_part.blob for link in related if _is_an_image(link)}
        styles = Styles(document.styles.element)
        return _Reader(name, body, styles, numbering, images).blocks(body, 0)


def _is_an_image(link: Any) -> bool:
    return bool(link.reltype.endswith("/image") and not link.is_external)


def margin_texts(data: bytes, name: str) -> list[str]:
    """The text of each different page header and footer, a paragraph to a line."""
    with office_file(data, name, "DOCX") as archive:
        parts = [each for each in archive.namelist() if re.match(r"word/(header|footer)", each)]
        margins = [parse_xml(archive.read(part)) for part in parts]
        return list(dict.fromkeys("\n".join(p.text for p in m.iter(W + "p")) for m in margins))


def paragraphs_in(blocks: Sequence[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        else:
            for holder in block.cells if isinstance(block, Table) else [block]:
                yield from paragraphs_in(holder.blocks)


def _remove_unseen(body: Any) -> None:
    """Take out deleted rows and cells, earlier sections, ruby, and all alternatives but one."""
    unseen = list(body.iter(W + "sectPrChange", W + "rt"))
    for mark in body.iter(W + "del", W + "cellDel"):
        if mark.getparent().tag in (W + "trPr", W + "tcPr"):
            unseen.append(mark.getparent().getparent())
    for choices in body.iter(_ALTERNATIVES):
        with_text = [each for each in choices if next(each.iter(W + "t"), None) is not None]
        unseen += [each for each in choices if each is not (with_text or choices)[0]]
    for element in set(unseen):
        element.getparent().remove(element)


def _within(element: Any, *tags: str) -> Iterator[Any]:
    """The outermost elements of these kinds, through content controls and tracked changes."""
    for each in element:
        if (tag := each.tag) in tags:
            yield each
        elif tag not in _APART:
            yield from _within(each, *tags)


@dataclass
class _Gathered:
    """What is shown of the runs since the last paragraph mark that is shown."""

    text: str = ""
    bold: bool = True
    has_picture: bool = False
    pictures: list[bytes] = field(default_factory=list)
    has_unseen: bool = False
    boxes: list[Block] = field(default_factory=list)


class _Reader:
    def __init__(
        self, name: str, body: Any, styles: Styles, numbering: Numbering, images: dict[str, bytes]
    ) -> None:
        self._name, self._styles, self._numbering, self._images = name, styles, numbering, images
        prompts = [mark for mark in body.iter(W + "showingPlcHdr") if is_on(mark.get(W + "val", 1))]
        holders = [mark.getparent().getparent() for mark in prompts]
        holders += body.iter(W + "del", W + "moveFrom")
        self._unseen_runs = {run for holder in holders for run in holder.iter(W + "r")}
        self._drawings: dict[Any, list[Any]] = {}
        for drawing in body.iter(W + "drawing", W + "pict", W + "object"):
            run = next(drawing.iterancestors(W + "r"), None)
            self._drawings.setdefault(run, []).append(drawing)
        sections = list(body.iter(W + "sectPr"))
        self._section_ends = {section.getparent().getparent() for section in sections}
        # A section's settings stand at its end, but its type says how it starts.
        self._page_ends = {
            section.getparent().getparent()
            for section, following in pairwise(sections)
            if setting(following, "type") not in ("continuous", "nextColumn")
        }
        self._in_instruction: list[bool] = []
        """For each field that is open, whether its result is still to come."""

    def blocks(self, parent: Any, depth: int) -> list[Block]:
        if depth > MOST_NESTING:
            limit = f"the limit of {MOST_NESTING} levels of nested tables"
            raise InputError(f"{self._name} has more than {limit}", kind="limit")
        blocks: list[Block] = []
        gathered = _Gathered()
        for element, following in pairwise([*_within(parent, W + "p", W + "tbl"), None]):
            if element is None or element.tag == W + "tbl":
                blocks += self._table(element, depth)
                continue
            look = self._styles.of_paragraph(element)
            self._gather(element, look.style, gathered, depth)
            if look.shows_mark or following is None or following.tag != W + "p":
                gathered.has_unseen |= not look.shows_mark
                blocks += [*self._paragraph(element, look, gathered), *gathered.boxes]
                gathered = _Gathered()
        return blocks

    def _gather(self, paragraph: Any, style: str, gathered: _Gathered, depth: int) -> None:
        for run in _within(paragraph, W + "r"):
            text, look = self._text(run), self._styles.of_run(run, style)
            if run in self._unseen_runs or look.hidden:
                gathered.has_unseen = True
                continue
            gathered.text += _capitals(text, look.language) if look.capitals else text
            gathered.bold &= look.bold or not any(map(str.isalnum, text))
            for drawing in self._drawings.get(run, ()):
                boxes = list(_within(drawing, W + "txbxContent"))
                gathered.boxes += [TextBox(self.blocks(box, depth + 1)) for box in boxes]
                pictures = list(drawing.iter("{*}blip", "{*}imagedata"))
                gathered.has_picture |= not boxes or bool(pictures)
                links = (each.get(qn("r:embed")) or each.get(qn("r:id")) for each in pictures)
                gathered.pictures += filter(None, map(self._images.get, links))

    def _text(self, run: Any) -> str:
        text, fields = "", self._in_instruction
        for part in _within(run, W + "t", W + "br", W + "fldChar", *_MARKS):
            if step := part.get(W + "fldCharType"):
                outer = fields if step == "begin" else fields[:-1]
                fields[:] = outer if step == "end" else [*outer, step == "begin"]
            elif any(fields):
                continue
            elif part.tag == W + "t":
                text += (part.text or "").replace("\xa0", " ")
            elif part.tag == W + "br":
                text += _BREAKS.get(part.get(W + "type"), "\n")
            else:
                text += _MARKS.get(part.tag, "")
        return text

    def _paragraph(self, element: Any, look: ParagraphLook, gathered: _Gathered) -> list[Paragraph]:
        """The paragraph; or none if it is there only to hold a break or what is not shown."""
        text = gathered.text.strip(_COLUMN_BREAK).replace(_COLUMN_BREAK, "\n")
        if look.starts_page:
            text = PAGE_BREAK + text
        if element in self._page_ends:
            text += PAGE_BREAK
        is_holder = gathered.has_unseen or gathered.text or element in self._section_ends
        if is_holder and not (text or gathered.has_picture):
            return []
        paragraph = Paragraph(
            text,
            look.style,
            self._numbering.next_marker(look.list_id, look.level),
            look.level,
            look.heading,
            gathered.bold,
            gathered.has_picture,
            tuple(gathered.pictures),
        )
        return [paragraph]

    def _table(self, table: Any, depth: int) -> list[Block]:
        rows: list[list[TableCell]] = []
        boxes: list[Block] = []
        for row in _within(table, W + "tr"):
            column, cells = int(setting(row, "trPr/gridBefore") or 0), []
            for cell in _within(row, W + "tc"):
                own = {each.tag: each.get(W + "val", "") for each in cell.iterfind(W + "tcPr/*")}
                merges = {own.get(W + "vMerge"), own.get(W + "hMerge")}
                blocks = self.blocks(cell, depth + 1) if merges <= {None, "restart"} else []
                boxes += [block for block in blocks if isinstance(block, TextBox)]
                inner = [block for block in blocks if not isinstance(block, TextBox)]
                fills = {shade.get(W + "fill") for shade in cell.iter(W + "shd")}
                cells.append(TableCell(column, inner, bool(fills - {"auto", "FFFFFF"})))
                column += max(int(own.get(W + "gridSpan") or 1), 1)
            looks = map(self._styles.of_paragraph, row.iter(W + "p"))
            if any(cell.blocks for cell in cells) or any(look.shows_mark for look in looks):
                rows.append(cells)
        return [Table(rows), *boxes] if rows else boxes


def _capitals(text: str, language: str) -> str:
    """Word leaves a letter such as ß, whose capital is two letters."""
    if language.startswith(("tr", "az")):
        text = text.replace("i", "İ")
    return "".join(each.upper() if len(each.upper()) == 1 else each for each in text)
