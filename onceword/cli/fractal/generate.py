"""onceword fractal generate"""

from typing import Any

import click

from onceword.cli.flags import flags, given, output_flag
from onceword.cli.output import emit, warn
from onceword.core.option import checked, only
from onceword.fractal.api_generate import GenerateOptions, generate_with_rules
from onceword.fractal.api_output import dumps, save
from onceword.fractal.view_options import FractalViewOptions


@click.command("generate")
@click.argument("words", nargs=-1, metavar="WORD:LEVEL...")
@output_flag
@flags(FractalViewOptions, GenerateOptions)
def command(words: tuple[str, ...], output: str | None, **values: Any) -> None:
    """Make a puzzle with each word on a level that you choose.

    Each word first appears, exactly once, on its level.

    \b
    Example:
      onceword fractal generate otter:1 heron:2 badger:5 -o river.pdf
    """
    settings = given(values)
    view = checked(only(settings, FractalViewOptions), FractalViewOptions)
    puzzle = generate_with_rules(words, **only(settings, GenerateOptions))
    warn(puzzle.notes)
    if output is None or output == "-":
        emit(dumps(puzzle, **view))
    else:
        save(puzzle, output, **view)
