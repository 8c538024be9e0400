"""Open a puzzle in the browser."""

import tempfile
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from onceword.books.folder import BookFolder
from onceword.checking.loading import load_puzzle
from onceword.core.errors import InputError
from onceword.core.files import (
    Source,
    check_destination,
    is_book_folder,
    words_beside,
    write_atomically,
)
from onceword.core.puzzle import Puzzle
from onceword.player.page import player_html
from onceword.puzzle_file import FORMAT
from onceword.render.book_puzzle import BookPuzzle
from onceword.spec.look import PlayerSpec
from onceword.spec.puzzle import LoadSpec


def open_player(
    subject: Puzzle | Source,
    path: Source | None,
    look: PlayerSpec | None,
    rules: LoadSpec | None = None,
) -> tuple[Path, bool]:
    """The page's path, and whether a browser took it.

    With no `look` and no `rules`, one that exists will do.
    """
    if path:
        check_destination(path, _inputs(subject))
    page = None if path or look or rules else _page_of(subject)
    if page is None:
        content = player_html(_puzzles(subject, rules or LoadSpec()), look or PlayerSpec())
        page = Path(path or Path(tempfile.mkdtemp(prefix="onceword-"), "puzzle.html"))
        write_atomically(page, content)
    return page, webbrowser.open(page.resolve().as_uri())


def _inputs(subject: Puzzle | Source) -> Sequence[Source]:
    if isinstance(subject, Puzzle):
        return []
    if is_book_folder(subject):
        return [*BookFolder(subject).puzzle_files]
    return [subject, words_beside(subject)]


def _page_of(subject: Puzzle | Source) -> Path | None:
    if isinstance(subject, Puzzle):
        return None
    page = Path(subject, "book.html") if is_book_folder(subject) else Path(subject)
    is_ours = (
        page.suffix.lower() == ".html" and page.is_file() and FORMAT.encode() in page.read_bytes()
    )
    return page if is_ours else None


def _puzzles(subject: Puzzle | Source, rules: LoadSpec) -> Sequence[BookPuzzle]:
    if isinstance(subject, Puzzle):
        puzzles = {1: subject}
    elif is_book_folder(subject):
        files = BookFolder(subject).puzzle_files
        puzzles = {int(file.stem): load_puzzle(file, rules) for file in files}
    else:
        puzzles = {1: load_puzzle(subject, rules)}
    if not puzzles:
        raise InputError(f"{subject} holds no puzzle yet")
    return [BookPuzzle(number=number, puzzle=each) for number, each in puzzles.items()]
