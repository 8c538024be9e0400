"""The commands for any generator's puzzles: check, find and repair."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from onceword.cli.flags import Command, flags, refuse_idle_flags, spec_of, words_argument
from onceword.cli.output import deliver, emit, failure_of, progress_bar, say, wants_colour, warn
from onceword.core.files import source_name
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

    It finds missing, doubled and rude words and wrong keys, in text, CSV, JSON, HTML, XLSX, DOCX,
    PDF and, with the extra `scan`, pictures. The exit status is 1 for a fault, and 2 if anything
    could not be checked.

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
@click.option(
    "-o", "--output", metavar="FILE.png", help="If GRID is a picture, draw the words on it."
)
@click.option("--tiled", is_flag=True, help="Repeat the grid to show each wrapping word straight.")
@click.option("--json", is_flag=True, help="Print the occurrences as JSON.")
def find(grid: str, output: str | None, tiled: bool, json: bool, **values: Any) -> None:
    """Show everywhere that words stand in a grid.

    GRID is any file that `onceword check` reads. With no words, its own list is sought. The exit
    status is 1 if a word is not found.

    \b
    Examples:
      onceword find grid.txt cat dog --directions any --wrap
      onceword find photo.jpg -o answers.png
    """
    from onceword.checking.finding import find_words
    from onceword.checking.found import described

    found = find_words(grid, spec_of(FindSpec, values), output)
    warn(found.notes)
    emit(described(found, tiled=tiled, json=json, colour=wants_colour()))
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
    from onceword.checking.repairing import RepairRun

    look, name = spec_of(LookSpec, values), source_name(file)
    run = RepairRun(file, spec_of(RepairSpec, values), look, output)
    warn(run.notes)
    refuse_idle_flags(look, run.format, values, wrap=run.wraps)
    if run.has_several:
        raise SystemExit(_tell_of_several(run.into_folder()))
    result = run.only()
    assert result.puzzle
    deliver(result.puzzle, output, look)
    _tell_of(result, name)


def _tell_of_several(results: Iterable[tuple[Path | None, "Repair"]]) -> int:
    """Returns the exit status."""
    statuses, mended, sound = [], 0, 0
    for path, result in results:
        if result.error:
            label, status = failure_of(result.error)
            place = path.stem if path else f"page {result.page}" * bool(result.page)
            say(": ".join(filter(None, [label, place, str(result.error)])))
            statuses.append(status)
        elif result.mended:
            _tell_of(result, str(path))
            mended += 1
        else:
            sound += 1
    say(f"{mended} mended, {sound} already sound, {len(statuses)} failed.")
    return max(statuses, key=_GRAVITY.index, default=0)


def _tell_of(result: "Repair", name: str) -> None:
    warn(result.puzzle.notes if result.puzzle else ())
    say(f"{name}: " + "\n  ".join(result.account()))
