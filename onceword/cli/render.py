"""onceword render"""

from typing import Any

import click

from onceword import load
from onceword.cli.flags import GroupedCommand, flags, given, output_flag
from onceword.cli.output import deliver, warn
from onceword.core.option import only
from onceword.core.options import FindOptions, RenderOptions
from onceword.writers import settings_for_output


@click.command("render", cls=GroupedCommand)
@click.argument("puzzle")
@output_flag
@click.option("--page", type=int, metavar="N", help="Take the puzzle on this page of the file.")
@flags(RenderOptions, FindOptions)
def command(puzzle: str, output: str | None, page: int | None, **values: Any) -> None:
    """Write a stored puzzle in another format.

    PUZZLE is any file that `onceword check` reads.

    \b
    Examples:
      onceword render puzzle.json --solution -o puzzle.pdf
      onceword render book.pdf --page 7 -o puzzle.html
    """
    settings = settings_for_output(output, given(values), puzzle)
    loaded = load(puzzle, page=page, **only(given(values), FindOptions))
    warn(loaded.notes)
    deliver(loaded, output, settings)
