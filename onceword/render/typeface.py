"""The type that pages are set in, and the measuring of text."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from statistics import median
from typing import TYPE_CHECKING

from onceword.catalog.fonts import FALLBACK, family_file
from onceword.core.files import Source, read_bytes, source_name
from onceword.core.letters import graphemes, is_leftward
from onceword.core.quotes import typographic

if TYPE_CHECKING:
    from onceword.render.face import Face
    from onceword.render.font import Font
    from onceword.render.shaping import Run, Shaper

_EM = 1000


@dataclass(frozen=True)
class Typeface:
    """A built-in family by its name, or a file by its `Path`. It is loaded when first used.

    A word that it cannot set is set in the fallback family.
    """

    source: Source = FALLBACK
    weight: int = 400
    bold_weight: int = 700
    face: str | None = None
    """The name of a face in a collection. Without it, one is chosen for the `language`."""
    language: str = ""
    caseless_middle: float | None = None
    """The middle of a grid's letters, where their script has no capitals."""
    _read: dict[Source, list["Face"]] = field(default_factory=dict, compare=False, repr=False)
    """Copies share it, so that a large file is not read again for each grid."""

    def font(self, bold: bool = False) -> "Font":
        return self._bold if bold else self._regular

    def shape(self, text: str, bold: bool = False) -> "Run":
        return _shaper(self.font(bold)).shape(text)

    def for_letters(self, letters: Iterable[str | None]) -> "Typeface":
        """The typeface that sets them all, as a letter in another would give its word away."""
        distinct = set(filter(None, letters))
        choices = self, self._fallback
        chosen = next((each for each in choices if all(map(each.font().sets, distinct))), self)
        caseless = [each for each in distinct if each[0].isalpha() and each.lower() == each.upper()]
        if 2 * len(caseless) > len(distinct) and (middle := chosen._middle(caseless)):
            return replace(chosen, caseless_middle=middle)
        return chosen

    @cached_property
    def cap_middle(self) -> float:
        """How far the middle of a capital stands above the baseline, as a share of the size."""
        return self.caseless_middle or self._middle("H") or self._fallback.cap_middle

    @cached_property
    def small_middle(self) -> float:
        """The same for a small letter such as x."""
        return self.caseless_middle or self._middle("x") or self._fallback.small_middle

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self.shape(text, bold).width * size / _EM

    def widths(self, texts: Iterable[str], size: float) -> list[float]:
        return [run.width * size / _EM for run in map(_shaper(self.font()).shape, texts)]

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """The text in lines no wider than `room`. Only a word wider than that is broken."""
        text = typographic(text)  # A line alone cannot tell whether a quotation is open.
        if self.width(text, size, bold) <= room:
            return [" ".join(text.split())] if text.strip() else []
        lines: list[str] = []
        for word in text.split():
            whole = self.width(word, size, bold) <= room
            for index, piece in enumerate([word] if whole else graphemes(word)):
                joined = f"{lines[-1]}{'' if index else ' '}{piece}" if lines else ""
                if joined and self.width(joined, size, bold) <= room:
                    lines[-1] = joined
                else:
                    lines.append(piece)
        return lines

    def require(self, texts: Iterable[str]) -> None:
        """Raise `InputError` for the first character that neither font can print."""
        for text in texts:
            self.shape(text)

    def _middle(self, letters: Iterable[str]) -> float | None:
        middles = [sum(ink) / 2 for ink in map(self.font().ink, letters) if ink]
        return median(middles) / _EM if middles else None

    @cached_property
    def _fallback(self) -> "Typeface":
        return Typeface(FALLBACK, self.weight, self.bold_weight)

    @cached_property
    def _regular(self) -> "Font":
        return self._loaded(self.weight)

    @cached_property
    def _bold(self) -> "Font":
        return self._loaded(self.bold_weight)

    def _loaded(self, weight: int) -> "Font":
        from onceword.render.face import best_face, faces_called

        source, name = self.source, source_name(self.source)
        if isinstance(source, str):
            faces = _faces(family_file(source, weight), name)
        else:
            faces = self._read[source] = self._read.get(source) or _faces(read_bytes(source), name)
        allowed = faces_called(self.face, faces, name) if self.face else faces
        face = best_face(allowed, self.language, weight)
        return _font(face, face.nearest_weight(weight), name)


def reads_right_to_left(text: str) -> bool:
    """Whether the first letter of the text belongs to a right-to-left script."""
    return is_leftward(next(filter(str.isalpha, text), " "))


@lru_cache(maxsize=16)
def _faces(data: bytes, name: str) -> list["Face"]:
    from onceword.render.face import faces_in

    return faces_in(data, name)


@lru_cache(maxsize=32)
def _font(face: "Face", weight: int, name: str) -> "Font":
    """Typefaces that come to the same face and weight share it, and so it is embedded once."""
    from onceword.render.font import Font

    return Font(face, weight, name)


@lru_cache(maxsize=32)
def _shaper(font: "Font") -> "Shaper":
    from onceword.render.shaping import Shaper

    return Shaper(font, Typeface(FALLBACK, font.weight).font)
