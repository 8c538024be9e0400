"""The text of an HTML page, laid out by its tables, rows of cells, lists and paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from math import isqrt
from typing import Any

from onceword.core.errors import InputError
from onceword.core.letters import graphemes
from onceword.reading.pages import Style, TextPage
from onceword.reading.sources.flow import Flow, TableCell

MOST_NESTING = 100

_START = re.compile(r"[\s\ufeff]*<(!doctype\s+html|!--|\?xml|[a-z][a-z0-9]*[\s>])", re.IGNORECASE)
_TAG = re.compile(r"<(html|body|table|div|pre|p|ul|ol|script)[\s>]", re.IGNORECASE)
_UNSEEN = ("head", "script", "style", "template", "noscript", "select", "textarea")
_INLINE = frozenset({"a", "b", "code", "del", "em", "font", "i", "label", "mark", "s", "small"}) | {
    "bdi", "span", "strong", "sub", "sup", "tt", "u",
}  # fmt: skip
_LINES = frozenset({"p", "li", "div", "br", "dt", "dd"})
_STYLES: dict[str, Style] = {"nav": "aside", "h1": "bold", "h2": "bold", "h3": "bold", "h4": "bold"}
_PLACES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
_COLUMNS = re.compile(r"(?:grid-template-columns\s*:\s*repeat\(|--col\w{0,5}\s*:)\s*(\d{1,4})")


def looks_like_html(text: str) -> bool:
    return bool(_START.match(text) and _TAG.search(text))


def embedded_json(text: str) -> list[str]:
    """The content of each `<script type="application/json">`."""
    if "application/json" not in text.lower():
        return []
    scripts = _parse(text, "the page").iter("script")
    return [s.text or "" for s in scripts if s.get("type", "").lower() == "application/json"]


def html_pages(text: str, name: str) -> list[TextPage]:
    """The page's text. Scripts are not run, and of its styles only a count of columns is read."""
    root, flow = _parse(text, name), Flow(name)
    styles = "".join(style.text or "" for style in root.iter("style"))
    for element in list(root.iter(*_UNSEEN)):
        element.clear(keep_tail=True)
    flow.has_pictures = next(root.iter("img", "canvas", "svg"), None) is not None
    _Layout(flow, [int(count) for count in _COLUMNS.findall(styles)]).add(root, 0)
    return flow.pages()


def _parse(text: str, name: str) -> Any:
    from lxml import etree  # type: ignore[import-untyped]

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(text.lstrip("\ufeff").encode(errors="replace"), parser)
    except etree.LxmlError as error:
        raise InputError(f"{name} is not readable HTML ({error})") from error
    # The parser stops at its own limits, and hands back what it had by then.
    if root is None or parser.error_log.filter_from_fatals():
        raise InputError(
            f"{name} is empty, or its HTML is past the limit of nesting or of length", kind="limit"
        )
    return root


