"""The options of a puzzle: to make one, and to read, check or repair someone else's."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from onceword.catalog.languages import ENGLISH, language_code
from onceword.catalog.presets import load_preset, preset_name
from onceword.catalog.shapes import located_shape
from onceword.catalog.themes import theme_name
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.core.geometry import parse_size
from onceword.core.language import Language
from onceword.core.limits import MOST_PASSAGE_CHARACTERS, check_count
from onceword.core.passage import without_marks
from onceword.core.puzzle import Occurrence
from onceword.core.request import Weave
from onceword.core.rules import FORWARD, Directions, Rules, mirrored, parse_directions
from onceword.spec.look import LookSpec
from onceword.spec.option import Spec, option

Role = Literal["word", "clue", "title", "ignore"]
"""What a sheet's column holds."""
Setting = Literal[
    "section", "caption", "fact", "picture", "shape", "size", "level", "message", "passage",
    "reference",
]  # fmt: skip
"""What a sheet's column may set for each puzzle."""

_LIST_FILES = ("words_file", "pool")
_MOST_DIGITS = 30


class Pin(NamedTuple):
    word: str
    place: Occurrence


def _pin(pin: str) -> Pin:
    word, _, place = pin.rpartition("@")
    if not (word.strip() and re.fullmatch(r"(\s*[+-]?\d{1,6}\s*,){4}", f"{place},")):
        raise InputError(f"{pin!r} is not WORD@ROW,COL,DR,DC, such as cat@1,1,0,1")
    row, col, down, across = map(int, place.split(","))
    if row < 1 or col < 1:
        raise InputError(f"{pin!r}: rows and columns count from 1")
    if not (down or across):
        raise InputError(f"{pin!r}: a step of 0,0 goes nowhere")
    return Pin(word.strip(), Occurrence(row - 1, col - 1, (down, across)))


def _columns(typed: str) -> tuple[tuple[str, Role | Setting], ...]:
    pairs, known = [], (*get_args(Role), *get_args(Setting))
    for key, _, name in (part.rpartition("=") for part in typed.split(",") if part.strip()):
        role = next((each for each in known if each == name.strip().lower().rstrip("s")), None)
        if not (key.strip() and role):
            roles = ", ".join(known)
            raise InputError(f'{typed!r} is not like "Tema=title,B=word"; the roles are {roles}')
        pairs.append((key.strip(), role))
    return tuple(pairs)


def _separator(typed: str) -> str:
    names = {" ": "space", "tab": "\t", "\\t": "\t", "–": "-", "—": "-", "dash": "-", "colon": ":"}
    mark = typed.strip().lower() or typed[:1]
    mark = names.get(mark, mark)
    if mark not in ("space", "none") and (len(mark) != 1 or mark.isalnum() or mark in '"\r\n'):
        raise InputError(f"{typed!r} is not one mark, or space, tab or none")
    return mark


def _size(size: int | str | tuple[int, int]) -> tuple[int, int] | Literal["smallest"]:
    return "smallest" if str(size).strip().lower() == "smallest" else parse_size(size)


def _digits(digits: int | str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,2})(?:\s*(?:[-–]|to)\s*(\d{1,2}))?", str(digits).strip())
    least, most = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 3 <= least <= most <= _MOST_DIGITS:
        raise InputError(f"{digits!r} is not like 6 or 5-7, with 3 to {_MOST_DIGITS} digits")
    return least, most


def _passage(passage: str) -> str:
    check_count(len(passage), MOST_PASSAGE_CHARACTERS, "characters in the passage")
    if stray := re.search(r".{0,20}\*.{0,20}", without_marks(passage)):
        raise InputError(f"the * in {stray[0]!r} has no partner; mark a hidden word *so*")
    return "\n".join(" ".join(line.split()) for line in passage.strip().splitlines())


def _directions(given: str | Sequence[str]) -> Directions | Literal["forward"]:
    """What "forward" means waits for the language, which may be written from right to left."""
    directions = parse_directions(given)
    return directions if directions == parse_directions(given, right_to_left=True) else "forward"


class ConfigSpec(Spec):
    config: Source | None = option("file", "Read options from a TOML file; flags override it.")
    config_files: tuple[Source, ...] = ()
    """All that the config names, though a flag or the command may leave some of them unread."""
    other_keys: tuple[str, ...] = ()
    """Those of the config's keys that only another command takes."""

    def inputs(self) -> Iterator[Source]:
        yield from super().inputs()
        yield from self.config_files


class EncodingSpec(Spec, heading="Words"):
    encoding: str = option(
        "text", "The encoding of text files with no BOM.", "NAME", default="utf-8"
    )


