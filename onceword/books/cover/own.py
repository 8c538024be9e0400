"""The publisher's own finished cover, held against the size that the book needs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from math import ceil

from onceword.books.cover.faces import Faces
from onceword.books.pages.edition import Edition, WrapFile
from onceword.books.pages.preflight import Failure
from onceword.core.files import Source, read_bytes, source_name
from onceword.render.drawing import INCH, Box, Page, PdfPage, Picture
from onceword.render.formats.pdf import write_pdf

_LEEWAY = 0.01 * INCH  # Design programs round a size to about this.


def read_wrap(file: Source) -> WrapFile:
    data, name = read_bytes(file), source_name(file)
    if not data.startswith(b"%PDF-"):
        from onceword.core.pictures import load_picture

        return WrapFile(name, data, False, *load_picture(data, name).size)
    from onceword.reading.sources.pdf_file import opened

    with opened(data, name) as document, closing(document[0]) as page:
        width, height = page.get_size()
        return WrapFile(name, data, True, width, height, len(document))


@dataclass(frozen=True)
class OwnCover:
    edition: Edition
    file: WrapFile
    pages: int

    def failures(self) -> Iterator[Failure]:
        file, needed, least = self.file, self._needed, self.edition.press.least_dpi
        shown = self._shown
        is_off = max(abs(shown.width - needed.width), abs(shown.height - needed.height)) > _LEEWAY
        dpi = round(file.height / needed.height * INCH)
        if file.pages > 1:
            problem = f"{file.name} has {file.pages} pages, and a cover has one"
            yield Failure("cover", problem, "put the back, the spine and the front on one page")
        if is_off:
            size = _inches(shown) if file.is_pdf else f"{file.width}×{file.height} pixels"
            problem = f"{file.name} is {size}, which does not fit {self._book}"
            yield Failure("cover", problem, self._remedy)
        elif not file.is_pdf and dpi < least:
            problem = f"{file.name} prints at {dpi} dpi, and the least is {least}"
            yield Failure("image", problem, self._remedy)

    def page(self, _interior: Sequence[Page]) -> Page:
        """An image is shown whole, in its own proportions."""
        box, data = self._shown, self.file.data
        own = PdfPage(box, data, 0) if self.file.is_pdf else Picture(box, data)
        return Page(box.width, box.height, [], own)

    def pdf(self, interior: Sequence[Page]) -> bytes:
        """A PDF stays as it is."""
        if self.file.is_pdf:
            return self.file.data
        edition = self.edition
        return write_pdf([self.page(interior)], title=edition.title, author=edition.author)

    @property
    def _needed(self) -> Box:
        return Faces.of(self.edition, self.pages).sheet

    @property
    def _shown(self) -> Box:
        """An image has no size of its own, so it takes the height that is needed."""
        scale = 1 if self.file.is_pdf else self._needed.height / self.file.height
        return Box(0, 0, scale * self.file.width, scale * self.file.height)

    @property
    def _book(self) -> str:
        (width, height), paper = self.edition.trim, self.edition.paper_colour
        return f"{self.pages} pages of {width:g}x{height:g} on {paper} paper"

    @property
    def _remedy(self) -> str:
        needed, dpi = self._needed, self.edition.press.least_dpi
        across, down = (ceil(round(side / INCH * dpi, 3)) for side in (needed.width, needed.height))
        spine = Faces.of(self.edition, self.pages).spine.width / INCH
        return (
            f"make it {_inches(needed)} with the bleed, or {across}×{down} pixels at {dpi} dpi;"
            f" the spine is {spine:.3f} wide"
        )


def _inches(box: Box) -> str:
    return f"{box.width / INCH:.3f} × {box.height / INCH:.3f} inches"
