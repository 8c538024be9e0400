"""Which verdicts on a picture would stand, whatever its doubtful cells and words really are.

A doubtful cell may be any letter. Nothing here changes one: that would hide the very faults
that are sought.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from onceword.checking.report import Finding
from onceword.checking.validator import Case
from onceword.checking.variants import without_count
from onceword.core.captions import cell_in_words
from onceword.core.geometry import Path
from onceword.core.letters import Letters
from onceword.reading.pictured import AsRead
from onceword.reading.sighting import Pair

_MOST_NAMED = 3
_EXCUSED_BY_A_HOST = ("duplicate", "blocked", "sensitive")


def weighed(case: Case, findings: Sequence[Finding], *, strict: bool = False) -> list[Finding]:
    """The findings, each made `uncertain` if a doubt could overturn it; and each uncertain pass."""
    if not (as_read := case.sighting.as_read):
        return list(findings)
    doubts = _Doubts(case, as_read)
    found = [*map(doubts.on_a_finding, findings), *doubts.on_passes(findings, strict)]
    return sorted(found, key=lambda each: each.severity != "error")


class _Doubts:
    def __init__(self, case: Case, as_read: AsRead) -> None:
        self._case, self._as_read, self._shape = case, as_read, case.request.shape
        self._points = frozenset(as_read.doubtful)
        self._cells = {row * self._shape.cols + col for row, col in self._points}
        self._words = self._spelt(as_read.doubtful_words)
        self._shaky = self._spelt(as_read.shaky_words)

    def _spelt(self, texts: Sequence[str]) -> dict[str, Letters]:
        """The words of the request that these entries became."""
        letters = self._case.speller.letters
        spelt = set(map(letters, {*texts, *map(without_count, texts)}))
        words = (word for word in self._case.request.words if letters(word.text) in spelt)
        return {"".join(word.letters): word.letters for word in words}

    def on_a_finding(self, finding: Finding) -> Finding:
        if finding.word in (
            self._words | self._shaky if finding.kind == "missing" else self._words
        ):
            why = "it may be misread, or no word of the list"
        elif finding.kind == "key-mismatch" and self._as_read.is_key_doubtful:
            why = "the key may be misread"
        elif points := self._overturning(finding):
            why = _in_doubt(points)
        elif self._hangs_on_a_word(finding):
            why = "a word of the list may be misread"
        else:
            return finding
        detail = f"{finding.detail}; but {why}"
        return replace(finding, kind="uncertain", severity="warning", detail=detail)

    def on_passes(self, findings: Sequence[Finding], strict: bool) -> Iterator[Finding]:
        request = self._case.request
        faulted = {each.word for each in findings if each.severity == "error"}
        for word, places in self._places.items():
            unsure = [place for place in places if self._points.intersection(place)]
            if word in faulted:
                continue
            if word in self._words:
                yield _uncertain(word, "may be misread; compare it with the picture", places)
            elif unsure:
                why = _in_doubt(self._points.intersection(p for each in unsure for p in each))
                what = "may stand there too" if len(unsure) < len(places) else "may not stand there"
                yield _uncertain(word, f"{what}: {why}", unsure)
        if self._points and (strict or request.message or request.camouflage):
            cells = [(point,) for point in sorted(self._points)]
            yield _uncertain("", f"the fill is not fully checked: {_in_doubt(self._points)}", cells)

    def _overturning(self, finding: Finding) -> frozenset[Pair]:
        """The doubtful cells on which the finding depends."""
        shown = [set(run) for run in finding.cells]
        may_stand = {point for place in self._places.get(finding.word, ()) for point in place}
        match finding.kind:
            case "missing" | "nested":
                return self._points & may_stand.union(*self._hosts_of(shown))
            case kind if kind in _EXCUSED_BY_A_HOST or kind == "absent-present":
                unsure = [
                    self._points & run.union(*self._hosts_of([run], finding.word)) for run in shown
                ]
                sure = sum(not each for each in unsure)
                return frozenset() if sure > self._allowed(finding) else frozenset().union(*unsure)
            case "key-mismatch":
                doubtful = self._points | self._as_read.doubtful_in_solution
                return doubtful & may_stand.union(*shown) if shown else doubtful
            case _:
                return self._points

    def _hangs_on_a_word(self, finding: Finding) -> bool:
        """Whether a doubtful word, if it were read rightly, might cover what is at fault."""
        if finding.kind not in _EXCUSED_BY_A_HOST:
            return finding.kind == "message-mismatch" and bool(self._words)
        hosts = [
            set(self._shape.points_of(path))
            for word in self._words.values()
            for path in self._paths(word, slips=len(word) // 2)
        ]
        sure = sum(not any(set(run) < host for host in hosts) for run in finding.cells)
        return sure <= self._allowed(finding)

    def _allowed(self, finding: Finding) -> int:
        """How many copies of its word would be no fault."""
        words = zip(self._case.request.words, self._case.copies, strict=True)
        ways = finding.word, finding.word[::-1]
        allowed = sum(copies for word, copies in words if "".join(word.letters) in ways)
        return allowed if finding.kind == "duplicate" else 0

    def _hosts_of(self, runs: list[set[Pair]], but: str = "") -> list[tuple[Pair, ...]]:
        """The places where another word may lie over one of these, and so excuse it."""
        places = (place for word, some in self._places.items() if word != but for place in some)
        return [place for place in places if any(run < set(place) for run in runs)]

    @cached_property
    def _places(self) -> dict[str, list[tuple[Pair, ...]]]:
        """Everywhere that each word may stand."""
        request = self._case.request
        return {
            "".join(word.letters): list(map(self._shape.points_of, self._paths(word.letters)))
            for word in (*request.words, *request.absent)
        }

    def _paths(self, word: Letters, slips: int = 0) -> Iterator[Path]:
        board, cells, doubtful = self._case.request.board, self._case.cells, self._cells
        for start in self._shape.cells:
            if slips or start in doubtful or cells[start] == word[0]:
                for step in board.counted_steps:
                    path = board.path(start, step, len(word))
                    pairs = zip(path or (), word, strict=False)
                    wrong = sum(cells[at] != x for at, x in pairs if at not in doubtful)
                    if path and wrong <= slips:
                        yield path


def _uncertain(word: str, detail: str, cells: Sequence[tuple[Pair, ...]]) -> Finding:
    return Finding(
        kind="uncertain", severity="warning", word=word, detail=detail, cells=tuple(cells)
    )


def _in_doubt(points: frozenset[Pair]) -> str:
    named = [cell_in_words(*point) for point in sorted(points)]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED:] = ["…"]
    return f"a cell may be misread ({'; '.join(named)})"
