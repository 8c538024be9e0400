"""Results go to standard output or a file; everything else goes to standard error."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import click

from onceword.core.errors import InputError
from onceword.core.option import only
from onceword.core.puzzle import Puzzle
from onceword.core.view_options import ViewOptions

_BINARY = (b"%PDF-", b"\x89PNG", b"PK\x03\x04")


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Warning: {note}", err=True)


def wants_colour() -> bool:
    return bool(sys.stdout) and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def emit(content: str | bytes) -> None:
    """Write to standard output, in UTF-8 whatever the locale."""
    if (
        isinstance(content, bytes)
        and content.startswith(_BINARY)
        and sys.stdout
        and sys.stdout.isatty()
    ):
        raise InputError("a terminal cannot show this format; name a file with -o")
    try:
        click.echo(content.encode() if isinstance(content, str) else content, nl=False)
    except BrokenPipeError:
        raise  # Click ends quietly.
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # Or Python would fail again as it flushes at exit.
        raise InputError(f"cannot write to standard output: {error.strerror}") from error


def deliver(puzzle: Puzzle, output: str | None, settings: Mapping[str, Any]) -> None:
    from onceword.writers import dumps, save  # Commands that draw nothing start faster.

    if output is None or output == "-":
        emit(dumps(puzzle, **only(settings, ViewOptions)))
    else:
        save(puzzle, output, **only(settings, ViewOptions))
