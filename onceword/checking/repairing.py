"""Mend the puzzles in someone's file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from pathlib import Path

from onceword.checking.cases import doubt_about, read_cases
from onceword.checking.doubt import weighed
from onceword.checking.report import Finding
from onceword.checking.validator import Case, findings
from onceword.core.budget import Budget
from onceword.core.captions import cell_in_words, counted
from onceword.core.errors import InputError, Note, OncewordError
from onceword.core.files import (
    Source,
    check_destination,
    source_name,
    words_beside,
    write_atomically,
)
from onceword.core.limits import check_size
from onceword.core.puzzle import Puzzle
from onceword.core.request import Request
from onceword.gen.repair.search import PROOF_SECONDS, Edit, repair_grid
from onceword.reading.reader import Reader, read_puzzles
from onceword.reading.sighting import Reading
from onceword.solvers.search.searcher import Searcher
from onceword.spec.look import LookSpec
from onceword.spec.puzzle import RepairSpec
from onceword.writers import format_for, refuse_unwritable, rendered

_CORRECT_IT = "correct it in the studio, or save it with `onceword render` as text, and repair that"


@dataclass(frozen=True, kw_only=True)
class Repair:
    """What became of one puzzle: either `puzzle` or `error` is None."""

    page: int | None
    puzzle: Puzzle | None = None
    error: OncewordError | None = None
    findings: tuple[Finding, ...] = ()
    """What was wrong with it."""
    edits: tuple[Edit, ...] = ()
    least: bool = False
    """Whether it is proved that no fewer edits would do."""

    @property
    def mended(self) -> bool:
        """Whether a cell or the key had to change."""
        return self.puzzle is not None and bool(self.edits or self.findings)

    def account(self) -> Iterator[str]:
        """A summary, and then each change."""
        proof = "proved the fewest" if self.least else "not proved the fewest; try --time-limit 60"
        if self.edits:
            yield f"{counted(len(self.edits), 'cell')} changed, {proof}"
        else:
            yield "no cell changed" if self.mended else "already sound; nothing changed"
        for row, col, old, new, why in self.edits:
            yield f"{cell_in_words(row, col)}: {old} to {new}, {why}"
        for finding in self.findings:
            if finding.kind == "key-mismatch":
                of_a_word = f" of {finding.word}" if finding.word else ""
                yield f"the key{of_a_word} is rewritten from the grid"


class RepairRun:
    """A file's puzzles, read but not yet mended. For several, `output` is a folder."""

    def __init__(
        self,
        source: Source,
        spec: RepairSpec,
        look: LookSpec,
        output: Source | None,
        read: Reader = read_puzzles,
    ) -> None:
        cases, reading = cases_to_repair(source, spec, read)
        self.notes = reading.notes
        self.count = len(cases) + len(reading.unreadable)
        self.has_several = self.count > 1
        self.format = look.format or ("json" if self.has_several else format_for(output, None))
        self.wraps = any(case.request.rules.wrap for case in cases)
        self._name, self._output = source_name(source), output
        self._look = replace(look, format=self.format)
        self._inputs = [source, words_beside(source), *spec.inputs(), *look.inputs()]
        self._names, self._results = _names_for(cases), repairs(cases, reading, spec)

    def only(self) -> Repair:
        """The one puzzle's repair, for the caller to write. Its error is raised."""
        refuse_unwritable(self._output, self._look, *self._inputs)
        (result,) = self._results
        if result.error:
            raise result.error.within(self._name)
        return result

    def into_folder(self) -> Iterator[tuple[Path | None, Repair]]:
        """Write each mended puzzle, whatever becomes of the others. An unread page has no path."""
        folder = self._output
        if folder is None or folder == "-" or Path(folder).is_file():
            raise InputError(f"{self._name} holds several puzzles, so -o must name a folder")
        extension = "txt" if self.format == "text" else self.format
        paths = [Path(folder, f"{name}.{extension}") for name in self._names]
        for path in filter(Path.exists, paths):
            check_destination(path, self._inputs)
        for path, result in zip_longest(paths, self._results):
            try:
                if result.puzzle and result.mended:
                    _make_folder(path.parent)
                    write_atomically(path, rendered(result.puzzle, self._look))
            except OncewordError as error:
                yield path, Repair(page=result.page, error=error)
            else:
                yield path, result


