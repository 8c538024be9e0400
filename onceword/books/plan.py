"""A book's plan: what each puzzle is to be. Nothing is solved, and nothing is written."""

from collections import Counter, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, groupby, islice
from pathlib import Path
from random import Random

from onceword.books.dealing import Dealer, deck_of
from onceword.books.folder import BookFolder
from onceword.books.keeping import is_drawn_from, kept_puzzles
from onceword.books.records import Record, digest
from onceword.books.series import Series
from onceword.books.sizes import Proofs, SectionSize, Trials
from onceword.books.supplies import Supplier, Supply
from onceword.books.topics import Planned, Topic
from onceword.catalog.themes import theme_names
from onceword.core.captions import counted
from onceword.core.errors import Change, Impossible, InputError, Note, OncewordError
from onceword.core.geometry import Shape
from onceword.core.limits import MOST_PUZZLES, check_count
from onceword.core.puzzle import Puzzle
from onceword.core.request import Order
from onceword.gen.candidates import Candidates
from onceword.gen.refusals import refuse_at_any_size, refuse_unusable_words
from onceword.gen.sizing import square
from onceword.render.book_puzzle import BookPuzzle
from onceword.resizing import LettersTooLarge, Resizable, side_of
from onceword.resolve import seed_or_new
from onceword.solvers.difficulty import LEVELS
from onceword.spec.book import BookSpec, SectionSpec, shared_evenly
from onceword.wordlists.clues import notes_on_clues

_MOST_HELD = 1_000  # A longer book is dealt again for each use, so that memory stays flat.
_LEAST_USUAL_SIDE = 8  # That of the easiest preset.


