"""The words of a book's new puzzles, dealt so that none repeats while a pool has others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

from onceword.books.keeping import read_stored
from onceword.books.topics import Planned, Topic
from onceword.core.geometry import Shape
from onceword.core.letters import Letters
from onceword.core.request import Order, Word
from onceword.gen.draw import Deck
from onceword.resizing import Resizable

Sizing = Callable[[Planned, Resizable], Order]


class Dealer:
    """One deal of a book. `stored` has its puzzles that are in the folder, kept or to be redone."""

    def __init__(
        self, seed: int, stored: Iterable[Planned], elsewhere: Mapping[str, int], sized: Sizing
    ) -> None:
        self._seed, self._elsewhere, self._sized = seed, elsewhere, sized
        self._uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._spent: defaultdict[str, set[Letters]] = defaultdict(set)
        self._of_the_levels: dict[int, list[Word]] = {}
        self._elsewhere_by_language: dict[str | None, Counter[str]] = {}
        for planned in stored:
            was, topic = planned.kept or planned.replaces, planned.topic
            assert was
            self._uses[topic.name].update(map(topic.plain, was.texts) if topic.level <= 1 else ())
            if topic.level and topic.resolver.pool:
                self._of_the_levels[_family(planned)] = topic.words_of(read_stored(was.file).puzzle)

    def orders(self, topic: Topic, new: list[Planned]) -> Iterator[Order]:
        deck = deck_of(topic, self._seed, self._spent_of(topic)) if new else None
        for planned in new:
            assert deck
            if planned.replaces:
                yield _another_grid(planned)
            elif words := self._of_the_levels.get(_family(planned)):
                yield self._sized(
                    planned, Resizable(topic.resolver.placing(words), planned.seed, ())
                )
            else:
                order = self._sized(
                    planned, Resizable(topic.resolver, planned.seed, deck, deck.fresh)
                )
                if order.draw:
                    deck.take(order.draw.drawn)
                if order.draw and topic.level:  # No spare word may take the place of one.
                    self._of_the_levels[_family(planned)] = list(order.draw.drawn)
                    order = replace(order, draw=None)
                yield order

    def _spent_of(self, topic: Topic) -> set[Letters]:
        """Shared by a list's topics. It starts with the words used more often than its rarest."""
        here, spent = self._uses[topic.name], self._spent[topic.name]
        elsewhere = self._uses_elsewhere(topic)
        if here or elsewhere:
            spelt = ((word.letters, topic.plain(word.text)) for word in topic.resolver.pool)
            used = {letters: here[plain] + elsewhere[plain] for letters, plain in spelt}
            least = min(used.values(), default=0)
            spent.update(word for word, times in used.items() if times > least)
        return spent

    def _uses_elsewhere(self, topic: Topic) -> Counter[str]:
        """By plain letters. The earlier books are spelt once, and not once for every list."""
        if (language := topic.spec.language) not in self._elsewhere_by_language:
            uses = self._elsewhere_by_language[language] = Counter()
            for text, times in self._elsewhere.items():
                uses[topic.plain(text)] += times
        return self._elsewhere_by_language[language]


def deck_of(topic: Topic, seed: int, spent: set[Letters]) -> Deck:
    return Deck(topic.resolver.pool, Random(f"deck {seed} {topic.name}"), spent)


def _family(planned: Planned) -> int:
    """The number of a worksheet's first level. Its list's name may be another's too."""
    return planned.number - max(0, planned.topic.level - 1) * planned.topic.puzzles


def _another_grid(planned: Planned) -> Order:
    """The stored puzzle's words in a grid of its size, so that its page stays as it is."""
    assert planned.replaces
    puzzle = read_stored(planned.replaces.file).puzzle
    topic = planned.topic.spelt_as(puzzle)
    is_drawn = bool(topic.resolver.pool)
    resolver = topic.resolver.placing(topic.words_of(puzzle)) if is_drawn else topic.resolver
    order = resolver.order(planned.seed)
    left_out = set(map(topic.plain, puzzle.unplaced))  # --fit must not choose again.
    words = tuple(word for word in order.request.words if topic.plain(word.text) not in left_out)
    request = replace(order.request, shape=Shape.of(puzzle.grid), words=words)
    return replace(order, request=request, grows=False, smallest=False, fit=False)
