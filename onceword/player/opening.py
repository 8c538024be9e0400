"""Open a puzzle in the browser."""

import tempfile
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from onceword.books.folder import is_book_folder, stored_files
from onceword.checking.loading import load
from onceword.core.book import BookPuzzle
from onceword.core.errors import InputError
from onceword.core.files import Source, check_destination, write_atomically
from onceword.core.option import checked
from onceword.core.puzzle import Puzzle
from onceword.core.view_options import PlayerOptions
from onceword.puzzle_file import FORMAT
from onceword.writers import player_file


def play(
    subject: Puzzle | Source, path: Source | None = None, **options: Unpack[PlayerOptions]
) -> tuple[Path, bool]:
    """Write the player for a puzzle, a puzzle's file or a book's folder, and open it.

    Returns the page's path, a temporary one unless `path` is given, and whether a browser
    took it. A page that is there already, or a folder's book.html, is opened as it is.
    """
    settings = checked(options, PlayerOptions)
    if path and not isinstance(subject, Puzzle):
        check_destination(path, [subject])
    page = None if path or settings else _page_of(subject)
    if page is None:
        content = player_file(_puzzles(subject), settings)
        page = Path(path or Path(tempfile.mkdtemp(prefix="onceword-"), "puzzle.html"))
        write_atomically(page, content)
    return page, webbrowser.open(page.resolve().as_uri())


def _page_of(subject: Puzzle | Source) -> Path | None:
    if isinstance(subject, Puzzle):
        return None
    page = Path(subject, "book.html") if is_book_folder(subject) else Path(subject)
    is_ours = (
        page.suffix.lower() == ".html" and page.is_file() and FORMAT.encode() in page.read_bytes()
    )
    return page if is_ours else None


def _puzzles(subject: Puzzle | Source) -> Sequence[BookPuzzle]:
    if isinstance(subject, Puzzle):
        puzzles = [subject]
    elif is_book_folder(subject):
        puzzles = [load(file) for file in stored_files(Path(subject))]
    else:
        puzzles = [load(subject)]
    if not puzzles:
        raise InputError(f"{subject} holds no puzzle yet")
    return [BookPuzzle(number=number, puzzle=each) for number, each in enumerate(puzzles, 1)]
