"""onceword repair"""

from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import Any

import click

from onceword.checking.repairing import Repair, RepairOptions, cases_to_repair, names_for, repairs
from onceword.cli.flags import GroupedCommand, flags, given
from onceword.cli.main import failure_of
from onceword.cli.output import deliver, warn
from onceword.core.errors import InputError, OncewordError
from onceword.core.files import check_destination, source_name
from onceword.core.option import checked, only
from onceword.core.view_options import ViewOptions
from onceword.writers import settings_for_output

_GRAVITY = (0, 3, 1, 2, 70)
"""The exit statuses, from the least grave. Of several puzzles, the gravest counts."""


@click.command("repair", cls=GroupedCommand)
@click.argument("file")
@click.option(
    "-o",
    "--output",
    metavar="FILE|FOLDER",
    help="Write here; the extension picks the format. For several puzzles, a folder.",
)
@flags(RepairOptions, ViewOptions)
def command(file: str, output: str | None, **values: Any) -> None:
    """Mend faulty puzzles by changing the fewest cells.

    FILE is anything that `onceword check` reads, and is never overwritten.

    \b
    Examples:
      onceword repair puzzle.pdf -o mended.pdf
      onceword repair grid.txt --words list.txt --solution
      onceword repair book.pdf -o mended --format png
    """
    settings = checked(only(given(values), RepairOptions), RepairOptions)
    view = checked(only(given(values), ViewOptions), ViewOptions)
    cases, reading = cases_to_repair(file, settings)
    warn(reading.notes)
    inputs = [file, settings.get("words_file", file), *settings.get("blocklist", ())]
    inputs.append(Path(file).with_suffix(".words"))
    results = repairs(cases, reading, settings)
    if len(cases) + len(reading.unreadable) == 1:
        _write_one(results, source_name(file), output, settings_for_output(output, view, *inputs))
    elif output is None or output == "-" or Path(output).is_file():
        raise InputError(f"{source_name(file)} holds several puzzles, so -o must name a folder")
    else:
        view.setdefault("format", "json")
        extension = "txt" if view["format"] == "text" else view["format"]
        paths = [Path(output, f"{name}.{extension}") for name in names_for(cases)]
        for path in filter(Path.exists, paths):
            check_destination(path, inputs)
        raise SystemExit(_write_several(results, paths, view))


def _write_one(
    results: Iterable[Repair], name: str, output: str | None, view: dict[str, Any]
) -> None:
    (result,) = results
    if result.error:
        raise type(result.error)(f"{name}: {result.error}")
    _write(result, name, output, view)


def _write_several(results: Iterable[Repair], paths: list[Path], view: dict[str, Any]) -> int:
    """Write each mended puzzle, whatever becomes of the others. Returns the exit status."""
    statuses, mended, sound = [], 0, 0
    for result, path in zip_longest(results, paths):
        try:
            if result.error:
                raise result.error
            if result.mended:
                _make_folder(path.parent)
                _write(result, str(path), str(path), view)
            mended, sound = mended + result.mended, sound + (not result.mended)
        except OncewordError as error:
            label, status = failure_of(error)
            place = path.stem if path else f"page {result.page}" * bool(result.page)
            _say(": ".join(filter(None, [label, place, str(error)])))
            statuses.append(status)
    _say(f"{mended} mended, {sound} already sound, {len(statuses)} failed.")
    return max(statuses, key=_GRAVITY.index, default=0)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error


def _write(result: Repair, name: str, output: str | None, view: dict[str, Any]) -> None:
    assert result.puzzle
    warn(result.puzzle.notes)
    deliver(result.puzzle, output, view)
    _say(f"{name}: {_summary(result)}")
    for row, col, old, new, why in result.edits:
        _say(f"  row {row + 1}, column {col + 1}: {old} to {new}, {why}")
    for finding in result.findings:
        if finding.kind == "key-mismatch":
            _say(f"  the key{' of ' * bool(finding.word)}{finding.word} is rewritten from the grid")


def _summary(result: Repair) -> str:
    count = len(result.edits)
    if not count:
        return "no cell changed" if result.mended else "already sound; nothing changed"
    proof = "proved the fewest" if result.least else "not proved the fewest; try --time-limit 60"
    return f"{count} cell{'s' * (count > 1)} changed, {proof}"


def _say(line: str) -> None:
    click.echo(line, err=True)
