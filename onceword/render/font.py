"""One font file: its shaped text, outlines and subsets. Lengths are thousandths of the size."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import regex
import uharfbuzz as hb

from onceword.core.errors import InputError
from onceword.render.drawing import Notation

EM = 1000
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_UNJOINED = {"liga": False, "clig": False}  # So that "fi" is read back as two letters.


class Glyph(NamedTuple):
    """A glyph at its place in a line. Of those that make one letter, the widest has the text."""

    id: int
    x: int
    y: int
    text: str


class Run(NamedTuple):
    """A line of glyphs, from left to right."""

    glyphs: tuple[Glyph, ...]
    width: int


class Font:
    def __init__(self, data: bytes, name: str, weight: int = 400) -> None:
        self.name = name
        self._face = hb.Face(data)
        if self._face.has_var_data:
            whole = hb.SubsetInput()
            whole.keep_everything()
            whole.pin_all_axes_to_default(self._face)
            whole.pin_axis_location(self._face, "wght", weight)
            self._face = hb.Face(hb.subset(self._face, whole).blob)
        tables = set(self._face.table_tags)
        if not tables & {"glyf", "CFF "} or not self._face.unicodes:
            raise InputError(f"{name} is not a TrueType or OpenType font (.ttf, .otf or .ttc)")
        self.is_truetype = "glyf" in tables
        self.postscript_name = regex.sub(r"[^A-Za-z0-9-]", "", self._face.get_name(6) or "Font")
        self.family: str = self._face.get_name(1) or self.postscript_name
        self._font = hb.Font(self._face)
        self._font.scale = (EM, EM)
        self.space: int = self._font.get_nominal_glyph(ord(" ")) or 0
        self.shape = lru_cache(maxsize=1 << 14)(self._shape)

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

    def subset(self, glyphs: Iterable[int]) -> bytes:
        """A font file with only these glyphs, under the same numbers."""
        wanted = hb.SubsetInput()
        wanted.glyph_set.update(set(glyphs))
        wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS")})
        wanted.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.CFF_IDENTITY_CHARSET
        try:
            return bytes(hb.subset(self._face, wanted).blob.data)
        except RuntimeError as error:
            raise InputError(f"{self.name} is damaged, and cannot be embedded") from error

    def _shape(self, text: str) -> Run:
        glyphs: list[Glyph] = []
        x = 0
        for piece, direction in _pieces(unicodedata.normalize("NFC", " ".join(text.split()))):
            buffer = hb.Buffer()
            buffer.add_codepoints(list(map(ord, piece)))
            buffer.direction = direction
            buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
            buffer.guess_segment_properties()
            hb.shape(self._font, buffer, _UNJOINED)
            infos = buffer.glyph_infos
            ids, clusters = [info.codepoint for info in infos], [info.cluster for info in infos]
            places = buffer.glyph_positions or []
            advances = [place.x_advance for place in places]
            texts = _texts(piece, clusters, advances, direction)
            if 0 in ids:
                start = clusters[ids.index(0)]
                end = min((other for other in clusters if other > start), default=None)
                raise self._missing(piece[start:end], text)
            for glyph, place, advance, said in zip(ids, places, advances, texts, strict=True):
                glyphs.append(Glyph(glyph, x + place.x_offset, place.y_offset, said))
                x += advance
        return Run(tuple(glyphs), x)

    def _missing(self, letter: str, text: str) -> InputError:
        seen = _UNSEEN.sub("", letter) or letter
        lost = next((c for c in seen if not self._font.get_nominal_glyph(ord(c))), seen[0])
        code = f"U+{ord(lost):04X} {unicodedata.name(lost, '')}".strip()
        within = f" in {text!r}" if text != lost else ""
        return InputError(
            f"the font {self.name} has no glyph for {lost!r} ({code}){within};"
            " use --font with a font file that has it",
            option="font",
        )


def _texts(piece: str, clusters: list[int], advances: list[int], direction: str) -> list[str]:
    """The text of each glyph, given where in the piece its letter starts."""
    if clusters == list(range(len(piece))):
        return list(piece)
    texts = [""] * len(clusters)
    ends = dict(pairwise([*sorted(set(clusters)), len(piece)]))
    for start, glyphs in groupby(range(len(clusters)), clusters.__getitem__):
        letter, widest = piece[start : ends[start]], max(glyphs, key=advances.__getitem__)
        # PDF readers turn a right-to-left line round one character at a time.
        texts[widest] = letter[::-1] if direction == "rtl" else letter
    return texts


def _pieces(text: str) -> list[tuple[str, str]]:
    """The stretches of one direction and one script, as they stand from left to right."""
    if text.isascii():
        return [(text, "ltr")]
    levels = _levels(text) if _RIGHT_TO_LEFT.search(text) else [0] * len(text)
    pieces = [
        (piece, level)
        for level, run in groupby(zip(text, levels, strict=True), lambda pair: pair[1])
        for piece in _by_script("".join(character for character, _ in run))
    ]
    for least in range(max(levels), 0, -1):  # Each level turns round all that it holds.
        runs = groupby(pieces, lambda pair: pair[1] >= least)  # noqa: B023
        pieces = [piece for held, run in runs for piece in list(run)[:: -1 if held else 1]]
    return [(piece, "rtl" if level % 2 else "ltr") for piece, level in pieces]


def _levels(text: str) -> list[int]:
    """How deep each character lies in changes of direction. Odd levels run right to left."""
    from bidi import get_display

    # HarfBuzz needs the text as typed, so the reordered text is no use. `debug` returns the levels,
    # one for each byte. bidi.algorithm has them as numbers, but does not pair brackets.
    report = str(get_display(text, debug=True)).rpartition("levels:")[2]
    levels = regex.findall(r"Level\(\s*(\d+)", report)
    starts = accumulate((len(character.encode()) for character in text[:-1]), initial=0)
    return [int(levels[start]) for start in starts]


def _by_script(text: str) -> list[str]:
    pieces, current = [""], None
    for character in text:
        if own := _script(character):
            if current not in (None, own):
                pieces.append("")
            current = own
        pieces[-1] += character
    return pieces


@cache
def _script(character: str) -> object:
    """None for digits, marks and all else that scripts share."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script
