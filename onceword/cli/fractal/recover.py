"""onceword fractal recover"""

from typing import Any

import click

from onceword.cli.flags import flags, given
from onceword.cli.output import emit, warn
from onceword.fractal.api_recover import recover_file
from onceword.fractal.options import SolveOptions


@click.command("recover")
@click.argument("file")
@click.option("-o", "--output", metavar="FILE", help="Write the puzzle to this JSON file.")
@flags(SolveOptions)
def command(file: str, output: str | None, **values: Any) -> None:
    """Find the rules and level 1 from level 2 and its words.

    Where more than one answer fits, one is written and the letters in doubt are named.
    """
    destination = None if output == "-" else output
    recovery, text = recover_file(file, destination, **given(values))
    if destination is None:
        emit(text)
    warn(recovery.notes)
    if recovery.in_doubt:
        click.echo(f"In doubt: {', '.join(recovery.in_doubt)}", err=True)
    click.echo(f"Left over: {recovery.leftover or 'no letters'}", err=True)
