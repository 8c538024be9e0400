"""Where a section gets its lists: the user's files, a passage, or what is built in."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import Literal, NamedTuple

from onceword.books.records import Stored, stated_of_the_grid
from onceword.books.series import Series
from onceword.catalog.choosing import language_for
from onceword.catalog.collections import BuiltinCollection, load_collection
from onceword.catalog.themes import load_theme
from onceword.core.captions import counted
from onceword.core.errors import InputError, Note
from onceword.core.files import Source
from onceword.core.language import Language
from onceword.core.puzzle import Entry
from onceword.spec.book import SectionSpec
from onceword.spec.contradictions import refuse_rival_sources
from onceword.wordlists import numbers, passages
from onceword.wordlists.collection import builtin_lists, read_lists
from onceword.wordlists.given import given_words
from onceword.wordlists.named_lists import NamedList, named, quoted

Use = Literal["list", "pool", "theme", "collection", "numbers"]
"""The user's own list is placed whole. All the others are drawn from."""

_LEAST_TO_DIVIDE = 5  # Puzzles from each of several collections, for each to be a section.
_STATED_FIRST = ("size", "count", "caption")


class Supply(NamedTuple):
    """A list, how it is used, and its section's spec with all that the list itself states."""

    named: NamedList
    use: Use
    spec: SectionSpec
    builtin: str | None = None
    """The name of its theme or collection."""
    file_language: Language | None = None
    """The likeliest for all the lists of its file."""
    up_to: int | None = None
    """How many words to draw, where nothing else says."""

    @property
    def is_for_one_puzzle(self) -> bool:
        """Whether a second puzzle would repeat the list, rather than draw other words."""
        is_whole = self.use == "list" and not self.spec.count
        return is_whole or self.use == "collection" or bool(self.spec.passage)


