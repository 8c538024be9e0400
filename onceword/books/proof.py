"""A book as `build` would print it, made without touching its folder."""

from dataclasses import dataclass
from pathlib import Path

from onceword.books.folder import BookFolder
from onceword.books.plan import Plan
from onceword.books.preview import measured
from onceword.books.printing import Printed, edition_for
from onceword.books.records import PuzzleFile
from onceword.books.tally import Tally, tallied
from onceword.core.processes import Progress
from onceword.render.blocks import DoesNotFit


@dataclass
class _Scratch:
    """It keeps what is solved, so that the next proof solves only what has changed."""

    folder: BookFolder
    path: Path
    resumes: bool = True

    def work_file(self, name: str) -> Path:
        return self.path / name

    def add_puzzle(self, number: int, recorded: PuzzleFile, file: Path | None) -> None:
        """A proof stores no book."""


def proof(
    plan: Plan, folder: BookFolder, scratch: Path, progress: Progress | None = None
) -> tuple[Tally, Printed | None]:
    """There are no pages if a puzzle fails."""
    scratch.mkdir(parents=True, exist_ok=True)
    edition = edition_for(plan.spec, plan.title, folder.usual_style)
    tally = tallied(plan, _Scratch(folder, scratch), None, progress)
    try:
        return tally, None if tally.failures else Printed(edition, tally.entries)
    except DoesNotFit:
        measured(plan, edition)  # It refuses with advice.
        raise
