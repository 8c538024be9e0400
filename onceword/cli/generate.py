"""onceword generate"""

from typing import Any

import click

from onceword import generate
from onceword.cli.flags import GroupedCommand, flags, given, output_flag
from onceword.cli.output import deliver, warn
from onceword.core.option import only
from onceword.core.options import GenerateOptions
from onceword.core.view_options import ViewOptions
from onceword.writers import settings_for_output


@click.command("generate", cls=GroupedCommand)
@click.argument("words", nargs=-1, metavar="[WORD]...")
@output_flag
@flags(GenerateOptions, ViewOptions)
def command(output: str | None, **values: Any) -> None:
    """Make a puzzle in which every word stands exactly once.

    With no words, draw them from a built-in theme.

    \b
    Examples:
      onceword generate cat dog "guinea pig" --solution
      onceword generate --words list.txt --size 15 -o puzzle.json
      onceword generate --theme space --preset torus
    """
    settings = settings_for_output(output, given(values))
    if "proof" in settings:
        from onceword.formulas import proof_files

        proof_files(settings | {"config": values["config"]})  # `generate` never sees this input.
    puzzle = generate(settings.get("words", ()), **only(settings, GenerateOptions))
    warn(puzzle.notes)
    deliver(puzzle, output, settings)
