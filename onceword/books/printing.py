"""From a book's puzzles to its pages, and from those to its files."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import chain

from onceword.books.cover.drawn import DrawnCover
from onceword.books.cover.own import OwnCover, read_wrap
from onceword.books.folder import FILES_OF, FONTS
from onceword.books.outputs import PageRecord, for_assets, text_digest
from onceword.books.pages.edition import Edition, Press
from onceword.books.pages.leaves import Leaf, Pages
from onceword.books.pages.own_files import Trimmed, read_own_pages
from onceword.books.pages.paging import lay_out
from onceword.books.pages.preflight import Failure, check_format, check_interior, check_own_pages
from onceword.core.errors import InputError, Note
from onceword.core.files import Source, read_bytes, read_text
from onceword.core.letters import why_not_text
from onceword.render.blocks import with_room
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import INCH, Letters, Page, PdfPage, Text
from onceword.render.formats.pdf import write_pdf
from onceword.render.view import PLAINER, for_numbers, view_for
from onceword.spec.book import BookSpec
from onceword.spec.look import BOOK_STYLE, PLAIN
from onceword.spec.printing import TextPageSpec
from onceword.spec.style import load_style

_FONTS_TO_INSTALL = Note(
    "print",
    f"the slides look like the PDF only with its fonts; install those in the book's {FONTS}/"
    " and any of your own",
    "format",
)


class Printed:
    """A book laid out, with no page drawn yet. `InputError` names all that cannot be printed."""

    def __init__(self, edition: Edition, puzzles: Sequence[BookPuzzle]) -> None:
        art = [entry.puzzle for entry in puzzles]
        self.edition = edition = edition.suited_to(art)
        fitted, self.pages = with_room(edition.plainer(), lambda each: lay_out(each, puzzles))
        self._fitted = fitted
        self.is_plainer = fitted.view.design != edition.view.design
        """Whether some of the style gave way to the puzzles."""
        self.cover = _cover(edition, self.pages, puzzles)

    @property
    def solution_size(self) -> float:
        return min(panel.letter_size for panel in self.pages.panels("solution"))

    def preflight(self, drawn: Sequence[Page] = ()) -> list[Failure]:
        """The print rules that the book breaks, and any that these pages of it break."""
        edition, count = self.edition, len(self.pages)
        if not self.cover:
            return []
        return [
            *check_format(edition, count),
            *self.cover.failures(),
            *check_interior(edition, drawn),
            *check_own_pages(edition, self.pages.leaves),
        ]

    def notes(self) -> Iterator[Note]:
        if self.is_plainer:
            yield PLAINER
        if self.edition.format == "assets":
            return
        if self.edition.format == "pptx":
            yield _FONTS_TO_INSTALL
        yield from dict.fromkeys(_bleed_notes(self.edition))
        size, large = self.solution_size, self.edition.press.large_print_points
        if self.edition.view.large_print and size < large:
            yield Note(
                "print",
                f"the solutions are set at {size:.3g} pt, and large print is {large:g} pt"
                " or more; lower --solutions-per-page, or leave it out",
                "solutions_per_page",
            )

    def files(self) -> tuple[dict[str, bytes], list[Failure], list[PageRecord]]:
        """The files by name, the preflight of all that they show, and a record of each page."""
        edition = self.edition
        if edition.format == "assets":
            from onceword.books.assets import asset_files

            return asset_files(self._fitted, self.pages), [], []
        drawn = list(self.pages)
        book, cover = FILES_OF[edition.format]
        if edition.format == "pptx":
            from onceword.books.slides import slide_files

            decks = {book: drawn} | ({cover: [self.cover.page(drawn)]} if self.cover else {})
            return slide_files(edition, decks), self.preflight(drawn), []
        written = {book: write_pdf(drawn, title=edition.title, author=edition.author)}
        if self.cover:
            written[cover] = self.cover.pdf(drawn)
        return written, self.preflight(drawn), list(map(_record, self.pages.leaves, drawn))


def edition_for(spec: BookSpec, title: str = "", usual_style: str = BOOK_STYLE) -> Edition:
    """What the spec says of the pages, with its files read. Loose sheets are usually plain."""
    spec = for_assets(spec) if spec.format == "assets" else spec
    pages, rules = () if spec.worksheets else spec.pages, press()
    trimmed = Trimmed(INCH * spec.trim[0], INCH * spec.trim[1], INCH * rules.bleed, rules.least_dpi)
    own = {page.file: read_own_pages(page.file, trimmed) for page in pages if page.file}
    paper = (spec.paper or "letter") if spec.worksheets else None
    style = spec.style or (PLAIN if spec.worksheets else usual_style)
    view = view_for(replace(spec, paper=paper, style=style), spec.language or "en")
    view = replace(view, every_rule=not (spec.worksheets or spec.has("how-to-play")))
    is_of_numbers = bool(spec.sections) and all(section.numbers for section in spec.sections)
    return spec.part(
        Edition,
        press=rules,
        format=spec.format,
        own_pages=own,
        other_styles={
            other: list(load_style(other).plainer())
            for other in {section.style for section in spec.sections}
            if other and other != spec.style
        },
        view=view,
        has_stated_language=bool(spec.language),
        is_of_numbers=is_of_numbers,
        title=title
        or view.wording.say(
            for_numbers("book_title", view.wording) if is_of_numbers else "book_title"
        ),
        pages=tuple(
            _with_its_text(page, spec.encoding) if page.file and not own[page.file] else page
            for page in pages
        ),
        cover_image=_picture(spec.cover_picture) if spec.cover_picture else None,
        wrap_file=read_wrap(spec.cover_wrap) if spec.cover_wrap and not spec.worksheets else None,
    )


def _cover(
    edition: Edition, pages: Pages, puzzles: Sequence[BookPuzzle]
) -> DrawnCover | OwnCover | None:
    if edition.worksheets or edition.format == "assets":
        return None
    if edition.wrap_file:
        return OwnCover(edition, edition.wrap_file, len(pages))
    return DrawnCover(edition, pages, puzzles)


def _bleed_notes(edition: Edition) -> Iterator[Note]:
    for own in chain.from_iterable(edition.own_pages.values()):
        if own.bleed.outside and not edition.bleed:
            yield Note("print", f"the bleed of {own.name} is cut off; --bleed keeps it", "bleed")
        elif edition.bleed and not own.bleed.outside:
            yield Note("print", f"{own.name} has no bleed, so white may show at its edges", "bleed")


def _record(leaf: Leaf, page: Page) -> PageRecord:
    if leaf.own and isinstance(page.own, PdfPage):  # Its text is whatever `check` will read there.
        from onceword.reading.sources.ink import pdf_ink

        (ink,) = pdf_ink(write_pdf([page]), leaf.own.name)
        return PageRecord(leaf.kind, (), text_digest("".join(line.text for line in ink.lines)))
    texts = [mark.text for mark in page.marks if isinstance(mark, Text)]
    rows = (row for mark in page.marks if isinstance(mark, Letters) for row in mark.rows)
    texts += ["".join(filter(None, row)) for row in rows]
    numbers = tuple(entry.number for entry in leaf.puzzles)
    return PageRecord(leaf.kind, numbers, text_digest(" ".join(texts)))


@cache
def press() -> Press:
    return Press(**tomllib.loads((files("onceword.configs") / "print.toml").read_text("utf-8")))


def _with_its_text(page: TextPageSpec, encoding: str) -> TextPageSpec:
    assert page.file
    text = read_text(page.file, encoding)
    for number, line in enumerate(text.splitlines(), 1):
        if fault := why_not_text(line):
            raise InputError(f"{page.file}, line {number}: {fault}")
    return replace(page, text=text)


def _picture(file: Source) -> bytes:
    from onceword.core.pictures import load_picture

    data = read_bytes(file)
    load_picture(data, str(file))
    return data