class ListFileSpec(EncodingSpec, heading="Words"):
    """How to read a file of words, where that is not to be guessed."""

    header: bool | None = option(
        "switch",
        "Whether a list's first line is a header, not a word.",
        negatable=True,
        needs=_LIST_FILES,
    )
    separator: str | None = option(
        "text",
        "What separates the entries on a line: a mark, space, tab or none. With =, - or :, what"
        " follows is a clue.",
        "MARK",
        unset="guessed",
        parse=_separator,
        needs=_LIST_FILES,
    )
    columns: tuple[tuple[str, Role | Setting], ...] | None = option(
        "text",
        'The roles of columns, by name or letter, as in "Tema=title,B=word,C=clue,D=ignore".',
        "ROLES",
        parse=_columns,
        needs=_LIST_FILES,
    )
    layout: str | None = option(
        "text",
        "How a sheet holds its lists.",
        choices=("columns", "rows", "pairs", "list"),
        unset="guessed",
        needs=_LIST_FILES,
    )


class WordsSpec(ListFileSpec, heading="Words"):
    words: tuple[str, ...] = option("text", "The words themselves.", repeatable=True, flag="")
    words_file: Source | None = option(
        "file", "Read the words from a file; - is standard input.", flag="--words"
    )

    @property
    def has_words(self) -> bool:
        return bool(self.words or self.words_file)

    def inputs(self) -> Iterator[Source]:
        yield from super().inputs()
        yield from (word for word in self.words if word == "-")


class LanguageSpec(Spec, heading="Grid and rules", recorded=True):
    language: str | None = option(
        "text",
        "Letter rules, frequencies and blocklist, and the wording of pages.",
        "CODE",
        unset="by the words' letters",
        parse=language_code,
    )

    @property
    def page_language(self) -> str | None:
        return None if self.language == ENGLISH else self.language


class RulesSpec(LanguageSpec, heading="Grid and rules", recorded=True):
    keep_accents: bool | None = option(
        "switch", "Keep accents that the language would fold.", negatable=True
    )
    directions: Directions | Literal["forward"] | None = option(
        "parsed",
        "all (the 8 compass directions), forward, any (every angle), or names such as E,S,SE.",
        "WHICH",
        parse=_directions,
    )
    max_step: int | None = option(
        "integer", "At any angle: no step longer than N rows or columns.", least=1
    )
    wrap: bool | None = option(
        "switch", "Words may run over an edge and come back opposite.", negatable=True
    )

    def rules(self, language: Language, inherited: Rules | None = None) -> Rules:
        """The rules that are stated, with a preset's or a stored puzzle's for the rest."""
        base = inherited or Rules()
        directions = self.directions or base.directions
        if directions == "forward":
            directions = mirrored(FORWARD) if language.right_to_left else FORWARD
        return Rules(
            directions,
            base.wrap if self.wrap is None else self.wrap,
            self.max_step or (base.max_step if directions == "any" else None),
        )


class FindSpec(WordsSpec, RulesSpec):
    """Which words to look for in a grid, and how they may run."""


class LoadSpec(FindSpec):
    page: int | None = option("integer", "Take the puzzle on this page of the file.")


class PromiseSpec(FindSpec, heading="Fill", recorded=True):
    """All that a grid must and must not hold."""

    message: str | None = option("text", "The unused cells spell this, in reading order.")
    camouflage: int | None = option(
        "integer", "Each letter and each pair of a word stands in at least N places.", least=0
    )
    absent: tuple[str, ...] = option(
        "text", "A word that must occur nowhere.", "WORD", repeatable=True
    )
    blocklist: tuple[Source, ...] = option("file", "More words to keep out.", repeatable=True)
    no_blocklist: bool = option("switch", "Switch off the built-in rude and sensitive words.")


class JobsSpec(Spec, heading="Solving"):
    jobs: int | None = option(
        "integer", "Work in N processes.", least=1, unset="every core", unless="scheduler"
    )


class CheckSpec(PromiseSpec, JobsSpec, heading="Checking"):
    expect: int | None = option("integer", "There must be exactly N puzzles.", least=0)
    sensitive: bool = option(
        "switch", "Also report words of death, illness, religion and the like."
    )
    strict: bool = option("switch", "Make blocked, sensitive and nested words errors.")


class RepairSpec(PromiseSpec, heading="Repairing"):
    seed: int = option("integer", "The same seed gives the same new letters.", least=0, default=0)
    time_limit: float | None = option(
        "number", "How long to seek each puzzle's fewest changes.", "SECONDS", least=0.001
    )


class TimeSpec(Spec, heading="Solving"):
    time_limit: float | None = option(
        "number", "How long to search.", "SECONDS", least=0.001, unset="about 30"
    )


