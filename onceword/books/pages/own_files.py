"""The publisher's finished pages, from a PDF or an image, held against the trim."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from onceword.core.errors import InputError
from onceword.core.files import Source, read_bytes, source_name
from onceword.render.drawing import INCH, Box, PdfPage, Picture

if TYPE_CHECKING:
    from onceword.books.pages.own_ink import OwnInk

MOST_PAGES = 200
"""Of one file."""
_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".bmp")
_DESIGNS = (".svg", ".pptx", ".docx", ".psd", ".ai", ".eps", ".indd", ".heic")
_LEEWAY = 0.015 * INCH  # Design programs round a size to about this.
_USUAL_DPI = 150


class Bleed(NamedTuple):
    """How far a page reaches past the trim, in points: at the binding, and on its other sides."""

    inside: float
    outside: float


class Trimmed(NamedTuple):
    """A book's page, in points, with the printer's bleed and least dpi."""

    width: float
    height: float
    bleed: float
    dpi: int

    @property
    def sizes(self) -> dict[Bleed, tuple[float, float]]:
        """With no bleed, with the printer's, and with one all round as design programs add it."""
        bleeds = Bleed(0, 0), Bleed(0, self.bleed), Bleed(self.bleed, self.bleed)
        return {b: (self.width + sum(b), self.height + 2 * b.outside) for b in bleeds}

    def misfit(self, what: str, size: str, *, in_pixels: bool = False) -> InputError:
        def told(width: float, height: float) -> str:
            across, down = (ceil(round(side / INCH * self.dpi, 3)) for side in (width, height))
            return _inches(width, height) + f" ({across}×{down} pixels)" * in_pixels

        plain, bled, _ = self.sizes.values()
        return InputError(
            f"{what} is {size}, which does not fit the book's pages;"
            f" make it {told(*plain)}, or {told(*bled)} with bleed",
            kind="file",
        )


@dataclass(frozen=True)
class OwnPage:
    """`index` is its place in a PDF; an image has none. Its size is in points."""

    name: str
    data: bytes
    index: int | None
    width: float
    height: float
    bleed: Bleed
    ink: "OwnInk"

    def placed(self, sheet_bleed: float, *, on_the_right: bool) -> Picture | PdfPage:
        """With its trim on that of a sheet which has so much bleed."""
        x = -self.bleed.inside if on_the_right else sheet_bleed - self.bleed.outside
        box = Box(x, sheet_bleed - self.bleed.outside, self.width, self.height)
        return (
            Picture(box, self.data) if self.index is None else PdfPage(box, self.data, self.index)
        )


def read_own_pages(file: Source, trimmed: Trimmed) -> list[OwnPage]:
    """The pages of a PDF or an image. Any other file holds text, and has none."""
    name, suffix = source_name(file), Path(file).suffix.lower()
    if suffix in _DESIGNS:
        raise InputError(f"{name} cannot be placed; export it as PDF or PNG", kind="file")
    if suffix == ".pdf":
        return _pdf_pages(read_bytes(file), name, trimmed)
    return [_image_page(read_bytes(file), name, trimmed)] if suffix in _IMAGES else []


def _image_page(data: bytes, name: str, trimmed: Trimmed) -> OwnPage:
    """An image has only proportions, which may be a pixel out."""
    from onceword.books.pages.own_ink import OwnInk
    from onceword.core.pictures import load_picture

    across, down = load_picture(data, name).size
    sizes = trimmed.sizes
    misses = {bleed: abs(across * h / down - w) for bleed, (w, h) in sizes.items()}
    least = min(misses.values())
    if least > max(_LEEWAY, min(trimmed.height / down, trimmed.bleed / 4)):
        raise trimmed.misfit(name, f"{across}×{down} pixels", in_pixels=True)
    # A square page keeps its proportions with bleed all round: then a round dpi tells which it is.
    dpis = {b: down / sizes[b][1] * INCH for b in sizes if misses[b] <= least + 0.01}
    bleed = next((b for b in dpis if round(dpis[b]) % _USUAL_DPI == 0), next(iter(dpis)))
    return OwnPage(name, data, None, *sizes[bleed], bleed, OwnInk(dpi=round(dpis[bleed])))


def _pdf_pages(data: bytes, name: str, trimmed: Trimmed) -> list[OwnPage]:
    from onceword.books.pages.own_ink import ink_of
    from onceword.reading.sources.pdf_file import opened

    with opened(data, name) as document:
        data = _as_printed(document, data)
        pages = [(page.get_size(), ink_of(page)) for page in _each_page(document)]
    own = []
    for index, ((width, height), ink) in enumerate(pages):
        what = f"page {index + 1} of {name}" if pages[1:] else name
        misses = {b: max(abs(width - w), abs(height - h)) for b, (w, h) in trimmed.sizes.items()}
        bleed = min(misses, key=misses.__getitem__)
        if misses[bleed] > _LEEWAY:
            raise trimmed.misfit(what, _inches(width, height))
        own.append(OwnPage(name, data, index, width, height, bleed, ink))
    return own


def _as_printed(document: Any, data: bytes) -> bytes:
    """The file with its annotations drawn on its pages, as an import would leave them behind."""
    import pypdfium2.raw as raw

    if raw.FPDF_GetSecurityHandlerRevision(document) != -1:
        raise InputError("it is encrypted; export it again with no password", kind="file")
    if not 0 < len(document) <= MOST_PAGES:
        fault = f"it has {len(document):,} pages, and a file of pages may have 1 to {MOST_PAGES}"
        raise InputError(fault, kind="limit")
    results = [raw.FPDFPage_Flatten(page, raw.FLAT_PRINT) for page in _each_page(document)]
    if raw.FLATTEN_SUCCESS not in results:
        return data
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _each_page(document: Any) -> Iterator[Any]:
    for index in range(len(document)):
        with closing(document[index]) as page:
            yield page


def _inches(width: float, height: float) -> str:
    return f"{round(width / INCH, 3):g} × {round(height / INCH, 3):g} inches"
