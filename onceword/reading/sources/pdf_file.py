"""A PDF's pages, opened one at a time with their form fields and annotations drawn on them."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from onceword.core.errors import InputError
from onceword.core.limits import check_count
from onceword.core.pdfium import opened_pdf
from onceword.reading.sources.pdf_marks import Point
from onceword.reading.sources.pdf_page import ShownPage, shown_page

if TYPE_CHECKING:
    from PIL.Image import Image

Read = TypeVar("Read")

MOST_PAGES = 2_000
MOST_CHARACTERS = 5_000_000

_PIXELS = 2_200  # Along the longer side of a page's picture.


def read_pages(
    data: bytes, name: str, read: Callable[[ShownPage], Read], only: int | None = None
) -> list[Read]:
    """What `read` makes of each page. It must keep none of the marks, which die with their page."""
    pages, count = [], 0
    with opened(data, name) as document:
        for index in [only - 1] if only else range(len(document)):
            with closing(_flat(document, index)) as page, closing(page.get_textpage()) as text:
                count += text.count_chars()
                check_count(count, MOST_CHARACTERS, "characters")
                pages.append(read(shown_page(index + 1, page, text)))
    return pages


def picture_of(data: bytes, name: str, number: int) -> "Image":
    with (
        opened(data, name) as document,
        closing(_flat(document, number - 1)) as page,
        closing(page.render(_scale(page))) as bitmap,
    ):
        return bitmap.to_pil().convert("RGB")  # type: ignore[no-any-return]


def pixels_of(data: bytes, name: str, number: int, points: Iterable[Point]) -> list[Point]:
    """Where points of a page lie in its picture."""
    with opened(data, name) as document, closing(document[number - 1]) as page:
        size = (math.ceil(side * _scale(page)) for side in page.get_size())
        place = pdfium.PdfPosConv(page, (0, 0, *size, 0))
        return [place.to_bitmap(x, -y) for x, y in points]


def _scale(page: Any) -> float:
    return _PIXELS / float(max(1, *page.get_size()))


@contextmanager
def opened(data: bytes, name: str) -> Iterator[Any]:
    """The document. Any fault in reading it becomes an `InputError` that names the file."""
    try:
        with opened_pdf(data) as document:
            check_count(len(document), MOST_PAGES, "pages")
            yield document
    except pdfium.PdfiumError as error:
        cause = (
            "it needs a password" if error.err_code == raw.FPDF_ERR_PASSWORD else "it is damaged"
        )
        raise InputError(f"{name} cannot be opened as a PDF: {cause}", kind="file") from error
    except InputError as error:
        raise error.within(name) from None


def _flat(document: Any, index: int) -> Any:
    """The page with its annotations drawn on it. PDFium shows that only once it is opened anew."""
    page = document[index]
    if not raw.FPDFPage_GetAnnotCount(page):
        return page
    with closing(page):
        if document.get_formtype():  # A field that has only a value gets its look when rendered.
            page.render(scale=1 / max(1, *page.get_size())).close()
        raw.FPDFPage_Flatten(page, raw.FLAT_PRINT)
    return document[index]