def cases_to_repair(
    source: Source, spec: RepairSpec, read: Reader = read_puzzles
) -> tuple[list[Case], Reading]:
    if source == "-" and spec.words_file == "-":
        raise InputError("the puzzle and the words cannot both come from standard input")
    cases, reading = read_cases(source, spec, read=read)
    if not (cases or reading.unreadable):
        raise InputError(f"{source_name(source)} holds no puzzle")
    return cases, reading


def repairs(
    cases: Sequence[Case], reading: Reading, spec: RepairSpec, notes: tuple[Note, ...] = ()
) -> Iterator[Repair]:
    """The repair of each case in turn, then a failure for each page that could not be read."""
    for case in cases:
        try:
            yield _repaired(case, spec, notes)
        except OncewordError as error:
            yield Repair(page=case.sighting.page, error=error)
    yield from (Repair(page=page, error=error) for page, error in reading.unreadable)


def _names_for(cases: Sequence[Case]) -> list[str]:
    """A name for each puzzle of a file: page-0033, or page-0033-2 for the second of several."""
    pages = [case.sighting.page for case in cases]
    totals, seen, names = Counter(pages), Counter[int | None](), []
    for page in pages:
        seen[page] += 1
        if page is None:
            names.append(f"puzzle-{seen[page]:04}")
        else:
            names.append(f"page-{page:04}" + f"-{seen[page]}" * (totals[page] > 1))
    return names


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        fault = f"cannot make the folder {folder}: {error.strerror}"
        raise InputError(fault, kind="file") from error


def _repaired(case: Case, spec: RepairSpec, notes: tuple[Note, ...]) -> Repair:
    found = weighed(case, findings(case))
    if unsure := next((each for each in found if each.kind == "uncertain"), None):
        raise InputError(f"its reading is in doubt ({unsure.sentence}); {_CORRECT_IT}")
    request, limit = _request(case, spec), spec.time_limit
    mended = repair_grid(case.cells, request, Budget(limit), limit or PROOF_SECONDS)
    stated = case.sighting.stated
    if doubt := doubt_about(case):
        notes += (Note("reading", doubt),)
    puzzle = replace(
        mended.puzzle,
        title=case.sighting.title,
        passage=case.sighting.passage or None,
        reference=case.sighting.reference or None,
        language=case.language.code,
        keep_accents=case.keep_accents,
        blocklist=not spec.no_blocklist and (not stated or stated.blocklist),
        message=spec.message or (stated.message if stated else None),
        seed=None,
        notes=(*notes, *_remarks(case, mended.puzzle), *mended.puzzle.notes),
    )
    return Repair(
        page=case.sighting.page,
        puzzle=puzzle,
        findings=tuple(found),
        edits=mended.edits,
        least=mended.least,
    )


def _request(case: Case, spec: RepairSpec) -> Request:
    weights = case.language.fill_weights([word.letters for word in case.request.words])
    request = replace(case.request, fill=tuple(weights.items()))
    check_size(request.shape.rows, request.shape.cols, request.rules)
    for word, copies in zip(request.words, case.copies, strict=True):
        if copies != 1:
            raise InputError(
                f"{word.text!r} is to stand {copies} times, and an Onceword puzzle holds each word"
                f" once; take the ({copies}) off the list to keep one copy"
            )
    return replace(request, seed=spec.seed, reuse_cells=_reuses_cells(case))


def _reuses_cells(case: Case) -> bool:
    """Whether a word already runs over its own cells, which is no fault."""
    if not case.request.rules.wrap:
        return False
    words = tuple(word.letters for word in case.request.words)
    hits = Searcher(case.request.board, case.cells).find(words)
    return any(len(set(path)) < len(path) for _, (path, _) in hits)


def _remarks(case: Case, puzzle: Puzzle) -> Iterator[Note]:
    """What the user might not expect, though no cell counts as changed by it."""
    pairs = set(zip(chain.from_iterable(case.sighting.grid), case.cells, strict=True))
    if any(seen and case.language.cell(seen, keep_accents=True) != cell for seen, cell in pairs):
        yield Note(
            "entry", "the grid's accents are dropped; --keep-accents keeps them", "keep_accents"
        )
    shape, board = case.request.shape, case.request.board
    covered = {
        point
        for answer, word in zip(puzzle.words, case.request.words, strict=True)
        for point in board.points(answer.row, answer.col, answer.step, len(word.letters))
    }
    if shape.holes and len(covered) == len(shape.cells):
        yield Note(
            "reading",
            "the grid has only its words' letters, like a solution; its blanks stay blank",
        )
