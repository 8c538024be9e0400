"""One puzzle from its spec: the puzzle itself, its formula, or the proof that there is none."""

import os
from dataclasses import replace
from pathlib import Path

from onceword.catalog.languages import load_language
from onceword.catalog.themes import load_theme
from onceword.core.budget import Budget
from onceword.core.errors import Impossible, InputError, Note, OncewordError, Unknown
from onceword.core.files import Source, check_destination, write_atomically
from onceword.core.puzzle import Puzzle, WordList
from onceword.core.request import Order, Quota, Request
from onceword.core.spelling import Speller
from onceword.gen.best import with_optional_words
from onceword.gen.fulfil import fulfil, stated_request
from onceword.render.view import view_of
from onceword.resizing import Page, Resizable
from onceword.resolve import order_for, resolved
from onceword.solvers.models.cnf import RequestFormula, estimated_literals
from onceword.solvers.models.constraints import check_literals, refutation
from onceword.solvers.sat import dump_cnf, dump_drat
from onceword.spec.look import LookSpec
from onceword.spec.option import DRAWN
from onceword.spec.puzzle import ExportSpec, PuzzleSpec, SingleSpec
from onceword.wordlists.given import given_words
from onceword.writers import format_for, rendered

_FORMAT_OF = {".cnf": "dimacs", ".dimacs": "dimacs"} | dict.fromkeys(
    (".pb", ".bin", ".pbtxt", ".textproto"), "cpsat"
)
_BINARY = (".pb", ".bin")


def make(spec: PuzzleSpec, own: WordList, page: Page | None = None) -> Puzzle:
    """The verified puzzle. `own` is the spec's words as read; a failure carries their notes.

    A size that is left open is chosen to suit the `page`.
    """
    try:
        if spec.proof:
            return _puzzle_or_proof(spec, own, _proof_files(spec, os.fspath(spec.proof)))
        resolver, seed, deck = resolved(spec, own)
        puzzle = Resizable(resolver, seed, deck)
        return fulfil(puzzle.largest_on(page) if page and resolver.is_size_open else puzzle.natural)
    except OncewordError as error:
        for note in own.notes:
            error.add_note(note)
        raise


def page_to_fit(path: Source | None, look: LookSpec) -> Page | None:
    """The page that limits a new grid's size: one in large type that cannot grow."""
    format = format_for(path, look.format)
    has_fixed_page = format == "docx" or (format in DRAWN and look.paper)
    if not (has_fixed_page and (look.letter_size or look.large_print)):
        return None

    def as_a_document(puzzle: Puzzle, letter_size: float | None) -> bytes:
        return rendered(puzzle, replace(look, letter_size=letter_size), path)

    def on_a_sheet(puzzle: Puzzle, letter_size: float | None) -> object:
        from onceword.render.sheet import sheet_pages

        sheet = replace(look, letter_size=letter_size, paper=look.paper or "letter")
        return sheet_pages(puzzle, view_of(puzzle, sheet))

    if format != "docx":
        return Page(on_a_sheet, letter_size=look.letter_size)
    # A document may run on to a second page, but is better on one.
    return Page(as_a_document, [on_a_sheet], look.letter_size)


def write_formula(spec: ExportSpec, path: Source, format: str | None) -> tuple[Note, ...]:
    """Write the whole request as "dimacs" or "cpsat", unsolved. Returns the notes."""
    suffix = Path(path).suffix.lower()
    format = str(format).strip().lower() if format else _FORMAT_OF.get(suffix)
    if format not in _FORMAT_OF.values():
        fault = "name the format: --format dimacs or --format cpsat"
        raise InputError(fault, kind="option", option="format")
    check_destination(path, spec.inputs())
    order = _whole_order(spec, given_words(spec))
    formula = RequestFormula(order.request)
    if format == "dimacs":
        content = dump_cnf(*formula.constraints.cnf(), formula.comments())
    else:
        content = formula.constraints.cpsat_model().dump(
            formula.comments(), binary=suffix in _BINARY
        )
    write_atomically(path, content)
    return order.notes


