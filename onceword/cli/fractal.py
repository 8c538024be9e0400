"""The commands for fractal puzzles."""

from typing import Any

import click

from onceword.cli.flags import (
    Command,
    flags,
    keywords,
    output_flag,
    refuse_idle_flags,
    spec_of,
    typed,
)
from onceword.cli.output import emit, say, send, warn
from onceword.core.files import check_destination
from onceword.fractal import api
from onceword.fractal.file import dump_fractal
from onceword.fractal.spec import (
    FORMATS,
    FractalLookSpec,
    FractalShowSpec,
    FractalSolveSpec,
    FractalSpec,
)


@click.group()
def fractal() -> None:
    """Make and solve fractal word searches.

    In these, each letter grows into a block of letters, level after level.
    """


@fractal.command(cls=Command)
@click.argument("words", nargs=-1, metavar="WORD:LEVEL...")
@output_flag
@flags(FractalSpec, FractalLookSpec)
def generate(words: tuple[str, ...], output: str | None, **values: Any) -> None:
    """Make a puzzle with each word on a level that you choose.

    Each word first appears, exactly once, on its level.

    \b
    Example:
      onceword fractal generate otter:1 heron:2 badger:5 -o river.pdf
    """
    from onceword.fractal.generating import make
    from onceword.fractal.showing import shown
    from onceword.writers import format_for

    look = spec_of(FractalLookSpec, values)
    refuse_idle_flags(look, format_for(output, look.format, FORMATS), values)
    if output and output != "-":
        check_destination(output, look.inputs())
    puzzle = make(words, spec_of(FractalSpec, values))
    warn(puzzle.notes)
    send(shown(puzzle, look.part(FractalShowSpec), output), output)


@fractal.command(cls=Command)
@click.argument("file")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@flags(FractalSolveSpec)
@click.option("--json", is_flag=True, help="Print the answers as JSON.")
def solve(file: str, words: tuple[str, ...], json: bool, **values: Any) -> None:
    """Find each word's least level, or prove that it has none.

    Words given here replace those of FILE. The exit status is 1 if a word never appears.
    """
    solution = api.solve(file, words, **keywords(FractalSolveSpec, values))
    warn(solution.notes)
    emit(api.describe(solution, json=json))
    if any(word.level is None for word in solution.words):
        raise SystemExit(1)


@fractal.command(cls=Command)
@click.argument("file")
@output_flag
@flags(FractalShowSpec)
def show(file: str, output: str | None, **values: Any) -> None:
    """Show the sheet, a window of any level, or a word's descent.

    --level, --at and --size pick a window. No level is ever built whole.
    """
    from onceword.writers import format_for

    spec = spec_of(FractalShowSpec, values)
    refuse_idle_flags(spec, format_for(output, spec.format, FORMATS), values)
    if output is None or output == "-":
        emit(api.show(file, **typed(FractalShowSpec, values)))
    else:
        api.show(file, output, **typed(FractalShowSpec, values))


@fractal.command(cls=Command)
@click.argument("file")
@click.option("-o", "--output", metavar="FILE", help="Write the puzzle to this JSON file.")
@flags(FractalSolveSpec)
def recover(file: str, output: str | None, **values: Any) -> None:
    """Find the rules and level 1 from level 2 and its words.

    Where more than one answer fits, one is written and the letters in doubt are named.
    """
    if output and output != "-":
        check_destination(output, [file])
    recovery = api.recover(file, **keywords(FractalSolveSpec, values))
    send(dump_fractal(recovery.fractal).encode(), output)
    warn(recovery.notes)
    if recovery.in_doubt:
        say(f"In doubt: {', '.join(recovery.in_doubt)}")
    say(f"Left over: {recovery.leftover or 'no letters'}")