class Supplier:
    """Reads each section's lists, and leaves out those that the series has had."""

    def __init__(
        self,
        sections: Sequence[SectionSpec],
        seed: int,
        every_theme: Sequence[str],
        series: Series,
        stored: Sequence[Stored],
    ) -> None:
        self._seed, self._every_theme, self._series = seed, every_theme, series
        self._sections, self._stored = sections, stored
        self._taken: set[tuple[str | None, str]] = set()
        self._offered: set[tuple[str | None, str]] = set()
        self.title = ""
        """The first that a file gives to all its lists."""
        self.notes: list[Note] = []

    @property
    def spare_lists(self) -> int:
        """How many lists of the named collections no section has taken."""
        return len(self._offered - self._taken)

    def supplies_of(self, spec: SectionSpec) -> list[Supply]:
        """In the book's order, with the lists of each of a sheet's sections together."""
        others = [name for name in ("pool", "theme", "collection") if getattr(spec, name)]
        others += ["words"] if spec.numbers and spec.has_words else []
        refuse_rival_sources(spec, next(iter(others), ""))
        own = self._unused(list(self._own(spec)))
        supplies = [*own, *self._from_collections(spec, len(own)), *self._drawn_from(spec)]
        if not supplies:
            fault = f"every list is in {quoted(self._series.names)} already; name more lists"
            raise InputError(fault, kind="option", option="exclude")
        sections = list(dict.fromkeys(each.spec.title for each in supplies))
        late = self._too_late(own, spec)
        return sorted(supplies, key=lambda s: (s.named.name in late, sections.index(s.spec.title)))

    def _too_late(self, own: list[Supply], spec: SectionSpec) -> set[str]:
        """Once a volume is full, a list that an earlier one lets go displaces none of its own."""
        names = [each.named.name for each in own if each.is_for_one_puzzle]
        others = [name for name in names if not self._series.has_cleared(name)]
        return set(others) if spec.puzzles and len(names) - len(others) >= spec.puzzles else set()

    def _own(self, spec: SectionSpec) -> Iterator[Supply]:
        if spec.words or (spec.passage and not spec.words_file):
            typed = given_words(replace(spec, words_file=None))
            name = typed.title or spec.title or spec.reference or ""
            yield _with_its_passage(Supply(NamedList(name, typed), "list", spec))
        files: dict[Use, Source | None] = {"list": spec.words_file, "pool": spec.pool}
        for use, file in files.items():
            if file:
                found = read_lists(file, spec)
                texts = [entry.text for each in found.lists for entry in each.words.entries]
                texts += (each.own.passage for each in found.lists if each.own.passage)
                language = language_for(texts, spec.language)
                self.title = self.title or found.title
                self.notes += found.notes
                for each in found.lists:
                    own = self._with_its_own(spec, each)
                    yield _with_its_passage(Supply(each, use, own, file_language=language))

    def _with_its_own(self, spec: SectionSpec, listed: NamedList) -> SectionSpec:
        own = {name: value for name, value in vars(listed.own).items() if value is not None}
        for name in _STATED_FIRST:
            stated = getattr(spec, name)
            if stated is not None and own.pop(name, stated) != stated:
                text = f"--{name} takes the place of the {name} that a list has in its file"
                self.notes.append(Note("option", text, name))
        return spec.part(SectionSpec, **own)

    def _unused(self, supplies: list[Supply]) -> list[Supply]:
        used = [each.is_for_one_puzzle and self._series.has_used(each.named) for each in supplies]
        if names := [each.named.name for each, was in zip(supplies, used, strict=True) if was]:
            text = f"left out, as an earlier book has them: {len(names):,} lists ({quoted(names)})"
            self.notes.append(Note("left-out", text, "exclude"))
        return [each for each, was in zip(supplies, used, strict=True) if not was]

    def _from_collections(self, spec: SectionSpec, beside: int) -> list[Supply]:
        """Each collection gives a list in turn, until there is one for every puzzle."""
        chosen = list(map(load_collection, dict.fromkeys(chain(*spec.collection))))
        if not chosen:
            return []
        if len(chosen) == 1:
            self.title = self.title or chosen[0].book
        offers = [list(self._on_offer(each, spec)) for each in chosen]
        self._offered.update(map(_key, chain(*offers)))
        in_turn = filter(None, chain(*zip_longest(*offers)))
        by_need = sorted(in_turn, key=self._reluctance_of(spec))
        if not spec.puzzles:
            by_need = [each for each in by_need if _key(each) not in self._taken] or by_need
        taken = set(map(_key, islice(by_need, spec.puzzles and max(0, spec.puzzles - beside))))
        if (spec.puzzles or 0) > beside + len(fresh := taken - self._taken) and not spec.theme:
            text = f"{spec.puzzles:,} puzzles have {counted(len(fresh), 'new list')} to share,"
            text += " so some lists repeat; add a --collection"
            self.notes.append(Note("entry", text, "collection"))
        self._taken |= taken
        divides = (
            len(chosen) > 1 and not spec.title and len(taken) >= _LEAST_TO_DIVIDE * len(chosen)
        )
        return [
            each._replace(spec=each.spec.part(SectionSpec, title=collection.title))
            if divides
            else each
            for collection, offer in zip(chosen, offers, strict=True)
            for each in offer
            if _key(each) in taken
        ]

    def _reluctance_of(self, spec: SectionSpec) -> Callable[[Supply], tuple[bool, int]]:
        """A section takes first the lists that it has in the folder, and last another section's."""
        own, all_stated = self._options(spec), list(map(self._options, self._sections))

        def reluctance(supply: Supply) -> tuple[bool, int]:
            stored = self._stored_lists.get(_key(supply))
            options = stored.source["options"] if stored else None
            is_anothers = options != own and options in all_stated
            return _key(supply) in self._taken, 2 if is_anothers else int(not stored)

        return reluctance

    def _options(self, spec: SectionSpec) -> object:
        return json.loads(stated_of_the_grid(self._seed, {}, spec))["options"]

    @cached_property
    def _stored_lists(self) -> dict[tuple[str | None, str], Stored]:
        sources = ((each.source, each) for each in self._stored)
        return {(s["collection"], s["title"]): each for s, each in sources if "collection" in s}

    def _on_offer(self, collection: BuiltinCollection, spec: SectionSpec) -> Iterator[Supply]:
        """Those in the folder come first, in its order, even if a release has dropped one."""
        lists = {each.name: each for each in builtin_lists(collection.name)}
        kept = {
            title: lists.get(title) or named(title, map(Entry, each.texts))
            for (name, title), each in self._stored_lists.items()
            if name == collection.name
        }
        for each in (kept | lists).values():
            if not self._series.has_used(each):
                count = len(each.words.entries)
                yield Supply(each, "collection", spec, collection.name, up_to=count)

    def _drawn_from(self, spec: SectionSpec) -> Iterator[Supply]:
        if spec.numbers:
            pool = numbers.number_pool(spec.numbers, spec, self._seed, spec.puzzles or 1)
            yield Supply(NamedList("", pool), "numbers", spec, up_to=numbers.USUAL_COUNT)
        names = chain(*spec.theme) if spec.names_words else self._every_theme[: spec.puzzles]
        for theme in map(load_theme, names):
            yield Supply(NamedList(theme.title, theme.as_list), "theme", spec, theme.name)


def _key(supply: Supply) -> tuple[str | None, str]:
    return supply.builtin, supply.named.name


def _with_its_passage(supply: Supply) -> Supply:
    """The words that any passage names; or else, as a pool, those that it could hide."""
    listed, spec = supply.named, supply.spec
    if not spec.passage:
        return supply
    try:
        words = passages.named_in(spec.passage, spec, listed.words)
        if not words.entries:
            words = passages.to_choose_from(spec.passage, spec)
            supply = supply._replace(use="pool", up_to=passages.USUAL_COUNT)
    except InputError as error:
        raise error.within(listed.name) if listed.name else error from None
    return supply._replace(
        named=replace(listed, name=listed.name or spec.reference or "", words=words)
    )
