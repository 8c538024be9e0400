"""A line of text as glyphs: its directions, its scripts, and the font that sets each word."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

import regex
import uharfbuzz as hb

from onceword.core.errors import InputError
from onceword.core.letters import graphemes
from onceword.core.quotes import typographic
from onceword.render.font import Font, Glyph

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_SPACED_WORD = regex.compile(r"[^ ]+ ?")


class Run(NamedTuple):
    """A line of glyphs, from left to right."""

    glyphs: tuple[Glyph, ...]
    width: int


class Shaper:
    """Sets lines in one font. The fallback is called for only when that font lacks something."""

    def __init__(self, font: Font, fallback: Callable[[], Font]) -> None:
        font.require_embeddable()
        self._font, self._fallback = font, fallback
        self.shape = lru_cache(maxsize=1 << 14)(self._shape)

    def _shape(self, typed: str) -> Run:
        text = typographic(unicodedata.normalize("NFC", " ".join(typed.split())))
        run = _run(text, [self._font] * len(text))
        if all(glyph.id for glyph in run.glyphs):
            return run
        fonts: list[Font] = []
        for part, favourite in self._parts(text):
            for letter in graphemes(part):
                font = favourite if favourite.sets(letter) else self._font_for(letter)
                if font is None:
                    raise self._missing(letter, typed)
                fonts += [font] * len(letter)
        return _run(text, fonts)

    def _parts(self, text: str) -> Iterator[tuple[str, Font]]:
        """Each word with the font for its letters. Numbers and signs go with the word before."""
        font = self._font
        for word in _SPACED_WORD.findall(text):
            for part in [word] if self._font_for(_letters(word)) else _by_script(word):
                if letters := _letters(part):
                    font = self._font_for(letters) or self._font
                yield part, font

    def _font_for(self, text: str) -> Font | None:
        if self._font.sets(text):
            return self._font
        return self._fallback() if self._fallback().sets(text) else None

    def _missing(self, letter: str, text: str) -> InputError:
        seen = _UNSEEN.sub("", letter) or letter
        lost = next((each for each in seen if not self._font_for(each)), seen[0])
        code = f"U+{ord(lost):04X} {unicodedata.name(lost, '')}".strip()
        within = f" in {text!r}" if text != lost else ""
        return InputError(
            f"the font {self._font.name} has no glyph for {lost!r} ({code}){within};"
            " use --font with a font file that has it",
            option="font",
        )


def _letters(text: str) -> str:
    return "".join(letter for letter in graphemes(text) if letter[0].isalpha())


class _Piece(NamedTuple):
    text: str
    font: Font
    level: int


def _run(text: str, fonts: list[Font]) -> Run:
    """The line, given the font of each character."""
    glyphs: list[Glyph] = []
    x = 0
    for piece in _pieces(text, fonts):
        more, x = piece.font.glyphs(piece.text, x, leftward=piece.level % 2 == 1)
        glyphs += more
    return Run(tuple(glyphs), x)


def _pieces(text: str, fonts: list[Font]) -> list[_Piece]:
    """The stretches of one direction, font and script, as they stand from left to right."""
    if text.isascii() and len(set(fonts)) == 1:
        return [_Piece(text, fonts[0], 0)]
    levels = _levels(text) if _RIGHT_TO_LEFT.search(text) else [0] * len(text)
    stretches = groupby(zip(text, fonts, levels, strict=True), lambda each: each[1:])
    pieces = [
        _Piece(piece, font, level)
        for (font, level), stretch in stretches
        for piece in _by_script("".join(character for character, _, _ in stretch))
    ]
    for least in range(max(levels, default=0), 0, -1):  # Each level turns round all that it holds.
        runs = groupby(pieces, lambda piece: piece.level >= least)  # noqa: B023
        pieces = [piece for held, run in runs for piece in list(run)[:: -1 if held else 1]]
    return pieces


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
    if text.isascii():
        return [text]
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
