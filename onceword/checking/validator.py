"""Judge any puzzle. Unlike verification, this cannot count on a key to say which copy is meant."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from onceword.checking.keys import (
    hint_faults,
    key_faults,
    list_faults,
    shading_faults,
    solution_faults,
)
from onceword.checking.questions import first_letter_faults, question_faults
from onceword.checking.report import Finding, FindingKind
from onceword.core.captions import counted, place_in_words
from onceword.core.errors import InputError
from onceword.core.geometry import Cell, Placement, board_for
from onceword.core.language import Language
from onceword.core.letters import Letters
from onceword.core.limits import MOST_OCCURRENCES, longest_side
from onceword.core.puzzle import Grid
from onceword.core.request import Request
from onceword.core.rules import COMPASS, Rules
from onceword.core.spelling import Speller
from onceword.reading.sighting import KeyLine, Sighting
from onceword.solvers.giveaways import Census
from onceword.solvers.search.searcher import Hit, Searcher

Miss = tuple[Placement, str, int | None]
"""A place, what keeps it from counting, and which letter is wrong if just one is."""

_MOST_TALLIED = 200  # Words. For more, a pass over the grid for each stops paying.
_MOST_MISSES_TRACED = 40
_MOST_PLACES_NAMED = 4


@dataclass(frozen=True, kw_only=True)
class Case:
    """A sighting in grid letters, with the request that it is held to."""

    sighting: Sighting
    request: Request
    cells: list[str | None]
    """The grid in reading order, its case and accents folded."""
    copies: tuple[int, ...]
    """How often each of the request's words is to stand."""
    key: tuple[tuple[int, KeyLine], ...] = ()
    """Each line of the key, with the index of its word."""
    solution: Grid | None = None
    language: Language
    keep_accents: bool = False

    @property
    def speller(self) -> Speller:
        return Speller(self.language, self.keep_accents)


def findings(case: Case) -> list[Finding]:
    """Every fault, the errors first."""
    return Validator(case).findings()


def solution_findings(case: Case) -> list[Finding]:
    """Only the faults of the printed solution."""
    return Validator(case).solution_findings()


