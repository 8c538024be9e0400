"""A book's plan: what each puzzle is to be. Nothing is solved, and nothing is written."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from onceword.books.folder import BookFolder
from onceword.books.keeping import Slot, kept_puzzles
from onceword.books.records import Record, Stored, digest
from onceword.books.topics import Topic, supplies_of
from onceword.catalog.themes import theme_names
from onceword.core.errors import Impossible, InputError, Note, OncewordError
from onceword.core.letters import Letters
from onceword.core.limits import MOST_PUZZLES, check_count
from onceword.core.puzzle import BookPuzzle, Puzzle
from onceword.core.request import Order
from onceword.gen.candidates import Candidates
from onceword.gen.draw import Deck
from onceword.gen.refusals import refuse_at_any_size, refuse_unusable_words
from onceword.resolve import seed_or_new
from onceword.spec.book import BookSpec, SectionSpec, shared_evenly

_MOST_HELD = 1_000  # A longer book is dealt again for each use, so that memory stays flat.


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


class Plan:
    """The book's puzzles in order. Making it checks every list, and names all the bad ones."""

    def __init__(self, spec: BookSpec, folder: BookFolder | None = None) -> None:
        self.spec = spec
        self.seed = seed_or_new(folder.seed if folder and spec.seed is None else spec.seed)
        self.every_theme = self._every_theme(folder)
        self._faults: list[OncewordError] = []
        self._notes: dict[Note, None] = {}
        self._title_in_a_file = ""
        self.topics = [t for each in enumerate(spec.sections, 1) for t in self._topics_of(*each)]
        self._count = sum(topic.puzzles for topic in self.topics)
        check_count(len(self), MOST_PUZZLES, "puzzles")
        self.kept = kept_puzzles(self._slots(), folder, self.seed) if folder else {}
        """The stored puzzles that stay, by their numbers in the plan."""
        self._held = [each for each in self._dealt() if len(self) <= _MOST_HELD]
        if self._faults:
            proved = all(isinstance(fault, Impossible) for fault in self._faults)
            causes = dict.fromkeys(map(str, self._faults))
            raise (Impossible if proved else InputError)("\n".join(causes))

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Planned]:
        return iter(self._held) if self._held else self._dealt()

    def puzzle(self, number: int) -> Planned:
        return next(islice(self, number - 1, None))

    @property
    def title(self) -> str:
        return self._title_in_a_file if self.spec.title is None else self.spec.title

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(self._notes)

    def entry(self, planned: Planned, puzzle: Puzzle, level: str) -> BookPuzzle:
        """A puzzle as it is printed. An order by difficulty scatters its topic."""
        topic = planned.topic
        return BookPuzzle(
            number=planned.number,
            puzzle=puzzle,
            section=topic.section,
            topic="" if self.spec.order == "difficulty" else topic.name,
            caption=" – ".join(filter(None, [topic.caption, self.level_caption(level)])),
            difficulty=level,
        )

    def level_caption(self, level: str) -> str:
        say = self.spec.wording.say
        return (
            say("book_difficulty", level=say(f"level_{level}")) if self.spec.show_difficulty else ""
        )

    def _every_theme(self, folder: BookFolder | None) -> Sequence[str]:
        """The themes for sections that name no words. The folder keeps them with its seed."""
        if all(section.names_words for section in self.spec.sections):
            return ()
        if folder and folder.seed == self.seed and folder.themes:
            return folder.themes
        return sorted(theme_names(), key=lambda name: Random(f"{self.seed} {name}").random())

    def _topics_of(self, number: int, section: SectionSpec) -> Iterator[Topic]:
        try:
            supplies, title = supplies_of(section, self.every_theme)
        except InputError as error:
            self._faults.append(error)
            return
        self._title_in_a_file = self._title_in_a_file or title
        shares = shared_evenly(section.puzzles or len(supplies), len(supplies))
        for supply, share in zip(supplies, shares, strict=True):
            if not share:
                text = f"{supply.named.name!r} is left out: there are fewer puzzles than lists"
                self._notes[Note("left-out", text, "puzzles")] = None
                continue
            try:
                topic = Topic(number, section, supply, share, self.seed)
            except InputError as error:
                self._faults.append(error)
                continue
            self._notes.update(dict.fromkeys(topic.resolver.notes))
            yield topic

    def _slots(self) -> Iterator[Slot]:
        """Titles and seeds count a list's puzzles by its name; records, by what is stated."""
        by_name: Counter[str] = Counter()
        by_statement: Counter[object] = Counter()
        number = 0
        for topic in self.topics:
            pool = topic.name if topic.use == "pool" else None
            stated = topic.statement, topic.pool_letters
            for _ in range(topic.puzzles):
                number += 1
                by_name[topic.name] += 1
                by_statement[stated] += 1
                repeat = by_name[topic.name]
                seed = int(digest(f"{self.seed} {topic.name} {repeat}"), 16) % 1_000_000_000
                record = Record(topic.statement, by_statement[stated], pool)
                yield Slot(number, topic, repeat, seed, record)

    def _dealt(self) -> Iterator[Planned]:
        totals: Counter[str] = Counter()
        for topic in self.topics:
            totals[topic.name] += topic.puzzles
        title_for_all = self.spec.title if self.spec.worksheets else None
        spent, slots = self._spent_by_kept_puzzles(), self._slots()
        for topic in self.topics:
            own = list(islice(slots, topic.puzzles))
            new = [slot.seed for slot in own if slot.number not in self.kept]
            orders = self._orders(topic, new, spent[topic.name])
            try:
                for number, _, repeat, seed, record in own:
                    numbered = topic.name and totals[topic.name] > 1
                    title = title_for_all or (f"{topic.name} {repeat}" if numbered else topic.name)
                    kept = self.kept.get(number)
                    order = None if kept else replace(next(orders), title=title, notes=())
                    yield Planned(number, title, topic, seed, record, kept, order)
            except (InputError, Impossible) as error:
                self._faults.append(error.within(topic.name or "the list"))

    def _orders(self, topic: Topic, seeds: list[int], spent: set[Letters]) -> Iterator[Order]:
        deck = Deck(topic.resolver.pool, Random(f"deck {self.seed} {topic.name}"), spent)
        for seed in seeds:
            order = topic.resolver.order(seed, deck, deck.fresh)
            self._notes.update(dict.fromkeys(order.notes))
            if order.draw:
                deck.take(order.draw.drawn)
            elif seed == seeds[0] and not order.fit:
                refuse_at_any_size(order.request)
                if not order.grows:
                    refuse_unusable_words(order.request, Candidates(order.request))
            yield order

    def _spent_by_kept_puzzles(self) -> defaultdict[str, set[Letters]]:
        """For each list's name, the words that kept puzzles use more often than its rarest."""
        spent: defaultdict[str, set[Letters]] = defaultdict(set)
        if len(self.kept) in (0, len(self)):
            return spent
        uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for slot in self._slots():
            if kept := self.kept.get(slot.number):
                uses[slot.topic.name].update(map(slot.topic.plain, kept.texts))
        for topic in self.topics:
            used = {w.letters: uses[topic.name][topic.plain(w.text)] for w in topic.resolver.pool}
            least = min(used.values(), default=0)
            spent[topic.name].update(word for word, times in used.items() if times > least)
        return spent
