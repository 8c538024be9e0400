"""onceword fractal show"""

from typing import Any

import click

from onceword import fractal
from onceword.cli.flags import flags, given, output_flag
from onceword.cli.output import emit
from onceword.fractal.view_options import ShowOptions


@click.command("show")
@click.argument("file")
@output_flag
@flags(ShowOptions)
def command(file: str, output: str | None, **values: Any) -> None:
    """Show the sheet, a window of any level, or a word's descent.

    --level, --at and --size pick a window. No level is ever built whole.
    """
    if output is None or output == "-":
        emit(fractal.show(file, **given(values)))
    else:
        fractal.show(file, output, **given(values))