class Validator:
    """Judges one case. Most words are sound, so a word's cells are traced only if they matter.

    With `answers`, they all do.
    """

    def __init__(self, case: Case, *, answers: bool = False) -> None:
        pointers = case.key or case.solution or case.sighting.hints or case.sighting.firsts
        self._all_matter = answers or pointers or case.request.message or case.request.avoided
        self._case = case
        self._request = request = case.request
        self._board = request.board
        self._searcher = Searcher(request.board, case.cells)
        self._words = tuple([word.letters for word in request.words])
        self._texts = list(map("".join, self._words))
        listed = " ".join(self._texts)
        self._listed = f"{listed} {listed[::-1]}"  # Holds every part of a word, either way.
        self._misses = 0
        self._suspects = self._find_suspects()
        self._word_faults = list(filter(None, map(self._word_fault, self._suspects)))

    def findings(self) -> list[Finding]:
        found = [*self._word_faults, *self._key_findings(), *self.solution_findings()]
        found += [*self._hint_findings(), *self._list_findings(), *self._task_findings()]
        found += [*self._absent_words(), *self._message_faults(), *self._blocked_words()]
        found += [*self._blank_faults(), *self._giveaways(), *self._sensitive_words()]
        return sorted(found, key=lambda fault: fault.severity)

    def solution_findings(self) -> list[Finding]:
        case = self._case
        if not case.solution:
            return []
        faults = list(solution_faults(case.request, case.cells, case.solution, self._copies))
        if not faults and (shaded := case.sighting.shaded) is not None:
            faults += shading_faults(case.request, shaded, self._copies)
        return self._unless_missing(faults)

    def answer(self, word: int) -> Placement | None:
        """The copy that a solver is meant to find, turned to run as the rules allow."""
        assert self._all_matter
        apart = self._apart(word)
        ranked = sorted(self._copies[word], key=lambda copy: copy not in apart)
        return next(filter(None, (self._as_allowed(word, copy) for copy in ranked)), None)

    def _find_suspects(self) -> Sequence[int]:
        """All but the words that stand once, as they should, and are no part of another word."""
        every = range(len(self._words))
        letters = list(filter(None, set(self._case.cells)))
        if not (
            self._request.rules.classic
            and len(self._board.steps) == len(COMPASS)
            and len(every) <= _MOST_TALLIED
            and len("".join(letters)) == len(letters)  # A tally is blind to marks.
            and len("".join(self._texts)) == sum(map(len, self._words))
        ):
            return every
        standing, listed = self._searcher.tally(self._texts), map(self._listed.count, self._texts)
        counts = zip(self._case.copies, standing, listed, strict=True)
        return [word for word, count in enumerate(counts) if count != (1, 1, 1)]

    @cached_property
    def _copies(self) -> list[list[Placement]]:
        """Every copy of each word that matters, on the rules' own steps and along the compass."""
        words = self._words
        if not self._all_matter and len(self._suspects) < len(words):
            parts = [*(words[word] for word in self._suspects), *self._blocked_tally]
            ways = ["".join(way) for part in parts for way in (part, part[::-1])]
            hosts = zip(words, self._texts, strict=True)
            words = tuple([word for word, text in hosts if any(map(text.__contains__, ways))])
        by_word = _by_word(self._searcher.find(words, counted=True))
        copies = {words[index]: some for index, some in by_word.items()}
        return [copies.get(word, []) for word in self._words]

    @cached_property
    def _blocked_tally(self) -> dict[Letters, int]:
        return self._searcher.tally_many(self._request.blocked)

    @cached_property
    def _covers_at(self) -> dict[Cell, list[tuple[int, frozenset[Cell]]]]:
        """For each cell, the word and the cells of every copy that passes through it."""
        covers = defaultdict(list)
        for word, copies in enumerate(self._copies):
            for path, _ in copies:
                cover = word, frozenset(path)
                for cell in path:
                    covers[cell].append(cover)
        return covers

    @cached_property
    def _mirrors(self) -> list[int | None]:
        """For each word, the other word that is its reverse."""
        indexes = {letters[::-1]: word for word, letters in enumerate(self._words)}
        return [
            None if letters == letters[::-1] else indexes.get(letters) for letters in self._words
        ]

    def _key_findings(self) -> list[Finding]:
        case, stated = self._case, self._case.sighting.stated
        if not case.key:
            return []
        exact = bool(stated and stated.key_is_exact)
        return self._unless_missing(key_faults(case.request, case.key, self._copies, exact=exact))

    def _hint_findings(self) -> Iterable[Finding]:
        case = self._case
        if not case.sighting.hints:
            return []
        return hint_faults(case.request, case.sighting.hints, case.speller, self._copies)

    def _task_findings(self) -> Iterable[Finding]:
        case, seen = self._case, self._case.sighting
        yield from question_faults(case.request, seen.questions, case.speller)
        if seen.firsts:
            yield from first_letter_faults(case.request, seen.firsts, self._copies)

    def _list_findings(self) -> Iterable[Finding]:
        case, seen = self._case, self._case.sighting
        if seen.unnamed is None or not seen.solution:
            return []
        listed = {case.speller.letters(entry.text) for entry in seen.words}
        keyed = (case.request.words[word] for word, line in case.key if not line.secret)
        return list_faults([word for word in keyed if word.letters not in listed], seen.unnamed)

    def _unless_missing(self, faults: Iterable[Finding]) -> list[Finding]:
        """A word that is not in the grid needs no second finding."""
        missing = {fault.word for fault in self._word_faults if fault.kind == "missing"}
        return [fault for fault in faults if fault.word not in missing]

    def _word_fault(self, word: int) -> Finding | None:
        letters, copies = self._words[word], self._copies[word]
        if not any(self._as_allowed(word, copy) for copy in copies):
            return self._missing(word)
        own, expected = self._case.copies[word], self._expected(word)
        apart = self._apart(word)
        if len(apart) > expected:
            return self._finding("duplicate", letters, apart, f"stands {len(apart)} times")
        if 0 < len(apart) < own:
            return self._finding("missing", letters, apart, f"stands {len(apart)} of {own} times")
        if len(apart) < expected or not any(self._as_allowed(word, copy) for copy in apart):
            hosts = {host for copy in copies for host in self._hosts(copy)} - {word}
            names = " and ".join(self._texts[host] for host in sorted(hosts))
            return self._finding("nested", letters, copies, f"stands only inside {names}")
        return None

    def _missing(self, word: int) -> Finding:
        letters = self._words[word]
        self._misses += 1
        miss = self._misses <= _MOST_MISSES_TRACED and _nearest_miss(self._case, letters)
        if not miss:
            return Finding(kind="missing", word="".join(letters), detail="is not in the grid")
        placement, difference, slip = miss
        points = self._request.shape.points_of(placement.path)
        nearest = self._board.occurrence(placement)
        return Finding(
            kind="missing",
            word="".join(letters),
            nearest=nearest,
            detail=f"is not in the grid; nearest miss: {place_in_words(nearest)}, {difference}",
            cells=(points,),
            wrong_letter=None if slip is None else (points[slip], letters[slip]),
        )

    def _absent_words(self) -> Iterator[Finding]:
        if words := tuple(word.letters for word in self._request.absent):
            for index, copies in _by_word(self._searcher.find(words, counted=True)).items():
                yield self._finding("absent-present", words[index], copies, "must be absent")

    def _blocked_words(self) -> Iterator[Finding]:
        words = self._request.blocked
        # If each listed word stands, then the only copy of a part of one is the copy inside it.
        if not self._suspects and all(
            tally == 1 and "".join(word) in self._listed
            for word, tally in self._blocked_tally.items()
        ):
            return
        hits = (hit for hit in self._searcher.find_on_compass(words) if not self._hosts(hit[1]))
        for index, copies in _by_word(hits).items():
            yield self._finding("blocked", words[index], copies, "is on the blocklist")

    def _sensitive_words(self) -> Iterator[Finding]:
        if words := self._request.avoided:
            hits = (hit for hit in self._searcher.find_on_compass(words) if not self._hosts(hit[1]))
            for index, copies in _by_word(hits).items():
                yield self._finding("sensitive", words[index], copies, "may upset a reader")

    def _blank_faults(self) -> Iterator[Finding]:
        """A printed puzzle has a blank for each letter of the message that its key gives."""
        sighting = self._case.sighting
        if sighting.blanks is None or not (sighting.stated and sighting.solution):
            return
        given = sighting.stated.message or ""
        letters = self._case.language.letters(given, keep_accents=self._case.keep_accents)
        if len(letters) != sighting.blanks:
            detail = f"the key's message has {len(letters)} letters, for {sighting.blanks} blanks"
            yield Finding(kind="message-mismatch", word="", detail=detail)

    def _message_faults(self) -> Iterator[Finding]:
        if (message := self._request.message) is None:
            return
        answers = (self._apart(word) or copies for word, copies in enumerate(self._copies))
        covered = {cell for copies in answers for path, _ in copies for cell in path}
        free = [cell for cell in self._request.shape.cells if cell not in covered]
        if (left := tuple(self._case.cells[cell] or "" for cell in free)) != message:
            yield Finding(
                kind="message-mismatch",
                word="".join(message),
                detail=f"is not what the unused cells spell: {''.join(left) or 'nothing'}",
                cells=(self._request.shape.points_of(free),),
            )

    def _giveaways(self) -> Iterator[Finding]:
        if (least := self._request.camouflage) <= 1:
            return
        census = Census(self._board, self._case.cells)
        for word in self._words:
            if scarce := census.giveaways(word, least):
                trace, places = min(scarce.items(), key=lambda each: len(each[1]))
                yield Finding(
                    kind="giveaway",
                    word="".join(word),
                    detail=f"is given away by {' beside '.join(trace)}, which stands in"
                    f" {counted(len(places), 'place')}; camouflage needs {least}",
                    cells=tuple(map(self._request.shape.points_of, places)),
                )

    def _expected(self, word: int) -> int:
        """A word and its reverse lie inside each other, and should have two paths between them."""
        mirror, copies = self._mirrors[word], self._case.copies
        return copies[word] + (0 if mirror is None else copies[mirror])

    def _apart(self, word: int) -> list[Placement]:
        """The copies that lie inside no other word but, perhaps, this one's reverse."""
        own, owners = {word, self._mirrors[word]}, self._owners
        return [
            copy
            for copy in self._copies[word]
            if self._hosts(copy) <= own or (owners and owners.get(frozenset(copy.path), -1) in own)
        ]

    @cached_property
    def _owners(self) -> dict[frozenset[Cell], int]:
        """Words that wrap can cover the very same cells. These are the place of just one of them.

        Otherwise each would excuse the others, and a second copy would pass.
        """
        rivals: dict[frozenset[Cell], list[int]] = defaultdict(list)
        for word, copies in enumerate(self._copies if self._board.paths_can_fold else ()):
            for path, _ in copies:
                rivals[frozenset(path)].append(word)
        contested = {
            cells: words
            for cells, words in rivals.items()
            if set(words) - {words[0], self._mirrors[words[0]]}
            and not any(cells < wider for _, wider in self._covers_at[min(cells)])
        }
        owners: dict[frozenset[Cell], int] = {}

        def claim(word: int, tried: set[frozenset[Cell]]) -> bool:
            """Give the word a place, moving its owner to another if need be."""
            for cells, words in contested.items():
                if words.count(word) == 1 and cells not in tried:
                    tried.add(cells)
                    if cells not in owners or claim(owners[cells], tried):
                        owners[cells] = word
                        return True
            return False

        for word in sorted({word for words in contested.values() for word in words}):
            own = {word, self._mirrors[word]}
            held = sum(self._hosts(copy) <= own for copy in self._copies[word])
            for _ in range(self._expected(word) - held - sum(w in own for w in owners.values())):
                claim(word, set())
        return {cells: words[0] for cells, words in contested.items()} | owners

    def _hosts(self, copy: Placement) -> set[int]:
        """The words that have a copy over all of this one's cells."""
        covers = self._covers_at[copy.path[0]]
        return {word for word, cells in covers if cells.issuperset(copy.path)}

    def _as_allowed(self, word: int, copy: Placement) -> Placement | None:
        """The copy if the rules allow its step, or else a palindrome's other reading."""
        if copy.step in self._board.allowed_steps:
            return copy
        back = self._board.reversed(copy)
        palindrome = self._words[word] == self._words[word][::-1]
        return back if palindrome and back.step in self._board.allowed_steps else None

    def _finding(
        self, kind: FindingKind, letters: Letters, copies: list[Placement], what: str
    ) -> Finding:
        copies = sorted(copies)
        places = tuple(map(self._board.occurrence, copies))
        named = "; ".join(map(place_in_words, places[:_MOST_PLACES_NAMED]))
        return Finding(
            kind=kind,
            severity="warning" if kind in ("blocked", "sensitive", "nested") else "error",
            word="".join(letters),
            occurrences=places,
            detail=f"{what}: {named}{'; …' * (len(places) > _MOST_PLACES_NAMED)}",
            cells=tuple([self._request.shape.points_of(path) for path, _ in copies]),
        )


