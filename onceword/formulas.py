"""Write a request for another solver, or the proof that it is impossible."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from onceword.catalog.languages import load_language
from onceword.core.budget import Budget
from onceword.core.errors import Impossible, InputError, Unknown
from onceword.core.files import Source, check_destination, write_atomically
from onceword.core.option import Option, checked
from onceword.core.options import GenerateOptions
from onceword.core.order import Order
from onceword.core.puzzle import Puzzle, WordList
from onceword.core.request import Quota, Request
from onceword.gen.export import check_formula_size, refutation, stated
from onceword.gen.fulfil import fulfil, stated_request
from onceword.resolve import order_for, theme_list
from onceword.solvers.sat import dump_cnf, dump_drat
from onceword.spec.settings import Settings, with_config
from onceword.words import Speller, as_arguments, given_words

FORMATS = ("dimacs", "cpsat")
_FORMAT_OF = {".cnf": "dimacs", ".dimacs": "dimacs"} | dict.fromkeys(
    (".pb", ".bin", ".pbtxt", ".textproto"), "cpsat"
)
_BINARY = (".pb", ".bin")


def export(
    words: Iterable[str],
    path: Source,
    *,
    format: str | None = None,
    **options: Unpack[GenerateOptions],
) -> tuple[str, ...]:
    """Write the whole request as "dimacs" or "cpsat", unsolved. Returns the warnings.

    The options are those of `generate`. Raises `InputError` if no formula can state them.
    """
    given = checked(options, GenerateOptions) | as_arguments(words)
    if "proof" in given:
        raise InputError("export solves nothing, so it has no proof; use generate --proof")
    suffix = Path(path).suffix.lower()
    format = _format_for(suffix, format)
    settings = with_config(given)
    check_destination(path, _inputs(given | settings))
    order = _whole_order(settings, given_words(settings))
    formula, comments = stated(order.request)
    if format == "dimacs":
        content = dump_cnf(*formula.constraints.cnf(), comments)
    else:
        content = formula.constraints.cpsat_model().dump(comments, binary=suffix in _BINARY)
    write_atomically(path, content)
    return order.notes


def proof_files(settings: Settings) -> tuple[str, str]:
    """The names of the formula and its proof, once it is known that they replace no input."""
    name = os.fspath(settings["proof"])
    if name == "-" or name.endswith(("/", os.sep)):
        raise InputError(f"--proof {name}: give a name to which .cnf and .drat can be added")
    files = f"{name}.cnf", f"{name}.drat"
    for file in files:
        check_destination(file, _inputs(settings))
        if os.path.isdir(file):  # noqa: PTH112 - unlike Path's, it never raises
            raise InputError(f"cannot write {file}: that names a folder, not a file")
    return files


def puzzle_or_proof(settings: Settings, own: WordList) -> Puzzle:
    """The puzzle; or else `Impossible`, raised after the formula and its proof are written."""
    files = proof_files(settings)
    whole = _whole_order(settings, own)
    try:
        puzzle = fulfil(order_for({**settings, "seed": whole.request.seed}, own))
    except Impossible as refusal:
        raise Impossible(f"{refusal}\n{_prove(whole, *files)}") from None
    except Unknown as end:
        raise Unknown(f"{end}\nNo proof was written.") from None
    return replace(puzzle, notes=(*puzzle.notes, "there is a puzzle, so no proof was written"))


def _prove(order: Order, cnf_file: str, drat_file: str) -> str:
    """Write both files, or neither if time runs out. Returns a sentence that says which."""
    formula, comments = stated(order.request)
    variables, clauses = formula.constraints.cnf()
    try:
        steps = refutation(clauses, Budget(order.time_limit))
    except Unknown:
        return "No proof was written: the SAT solver ran out of time. Try a longer --time-limit."
    write_atomically(cnf_file, dump_cnf(variables, clauses, comments))
    write_atomically(drat_file, dump_drat(steps))
    return f"The formula is in {cnf_file}, and its proof in {drat_file}."


def _format_for(suffix: str, format: str | None) -> str:
    if not (name := format or _FORMAT_OF.get(suffix)):
        raise InputError("name the format: --format dimacs or --format cpsat")
    try:
        return str(Option("text", "", choices=FORMATS).checked(name))
    except InputError as error:
        raise InputError(f"--format: {error}") from None


def _inputs(settings: Settings) -> list[Source]:
    named = map(settings.get, ("config", "words_file", "shape", "font"))
    piped = [word for word in settings.get("words", ()) if word == "-"]
    return [*filter(None, named), *settings.get("blocklist", ()), *piped]


def _whole_order(settings: Settings, own: WordList) -> Order:
    """The order, with a request that leaves nothing out. Refuses what no formula can state."""
    if not (own.entries or "theme" in settings):
        raise InputError("a formula needs words or a --theme; nothing was written")
    try:
        order = order_for(settings, own)
        request = stated_request(_with_every_spare(order, settings, own))
    except Impossible as shortage:  # Too few of the pool's words have a place.
        if "theme" in settings:
            raise Impossible(f"{shortage}\nNo formula was written for this draw.") from None
        order = order_for({name: v for name, v in settings.items() if name != "count"}, own)
        request = _as_a_pool(order.request, settings["count"])
    _refuse_uncovered(order)
    check_formula_size(request)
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


def _with_every_spare(order: Order, settings: Settings, own: WordList) -> Order:
    """The search keeps only a few spare words; a formula offers the whole pool."""
    if not order.draw:
        return order
    pool = theme_list(settings["theme"]) if "theme" in settings else own
    words, _ = Speller(load_language(order.language), order.keep_accents).words(pool.entries)
    taken = {word.letters for word in order.request.words}
    spares = tuple(word for word in words if word.letters not in taken)
    return replace(order, draw=replace(order.draw, spares=spares, whole_pool=True))


def _as_a_pool(request: Request, count: int) -> Request:
    words = tuple(replace(word, optional=not (word.secret or word.pin)) for word in request.words)
    placed = count + sum(word.secret for word in words)
    quota = Quota(name=f"--count {count}", least=placed, most=placed)
    return replace(request, words=words, bounds=(*request.bounds, quota))
