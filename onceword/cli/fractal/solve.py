"""onceword fractal solve"""

from typing import Any

import click

from onceword import fractal
from onceword.cli.flags import flags, given
from onceword.cli.output import emit, warn
from onceword.fractal.options import SolveOptions


@click.command("solve")
@click.argument("file")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@flags(SolveOptions)
@click.option("--json", is_flag=True, help="Print the answers as JSON.")
def command(file: str, words: tuple[str, ...], json: bool, **values: Any) -> None:
    """Find each word's least level, or prove that it has none.

    Words given here replace those of FILE. The exit status is 1 if a word never appears.
    """
    solution = fractal.solve(file, words, **given(values))
    warn(solution.notes)
    emit(fractal.describe(solution, json=json))
    if any(word.level is None for word in solution.words):
        raise SystemExit(1)