def _proof_files(spec: PuzzleSpec, name: str) -> tuple[str, str]:
    """The names of the formula and its proof, once it is known that they replace no input."""
    if name == "-" or name.endswith(("/", os.sep)):
        fault = f"--proof {name}: give a name to which .cnf and .drat can be added"
        raise InputError(fault, kind="option", option="proof")
    files = f"{name}.cnf", f"{name}.drat"
    for file in files:
        check_destination(file, spec.inputs())
        if os.path.isdir(file):  # noqa: PTH112 - unlike Path's, it never raises
            raise InputError(f"cannot write {file}: that names a folder, not a file", kind="file")
    return files


def _puzzle_or_proof(spec: PuzzleSpec, own: WordList, files: tuple[str, str]) -> Puzzle:
    """The puzzle; or else `Impossible`, raised after the formula and its proof are written."""
    whole = _whole_order(spec, own)
    try:
        puzzle = fulfil(order_for(replace(spec, seed=whole.request.seed), own))
    except Impossible as refusal:
        raise refusal.followed_by(f"\n{_prove(whole, *files)}") from None
    except Unknown as end:
        raise end.followed_by("\nNo proof was written.") from None
    note = Note("search", "there is a puzzle, so no proof was written", "proof")
    return replace(puzzle, notes=(*puzzle.notes, note))


def _prove(order: Order, cnf_file: str, drat_file: str) -> str:
    """Write both files, or neither if time runs out. Returns a sentence that says which."""
    formula = RequestFormula(order.request)
    variables, clauses = formula.constraints.cnf()
    try:
        steps = refutation(clauses, Budget(order.time_limit))
    except Unknown:
        return "No proof was written: the SAT solver ran out of time. Try a longer --time-limit."
    write_atomically(cnf_file, dump_cnf(variables, clauses, formula.comments()))
    write_atomically(drat_file, dump_drat(steps))
    return f"The formula is in {cnf_file}, and its proof in {drat_file}."


def _whole_order(spec: SingleSpec, own: WordList) -> Order:
    """The order, with a request that leaves nothing out. Refuses what no formula can state."""
    if spec.passage or spec.numbers:
        raise InputError("a formula does not cover --passage or --numbers; nothing was written")
    if not (own.entries or spec.theme):
        raise InputError("a formula needs words or a --theme; nothing was written")
    try:
        order = order_for(spec, own)
        pool = load_theme(spec.theme).as_list if spec.theme else own
        request = stated_request(_with_every_spare(order, pool))
    except Impossible as shortage:  # Too few of the pool's words have a place.
        if spec.theme or not spec.count:
            raise shortage.followed_by("\nNo formula was written for this draw.") from None
        order = order_for(replace(spec, count=None), own)
        request = _as_a_pool(order.request, spec.count)
    _refuse_uncovered(order)
    check_literals(estimated_literals(request))
    return replace(order, request=request, draw=None)


def _refuse_uncovered(order: Order) -> None:
    uncovered = {
        "--fit": order.fit,
        "--size smallest": order.smallest,
        "--hardest": order.hardest > 1,
        "a grid with no --size": order.grows,
    }
    if option := next((option for option, asked in uncovered.items() if asked), None):
        raise InputError(
            f"a formula states one request at one size, so it does not cover {option};"
            " nothing was written"
        )


def _with_every_spare(order: Order, pool: WordList) -> Order:
    """The search keeps only a few spare words; a formula offers the whole pool."""
    if not order.draw:
        return order
    words, _ = Speller(load_language(order.language), order.keep_accents).words(pool.entries)
    taken = {word.letters for word in order.request.words}
    spares = tuple(word for word in words if word.letters not in taken)
    return replace(order, draw=replace(order.draw, spares=spares, whole_pool=True))


def _as_a_pool(request: Request, count: int) -> Request:
    placed = count + sum(word.secret for word in request.words)
    quota = Quota(name=f"--count {count}", least=placed, most=placed)
    return replace(with_optional_words(request), bounds=(*request.bounds, quota))
