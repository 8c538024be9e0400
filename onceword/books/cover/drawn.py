"""A cover in the book's style, as one sheet: back, spine and front, with bleed all round."""

from collections.abc import Iterator, Sequence

from onceword.books.cover.back import back
from onceword.books.cover.blurb import facts
from onceword.books.cover.decor import pattern
from onceword.books.cover.faces import Faces
from onceword.books.cover.front import front
from onceword.books.cover.jacket import Jacket
from onceword.books.cover.preflight import check_cover
from onceword.books.cover.samples import sample_indices, sample_row
from onceword.books.pages.edition import Edition
from onceword.books.pages.leaves import Pages
from onceword.books.pages.preflight import Failure
from onceword.core.errors import InputError
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import CAP_MIDDLE, INCH, Mark, Page, Rect, Text
from onceword.render.formats.pdf import write_pdf

_SPINE_MARGIN = INCH / 16
_LARGEST_ON_SPINE = 20


class DrawnCover:
    """It is laid out at once, but for the sample pages, which need solved puzzles."""

    def __init__(self, edition: Edition, pages: Pages, puzzles: Sequence[BookPuzzle]) -> None:
        _refuse_a_missing_puzzle(edition.cover_puzzle, puzzles)
        self._edition, self._count = edition, len(pages)
        self._jacket = jacket = Jacket(edition, Faces.of(edition, len(pages)), puzzles)
        self._samples = sample_indices(pages, edition.cover_puzzle)
        letter_size = min(panel.letter_size for panel in pages.panels("puzzle"))
        self._back = back(jacket, facts(edition, puzzles, letter_size), len(self._samples))
        self._marks = [
            Rect(jacket.faces.sheet, 0, jacket.palette.ground, None),
            *pattern(jacket),
            *front(jacket),
            *self._back.marks,
            *(_spine(jacket) if len(pages) > edition.press.spine_text_above_pages else ()),
        ]

    def failures(self) -> Iterator[Failure]:
        return check_cover(self._edition, self.page(), self._count)

    def page(self, interior: Sequence[Page] = ()) -> Page:
        """With samples of the interior, if that is given."""
        sheet, room, marks = self._jacket.faces.sheet, self._back.samples, list(self._marks)
        if interior and room:
            marks += sample_row(self._jacket, [interior[index] for index in self._samples], room)
        return Page(sheet.width, sheet.height, marks)

    def pdf(self, interior: Sequence[Page]) -> bytes:
        edition = self._edition
        return write_pdf([self.page(interior)], title=edition.title, author=edition.author)


def _refuse_a_missing_puzzle(number: int | None, puzzles: Sequence[BookPuzzle]) -> None:
    if number and all(entry.number != number for entry in puzzles):
        raise InputError(
            f"the cover cannot show puzzle {number}:"
            f" choose a --cover-puzzle from {puzzles[0].number} to {puzzles[-1].number}",
            kind="option",
            option="cover_puzzle",
        )


def _spine(jacket: Jacket) -> list[Mark]:
    """The title and the author, or the title alone, if it can be read there."""
    edition, spine, face = jacket.edition, jacket.faces.spine, jacket.edition.view.typefaces.title
    (x, y), ink = spine.centre, jacket.palette.text
    tallest = min(_LARGEST_ON_SPINE, (spine.width - 2 * _SPINE_MARGIN) / 1.1)
    for text in (" · ".join(filter(None, [edition.title, edition.author])), edition.title):
        size = min(tallest, (spine.height - INCH) / max(1, face.width(text, 1, True)))
        if size >= edition.press.least_text_points:
            baseline = x - CAP_MIDDLE * size
            return [Text(baseline, y, text, size, True, "center", ink, True, typeface=face)]
    return []
