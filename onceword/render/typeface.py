"""The type that pages are set in, and the measuring of text."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from onceword.core.letters import graphemes, is_leftward

if TYPE_CHECKING:
    from onceword.render.font import Font


class Typeface:
    """FiraGO, loaded when first used; or one font of the user's, for plain and bold alike."""

    def __init__(self, own: "Font | None" = None) -> None:
        self._own = own

    def font(self, bold: bool = False) -> "Font":
        return self._own or _fira(bold)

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


@cache
def _fira(bold: bool) -> "Font":
    import pymupdf_fonts

    from onceword.render.font import Font

    return Font(bytes(pymupdf_fonts.myfont("figbo" if bold else "figo")), "FiraGO")
