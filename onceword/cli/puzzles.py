"""The commands for one puzzle: generate, play, render and export."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from onceword.cli.flags import (
    Command,
    flags,
    output_flag,
    refuse_idle_flags,
    spec_of,
    typed,
    words_argument,
)
from onceword.cli.output import deliver, emit, send, warn
from onceword.core.files import Source, words_beside
from onceword.core.puzzle import Puzzle
from onceword.spec.look import PlayerSpec
from onceword.spec.puzzle import ExportSpec, GenerateSpec, LoadSpec, PuzzleSpec, RenderSpec


@click.command(cls=Command)
@words_argument
@output_flag
@flags(GenerateSpec)
def generate(output: str | None, **values: Any) -> None:
    """Make a puzzle in which every word stands exactly once.

    With no words, draw them from a built-in theme.

    \b
    Examples:
      onceword generate cat dog "guinea pig" --solution
      onceword generate --words list.txt --size 15 -o puzzle.json
      onceword generate --theme space --preset torus
    """
    spec = spec_of(GenerateSpec, values)
    deliver(_made(spec, values, output), output, spec)


@click.command(cls=Command)
@click.argument("words", nargs=-1, metavar="[FILE | FOLDER | WORD...]")
@click.option("-o", "--output", metavar="FILE.html", help="Keep the page here.")
@flags(PuzzleSpec, PlayerSpec)
def play(output: str | None, **values: Any) -> None:
    """Play a puzzle or a book in the browser.

    Name a stored puzzle or a book's folder, or make a new puzzle as `generate` does.

    \b
    Examples:
      onceword play --theme ocean --preset wrap
      onceword play puzzle.json
    """
    from onceword.player.opening import open_player
    from onceword.writers import notes_on_pages, refuse_unwritable

    spec, words = spec_of(GenerateSpec, values | {"format": "html"}), values.pop("words")
    subject: Puzzle | Source
    rules = None
    if len(words) != 1 or not _names_a_file(words[0]):
        subject = _made(spec, values, output)
        warn(notes_on_pages(subject, spec, output))
    elif unused := typed(PuzzleSpec, values).keys() - LoadSpec.options - {"config"}:
        raise click.UsageError(f"--{min(unused).replace('_', '-')} is only for a new puzzle")
    else:
        refuse_idle_flags(spec_of(RenderSpec, values), "html", values)
        refuse_unwritable(output, spec, words[0], words_beside(words[0]))
        rules = spec_of(LoadSpec, values) if typed(LoadSpec, values) else None
        subject = _loaded(words[0], values) if rules and not Path(words[0]).is_dir() else words[0]
    look = spec.part(PlayerSpec)
    restyled = typed(PlayerSpec, values) or look != PlayerSpec()
    page, opened = open_player(subject, output, look if restyled else None, rules)
    emit(f"{page}\n")
    if not opened:
        warn(["no browser could be started; open that file in one"])


@click.command(cls=Command)
@click.argument("puzzle")
@output_flag
@flags(RenderSpec, LoadSpec)
def render(puzzle: str, output: str | None, **values: Any) -> None:
    """Write a stored puzzle in another format.

    PUZZLE is any file that `onceword check` reads. A picture becomes text just as it was read,
    faults and all, for you to correct.

    \b
    Examples:
      onceword render photo.jpg -o reading.txt
      onceword render puzzle.json --solution -o puzzle.pdf
      onceword render book.pdf --page 7 -o puzzle.html
    """
    from onceword.checking.cases import asked_for
    from onceword.checking.loading import puzzle_of, sighted, transcript
    from onceword.writers import format_for, refuse_unwritable

    look, spec = spec_of(RenderSpec, values), spec_of(LoadSpec, values)
    refuse_unwritable(output, look, puzzle, words_beside(puzzle), *spec.inputs())
    (seen, notes), format = sighted(puzzle, spec), format_for(output, look.format)
    if seen.picture and replace(look, format=None) == RenderSpec() and format == "text":
        warn(notes)
        return send(transcript(seen, asked_for(puzzle, spec).entries).encode(), output)
    loaded = puzzle_of(seen, notes, puzzle, spec)
    warn(loaded.notes)
    refuse_idle_flags(look, format, values, wrap=loaded.rules.wrap)
    return deliver(loaded, output, look)


@click.command(cls=Command)
@words_argument
@click.option("-o", "--output", metavar="FILE", required=True, help="Write here.")
@click.option(
    "--format",
    metavar="dimacs|cpsat",
    help="CNF, or a CP-SAT model: binary in a .pb or .bin file, else text. [default: by extension]",
)
@flags(ExportSpec)
def export(output: str, format: str | None, **values: Any) -> None:
    """Write a request as a formula for another solver.

    \b
    Examples:
      onceword export cat dog --size 4 --format dimacs -o pets.cnf
      onceword export --words list.txt --size 9 --format cpsat -o list.pb
    """
    from onceword.single import write_formula

    spec = spec_of(ExportSpec, values)
    refuse_idle_flags(spec, "formula", values)
    warn(write_formula(spec, "/dev/stdout" if output == "-" else output, format))


def _made(spec: GenerateSpec, values: dict[str, Any], output: str | None) -> Puzzle:
    """The puzzle, unless it is plain beforehand that it could not be written."""
    from onceword.single import make, page_to_fit
    from onceword.wordlists.given import given_words
    from onceword.writers import format_for, refuse_unprintable, refuse_unwritable

    refuse_idle_flags(spec, format_for(output, spec.format), values)
    refuse_unwritable(output, spec)
    own = given_words(spec)
    refuse_unprintable(output, spec, own)
    puzzle = make(spec, own, page_to_fit(output, spec))
    warn(puzzle.notes)
    return puzzle


def _loaded(file: str, values: dict[str, Any]) -> Puzzle:
    from onceword.checking.loading import load_puzzle

    puzzle = load_puzzle(file, spec_of(LoadSpec, values))
    warn(puzzle.notes)
    return puzzle


def _names_a_file(argument: str) -> bool:
    return argument == "-" or os.access(argument, os.F_OK) or argument.endswith((".json", ".html"))
