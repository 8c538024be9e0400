"""onceword play"""

import os
from typing import Any

import click

from onceword import generate, load, play
from onceword.cli.flags import GroupedCommand, flags, given
from onceword.cli.output import emit, warn
from onceword.core.option import declared, only
from onceword.core.options import FindOptions, GenerateOptions
from onceword.core.view_options import PlayerOptions
from onceword.writers import settings_for_output


@click.command("play", cls=GroupedCommand)
@click.argument("words", nargs=-1, metavar="[FILE | FOLDER | WORD...]")
@click.option("-o", "--output", metavar="FILE.html", help="Keep the page here.")
@flags(GenerateOptions, PlayerOptions)
def command(output: str | None, **values: Any) -> None:
    """Play a puzzle or a book in the browser.

    Name a stored puzzle or a book's folder, or make a new puzzle as `generate` does.

    \b
    Examples:
      onceword play --theme ocean --preset wrap
      onceword play puzzle.json
    """
    typed, words = given(values), values["words"]
    stored = words if len(words) == 1 and _names_a_file(words[0]) else ()
    settings = settings_for_output(output, typed | {"format": "html"}, *stored)
    if not stored:
        subject = generate(settings.get("words", ()), **only(settings, GenerateOptions))
    elif unused := only(typed, GenerateOptions).keys() - declared(FindOptions) - {"config"}:
        raise click.UsageError(f"--{min(unused).replace('_', '-')} is only for a new puzzle")
    else:
        reading = only(typed, FindOptions)
        subject = load(words[0], **reading) if reading else words[0]
    warn(getattr(subject, "notes", ()))
    page, opened = play(subject, output, **only(settings, PlayerOptions))
    emit(f"{page}\n")
    if not opened:
        warn(["no browser could be started; open that file in one"])


def _names_a_file(argument: str) -> bool:
    return argument == "-" or os.access(argument, os.F_OK) or argument.endswith((".json", ".html"))
