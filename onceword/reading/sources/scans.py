"""Which pages are read as pictures: those of a picture file, and those that may show a grid."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from onceword.core.errors import InputError
from onceword.core.processes import Progress
from onceword.reading.pages import TextPage, Token
from onceword.reading.pictured import Glimpse
from onceword.reading.recognise.grids import find_grids
from onceword.reading.recognise.rows import rows_and_text

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_MEGAPIXELS = 64
MOST_PAGES = 500

_SMALLEST = 60  # Pixels. No grid fits a shorter side.
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|RIFF.{4}WEBP|\0.{3}ftyphe", re.S)
_INSTALL = "to read pictures, install the extra: pip install '.[scan]' in Onceword's folder"


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


@dataclass(frozen=True)
class Scanner:
    """For one file. If `only` one page is wanted, just the next is read with it, for its list."""

    name: str
    progress: Progress | None = None
    only: int | None = None

    def of_a_picture(self, data: bytes) -> list[TextPage]:
        from onceword.core.pictures import page_sizes

        sizes = page_sizes(data, self.name, MOST_MEGAPIXELS, MOST_PAGES)
        numbers = [n for n, size in enumerate(sizes, 1) if min(size) >= _SMALLEST]
        pages = [TextPage(n if len(sizes) > 1 else None, (), has_pictures=True) for n in numbers]

        def scan(page: TextPage) -> TextPage:
            picture = partial(_on_paper, data, self.name, page.number or 1)
            return _scanned(page, picture, is_whole=True)

        return self._with_scans(pages, pages, scan)

    def in_a_pdf(self, pages: list[TextPage], data: bytes, *, has_ours: bool) -> list[TextPage]:
        """Another program's OCR hides its doubts, so a scan is read anew even if it has that."""
        from onceword.reading.sources.pdf import typed_on
        from onceword.reading.sources.pdf_file import picture_of

        wanted = [
            page
            for page in pages
            if page.is_unsure
            or page.has_a_plate
            or (page.has_pictures and not _has_a_grid(page.tokens))
        ]
        is_typeset = bool(wanted) and (has_ours or _is_typeset(pages))

        def scan(page: TextPage) -> TextPage:
            assert page.number
            picture = partial(picture_of, data, self.name, page.number)
            typed = typed_on(data, self.name, page.number)
            if page.is_unsure and _has_a_grid(typed):  # Only its other text is to be read.
                return _scanned(page, picture, typed, is_whole=True)
            is_all_picture = page.is_scan or page.is_unsure or not page.tokens
            is_whole = is_all_picture and not (is_typeset or _has_a_grid(page.tokens))
            return _scanned(page, picture, typed, is_whole=is_whole, is_typeset=is_typeset)

        return self._with_scans(pages, wanted, scan, has_text=has_ours)

    def in_a_document(self, pages: list[TextPage]) -> list[TextPage]:
        """The tokens of each picture that shows a grid go where it stands in the flow."""
        wanted = [page for page in pages if page.embedded]
        is_typeset = bool(wanted) and _is_typeset(pages)

        def scan(page: TextPage) -> TextPage:
            for top, data in reversed(page.embedded):
                picture = partial(_on_paper, data, f"a picture in {self.name}", 1)
                read = _scanned(TextPage(None, ()), picture, is_whole=False, is_typeset=is_typeset)
                if read.fault:
                    page = replace(page, fault=read.fault)
                elif read.tokens:
                    page = _inserted(page, read, top)
            return page

        return self._with_scans(pages, wanted, scan)

    def _with_scans(
        self,
        pages: list[TextPage],
        wanted: list[TextPage],
        scan: Callable[[TextPage], TextPage],
        *,
        has_text: bool = False,
    ) -> list[TextPage]:
        if self.only:
            wanted = [page for page in wanted if page.number in (None, self.only, self.only + 1)]
        if wanted and not _is_installed():
            if not (has_text or any(page.tokens for page in pages)):
                raise InputError(f"{self.name} is a picture or a scan; {_INSTALL}")
            return [replace(p, advice=f"; {_INSTALL}") if p in wanted else p for p in pages]
        if sum(not _has_a_grid(page.tokens) for page in wanted) > MOST_PAGES:
            fault = f"{self.name} is past the limit of {MOST_PAGES} pages of pictures"
            raise InputError(fault, kind="limit")
        scans = {}
        for done, page in enumerate(wanted):
            if self.progress:
                self.progress(done, len(wanted))
            scans[page.number] = scan(page)
        return [scans.get(page.number, page) for page in pages] if scans else pages


def _is_installed() -> bool:
    return all(map(find_spec, ("cv2", "onnxruntime", "rapidocr")))


def _scanned(
    page: TextPage,
    picture: Callable[[], "Image"],
    typed: Sequence[Token] = (),
    *,
    is_whole: bool,
    is_typeset: bool = False,
) -> TextPage:
    """Unless the picture `is_whole` page, it counts only if it shows a grid, or may.

    In a file that `is_typeset`, one that shows none is art, and its text is not even read.
    """
    from onceword.reading.scanning.page import scan

    try:
        read = scan(picture, typed, grids_only=is_typeset)
    except InputError as error:
        return replace(page, fault=str(error)) if is_whole or error.kind == "limit" else page
    if read is None:
        return page
    if not (is_whole or read.fault or any(isinstance(t.text, Glimpse) for t in read.tokens)):
        return page
    return replace(
        page,
        tokens=read.tokens,
        has_pictures=True,
        is_scan=not (read.tokens or read.is_blank),
        doubtful=read.doubtful,
        shaky=read.shaky,
        fault=read.fault,
    )


def _is_typeset(pages: list[TextPage]) -> bool:
    return any(_has_a_grid(page.tokens) for page in pages if not page.is_unsure)


def _has_a_grid(tokens: Sequence[Token]) -> bool:
    """Lines of unspaced letters are no proof: beside a picture, they may well be its list."""
    return bool(rows_and_text(tokens)[0] and find_grids(tokens, any_size=False)[0])


def _on_paper(data: bytes, name: str, number: int) -> "Image":
    """What is clear is white; or black, if all that is not clear is pale."""
    from PIL import Image

    from onceword.core.pictures import load_picture

    picture = load_picture(data, name, MOST_MEGAPIXELS, page=number)
    opacity = picture.getchannel("A")
    shades = picture.convert("L").histogram(opacity.point(lambda level: level > 127))
    paper = Image.new("RGB", picture.size, "white" if any(shades[:200]) else "black")
    paper.paste(picture, mask=opacity)
    return paper


def _inserted(page: TextPage, read: TextPage, top: float) -> TextPage:
    first = min(token.y for token in read.tokens)
    height = max(token.y + token.height for token in read.tokens) - first + 4
    added = (token._replace(y=token.y - first + top + 2) for token in read.tokens)
    moved = (token._replace(y=token.y + height * (token.y >= top)) for token in page.tokens)
    doubtful = (page.doubtful or frozenset()) | (read.doubtful or frozenset())
    return replace(page, tokens=(*moved, *added), doubtful=doubtful, shaky=page.shaky | read.shaky)
