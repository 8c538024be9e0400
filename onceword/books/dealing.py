"""Every puzzle of a book gets its title, seed, words and spares, before any is solved."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from onceword.books.sections import Section, Topic, read_topics, shared_evenly
from onceword.core.digest import digest
from onceword.core.errors import Impossible, InputError, OncewordError
from onceword.core.letters import Letters
from onceword.core.limits import MOST_PUZZLES, check_count
from onceword.core.options import is_smallest
from onceword.core.order import Order
from onceword.core.puzzle import WordList
from onceword.gen.candidates import Candidates
from onceword.gen.draw import Deck
from onceword.gen.refusals import refuse_at_any_size, refuse_unusable_words
from onceword.resolve import Recipe

_POOL_SIZE = 15  # For a pool with no size, count or preset.
_MOST_HELD = 1_000  # A longer book is dealt twice instead, so that memory stays flat.


@dataclass(frozen=True)
class Run:
    """The puzzles that one list makes in one section."""

    section_number: int
    section: str
    name: str
    words: WordList
    caption: str
    recipe: Recipe
    puzzles: int


class Place(NamedTuple):
    """Where a puzzle stands in the book: small enough to keep for every one."""

    number: int
    run: Run
    title: str
    seed: int

    def __str__(self) -> str:
        return f"puzzle {self.number}" + (f" ({self.title})" if self.title else "")


@dataclass(frozen=True)
class Slot:
    """One puzzle of the book, not yet solved."""

    number: int
    run: Run
    order: Order

    @property
    def place(self) -> Place:
        return Place(self.number, self.run, self.order.title, self.order.request.seed)


class Deal:
    """The book's slots in order. Making one checks every list, and names all the bad ones."""

    def __init__(
        self, sections: Sequence[Section], seed: int, title_for_all: str | None = None
    ) -> None:
        self._seed = seed
        self._title_for_all = title_for_all
        self._faults: list[OncewordError] = []
        self._notes: dict[str, None] = {}
        self.title: str | None = None
        self.runs = [run for numbered in enumerate(sections, 1) for run in self._runs_of(*numbered)]
        check_count(len(self), MOST_PUZZLES, "puzzles")
        self._held: list[Slot] = []
        for slot in self._dealt():
            if len(self) <= _MOST_HELD:
                self._held.append(slot)
        if self._faults:
            proved = all(isinstance(fault, Impossible) for fault in self._faults)
            causes = dict.fromkeys(map(str, self._faults))
            raise (Impossible if proved else InputError)("\n".join(causes))

    def __len__(self) -> int:
        return sum(run.puzzles for run in self.runs)

    def __iter__(self) -> Iterator[Slot]:
        return iter(self._held) if self._held else self._dealt()

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self._notes)

    def _runs_of(self, number: int, section: Section) -> Iterator[Run]:
        try:
            topics, title = read_topics(section, self._seed)
        except InputError as error:
            self._faults.append(error)
            return
        self.title = self.title or title
        shares = shared_evenly(section.puzzles or len(topics), len(topics))
        for topic, share in zip(topics, shares, strict=True):
            name, words = topic.source.name, topic.source.words
            if not share:
                self._notes[f"{name!r} is left out: there are fewer puzzles than lists"] = None
                continue
            try:
                caption = section.settings.get("caption", topic.source.caption)
                recipe = _recipe(section, topic)
                yield Run(number, section.title, name, words, caption, recipe, share)
            except InputError as error:
                self._faults.append(error)

    def _dealt(self) -> Iterator[Slot]:
        totals: Counter[str] = Counter()
        for run in self.runs:
            totals[run.name] += run.puzzles
        repeats: Counter[str] = Counter()
        seen: dict[str, set[Letters]] = defaultdict(set)
        for run in self.runs:
            first = repeats[run.name] + 1
            try:
                for repeat, order in enumerate(self._orders(run, first, seen[run.name]), first):
                    numbered = run.name and totals[run.name] > 1
                    title = self._title_for_all or (
                        f"{run.name} {repeat}" if numbered else run.name
                    )
                    number = repeats.total() + repeat - first + 1
                    self._notes.update(dict.fromkeys(order.notes))
                    yield Slot(number, run, replace(order, title=title, notes=()))
            except (InputError, Impossible) as error:
                self._faults.append(type(error)(f"{run.name or 'the list'}: {error}"))
            repeats[run.name] += run.puzzles

    def _orders(self, run: Run, first: int, seen: set[Letters]) -> Iterator[Order]:
        deck = Deck(run.recipe.pool, Random(f"deck {self._seed} {run.name}"), seen)
        for repeat in range(first, first + run.puzzles):
            seed = int(digest(f"{self._seed} {run.name} {repeat}"), 16) % 1_000_000_000
            order = run.recipe.order(seed, deck, deck.fresh)
            if order.draw:
                deck.take(order.draw.drawn)
            elif repeat == first and not order.fit:
                refuse_at_any_size(order.request)
                if not order.grows:
                    refuse_unusable_words(order.request, Candidates(order.request))
            yield order


def _recipe(section: Section, topic: Topic) -> Recipe:
    source, nothing = topic.source, WordList(())
    stated = {"size": source.size, "count": source.count}
    settings = {name: value for name, value in stated.items() if value} | dict(section.settings)
    if topic.kind == "theme":
        return Recipe(settings, nothing, source.words)
    if topic.kind == "own" and "count" not in settings:
        return Recipe(settings, source.words, nothing)
    by_size = not {"count", "preset"} & settings.keys()
    if by_size and is_smallest(settings.setdefault("size", _POOL_SIZE)):
        raise InputError("a pool with --size smallest needs --count or --preset")
    return Recipe(settings, nothing, source.words, pool_is_own=True)
