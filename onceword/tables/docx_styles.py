"""What a DOCX file's styles and numbering make of a paragraph or a run (ECMA-376, part 1, 17.7)."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_HEADING = re.compile(r"(?i)(sub)?title|heading ?\d")
_BODY_TEXT = "9"
"""The outline level of a paragraph that is no heading."""


def child(element: Any, path: str) -> Any:
    """The element at a path such as "pPr/numPr", or None."""
    for name in path.split("/"):
        if element is not None:
            element = next(element.iterchildren(W + name), None)
    return element


def setting(element: Any, path: str) -> str | None:
    """The value at a path. A switch with no value is on."""
    found = child(element, path)
    return None if found is None else str(found.get(W + "val", "on"))


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


class Styles:
    def __init__(self, styles: Any) -> None:
        self._defaults = child(styles, "docDefaults/rPrDefault")
        self._by_id = {style.get(W + "styleId"): style for style in styles.iter(W + "style")}
        self._usual = ""
        for name, style in self._by_id.items():
            if style.get(W + "type") == "paragraph" and is_on(style.get(W + "default")):
                self._usual = name
        self._known: dict[tuple[str | None, str], str | None] = {}

    def name_of(self, paragraph: Any) -> str:
        return setting(paragraph, "pPr/pStyle") or self._usual

    def of_paragraph(self, paragraph: Any, path: str) -> str | None:
        return setting(paragraph, path) or self._inherited(self.name_of(paragraph), path)

    def is_heading(self, paragraph: Any) -> bool:
        if level := self.of_paragraph(paragraph, "pPr/outlineLvl"):
            return level != _BODY_TEXT
        name = self.name_of(paragraph)
        names = [name, *(setting(style, "name") or "" for style in self._ancestry(name))]
        return any(map(_HEADING.fullmatch, names))

    def toggle(self, run: Any, paragraph_style: str, name: str) -> bool:
        """Whether a run is bold, hidden or in capitals. Two styles that say so cancel out."""
        own, by_run, by_paragraph, default = self._levels(run, paragraph_style, name)
        return is_on(own) if own else is_on(default) or is_on(by_run) != is_on(by_paragraph)

    def language(self, run: Any, paragraph_style: str) -> str:
        return next(filter(None, self._levels(run, paragraph_style, "lang")), "")

    def _levels(self, run: Any, paragraph_style: str, name: str) -> list[str | None]:
        path = f"rPr/{name}"
        if (None, path) not in self._known:
            self._known[None, path] = setting(self._defaults, path)
        by_styles = [self._inherited(paragraph_style, path), self._known[None, path]]
        if child(run, "rPr") is None:
            return [None, None, *by_styles]
        return [
            setting(run, path),
            self._inherited(setting(run, "rPr/rStyle") or "", path),
            *by_styles,
        ]

    def _inherited(self, style: str, path: str) -> str | None:
        if (style, path) not in self._known:
            values = (setting(each, path) for each in self._ancestry(style))
            self._known[style, path] = next(filter(None, values), None)
        return self._known[style, path]

    def _ancestry(self, name: str | None) -> Iterator[Any]:
        seen = set()
        while name in self._by_id and name not in seen:
            seen.add(name)
            yield self._by_id[name]
            name = setting(self._by_id[name], "basedOn")


class Numbering:
    """Counts a document's automatic lists. Letters and Roman numerals come as numbers too."""

    def __init__(self, numbering: Any) -> None:
        self._formats: dict[tuple[str, int], str | None] = {}
        self._counts: dict[str, Counter[int]] = {}
        if numbering is None:
            return
        shared = {each.get(W + "abstractNumId"): each for each in numbering.iter(W + "abstractNum")}
        for own in numbering.iter(W + "num"):
            for source in (shared.get(setting(own, "abstractNumId"), own), own):
                for level in source.iter(W + "lvl"):
                    key = own.get(W + "numId"), int(level.get(W + "ilvl", 0))
                    self._formats[key] = setting(level, "numFmt")

    def next_marker(self, list_id: str | None, level: int) -> str:
        if not list_id or list_id == "0" or self._formats.get((list_id, level)) == "none":
            return ""
        counts = self._counts.setdefault(list_id, Counter())
        counts[level] += 1
        for deeper in [each for each in counts if each > level]:
            del counts[deeper]
        return "• " if self._formats.get((list_id, level)) == "bullet" else f"{counts[level]}. "
