"""Results go to standard output or a file; everything else goes to standard error."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING

import click

from onceword.core.errors import Impossible, InputError, Note, OncewordError, Unknown
from onceword.core.files import write_atomically

if TYPE_CHECKING:
    from onceword.core.processes import Progress
    from onceword.core.puzzle import Puzzle
    from onceword.spec.look import LookSpec

_BINARY = (b"%PDF-", b"\x89PNG", b"PK\x03\x04")
_SECONDS_BETWEEN_FRAMES = 0.1
_FAILURES: dict[type[OncewordError], tuple[str, int]] = {
    Impossible: ("Impossible", 1),
    InputError: ("Error", 2),
    Unknown: ("Unknown", 3),
}
_BUG = ("Error", 70)


def failure_of(error: OncewordError) -> tuple[str, int]:
    """The word that leads the error's message, and its exit status."""
    return next((pair for kind, pair in _FAILURES.items() if isinstance(error, kind)), _BUG)


def say(line: str) -> None:
    click.echo(line, err=True)


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        say(note.line if isinstance(note, Note) else f"Warning: {note}")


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


def deliver(puzzle: "Puzzle", output: str | None, look: "LookSpec") -> None:
    from onceword.writers import notes_on_pages, rendered

    send(rendered(puzzle, look, output), output)
    warn(notes_on_pages(puzzle, look, output))


def send(content: bytes, output: str | None) -> None:
    """Write to the file that -o names, or else to standard output."""
    if output is None or output == "-":
        emit(content)
    else:
        write_atomically(output, content)


@contextmanager
def progress_bar(label: str) -> Iterator["Progress | None"]:
    """A function to call with the number done and the total, or None off a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn
    from rich.progress import Progress as Bar

    # It has no thread of its own, since worker processes may be forked while it shows.
    columns = (*Bar.get_default_columns(), MofNCompleteColumn())
    bar = Bar(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    task, drawn = bar.add_task(label, total=None), 0.0

    def show(done: int, total: int) -> None:
        nonlocal drawn
        if done == total or monotonic() - drawn > _SECONDS_BETWEEN_FRAMES:
            bar.update(task, completed=done, total=total, refresh=True)
            drawn = monotonic()

    with bar:
        bar.console.show_cursor()  # A killed run could not bring it back.
        yield show
