"""A book's topics: each is one list in one section, and plans some of its puzzles."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

from onceword.books.levels import at_level, level_name
from onceword.books.records import Home, Record, Stored, plain_letters, stated_of_the_grid
from onceword.books.supplies import Supply
from onceword.catalog.collections import BuiltinCollection, load_collection
from onceword.catalog.languages import load_language
from onceword.catalog.pictures import theme_pictures, with_companions
from onceword.core.errors import InputError
from onceword.core.passage import word_spans
from onceword.core.puzzle import Entry, Puzzle
from onceword.core.request import Order, Word
from onceword.core.spelling import Speller
from onceword.resolve import NO_WORDS, Resolver
from onceword.spec.book import SectionSpec
from onceword.spec.printing import BookPanelSpec

_POOL_SIZE = (15, 15)  # For a pool with no size, count or preset.


class Topic:
    """`spec` is the section's, with what the list's file states. `level` is 0 if it has none."""

    def __init__(
        self, section_number: int, supply: Supply, puzzles: int, seed: int, level: int = 0
    ) -> None:
        named, spec = supply.named, at_level(supply, level) if level else supply.spec
        self.name, self.words, self.puzzles, self.level = named.name, named.words, puzzles, level
        self.caption, self.look = spec.caption or "", spec.part(BookPanelSpec)
        self.use = "pool" if supply.use == "list" and spec.count else supply.use
        self.is_for_one_puzzle = supply.is_for_one_puzzle
        self.spec, self._supply = spec, supply
        self.resolver = self._resolver(spec)
        self._by_speller = {self.resolver.speller: self}
        source: dict[str, object] = {self.use: supply.builtin or True}
        if self.use == "list":
            source = {"list": sorted(self._offered)}
        elif self.use == "collection":
            source["title"] = named.name
        source |= {"level": level_name(supply, level)} if level else {}
        self.stated = stated_of_the_grid(seed, source, supply.spec)
        self.section_index = 0
        """Among the spec's sections, which a sheet may divide further."""
        self.home = Home(section_number, spec.title or "", named.name)
        self.size_group = section_number, spec.preset or self._usual_preset, str(spec.shape)
        """The topics that have this in common share a size of grid."""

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
        puzzle = replace(
            puzzle, passage=spec.passage, reference=spec.reference, page_language=spec.page_language
        )
        return replace(puzzle, words=tuple(words), message=spec.message)

    def words_of(self, puzzle: Puzzle) -> list[Word]:
        """A stored puzzle's, to be placed again."""
        entries = (Entry(word.text, word.clue) for word in self.as_now_typed(puzzle).words)
        return self.spelt_as(puzzle).resolver.speller.words(entries)[0]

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
        passage = self.spec.passage if self.use == "pool" and self.spec.passage else ""
        texts = (passage[start:end] for start, end in word_spans(passage)) if passage else ()
        return {*self._own, *map(self.plain, [*texts, *(e.text for e in self.words.entries)])}

    @cached_property
    def usual_pictures(self) -> tuple[str, ...]:
        if self._collection and (main := self._collection.pictures.get(self.name)):
            return with_companions(main)
        return theme_pictures(self._supply.builtin or "") if self.use == "theme" else ()

    @property
    def _collection(self) -> BuiltinCollection | None:
        return load_collection(self._supply.builtin or "") if self.use == "collection" else None

    @property
    def _usual_preset(self) -> str | None:
        return self._collection.preset if self._collection else None

    @cached_property
    def _own(self) -> dict[str, Word]:
        """The user's own words, by their plain letters."""
        pool = self.resolver.pool if self.use == "pool" else []
        return {self.plain(word.text): word for word in (*pool, *self.resolver.fixed)}

    def _resolver(self, spec: SectionSpec) -> Resolver:
        supply = self._supply
        if self.use == "list":
            return Resolver(spec, self.words, NO_WORDS, file_language=supply.file_language)
        if self._collection:
            language = spec.language or self._collection.language
            spec = replace(spec, language=language, preset=spec.preset or self._usual_preset)
        is_bare_pool = self.use == "pool" and not (spec.count or spec.preset or supply.up_to)
        if is_bare_pool and spec.size == "smallest":
            fault = "a pool with --size smallest needs --count or --preset"
            raise InputError(fault, kind="option", option="size")
        return Resolver(
            spec,
            NO_WORDS,
            self.words,
            is_theme=self.use == "theme",
            file_language=supply.file_language,
            up_to=supply.up_to,
            default_size=_POOL_SIZE if is_bare_pool else None,
        )


@dataclass(frozen=True)
class Planned:
    """One puzzle of the book. It is `kept` from the folder, or else has an `order`.

    `replaces` is the stored puzzle to which `--redo` gives another grid.
    """

    number: int
    title: str
    topic: Topic
    seed: int
    record: Record
    kept: Stored | None = None
    replaces: Stored | None = None
    order: Order | None = None

    def __str__(self) -> str:
        return f"puzzle {self.number}" + (f" ({self.title})" if self.title else "")
