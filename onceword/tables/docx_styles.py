"""What a DOCX file's styles and numbering make of a paragraph or a run (ECMA-376, part 1, 17.7)."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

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


def _settings(element: Any, tag: str) -> tuple[object, ...]:
    """All that an element's properties say. They are its first child, if it has any."""
    if not len(element) or (properties := element[0]).tag != tag:
        return ()
    return tuple([(each.tag, len(each), *each.values()) for each in properties.iter()])


class RunLook(NamedTuple):
    hidden: bool
    bold: bool
    capitals: bool
    language: str


class ParagraphLook(NamedTuple):
    style: str
    heading: bool
    starts_page: bool
    shows_mark: bool
    """Without its mark, a paragraph runs on into the next."""
    list_id: str | None
    level: int


class Styles:
    """Looks are remembered by their settings, as all the cells of a grid share a few."""

    def __init__(self, styles: Any) -> None:
        self._defaults = child(styles, "docDefaults/rPrDefault")
        self._by_id = {style.get(W + "styleId"): style for style in styles.iter(W + "style")}
        self._usual = ""
        for name, style in self._by_id.items():
            if style.get(W + "type") == "paragraph" and is_on(style.get(W + "default")):
                self._usual = name
        self._paragraphs: dict[object, ParagraphLook] = {}
        self._runs: dict[object, RunLook] = {}

    def of_paragraph(self, paragraph: Any) -> ParagraphLook:
        if (key := _settings(paragraph, W + "pPr")) not in self._paragraphs:
            self._paragraphs[key] = self._paragraph_look(paragraph)
        return self._paragraphs[key]

    def of_run(self, run: Any, paragraph_style: str) -> RunLook:
        if (key := (_settings(run, W + "rPr"), paragraph_style)) not in self._runs:
            self._runs[key] = self._run_look(run, paragraph_style)
        return self._runs[key]

    def _paragraph_look(self, paragraph: Any) -> ParagraphLook:
        style, mark = setting(paragraph, "pPr/pStyle") or self._usual, child(paragraph, "pPr")

        def value(path: str) -> str | None:
            return setting(mark, path) or self._inherited(style, f"pPr/{path}")

        names = [style, *(setting(each, "name") or "" for each in self._ancestry(style))]
        outline = value("outlineLvl")
        is_gone = setting(mark, "rPr/del") or setting(mark, "rPr/moveFrom")
        return ParagraphLook(
            style=style,
            heading=outline != _BODY_TEXT if outline else any(map(_HEADING.fullmatch, names)),
            starts_page=is_on(value("pageBreakBefore")),
            shows_mark=not (is_gone or self._run_look(mark, style).hidden),
            list_id=value("numPr/numId"),
            level=int(value("numPr/ilvl") or 0),
        )

    def _run_look(self, run: Any, paragraph_style: str) -> RunLook:
        def levels(name: str) -> list[str | None]:
            path, styles = f"rPr/{name}", (setting(run, "rPr/rStyle"), paragraph_style)
            inherited = (self._inherited(style, path) for style in styles)
            return [setting(run, path), *inherited, setting(self._defaults, path)]

        def toggle(name: str) -> bool:
            """A run's own setting decides. Two styles that both set it cancel out."""
            own, by_run, by_paragraph, default = levels(name)
            return is_on(own) if own else is_on(default) or is_on(by_run) != is_on(by_paragraph)

        language = next(filter(None, levels("lang")), "")
        return RunLook(toggle("vanish"), toggle("b"), toggle("caps"), language)

    def _inherited(self, style: str | None, path: str) -> str | None:
        return next(filter(None, (setting(each, path) for each in self._ancestry(style))), None)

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
