"""Difficulty in a book: the order of its puzzles, and the level printed with each."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf

from onceword.books.batch import Result
from onceword.books.dealing import Place
from onceword.books.folder import BookFolder
from onceword.core.book import BookPuzzle
from onceword.core.errors import Impossible, InputError, Unknown
from onceword.core.puzzle import Puzzle
from onceword.core.wording import Wording
from onceword.solvers.difficulty import LEVELS, difficulty
from onceword.spec.settings import Settings


@dataclass(frozen=True)
class Grading:
    """What a book's settings ask of difficulty."""

    orders: bool
    shows: bool
    wording: Wording

    @staticmethod
    def of(settings: Settings) -> "Grading":
        return Grading(
            orders=settings.get("order") == "difficulty",
            shows=settings.get("show_difficulty", False),
            wording=Wording(settings.get("wording", {})),
        )

    @property
    def levels_shown(self) -> list[str]:
        """The levels that may be printed, the one with the longest name first."""
        return sorted(LEVELS, key=lambda level: -len(self._name(level))) if self.shows else []

    def entry(self, place: Place, puzzle: Puzzle, level: str) -> BookPuzzle:
        """The puzzle as it is printed. Ordering scatters a list, which is then no topic."""
        run = place.run
        shown = self.shows and self.wording.say("book_difficulty", level=self._name(level))
        return BookPuzzle(
            number=place.number,
            puzzle=puzzle,
            section=run.section,
            topic="" if self.orders else run.name,
            caption=" – ".join(filter(None, [run.caption, shown or ""])),
            difficulty=level,
        )

    def _name(self, level: str) -> str:
        return self.wording.say(f"level_{level}")


def easiest_first(results: Iterable[Result], folder: BookFolder) -> Iterator[Result]:
    """Each section's results by rising score, failures last. Numbers and titles stay in order.

    Puzzles are read back from the folder, so that a long section is never held in memory.
    """
    for _, section in groupby(results, lambda result: result.place.run.section_number):
        waiting: list[tuple[float, Place, Impossible | Unknown | None, str | None, bool]] = []
        titles: dict[str, deque[str]] = defaultdict(deque)
        for place, outcome, request, kept in section:
            titles[place.run.name].append(place.title)
            if isinstance(outcome, Puzzle):
                waiting.append((difficulty(outcome).score, place, None, request, kept))
            else:
                waiting.append((inf, place, outcome, request, kept))
        first = waiting[0][1].number
        waiting.sort(key=lambda each: each[0])
        for number, (_, dealt, failure, request, kept) in enumerate(waiting, first):
            place = dealt._replace(number=number, title=titles[dealt.run.name].popleft())
            yield Result(place, failure or _retitled(request, place, folder), request, kept)


def _retitled(request: str | None, place: Place, folder: BookFolder) -> Puzzle:
    if not (request and (puzzle := folder.fetch(request))):
        raise InputError(f"{folder.path}: {place} was changed or removed during the run")
    if puzzle.title != place.title:
        puzzle = replace(puzzle, title=place.title)
        folder.store(request, puzzle)
    return puzzle
