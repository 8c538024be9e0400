"""One face at one weight: its glyphs, outlines and subsets. Lengths are thousandths of the size."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb

from onceword.core.errors import InputError
from onceword.render.drawing import Notation
from onceword.render.face import Face

EM = 1000
_UNJOINED = {"liga": False, "clig": False}  # So that "fi" is read back as two letters.
_SHAPING_TABLES = {int.from_bytes(tag) for tag in (b"GSUB", b"GPOS")}
_FOR_PDF = (
    hb.SubsetFlags.RETAIN_GIDS
    | hb.SubsetFlags.CFF_IDENTITY_CHARSET
    | hb.SubsetFlags.DOWNGRADE_CFF2  # PDF knows only the first CFF.
)


class Glyph(NamedTuple):
    """A glyph at its place in a line. Of those that make one letter, the widest has the text."""

    font: "Font"
    id: int
    x: int
    y: int
    text: str


class Font:
    def __init__(self, face: Face, weight: int, name: str) -> None:
        self.face, self.weight, self.name = face, weight, name
        self._axes = face.axes_at(weight)
        self._font = hb.Font(face.tables)
        self._font.scale = (EM, EM)
        self._font.set_variations(self._axes)
        self.space: int = self._font.get_nominal_glyph(ord(" ")) or 0
        self.sets = lru_cache(maxsize=1 << 12)(self._sets)
        self.ink = lru_cache(maxsize=1 << 12)(self._ink)

    def require_embeddable(self) -> None:
        if fault := self.face.why_not_embeddable():
            raise InputError(f"the licence of {self.name} {fault}; use another font", option="font")

    def advance(self, glyph: int) -> int:
        return int(self._font.get_glyph_h_advance(glyph))

    def extents(self) -> tuple[int, int]:
        """The ascent, and the descent as a negative number."""
        extents = self._font.get_font_extents("ltr")
        return extents.ascender, extents.descender

    def outline(self, glyph: int, pen: Notation) -> str:
        """The glyph as a path, with y running up."""
        parts: list[str] = []
        draw = hb.DrawFuncs()
        draw.set_move_to_func(lambda *args: parts.append(pen.move % args[:-1]))
        draw.set_line_to_func(lambda *args: parts.append(pen.line % args[:-1]))
        draw.set_cubic_to_func(lambda *args: parts.append(pen.curve % args[:-1]))
        draw.set_close_path_func(lambda _: parts.append(pen.close))
        self._font.draw_glyph(glyph, draw, None)
        return "".join(parts)

    def glyphs(self, piece: str, x: int = 0, *, leftward: bool = False) -> tuple[list[Glyph], int]:
        """Text of one script, set from `x`, and where it ends. A missing glyph has the id 0."""
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, piece)))
        buffer.direction = "rtl" if leftward else "ltr"
        buffer.language = "und"  # Or else the machine's locale would choose among letter forms.
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, _UNJOINED)
        infos, places = buffer.glyph_infos, buffer.glyph_positions or []
        advances = [place.x_advance for place in places]
        texts = _texts(piece, [info.cluster for info in infos], advances, leftward)
        glyphs = []
        for info, place, text in zip(infos, places, texts, strict=True):
            glyphs.append(Glyph(self, info.codepoint, x + place.x_offset, place.y_offset, text))
            x += place.x_advance
        return glyphs, x

    def embedded(self, glyphs: Iterable[int]) -> bytes:
        """A static font file, under the same glyph numbers. It has only these, if it may."""
        tables, wanted = self.face.tables, hb.SubsetInput()
        if self.face.may_be_subset:
            wanted.glyph_set.update(set(glyphs))
            wanted.drop_table_tag_set.update(_SHAPING_TABLES)
            wanted.flags = _FOR_PDF
        else:
            wanted.keep_everything()
            wanted.flags |= _FOR_PDF
        if self._axes:
            # A variable font's contours overlap, and the flag has them drawn without seams.
            wanted.flags |= hb.SubsetFlags.SET_OVERLAPS_FLAG
        for axis, value in self._axes.items():
            wanted.pin_axis_location(tables, axis, value)
        try:
            return bytes(hb.subset(tables, wanted).blob.data)
        except RuntimeError as error:
            raise InputError(f"{self.name} is damaged, and cannot be embedded") from error

    def _sets(self, text: str) -> bool:
        """Whether the font has all that the text needs."""
        return all(glyph.id for glyph in self.glyphs(text)[0])

    def _ink(self, letter: str) -> tuple[int, int] | None:
        """The foot and the top of a letter's outlines, if the font has it."""
        heights = []
        for glyph in self.glyphs(letter)[0]:
            if glyph.id and (box := self._font.get_glyph_extents(glyph.id)) and box.height:
                heights += [glyph.y + box.y_bearing, glyph.y + box.y_bearing + box.height]
        return (min(heights), max(heights)) if heights else None


def _texts(piece: str, clusters: list[int], advances: list[int], leftward: bool) -> list[str]:
    """The text of each glyph, given where in the piece its letter starts."""
    if clusters == list(range(len(piece))):
        return list(piece)
    texts = [""] * len(clusters)
    ends = dict(pairwise([*sorted(set(clusters)), len(piece)]))
    for start, glyphs in groupby(range(len(clusters)), clusters.__getitem__):
        letter, widest = piece[start : ends[start]], max(glyphs, key=advances.__getitem__)
        # PDF readers turn a right-to-left line round one character at a time.
        texts[widest] = letter[::-1] if leftward else letter
    return texts
