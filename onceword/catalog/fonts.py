"""The built-in font families."""

import os
from functools import cache
from pathlib import Path

from onceword.core.errors import InputError
from onceword.core.files import Source

FALLBACK = "FiraGO"
"""It covers Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari and Thai."""
FAMILIES = (FALLBACK, "Atkinson Hyperlegible", "Fredoka", "Lexend", "Libre Baskerville")


def located_font(font: Source, folder: Path = Path()) -> Source:
    """A built-in family's name, or else a `Path`."""
    for family in FAMILIES if isinstance(font, str) else ():
        if family.casefold() == str(font).strip().casefold():
            return family
    if not os.path.isfile(folder / font):  # noqa: PTH113 (Path.is_file raises for a long name)
        raise InputError(
            f"{font!r} is no font file in {folder.absolute()}, and none of {', '.join(FAMILIES)}"
        )
    return folder / font


@cache
def family_file(family: str, weight: int) -> bytes:
    """The family's file that is nearest to this weight, or that varies through it."""
    if family == FALLBACK:
        import pymupdf_fonts

        return bytes(pymupdf_fonts.myfont("figbo" if weight > 500 else "figo"))
    import fontpkg

    return Path(fontpkg.path(family, weight, nearest=True)).read_bytes()
