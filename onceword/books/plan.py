"""A book's plan: what each puzzle is to be. Nothing is solved, and nothing is written."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, groupby, islice
from random import Random

from onceword.books.folder import BookFolder
from onceword.books.keeping import is_drawn_from, kept_puzzles
from onceword.books.records import Record, digest
from onceword.books.sizes import Proofs, SectionSize
from onceword.books.topics import Planned, Topic, supplies_of
from onceword.catalog.themes import theme_names
from onceword.core.captions import counted
from onceword.core.errors import Impossible, InputError, Note, OncewordError
from onceword.core.geometry import Shape
from onceword.core.letters import Letters
from onceword.core.limits import MOST_PUZZLES, check_count
from onceword.core.puzzle import Puzzle
from onceword.core.request import Order
from onceword.gen.candidates import Candidates
from onceword.gen.draw import Deck
from onceword.gen.refusals import refuse_at_any_size, refuse_unusable_words
from onceword.gen.sizing import square
from onceword.render.book_puzzle import BookPuzzle
from onceword.resizing import LettersTooLarge, Resizable, side_of
from onceword.resolve import seed_or_new
from onceword.solvers.difficulty import LEVELS
from onceword.spec.book import BookSpec, SectionSpec, shared_evenly

_MOST_HELD = 1_000  # A longer book is dealt again for each use, so that memory stays flat.
_LEAST_USUAL_SIDE = 8  # That of the easiest preset.


class Plan:
    """The book's puzzles in order. Making it checks every list, and names all the bad ones."""

    def __init__(self, spec: BookSpec, folder: BookFolder | None = None) -> None:
        self.spec = spec
        self.seed = seed_or_new(folder.seed if folder and spec.seed is None else spec.seed)
        self.every_theme = self._every_theme(folder)
        self._faults: list[OncewordError] = []
        self._notes: dict[Note, None] = dict.fromkeys(spec.notes)
        self._title_in_a_file = ""
        self.topics = [t for each in enumerate(spec.sections, 1) for t in self._topics_of(*each)]
        self._count = sum(topic.puzzles for topic in self.topics)
        check_count(len(self), MOST_PUZZLES, "puzzles")
        self.kept = kept_puzzles(self._undealt(), folder, self.seed) if folder else {}
        """The stored puzzles that stay, by their numbers in the plan."""
        if folder and folder.stored and not self._faults:
            self._compare_with(folder)
        self.proofs = Proofs(spec, len(self), partial(self.entry, level=self.longest_level))
        self._held: list[Planned] = []
        self._size_notes: dict[Note, None] = {}
        self._sizes: dict[int, SectionSize] = {}
        """By section number. In other sections, each puzzle is dealt at its own size."""
        self._every_size = self._section_sizes()
        self._sizes = {n: size for n, size in self._every_size.items() if not size.changes_nothing}
        if self._sizes and (self._held or any(each.large_type for each in self._sizes.values())):
            deque(self._checked(), maxlen=0)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Planned]:
        return iter(self._held) if self._held else self._dealt()

    def puzzle(self, number: int) -> Planned:
        if not 1 <= number <= len(self):
            raise IndexError(f"the book has no puzzle {number}")
        return next(islice(self, number - 1, None))

    @property
    def title(self) -> str:
        return self._title_in_a_file if self.spec.title is None else self.spec.title

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self._notes, *self._size_notes)

    @property
    def longest_level(self) -> str:
        """The level whose caption takes the most room."""
        levels = LEVELS if any(each.show_difficulty for each in self.spec.sections) else [""]
        return max(levels, key=lambda level: len(self.level_caption(level)))

    def grow_to_match(self, solved: Mapping[int, Mapping[int, int]]) -> bool:
        """Plan larger grids for each section in which some had to grow. Returns whether any did.

        `solved` counts the new grids' sides, by section. A very long book is not made twice.
        """
        grown = False
        for number, sides in solved.items() if self._held else ():
            size = self._every_size[number]
            if size.grow_to_match(sides):
                self._sizes[number], grown = size, True
        if grown:
            deque(self._checked(), maxlen=0)
        return grown

    def note_size(self, topic: Topic, shape: Shape) -> None:
        """Name a new grid that stands alone in its section, whether by plan or by growing."""
        shared = self._every_size[topic.home.section_number].side
        if (side := max(shape.rows, shape.cols)) != shared:
            cause = "its words need more room" if side > shared else "its page has no more room"
            usual = square(shared, topic.resolver.outline)
            text = f"the grid is {shape} and not the section's {usual}, as {cause}"
            self._size_notes[Note("print", text, "size").within(topic.name)] = None

    def entry(self, planned: Planned, puzzle: Puzzle, level: str) -> BookPuzzle:
        """A puzzle as it is printed. An order by difficulty scatters its topic."""
        topic = planned.topic
        shown_level = self.level_caption(level) if topic.spec.show_difficulty else ""
        return BookPuzzle(
            number=planned.number,
            puzzle=puzzle,
            section=topic.home.section,
            topic="" if topic.spec.order == "difficulty" else topic.name,
            caption=" – ".join(filter(None, [topic.caption, shown_level])),
            difficulty=level,
            theme=topic.theme,
            list_title=None if self.spec.worksheets else topic.name,
            look=topic.look,
        )

    def level_caption(self, level: str) -> str:
        say = self.spec.wording.say
        return level and say("book_difficulty", level=say(f"level_{level}"))

    def _every_theme(self, folder: BookFolder | None) -> Sequence[str]:
        """The themes for sections that name no words. The folder keeps them with its seed."""
        if all(section.names_words for section in self.spec.sections):
            return ()
        if folder and folder.seed == self.seed and folder.themes:
            return folder.themes
        return _shuffled_themes(self.seed)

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

    def _compare_with(self, folder: BookFolder) -> None:
        """Refuse to put the built-in themes in place of a book whose words were forgotten."""
        kept = {each.file for each in self.kept.values()}
        named = any(section.names_words for section in self.spec.sections)
        at_risk = [each for each in folder.stored if not (named and each.file in kept)]
        if self.every_theme and not (named and folder.themes):
            themes = folder.themes
            if not any(each.record for each in folder.stored):
                themes = _shuffled_themes(folder.seed)[: len(folder.stored)]
            if not all(is_drawn_from(each, themes) for each in at_risk):
                raise InputError(
                    f"the book in {folder.path} has other words, and none are named now;"
                    " give its config, --words, --pool or --theme again, or name a new folder",
                    kind="option",
                    option="words",
                )
        if upgraded := sum(not each.record for each in self.kept.values()):
            text = (
                f"{folder.path} is from an earlier release; it keeps {counted(upgraded, 'puzzle')}"
                " whose words, size and rules agree. For new grids, give another --seed"
            )
            self._notes[Note("file", text)] = None

    def _checked(self) -> Iterator[Planned]:
        """A deal of the whole book, which finds the lists that cannot make their puzzles."""
        self._held, self._size_notes = [], {}
        for planned in self._dealt():
            if len(self) <= _MOST_HELD:
                self._held.append(planned)
            yield planned
        if self._faults:
            raise _all_in_one(self._faults)

    def _section_sizes(self) -> dict[int, SectionSize]:
        sizes = {
            number: SectionSize(large_type=bool(section.large_print or section.letter_size))
            for number, section in enumerate(self.spec.sections, 1)
        }
        sampled: set[Topic] = set()
        for planned in self._checked():
            topic, size = planned.topic, sizes[planned.topic.home.section_number]
            if not topic.resolver.is_size_open:
                continue
            if planned.kept:
                size.kept[planned.kept.side] += 1
            elif planned.order:
                size.needed[side_of(planned.order)] += 1
                if size.large_type and topic not in sampled:
                    sampled.add(topic)
                    sample = Resizable(topic.resolver, planned.seed, self._deck(topic, set()))
                    page = self.proofs.page_for(planned, in_every_style=True)
                    size.samples.append((sample, page))
        return sizes

    def _undealt(self) -> Iterator[Planned]:
        """Titles and seeds count a list's puzzles by its name, through all the sections."""
        totals: Counter[str] = Counter()
        for topic in self.topics:
            totals[topic.name] += topic.puzzles
        title_for_all = self.spec.title if self.spec.output == "worksheets" else None
        so_far: Counter[str] = Counter()
        numbers = count(1)
        for topic in self.topics:
            name = topic.name
            for repeat in range(1, topic.puzzles + 1):
                so_far[name] += 1
                title = f"{name} {so_far[name]}" if name and totals[name] > 1 else name
                seed = int(digest(f"{self.seed} {name} {so_far[name]}"), 16) % 1_000_000_000
                record = Record(topic.stated, repeat, topic.home)
                yield Planned(next(numbers), title_for_all or title, topic, seed, record)

    def _dealt(self) -> Iterator[Planned]:
        spent = self._spent_by_kept_puzzles()
        for topic, group in groupby(self._undealt(), lambda planned: planned.topic):
            own = list(group)
            new = [planned for planned in own if planned.number not in self.kept]
            orders = self._orders(topic, new, spent[topic.name])
            try:
                for planned in own:
                    kept = self.kept.get(planned.number)
                    order = None if kept else replace(next(orders), title=planned.title, notes=())
                    yield replace(planned, kept=kept, order=order)
            except (InputError, Impossible) as error:
                self._faults.append(error.within(topic.name or "the list"))

    def _deck(self, topic: Topic, spent: set[Letters]) -> Deck:
        return Deck(topic.resolver.pool, Random(f"deck {self.seed} {topic.name}"), spent)

    def _orders(self, topic: Topic, new: list[Planned], spent: set[Letters]) -> Iterator[Order]:
        deck = self._deck(topic, spent)
        for planned in new:
            order = self._sized(planned, Resizable(topic.resolver, planned.seed, deck, deck.fresh))
            self._notes.update(dict.fromkeys(order.notes))
            if order.draw:
                deck.take(order.draw.drawn)
            elif planned is new[0] and not order.fit:
                refuse_at_any_size(order.request)
                if not order.grows:
                    refuse_unusable_words(order.request, Candidates(order.request))
            yield order

    def _sized(self, planned: Planned, puzzle: Resizable) -> Order:
        """The order at its section's size; or at another, with a note."""
        topic = planned.topic
        size = self._sizes.get(topic.home.section_number)
        if not (size and topic.resolver.is_size_open):
            return puzzle.natural
        page = None
        if size.large_type or len(self) <= _MOST_HELD:  # No press binds a longer book.
            page = self.proofs.page_for(planned, in_every_style=size.large_type)
        order = size.order(puzzle, page)
        self.note_size(topic, order.request.shape)
        if size.large_type and side_of(order) < min(puzzle.side, _LEAST_USUAL_SIDE):
            text = f"the page has room only for grids of {order.request.shape}; try a larger page"
            self._size_notes[Note("print", text, "size")] = None
        return order

    def _spent_by_kept_puzzles(self) -> defaultdict[str, set[Letters]]:
        """For each list's name, the words that kept puzzles use more often than its rarest."""
        spent: defaultdict[str, set[Letters]] = defaultdict(set)
        if len(self.kept) in (0, len(self)):
            return spent
        uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for planned in self._undealt():
            if kept := self.kept.get(planned.number):
                uses[planned.topic.name].update(map(planned.topic.plain, kept.texts))
        for topic in self.topics:
            used = {w.letters: uses[topic.name][topic.plain(w.text)] for w in topic.resolver.pool}
            least = min(used.values(), default=0)
            spent[topic.name].update(word for word, times in used.items() if times > least)
        return spent


def _shuffled_themes(seed: int | None) -> list[str]:
    return sorted(theme_names(), key=lambda name: Random(f"{seed} {name}").random())


def _all_in_one(faults: list[OncewordError]) -> OncewordError:
    """Bad input leads, if there is any. The error has the kind of the fault that leads."""
    first = next((fault for fault in faults if not isinstance(fault, Impossible)), faults[0])
    causes = "\n".join(dict.fromkeys(map(str, faults)))
    largest = [fault.largest or 0 for fault in faults if isinstance(fault, LettersTooLarge)]
    if len(largest) > 1 and min(largest):
        causes += f"\n--letter-size {min(largest)} suits all of these lists"
    if isinstance(first, Impossible):
        return Impossible(causes)
    return InputError(causes, kind=first.kind, option=first.option)