class MakingSpec(TimeSpec, heading="Solving"):
    """What the making of any kind of puzzle takes."""

    seed: int | None = option("integer", "The same seed gives the same puzzle.", least=0)
    title: str | None = option("text", "The title, printed at the top.", heading="Appearance")


class PlacementSpec(Spec, heading="Placement", recorded=True):
    fit: bool = option("switch", "Place as many words as can be, and name the rest.")
    min_crossings: int | None = option(
        "integer", "At least N cells are shared by two or more words.", least=0
    )
    max_crossings: int | None = option("integer", "At most N cells are shared.", least=0)
    min_wrapped: int | None = option("integer", "At least N words cross an edge.", least=0)
    min_skewed: int | None = option("integer", "At least N words run off the compass.", least=0)
    pin: tuple[Pin, ...] = option(
        "text",
        "Fix a word's start, counted from 1, and its step.",
        "WORD@ROW,COL,DR,DC",
        parse=_pin,
        repeatable=True,
    )
    reuse_cells: bool = option(
        "switch", "A wrapping word may run over its own cells.", needs=("wrap",)
    )


class PassageSpec(Spec, heading="Words"):
    passage: str | None = option(
        "text",
        "Print this in place of the list. Mark the words to hide *like this*, or Onceword"
        " chooses them.",
        parse=_passage,
    )
    reference: str | None = option(
        "text", "Where the passage comes from, printed under it.", needs=("passage",)
    )


class GridSpec(
    PromiseSpec, PlacementSpec, PassageSpec, MakingSpec, heading="Grid and rules", recorded=True
):
    """What goes into a grid, alone or in a book."""

    preset: str | None = option(
        "text",
        "A size, a number of words and rules: young, easy, medium, hard, adult-easy, adult-medium,"
        " adult, expert, wrap, knight, torus or fiendish.",
        "NAME",
        parse=preset_name,
    )
    size: tuple[int, int] | Literal["smallest"] | None = option(
        "parsed",
        "The grid: a side such as 15, ROWSxCOLS, or smallest.",
        "SIZE",
        unset="to suit the words",
        parse=_size,
    )
    shape: Source | None = option(
        "file",
        "A built-in shape, a text mask of # and ., or an image.",
        "NAME|FILE",
        locate=located_shape,
    )
    count: int | None = option(
        "integer", "The words are a pool: draw N of them.", least=1, heading="Words"
    )
    numbers: tuple[int, int] | None = option(
        "parsed",
        "Hide numbers of so many digits, such as 5-7, in place of words.",
        "DIGITS",
        parse=_digits,
        heading="Words",
    )
    secret: tuple[str, ...] = option(
        "text", "A word to place but not list.", "WORD", repeatable=True, heading="Words"
    )
    fill: str | None = option(
        "text",
        "The other letters: as common as in the language, all equally common, as in the words,"
        " or near-misses of the words.",
        choices=("language", "uniform", "words", "decoy"),
        unset="language",
        heading="Fill",
    )
    alphabet: str | None = option(
        "text", "Fill with these letters only, equally weighted.", "LETTERS", heading="Fill"
    )
    no_fill: bool = option("switch", "Every cell belongs to a word.", heading="Fill")
    weave: Weave | None = option(
        "text",
        "Every word crosses another (knit), they cross as often as can be (tight), or they"
        " lie at random (loose).",
        choices=get_args(Weave),
        unset="knit",
        heading="Placement",
    )
    hardest: int | None = option(
        "integer", "Make N puzzles and keep the hardest.", least=1, heading="Solving"
    )

    def facts(self) -> dict[str, bool]:
        by_preset = self.wrap is None and self.preset and load_preset(self.preset).rules.wrap
        return super().facts() | {
            "wrap": bool(self.wrap or by_preset),
            "words_file": bool(self.words_file) or self.words == ("-",),
        }


class SingleSpec(GridSpec, ConfigSpec, heading="Words"):
    """What goes into a puzzle that is in no book."""

    theme: str | None = option(
        "text", "Draw words from a built-in theme.", "NAME", parse=theme_name
    )


class ExportSpec(SingleSpec, without=("title", "time_limit", "passage", "reference", "numbers")):
    """One puzzle as a formula, which is neither solved nor shown."""


class PuzzleSpec(SingleSpec, heading="Solving"):
    proof: Source | None = option(
        "file", "If no puzzle exists, prove it in NAME.cnf and NAME.drat.", "NAME", written=True
    )


class RenderSpec(LookSpec, ConfigSpec):
    """How to show a puzzle that exists."""


class GenerateSpec(PuzzleSpec, LookSpec):
    """A puzzle and its look: all that one puzzle's config may hold."""