class Plan:
    """The book's puzzles in order. Making it checks every list, and names all the bad ones.

    A `lenient` plan leaves an impossible list to the solver, which also finds what to change.
    """

    def __init__(
        self,
        spec: BookSpec,
        folder: BookFolder | None = None,
        *,
        lenient: bool = False,
        trials: Trials | None = None,
    ) -> None:
        self.spec, self._lenient = spec, lenient
        self.seed = seed_or_new(folder.seed if folder and spec.seed is None else spec.seed)
        self.every_theme = self._every_theme(folder)
        self._faults: list[OncewordError] = []
        self._notes: dict[Note, None] = dict.fromkeys(spec.notes)
        self.series = Series(spec.exclude, folder)
        stored = folder.stored if folder else ()
        self._supplier = Supplier(spec.sections, self.seed, self.every_theme, self.series, stored)
        self.spare_lists = 0
        """How many lists were on offer and make no puzzle."""
        self.topics = list(self._topics())
        self._count = sum(topic.puzzles for topic in self.topics)
        check_count(len(self), MOST_PUZZLES, "puzzles")
        self.stored = (
            kept_puzzles(self._undealt(), folder, self.seed, self.series) if folder else {}
        )
        """The stored puzzles that agree with the plan, by their numbers in it."""
        to_redo = _to_redo(spec, folder)
        self.kept = {n: each for n, each in self.stored.items() if each.file not in to_redo}
        """Those that stay."""
        if folder and folder.stored and not self._faults:
            self._compare_with(folder)
        self.proofs = Proofs(
            spec,
            len(self),
            partial(self.entry, level=self.longest_level),
            {} if trials is None else trials,
        )
        self._held: list[Planned] = []
        self._size_notes: dict[Note, None] = {}
        self._sizes: dict[Hashable, SectionSize] = {}
        """By a topic's `size_group`. In other groups, each puzzle is dealt at its own size."""
        self._every_size = self._section_sizes()
        self._sizes = {n: size for n, size in self._every_size.items() if not size.changes_nothing}
        if self._sizes and (self._held or any(each.large_type for each in self._sizes.values())):
            deque(self._checked(), maxlen=0)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Planned]:
        return iter(self._held) if self._held else self._dealt()

    def puzzle(self, number: int) -> Planned:
        if not 0 <= (index := number - self.spec.first_number) < len(self):
            raise IndexError(f"the book has no puzzle {number}")
        return next(islice(self, index, None))

    @property
    def title(self) -> str:
        return self._supplier.title if self.spec.title is None else self.spec.title

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self._notes, *self._size_notes, *self._on_repeated_facts())

    @property
    def longest_level(self) -> str:
        """The level whose caption takes the most room."""
        levels = LEVELS if any(each.show_difficulty for each in self.spec.sections) else [""]
        return max(levels, key=lambda level: len(self.level_caption(level)))

    def grow_to_match(self, solved: Mapping[Hashable, Mapping[int, int]]) -> bool:
        """Plan larger grids for each section in which some had to grow. Returns whether any did.

        `solved` counts the new grids' sides, by group. A very long book is not made twice.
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
        shared = self._every_size[topic.size_group].side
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
            usual_pictures=topic.usual_pictures,
            list_title=self._title_of_every_sheet or topic.name,
            look=topic.look,
            level=topic.level,
        )

    def level_caption(self, level: str) -> str:
        say = self.spec.wording.say
        return level and say("book_difficulty", level=say(f"level_{level}"))

    @property
    def _title_of_every_sheet(self) -> str | None:
        return self.spec.title if self.spec.output == "worksheets" else None

    def _on_repeated_facts(self) -> Iterator[Note]:
        pages = Counter[str]()
        for topic in self.topics if self.spec.output == "book" else ():
            pages[topic.spec.fact or ""] += topic.puzzles
        if times := max((n for fact, n in pages.items() if fact and n > 1), default=0):
            text = f"{times:,} puzzles have the same fact; a sheet's Fact column gives each its own"
            yield Note("print", text, "fact")

    def _every_theme(self, folder: BookFolder | None) -> Sequence[str]:
        """The themes for sections that name no words. The folder keeps them with its seed."""
        if all(section.names_words for section in self.spec.sections):
            return ()
        if folder and folder.seed == self.seed and folder.themes:
            return folder.themes
        return _shuffled_themes(self.seed)

    def _topics(self) -> Iterator[Topic]:
        """A section of the config is several, where its lists name their own."""
        numbers = count(1)
        for index, section in enumerate(self.spec.sections):
            try:
                supplies = self._supplier.supplies_of(section)
            except InputError as error:
                self._faults.append(error)
                supplies = []
            self._notes.update(dict.fromkeys(self._supplier.notes))
            shares = shared_evenly(section.puzzles or len(supplies), len(supplies))
            shared = zip(supplies, shares, strict=True)
            for _, run in groupby(shared, lambda each: each[0].spec.title):
                number = next(numbers)
                for supply, share in run:
                    for topic in self._topics_of(number, supply, share):
                        topic.section_index = index
                        yield topic
        self.spare_lists += self._supplier.spare_lists

    def _topics_of(self, number: int, supply: Supply, share: int) -> list[Topic]:
        if not share:
            text = f"{supply.named.name!r} is left out: there are fewer puzzles than lists"
            self._notes[Note("left-out", text, "puzzles")] = None
            self.spare_lists += 1
            return []
        has_levels = self.spec.options["levels"].works_for(self.spec.output)
        levels = range(1, supply.spec.levels + 1) if has_levels and supply.spec.levels else [0]
        try:
            topics = [Topic(number, supply, share, self.seed, level) for level in levels]
        except InputError as error:
            is_its_own = supply.named.name and supply.named.own != SectionSpec()
            self._faults.append(error.within(supply.named.name) if is_its_own else error)
            return []
        resolver = topics[0].resolver
        self._notes.update(dict.fromkeys(resolver.notes))
        if topics[0].look.list == "clues" and self.spec.format != "json":
            notes = notes_on_clues([*resolver.fixed, *resolver.pool])
            self._notes.update(dict.fromkeys(note.within(supply.named.name) for note in notes))
        return topics

    def _compare_with(self, folder: BookFolder) -> None:
        """Refuse to put the built-in themes in place of a book whose words were forgotten."""
        kept = {each.file for each in self.stored.values()}
        named = any(section.names_words for section in self.spec.sections)
        at_risk = [each for each in folder.stored if not (named and each.file in kept)]
        if self.every_theme and not (named and folder.themes):
            themes = folder.themes
            if not any(each.record for each in folder.stored):
                themes = _shuffled_themes(folder.seed)[: len(folder.stored)]
            if not all(is_drawn_from(each, themes) for each in at_risk):
                raise InputError(
                    f"the book in {folder.path} has other words, and none are named now;"
                    " give its config, --words, --pool, --theme or --collection again,"
                    " or name a new folder",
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

    def _section_sizes(self) -> dict[Hashable, SectionSize]:
        sizes: dict[Hashable, SectionSize] = {
            topic.size_group: SectionSize(
                large_type=bool(topic.spec.large_print or topic.spec.letter_size)
            )
            for topic in self.topics
        }
        sampled: set[Topic] = set()
        for planned in self._checked():
            topic, size = planned.topic, sizes[planned.topic.size_group]
            if not topic.resolver.is_size_open:
                continue
            if stored := planned.kept or planned.replaces:
                size.kept[stored.side] += 1
            elif planned.order:
                size.needed[side_of(planned.order)] += 1
                if size.large_type and topic not in sampled:
                    sampled.add(topic)
                    deck = deck_of(topic, self.seed, set())
                    sample = Resizable(topic.resolver, planned.seed, deck)
                    page = self.proofs.page_for(planned, in_every_style=True)
                    size.samples.append((sample, page))
        return sizes

    def _undealt(self) -> Iterator[Planned]:
        """Titles and seeds count a list's puzzles by its name, through all the sections."""
        totals: Counter[tuple[str, int]] = Counter()
        for topic in self.topics:
            totals[topic.name, topic.level] += topic.puzzles
        so_far: Counter[tuple[str, int]] = Counter()
        numbers = count(self.spec.first_number)
        for topic in self.topics:
            name, key = topic.name, (topic.name, topic.level)
            for repeat in range(1, topic.puzzles + 1):
                so_far[key] += 1
                title = f"{name} {so_far[key]}" if name and totals[key] > 1 else name
                seed = _seed(self.seed, name, so_far[key], *filter(None, [topic.level]))
                record = Record(topic.stated, repeat, topic.home, self.series.names)
                yield Planned(
                    next(numbers), self._title_of_every_sheet or title, topic, seed, record
                )

    def _matched(self) -> Iterator[Planned]:
        for planned in self._undealt():
            if kept := self.kept.get(planned.number):
                if kept.record and kept.record.excluded:  # A run without the flag forgets nothing.
                    names = Counter(kept.record.excluded) | Counter(planned.record.excluded)
                    record = planned.record._replace(excluded=tuple(sorted(names.elements())))
                    planned = replace(planned, record=record)
                yield replace(planned, kept=kept)
            elif was := self.stored.get(planned.number):
                seed = _seed(planned.seed, "redone", was.redone.times if was.redone else 0)
                yield replace(planned, replaces=was, seed=seed)
            else:
                yield planned

    def _dealt(self) -> Iterator[Planned]:
        is_mixed = 0 < len(self.stored) < len(self)
        stored = (each for each in self._matched() if each.number in self.stored)
        dealer = Dealer(self.seed, stored if is_mixed else (), self.series.texts, self._sized)
        for topic, group in groupby(self._matched(), lambda planned: planned.topic):
            own = list(group)
            orders = dealer.orders(topic, [planned for planned in own if not planned.kept])
            try:
                for planned in own:
                    if not planned.kept:
                        order = next(orders)
                        if planned.record.repeat == 1 and not self._lenient:
                            _refuse_the_impossible(order)
                        self._notes.update(dict.fromkeys(order.notes))
                        order = replace(order, title=planned.title, notes=())
                        planned = replace(planned, order=order)
                    yield planned
            except (InputError, Impossible) as error:
                self._faults.append(error.within(topic.name or "the list"))

    def _sized(self, planned: Planned, puzzle: Resizable) -> Order:
        """The order at its section's size; or at another, with a note."""
        topic = planned.topic
        size = self._sizes.get(topic.size_group)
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


def _refuse_the_impossible(order: Order) -> None:
    """As far as that is plain without a search."""
    if not (order.draw or order.fit):
        refuse_at_any_size(order.request)
        if not order.grows:
            refuse_unusable_words(order.request, Candidates(order.request))


def _to_redo(spec: BookSpec, folder: BookFolder | None) -> set[Path]:
    """By the numbers that the book was last printed with."""
    files = {int(file.stem): file for file in folder.puzzle_files} if folder and spec.redo else {}
    if missing := [number for number in spec.redo if number not in files]:
        has = f"has puzzles {min(files)} to {max(files)} so far" if files else "is not made yet"
        raise InputError(f"--redo {missing[0]}: the book {has}", kind="option", option="redo")
    return {files[number] for number in spec.redo}


def _seed(*parts: object) -> int:
    return int(digest(" ".join(map(str, parts))), 16) % 1_000_000_000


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
    error = InputError(causes, kind=first.kind, option=first.option)
    if largest and (size := min(largest)):
        error.changes = (Change(f"use --letter-size {size}", {"letter_size": size}),)
    return error
