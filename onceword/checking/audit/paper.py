"""The paper of a book's PDF files: pages of one size, all upright, in a cover that fits them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from onceword.books.printing import press
from onceword.checking.audit.misprints import Misprint, fault
from onceword.core.files import read_bytes
from onceword.reading.sources.pdf_file import opened
from onceword.render.drawing import INCH

_LEEWAY = INCH / 16  # Printers differ by this much on the thickness of a spine.


class Paper(NamedTuple):
    """Each page's width and height in points, as it is shown, and its turn in degrees."""

    sizes: Sequence[tuple[int, int]]
    turns: Sequence[int]
    is_ours: bool


def paper_of(file: Path) -> Paper:
    sizes, turns = [], []
    with opened(read_bytes(file), str(file)) as document:
        for index in range(len(document)):
            with closing(document[index]) as page:
                sizes.append((round(page.get_width()), round(page.get_height())))
                turns.append(page.get_rotation())
        return Paper(sizes, turns, document.get_metadata_value("Creator") == "Onceword")


def page_faults(book: Paper) -> Iterator[Misprint]:
    ((usual, _),) = Counter(book.sizes).most_common(1)
    for page, (size, turn) in enumerate(zip(book.sizes, book.turns, strict=True), 1):
        if turn:
            yield Misprint(0, page, fault(f"it is turned by {turn} degrees"))
        elif size != usual:
            yield Misprint(0, page, fault("it is not the size of the other pages"))


def cover_misfit(cover: Paper, book: Paper, *, bleeds: bool) -> str | None:
    """Why the cover does not go round these pages on any kind of paper, if it does not."""
    rules, (width, height) = press(), book.sizes[0]
    bleed, (across, down) = 2 * rules.bleed * INCH, cover.sizes[0]
    if len(cover.sizes) > 1:
        return f"it has {len(cover.sizes)} pages, and a cover has one"
    trim = (width - bleed / 2, height - bleed) if bleeds else (width, height)
    widths = [2 * trim[0] + bleed + rules.spine(len(book.sizes), k) for k in rules.page_thickness]
    if (
        min(widths) - _LEEWAY < across < max(widths) + _LEEWAY
        and abs(down - trim[1] - bleed) < _LEEWAY
    ):
        return None
    return (
        f"it is {across / INCH:.2f} × {down / INCH:.2f} inches, and this book needs about "
        f"{min(widths) / INCH:.2f} × {(trim[1] + bleed) / INCH:.2f}"
    )
