"""The commands for any generator's puzzles: check, find and repair."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from onceword.cli.flags import Command, flags, spec_of, words_argument
from onceword.cli.output import deliver, emit, failure_of, progress_bar, say, wants_colour, warn
from onceword.core.captions import counted
from onceword.core.errors import InputError, OncewordError
from onceword.core.files import check_destination, source_name
from onceword.spec.look import LookSpec
from onceword.spec.puzzle import CheckSpec, FindSpec, RepairSpec

if TYPE_CHECKING:
    from onceword.checking.repairing import Repair

_GRAVITY = (0, 3, 1, 2, 70)
"""The exit statuses, from the least grave. Of several puzzles, the gravest counts."""


@click.command(cls=Command)
@click.argument("sources", nargs=-1, required=True, metavar="FILE_OR_FOLDER...")
@flags(CheckSpec)
@click.option("--json", is_flag=True, help="Print the report as JSON.")
@click.option("--report", metavar="FILE.html", help="Also draw each fault on its grid.")
def check(sources: tuple[str, ...], json: bool, report: str | None, **values: Any) -> None:
    """Check any generator's puzzles for faults.

    It finds missing, doubled and rude words and wrong keys, in text, CSV, JSON, HTML, XLSX, DOCX
    and PDF. The exit status is 1 for a fault, and 2 if anything could not be checked.

    \b
    Examples:
      onceword check book.pdf --expect 80 --report faults.html
      onceword check grid.txt --words asked-for.txt --directions forward
    """
    from onceword.checking.report import report_json, report_text
    from onceword.checking.sources import check_all

    with progress_bar("Checking") as progress:
        result = check_all(list(map(Path, sources)), spec_of(CheckSpec, values), report, progress)
    warn(result.notes)
    emit(report_json(result) if json else report_text(result, colour=wants_colour()))
    raise SystemExit(result.status)


@click.command(cls=Command)
@click.argument("grid")
@words_argument
@flags(FindSpec)
@click.option("--tiled", is_flag=True, help="Repeat the grid to show each wrapping word straight.")
@click.option("--json", is_flag=True, help="Print the occurrences as JSON.")
def find(grid: str, tiled: bool, json: bool, **values: Any) -> None:
    """Show everywhere that words stand in a grid.

    GRID is a file with one row of letters a line, or a puzzle that Onceword wrote, which
    brings its own rules and words. The exit status is 1 if a word is not found.
    """
    from onceword.checking.finding import find_words
    from onceword.checking.found import found_json, found_text

    found = find_words(grid, spec_of(FindSpec, values))
    warn(found.notes)
    emit(found_json(found) if json else found_text(found, tiled=tiled, colour=wants_colour()))
    if found.missing:
        raise SystemExit(1)


@click.command(cls=Command)
@click.argument("file")
@click.option(
    "-o",
    "--output",
    metavar="FILE|FOLDER",
    help="Write here; the extension picks the format. For several puzzles, a folder.",
)
@flags(RepairSpec, LookSpec)
def repair(file: str, output: str | None, **values: Any) -> None:
    """Mend faulty puzzles by changing the fewest cells.

    FILE is anything that `onceword check` reads, and is never overwritten.

    \b
    Examples:
      onceword repair puzzle.pdf -o mended.pdf
      onceword repair grid.txt --words list.txt --solution
      onceword repair book.pdf -o mended --format png
    """
    from onceword.checking.repairing import cases_to_repair, names_for, repairs
    from onceword.writers import refuse_unwritable

    spec, look, name = spec_of(RepairSpec, values), spec_of(LookSpec, values), source_name(file)
    cases, reading = cases_to_repair(file, spec)
    warn(reading.notes)
    inputs = [file, Path(file).with_suffix(".words"), *spec.inputs()]
    results = repairs(cases, reading, spec)
    if len(cases) + len(reading.unreadable) == 1:
        refuse_unwritable(output, look, *inputs)
        (result,) = results
        if result.error:
            raise result.error.within(name)
        _write(result, name, output, look)
    elif output is None or output == "-" or Path(output).is_file():
        raise InputError(f"{name} holds several puzzles, so -o must name a folder")
    else:
        look = replace(look, format=look.format or "json")
        extension = "txt" if look.format == "text" else look.format
        paths = [Path(output, f"{each}.{extension}") for each in names_for(cases)]
        for path in filter(Path.exists, paths):
            check_destination(path, inputs)
        raise SystemExit(_write_several(results, paths, look))


def _write_several(results: Iterable["Repair"], paths: list[Path], look: LookSpec) -> int:
    """Write each mended puzzle, whatever becomes of the others. Returns the exit status."""
    statuses, mended, sound = [], 0, 0
    for result, path in zip_longest(results, paths):
        try:
            if result.error:
                raise result.error
            if result.mended:
                _make_folder(path.parent)
                _write(result, str(path), str(path), look)
            mended, sound = mended + result.mended, sound + (not result.mended)
        except OncewordError as error:
            label, status = failure_of(error)
            place = path.stem if path else f"page {result.page}" * bool(result.page)
            say(": ".join(filter(None, [label, place, str(error)])))
            statuses.append(status)
    say(f"{mended} mended, {sound} already sound, {len(statuses)} failed.")
    return max(statuses, key=_GRAVITY.index, default=0)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error


def _write(result: "Repair", name: str, output: str | None, look: LookSpec) -> None:
    assert result.puzzle
    warn(result.puzzle.notes)
    deliver(result.puzzle, output, look)
    say(f"{name}: {_summary(result)}")
    for row, col, old, new, why in result.edits:
        say(f"  row {row + 1}, column {col + 1}: {old} to {new}, {why}")
    for finding in result.findings:
        if finding.kind == "key-mismatch":
            say(f"  the key{' of ' * bool(finding.word)}{finding.word} is rewritten from the grid")


def _summary(result: "Repair") -> str:
    count = len(result.edits)
    if not count:
        return "no cell changed" if result.mended else "already sound; nothing changed"
    proof = "proved the fewest" if result.least else "not proved the fewest; try --time-limit 60"
    return f"{counted(count, 'cell')} changed, {proof}"
