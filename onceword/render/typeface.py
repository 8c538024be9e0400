"""The type that pages are set in, and the measuring of text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from onceword.catalog.fonts import FALLBACK, family_file
from onceword.core.files import Source, read_bytes, source_name
from onceword.core.letters import graphemes, is_leftward

if TYPE_CHECKING:
    from onceword.render.font import Font


@dataclass(frozen=True)
class Typeface:
    """A built-in family by its name, or a file by its `Path`. It is loaded when first used."""

    source: Source = FALLBACK
    weight: int = 400
    bold_weight: int = 700

    def font(self, bold: bool = False) -> "Font":
        return self._bold if bold else self._regular

    @cached_property
    def _regular(self) -> "Font":
        return _loaded(self.source, self.weight)

    @cached_property
    def _bold(self) -> "Font":
        return _loaded(self.source, self.bold_weight)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self.font(bold).shape(text).width * size / 1000

    def widths(self, texts: Iterable[str], size: float) -> list[float]:
        return [run.width * size / 1000 for run in map(self.font().shape, texts)]

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """The text in lines no wider than `room`. Only a word wider than that is broken."""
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
        """Raise `InputError` for the first character that the font cannot print."""
        for text in texts:
            self.font().shape(text)


def reads_right_to_left(text: str) -> bool:
    """Whether the first letter of the text belongs to a right-to-left script."""
    return is_leftward(next(filter(str.isalpha, text), " "))


def _loaded(source: Source, weight: int) -> "Font":
    data = family_file(source, weight) if isinstance(source, str) else read_bytes(source)
    return _font(data, source_name(source), weight)


@lru_cache(maxsize=16)
def _font(data: bytes, name: str, weight: int) -> "Font":
    from onceword.render.font import Font

    return Font(data, name, weight)
