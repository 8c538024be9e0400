"""The options that say how a puzzle is shown. None of them changes the puzzle."""

from collections.abc import Mapping

from onceword.catalog.wording import Wording
from onceword.core.files import Source
from onceword.spec.option import Spec, option

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
"""Width and height in points."""


def _wording(phrases: Mapping[str, str]) -> Wording:
    return Wording(phrases)


class TextSpec(Spec, heading="Appearance"):
    lowercase: bool = option("switch", "Show small letters.")
    wording: Wording = option(
        "parsed", "Replacements for fixed phrases.", default=Wording(), parse=_wording, flag=""
    )


class FontSpec(Spec, heading="Appearance"):
    font: Source | None = option("file", "Set all text in this TrueType or OpenType font.")


class PlayerSpec(TextSpec, heading="Appearance"):
    """What also applies on a screen."""

    list: str = option(
        "text",
        "What stands beside the grid.",
        choices=("words", "clues", "lengths", "none"),
        default="words",
    )
    no_reveal: bool = option("switch", "In HTML, leave out hints, reveal and the key.")


class PageSpec(PlayerSpec, FontSpec, heading="Appearance"):
    """What the pages of single puzzles and of books share."""

    large_print: bool = option("switch", "Grid letters of 20 pt or more, and lists of 16 pt.")
    tiled: bool = option("switch", "Print a grey wrapped border round a wrapping grid.")
    hints: str | None = option(
        "text",
        "Add a page of each word's start, or step.",
        choices=("starts", "steps"),
        bare="starts",
    )
    hide_fill: bool = option("switch", "In solutions, show only the words' letters.")


class SheetSpec(Spec, heading="Appearance"):
    """What a loose sheet has and a book's page has not."""

    solution: bool = option("switch", "Show the answers too.")
    paper: str | None = option("text", "Make a worksheet on this paper.", choices=tuple(PAPERS))
    name_line: bool | None = option(
        "switch", "A line for name and date.", negatable=True, unset="with --paper"
    )


class LookSpec(PageSpec, SheetSpec, heading="Appearance"):
    """How a single puzzle is shown."""

    format: str | None = option(
        "text",
        "The output format.",
        choices=("text", "json", "csv", "pdf", "svg", "png", "docx", "html"),
        unset="by the name of -o",
    )
