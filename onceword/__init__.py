"""Word search puzzles in which every word stands exactly once.

The names exported here are the whole public API. The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onceword import fractal as fractal
    from onceword.api import generate as generate
    from onceword.books.build import Book as Book
    from onceword.books.build import book as book
    from onceword.books.build import init as init
    from onceword.books.build import preview_book as preview_book
    from onceword.catalog.shapes import shapes as shapes
    from onceword.catalog.themes import Theme as Theme
    from onceword.catalog.themes import themes as themes
    from onceword.checking.finding import find as find
    from onceword.checking.found import Found as Found
    from onceword.checking.found import FoundWord as FoundWord
    from onceword.checking.loading import load as load
    from onceword.checking.repairing import Repair as Repair
    from onceword.checking.repairing import repair as repair
    from onceword.checking.report import CheckedPuzzle as CheckedPuzzle
    from onceword.checking.report import Finding as Finding
    from onceword.checking.report import Report as Report
    from onceword.checking.report import Unreadable as Unreadable
    from onceword.checking.sources import check as check
    from onceword.checking.sources import summarise as summarise
    from onceword.core.errors import Change as Change
    from onceword.core.errors import Impossible as Impossible
    from onceword.core.errors import InputError as InputError
    from onceword.core.errors import OncewordError as OncewordError
    from onceword.core.errors import Unknown as Unknown
    from onceword.core.puzzle import Occurrence as Occurrence
    from onceword.core.puzzle import PlacedWord as PlacedWord
    from onceword.core.puzzle import Puzzle as Puzzle
    from onceword.core.rules import Rules as Rules
    from onceword.formulas import export as export
    from onceword.player.opening import play as play
    from onceword.solvers.difficulty import Difficulty as Difficulty
    from onceword.solvers.difficulty import difficulty as difficulty
    from onceword.writers import describe as describe
    from onceword.writers import dumps as dumps
    from onceword.writers import save as save

# A name is imported when it is first used, so that each command loads only what it needs.
_MODULE_OF = {
    "CheckedPuzzle": "checking.report",
    "Finding": "checking.report",
    "Report": "checking.report",
    "Unreadable": "checking.report",
    "Change": "core.errors",
    "Impossible": "core.errors",
    "InputError": "core.errors",
    "OncewordError": "core.errors",
    "Unknown": "core.errors",
    "Found": "checking.found",
    "FoundWord": "checking.found",
    "Occurrence": "core.puzzle",
    "PlacedWord": "core.puzzle",
    "Puzzle": "core.puzzle",
    "Rules": "core.rules",
    "Book": "books.build",
    "book": "books.build",
    "init": "books.build",
    "preview_book": "books.build",
    "check": "checking.sources",
    "summarise": "checking.sources",
    "export": "formulas",
    "find": "checking.finding",
    "generate": "api",
    "play": "player.opening",
    "describe": "writers",
    "dumps": "writers",
    "load": "checking.loading",
    "save": "writers",
    "Repair": "checking.repairing",
    "repair": "checking.repairing",
    "shapes": "catalog.shapes",
    "Theme": "catalog.themes",
    "themes": "catalog.themes",
    "Difficulty": "solvers.difficulty",
    "difficulty": "solvers.difficulty",
}

if not TYPE_CHECKING:  # A type checker that saw these would accept any name.
    __all__ = sorted([*_MODULE_OF, "fractal"])

    def __getattr__(name: str) -> object:
        if name == "fractal":
            return import_module(f"{__name__}.fractal")
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