def limited(hits: Iterable[Hit]) -> list[Hit]:
    """The hits, unless there are more than the limit."""
    listed = list(islice(hits, MOST_OCCURRENCES + 1))
    if len(listed) > MOST_OCCURRENCES:
        raise InputError(
            f"the words stand more often than the limit of {MOST_OCCURRENCES:,} times", kind="limit"
        )
    return listed


def _by_word(hits: Iterable[Hit]) -> dict[int, list[Placement]]:
    copies: dict[int, list[Placement]] = defaultdict(list)
    for index, placement in limited(hits):
        copies[index].append(placement)
    return dict(sorted(copies.items()))


def _nearest_miss(case: Case, word: Letters) -> Miss | None:
    """The likeliest slip. Short words nearly stand anywhere, so wild rules are tried last."""
    wrap = case.request.rules.wrap
    return (
        _under(case, word, Rules("all", wrap), "a direction that the rules do not allow")
        or _under(case, word, Rules("all", wrap=True), "only with --wrap")
        or _but_for_one_letter(case, word)
        or _under(case, word, Rules("any", wrap), "only with --directions any")
        or _under(case, word, Rules("any", wrap=True), "only with --directions any --wrap")
    )


def _under(case: Case, word: Letters, rules: Rules, difference: str) -> Miss | None:
    shape = case.request.shape
    if max(shape.rows, shape.cols) > longest_side(rules):
        return None
    hit = next(Searcher(board_for(shape, rules), case.cells).find((word,)), None)
    return hit and (hit[1], difference, None)


def _but_for_one_letter(case: Case, word: Letters) -> Miss | None:
    request = case.request
    if len(word) < 3 or max(request.shape.rows, request.shape.cols) > longest_side(request.rules):
        return None
    letters = sorted(filter(None, set(case.cells)))
    slips = [(at, letter) for at in range(len(word)) for letter in letters if letter != word[at]]
    words = tuple((*word[:at], letter, *word[at + 1 :]) for at, letter in slips)
    if not (hit := next(Searcher(request.board, case.cells).find(words), None)):
        return None
    at, letter = slips[hit[0]]
    return hit[1], f"with {letter} for {word[at]} as letter {at + 1}", at
