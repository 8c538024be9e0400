"""The commands for books: book and init."""

import shlex
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from onceword.cli.flags import Command, as_flag, flags, typed
from onceword.cli.output import emit, progress_bar, say, warn
from onceword.spec.book import BookSpec, book_spec

if TYPE_CHECKING:
    from onceword.books.build import Book


@click.command(cls=Command)
@click.argument("arguments", nargs=-1, metavar="[BOOK.toml] [WORD]...")
@click.option("-o", "--output", metavar="FOLDER", help="The book's folder.")
@click.option("--dry-run", is_flag=True, help="Show the lists, sizes and pages; write nothing.")
@flags(BookSpec)
# A book always has its solutions, so this flag of `generate` asks for nothing more.
@click.option("--solution", is_flag=True, hidden=True, expose_value=False)
def book(arguments: tuple[str, ...], output: str | None, dry_run: bool, **values: Any) -> None:
    """Make a print-ready book, or worksheets for a class.

    --words names a folder, a sheet or a file of lists, and each list makes a puzzle. A second
    run remakes only what has changed.

    \b
    Examples:
      onceword init && onceword book book.toml -o my-book
      onceword book --collection nostalgia --large-print -o memories
      onceword book --words lists/ --trim 6x9 --title "Sunday Searches" -o sunday
      onceword book --words spelling.txt --worksheets --puzzles 30 -o class
    """
    from onceword.books import build

    configs, words = _configs_and_words(arguments)
    given = typed(BookSpec, values | {"words": tuple(words)})
    for config in configs:
        if given.setdefault("config", config) != config:
            raise click.UsageError(f"give one config, not both {given['config']} and {config}")
    spec = book_spec(given, as_flag(BookSpec))
    if dry_run:
        text, refused = build.dry_run(spec, output)
        emit(text)
        raise SystemExit(int(refused))
    if not output:
        raise click.UsageError("name the book's folder with -o")
    with progress_bar("Solving") as progress:
        result = build.build(spec, output, None, progress)
    warn(result.notes)
    say("\n".join(_account(result)))
    if result.refused:
        raise SystemExit(1)


@click.command()
@click.argument("path", default="book.toml")
def init(path: str) -> None:
    """Write a commented config to start a book from.

    PATH is book.toml unless you name another.
    """
    from onceword.books.folder import write_example

    written = shlex.quote(str(write_example(Path(path))))
    say(f"Wrote {written}. Build it with: onceword book {written} -o my-book")


def _configs_and_words(arguments: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The arguments that name a config, and the others. A lone path is never taken as a word."""
    configs = [each for each in arguments if each.lower().endswith(".toml")]
    with suppress(OSError):  # A word may be too long for a file's name.
        if len(arguments) == 1 and not configs and (path := Path(arguments[0])).exists():
            if (inside := path / "book.toml").is_file():
                return [str(inside)], []
            raise click.UsageError(f"to read the lists in {path}, put --words before it")
    return configs, [each for each in arguments if each not in configs]


def _account(result: "Book") -> list[str]:
    lines = [f"Remade {name}" for name in result.remade]
    lines += [f"Preflight: {failure}" for failure in result.preflight]
    lines += [str(result.repeats)] if result.repeats else []
    counts = {"puzzle" + "s" * (result.puzzles > 1): result.puzzles, "pages": result.pages}
    counts |= {"kept from before": result.kept, "removed": result.removed}
    summary = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    return [*lines, f"Wrote {result.folder}: {summary}; seed {result.seed}."]
