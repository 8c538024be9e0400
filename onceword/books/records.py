"""What a stored puzzle records of its making, by which a later run knows to keep it.

A record holds only what the user stated of the grid. Titles, clues, defaults and the content of
built-ins are not in it, so that a change to them remakes nothing.
"""

import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from onceword.catalog.languages import load_language
from onceword.catalog.shapes import is_builtin, load_outline
from onceword.core.errors import Note
from onceword.core.files import Source, read_bytes
from onceword.core.puzzle import Puzzle
from onceword.core.spelling import Speller
from onceword.puzzle_file import dump_puzzle, puzzle_from
from onceword.spec.puzzle import GridSpec
from onceword.wordlists.entries import parse_entry
from onceword.wordlists.given import blocked_words

_VERSION = 1
_KINDS_IN_VERSION_1 = {
    "puzzle tried scores": "score",
    "read inside": "nested",
    "Left out": "left-out",
}
"""Version 1 stored a warning without its kind. Its English will never change."""


class Home(NamedTuple):
    """Where in its book a puzzle was made."""

    section_number: int
    section: str
    list: str


class Record(NamedTuple):
    """A puzzle is kept while `stated` and `repeat` hold. `home` only settles a tie."""

    stated: str
    """The book's seed, the source of the words and each option given, as JSON."""
    repeat: int
    """Its place among the puzzles of its list in its section."""
    home: Home
    excluded: tuple[str, ...] = ()
    """The names of the other books that it was kept clear of, as they then were."""


class Redone(NamedTuple):
    """How often `--redo` gave a puzzle another grid, and the score by which it keeps its place."""

    times: int
    score: float | None


class Rating(NamedTuple):
    score: float
    level: str


@dataclass(frozen=True)
class PuzzleFile:
    """All that a book's puzzle file holds. A folder of version 1 has no records."""

    puzzle: Puzzle
    record: Record | None
    rating: Rating | None = None
    """Kept while it is asked for, so that a new model of difficulty reorders nothing."""
    redone: Redone | None = None

    def dump(self) -> bytes:
        stamp: dict[str, Any] = {"checksum": checksum(self.puzzle), "warnings": self.puzzle.notes}
        stamp["kinds"] = [note.kind for note in self.puzzle.notes]
        if self.record:
            stamp["record"] = json.loads(self.record.stated) | {"repeat": self.record.repeat}
            stamp["home"] = self.record.home
            stamp |= {"excluded": self.record.excluded} if self.record.excluded else {}
        stamp |= {"redone": self.redone} if self.redone else {}
        stamp |= self.rating._asdict() if self.rating else {}
        return dump_puzzle(self.puzzle, {"book": stamp}).encode()

    @staticmethod
    def parse(text: bytes) -> "PuzzleFile | None":
        """None for a file that is damaged, or whose puzzle was changed since it was verified."""
        try:
            data = json.loads(text)
            puzzle, stamp = puzzle_from(data), data["book"]
            if stamp["checksum"] != checksum(puzzle):
                return None
            kinds = stamp.get("kinds") or map(_kind_in_version_1, stamp["warnings"])
            puzzle = replace(puzzle, notes=tuple(map(Note, kinds, stamp["warnings"])))
            if record := stamp.get("record"):
                repeat, (number, section, name) = int(record.pop("repeat")), stamp["home"]
                home = Home(int(number), sys.intern(section), sys.intern(name))
                excluded = tuple(map(sys.intern, stamp.get("excluded", ())))
                record = Record(sys.intern(_canonical(record)), repeat, home, excluded)
            rating = Rating(float(stamp["score"]), stamp["level"]) if "score" in stamp else None
            times, score = stamp.get("redone", (0, None))
            redone = Redone(int(times), score and float(score)) if times else None
            return PuzzleFile(puzzle, record or None, rating, redone)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None


class Stored(NamedTuple):
    """A puzzle in a book's folder, as little as a plan must know of it."""

    file: Path
    record: Record | None
    rating: Rating | None
    title: str
    texts: tuple[str, ...]
    grid: int
    """The hash of its grid."""
    side: int
    """The longer side of its grid."""
    redone: Redone | None

    @property
    def source(self) -> Mapping[str, Any]:
        """What its record states, such as its "theme"."""
        return dict(json.loads(self.record.stated)) if self.record else {}


def plain_letters(text: str, language: str | None) -> str:
    """An entry's letters by the stated language alone, since a guess at one may change."""
    return "".join(load_language(language or "und").letters(text, keep_accents=True))


def stated_of_the_grid(seed: int, source: Mapping[str, object], spec: GridSpec) -> str:
    """What is stated of a grid. The user's own files are known by their content."""

    def letters(text: str) -> str:
        return plain_letters(text, spec.language)

    stated = {name: getattr(spec, name) for name, each in spec.options.items() if each.recorded}
    stated |= {
        "secret": sorted({letters(parse_entry(text).text) for text in spec.secret}),
        "absent": sorted({letters(parse_entry(text).text) for text in spec.absent}),
        "pin": sorted([letters(word), *place] for word, place in spec.pin),
        "message": spec.message and letters(spec.message),
        "alphabet": spec.alphabet and letters(spec.alphabet),
        "shape": spec.shape and _shape(spec.shape, spec.encoding),
        "blocklist": _blocklist(spec) if spec.blocklist else None,
    }
    unstated = GridSpec()
    options = {
        name: value
        for name, value in stated.items()
        if getattr(spec, name) != getattr(unstated, name)
    }
    return _canonical({"version": _VERSION, "seed": seed, **source, "options": options})


def digest(content: str | bytes) -> str:
    return sha256(content.encode() if isinstance(content, str) else content).hexdigest()[:20]


def _shape(shape: Source, encoding: str) -> Source:
    if is_builtin(shape):
        return shape
    outline = load_outline(shape, encoding)
    return digest(repr(outline.spans) if outline.has_own_size else read_bytes(shape))


def _blocklist(spec: GridSpec) -> str:
    speller = Speller(load_language(spec.language or "und"), keep_accents=True)
    return digest(repr(sorted(blocked_words(replace(spec, no_blocklist=True), speller)[0])))


def _canonical(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def _kind_in_version_1(warning: str) -> str:
    return next((kind for text, kind in _KINDS_IN_VERSION_1.items() if text in warning), "search")


def checksum(puzzle: Puzzle) -> str:
    words = [(w.text, w.letters, w.row, w.col, w.step, w.secret, w.clue) for w in puzzle.words]
    rules = puzzle.rules.directions, puzzle.rules.wrap, puzzle.rules.max_step
    return digest(json.dumps([puzzle.grid, words, rules]))