class _Layout:
    """Walks the elements in order, and adds what they show to a flow."""

    def __init__(self, flow: Flow, column_counts: list[int]) -> None:
        self.flow, self.column_counts = flow, column_counts
        self.run: list[str] = []

    def add(self, element: Any, depth: int) -> None:
        self.flow.limit(depth, MOST_NESTING, "levels of nesting")
        self._edge(element)
        if element.tag == "pre":
            for line_break in element.iter("br"):
                line_break.text = "\n"
            self.flow.plain_text(_text(element))
        elif element.tag in _STYLES:
            self.flow.styled(" ".join(element.itertext()), _STYLES[element.tag])
        elif element.tag == "table" and not _is_layout(element):
            self.flow.line("".join(map(_text, element.findall("caption"))))
            self.flow.table(self._table_cells(element))
        elif cells := self._grid_cells(element):
            self.flow.table(cells)
        elif _is_row_of_words(element):
            self._end_line()
            for child in element:
                self.flow.line(_text(child))
        else:
            self.run.append(element.text or "")
            for child in element:
                self.add(child, depth + 1)
                self.run.append(child.tail or "")
        self._edge(element)

    def _edge(self, element: Any) -> None:
        if element.tag not in _INLINE:
            self._end_line()
            if element.tag not in _LINES and element.tag not in ("input", "img"):
                self.flow.gap()

    def _end_line(self) -> None:
        text, self.run = re.sub(r"[ \t\r\n]+", " ", "".join(self.run)).strip(" "), []
        if text:
            self.flow.line(text)

    def _table_cells(self, table: Any) -> Iterator[TableCell]:
        free_from: dict[int, int] = {}
        for number, row in enumerate(table.iter("tr")):
            column = 0
            for cell in row.iter("td", "th"):
                while free_from.get(column, 0) > number:
                    column += 1
                yield number, column, _text(cell)
                across = self.flow.span(cell.get("colspan"))
                if cell.get("rowspan"):
                    below = number + self.flow.span(cell.get("rowspan"))
                    free_from.update(dict.fromkeys(range(column, column + across), below))
                column += across

    def _grid_cells(self, element: Any) -> list[TableCell]:
        """The cells of an element that holds rows of letters, or all the letters in one run."""
        children = list(element)
        if len(children) < 2:
            return []
        if letters := _letters(children):
            return _placed(children, letters) or self._wrapped(element, letters)
        rows = [child for child in children if child.tag != "br"]
        if len(rows) < 2 or not all(len(row) > 1 and _are_cells(list(row)) for row in rows):
            return []
        cells = [(r, c, _text(cell)) for r, row in enumerate(rows) for c, cell in enumerate(row)]
        return cells if any(text.strip() for _, _, text in cells) else []

    def _wrapped(self, element: Any, letters: list[str]) -> list[TableCell]:
        """One run of cells, cut into rows by its line breaks, by its style, or as a square."""
        if element.find("br") is not None:
            cells, row, column = [], 0, 0
            for child, letter in zip(element, letters, strict=True):
                cells.append((row, column, letter))
                row, column = (row + 1, 0) if child.tag == "br" else (row, column + 1)
            return cells
        own = [int(count) for count in _COLUMNS.findall(element.get("style", ""))]
        fitting = [n for n in self.column_counts if n > 1 and len(letters) % n == 0]
        side = isqrt(len(letters))
        square = [side] if side > 2 and side * side == len(letters) else []
        counts = own or [n for n in fitting if n in square] or square or sorted(fitting)[::-1]
        width = counts[0] if counts and counts[0] else len(letters)
        return [(*divmod(index, width), letter) for index, letter in enumerate(letters)]


def _text(element: Any) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def _are_cells(elements: list[Any]) -> bool:
    texts = (_text(element).strip() for element in elements)
    single = all(len(text) < 2 or len(graphemes(text[:20])) == 1 for text in texts)
    return single and not any((element.tail or "").strip() for element in elements)


def _letters(elements: list[Any]) -> list[str]:
    """The text of each element, if they are all cells and some hold a letter."""
    texts = [_text(element).strip() for element in elements] if _are_cells(elements) else []
    return texts if sum(map(bool, texts)) > 1 else []


def _placed(elements: list[Any], letters: list[str]) -> list[TableCell]:
    for names in _PLACES:
        places = [[element.get(f"data-{name}", "") for name in names] for element in elements]
        if all(number.isdecimal() and len(number) < 5 for place in places for number in place):
            return [(int(r), int(c), text) for (r, c), text in zip(places, letters, strict=True)]
    return []


def _is_row_of_words(element: Any) -> bool:
    """Whether an element holds nothing but like spans, which a style would set apart."""
    kinds = Counter(child.tag for child in element)
    loose = (element.text or "") + "".join(child.tail or "" for child in element)
    alike = len(kinds) == 1 and len(element) > 1 and element[0].tag in _INLINE
    return alike and not loose.strip() and not any(len(child) > 1 for child in element)


def _is_layout(table: Any) -> bool:
    """Whether a table only arranges other blocks."""
    if next(table.iterdescendants("table", "pre", "li"), None) is not None:
        return True
    return any((br.tail or "").strip() for br in table.iter("br")) or any(
        len(cell) > 1 and sum(bool(text.strip()) for text in cell.itertext()) > 1
        for cell in table.iter("td")
    )
