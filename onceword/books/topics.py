"""A book's topics: each is one list in one section, and plans some of its puzzles."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from onceword.books.records import Home, Record, Stored, plain_letters, stated_of_the_grid
from onceword.catalog.choosing import language_for
from onceword.catalog.languages import load_language
from onceword.catalog.themes import load_theme
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.core.language import Language
from onceword.core.puzzle import Puzzle
from onceword.core.request import Order, Word
from onceword.core.spelling import Speller
from onceword.resolve import NO_WORDS, Resolver
from onceword.spec.book import SectionSpec
from onceword.spec.printing import BookPanelSpec
from onceword.wordlists.collection import read_lists
from onceword.wordlists.given import given_words
from onceword.wordlists.named_lists import NamedList

Use = Literal["list", "pool", "theme"]
"""A list is placed whole. The user's own pool and a theme are drawn from."""

_POOL_SIZE = (15, 15)  # For a pool with no size, count or preset.


class Supply(NamedTuple):
    """A list, and how it is used. `theme` is a built-in's name."""

    named: NamedList
    use: Use
    theme: str | None = None
    file_language: Language | None = None
    """The likeliest for all the lists of its file."""


class Topic:
    """`spec` is the section's, with what the list's own file states."""

    def __init__(
        self, section_number: int, spec: SectionSpec, supply: Supply, puzzles: int, seed: int
    ) -> None:
        named = supply.named
        self.spec = replace(spec, size=spec.size or named.size, count=spec.count or named.count)
        self.name, self.words, self.puzzles = named.name, named.words, puzzles
        self.caption = named.caption if spec.caption is None else spec.caption
        self.use = "pool" if supply.use == "list" and self.spec.count else supply.use
        self.theme, self.look = supply.theme, self.spec.part(BookPanelSpec)
        self._file_language = supply.file_language
        self.resolver = self._resolver(self.spec)
        self._by_speller = {self.resolver.speller: self}
        source: dict[str, object] = {self.use: supply.theme or True}
        if self.use == "list":
            source = {"list": sorted(self._offered)}
        self.stated = stated_of_the_grid(seed, source, self.spec)
        self.home = Home(section_number, spec.title or "", named.name)

    def plain(self, text: str) -> str:
        return plain_letters(text, self.spec.language)

    def offers(self, texts: Iterable[str]) -> bool:
        """Whether a stored puzzle's words are still in the user's own pool, if it has one."""
        return self.use != "pool" or all(self.plain(text) in self._offered for text in texts)

    def as_now_typed(self, puzzle: Puzzle) -> Puzzle:
        """A stored puzzle with today's spacing, capitals and clues, which change no grid."""
        words = [
            replace(word, text=now.text, clue=now.clue)
            if (now := self._own.get(self.plain(word.text)))
            else word
            for word in puzzle.words
        ]
        spec = self.spec
        puzzle = replace(puzzle, passage=spec.passage, reference=spec.reference)
        return replace(puzzle, words=tuple(words), message=spec.message)

    def spelt_as(self, puzzle: Puzzle) -> "Topic":
        """The topic with what the user left open of its spelling settled as in a stored puzzle."""
        speller = Speller(
            load_language(self.spec.language or puzzle.language), bool(self.spec.keep_accents)
        )
        if speller not in self._by_speller:
            other = self._by_speller[speller] = copy(self)
            code, keep = speller.language.code, speller.keep_accents
            other.resolver = self._resolver(replace(self.spec, language=code, keep_accents=keep))
        return self._by_speller[speller]

    @cached_property
    def _offered(self) -> set[str]:
        """The plain letters of every entry, even of two that the language makes one word."""
        return {*self._own, *(self.plain(entry.text) for entry in self.words.entries)}

    @cached_property
    def _own(self) -> dict[str, Word]:
        """The user's own words, by their plain letters."""
        pool = self.resolver.pool if self.use == "pool" else []
        return {self.plain(word.text): word for word in (*pool, *self.resolver.fixed)}

    def _resolver(self, spec: SectionSpec) -> Resolver:
        if self.use == "list":
            return Resolver(spec, self.words, NO_WORDS, file_language=self._file_language)
        is_bare_pool = self.use == "pool" and not (spec.count or spec.preset)
        if is_bare_pool and spec.size == "smallest":
            fault = "a pool with --size smallest needs --count or --preset"
            raise InputError(fault, kind="option", option="size")
        return Resolver(
            spec,
            NO_WORDS,
            self.words,
            is_theme=self.use == "theme",
            file_language=self._file_language,
            default_size=_POOL_SIZE if is_bare_pool else None,
        )


@dataclass(frozen=True)
class Planned:
    """One puzzle of the book. It is `kept` from the folder, or else has an `order`."""

    number: int
    title: str
    topic: Topic
    seed: int
    record: Record
    kept: Stored | None = None
    order: Order | None = None

    def __str__(self) -> str:
        return f"puzzle {self.number}" + (f" ({self.title})" if self.title else "")


def supplies_of(spec: SectionSpec, every_theme: Sequence[str]) -> tuple[list[Supply], str]:
    """A section's lists, and the title that their file gives them all."""
    supplies, title = [], ""
    if spec.words:
        typed = given_words(replace(spec, words_file=None))
        supplies.append(Supply(NamedList(typed.title or spec.title or "", typed), "list"))
    files: dict[Use, Source | None] = {"list": spec.words_file, "pool": spec.pool}
    for use, file in files.items():
        if file:
            found = read_lists(file, spec)
            texts = (entry.text for each in found.lists for entry in each.words.entries)
            language = language_for(texts, spec.language)
            supplies += [Supply(each, use, file_language=language) for each in found.lists]
            title = title or found.title
    names = [name for names in spec.theme for name in names]
    for theme in map(load_theme, names if spec.names_words else every_theme[: spec.puzzles]):
        supplies.append(Supply(NamedList(theme.title, theme.as_list), "theme", theme.name))
    return supplies, title
