"""The command that opens the studio."""

import webbrowser
from pathlib import Path

import click

from onceword.cli.output import emit, say


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Listen on this port; 0, the default, takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address to open.")
def studio(folder: Path | None, port: int, no_browser: bool) -> None:
    """Make, preview and check puzzles in your browser.

    FOLDER holds the project: book.toml, its lists and the finished book. By default it is this
    folder if that has a book.toml, and otherwise my-puzzles. Ctrl-C ends the studio.
    """
    from onceword.studio.server import Studio

    with Studio(folder or Path("." if Path("book.toml").is_file() else "my-puzzles"), port) as app:
        emit(f"{app.address}\n")
        say(f"The project is in {app.folder}. Press Ctrl-C to end the studio.")
        if not no_browser:
            app.open_with(webbrowser.open)
        app.serve()
