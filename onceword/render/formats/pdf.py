"""Pages as a PDF: embedded fonts, no transparency, no dates, and black as black ink alone."""

import zlib
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import cache, partial
from io import BytesIO
from itertools import chain, groupby
from typing import TYPE_CHECKING

import pydyf

from onceword.core.roles import TAG_PREFIX
from onceword.render.drawing import (
    EMBLEM_SIDE,
    Colour,
    Emblem,
    Figure,
    Group,
    Letters,
    Mark,
    Notation,
    Page,
    PdfPage,
    Picture,
    Stamp,
    Text,
    path_of,
)
from onceword.render.font import EM, Font
from onceword.render.formats.pdf_font import EmbeddedFont, added
from onceword.render.shaping import Run

if TYPE_CHECKING:
    from onceword.render.pictures import Encoded

_PEN = Notation("%.2f %.2f m ", "%.2f %.2f l ", "%.2f %.2f %.2f %.2f %.2f %.2f c ", "h ")


def write_pdf(pages: Iterable[Page], *, title: str = "", author: str = "") -> bytes:
    """The file's content. The same pages always give the same bytes."""
    document, imported = _Document(), {}
    for index, page in enumerate(pages):
        if isinstance(page.own, PdfPage):
            imported[index] = page.own
        document.add(replace(page, drawing=[page.own]) if isinstance(page.own, Picture) else page)
    data = document.finish({"Title": title, "Author": author, "Creator": "Onceword"})
    if not imported:
        return data
    from onceword.render.formats.pdf_import import with_imported

    return with_imported(data, imported)


class _Document:
    def __init__(self) -> None:
        self._pdf = pydyf.PDF()
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._lines: dict[tuple[str, Font], tuple[list[tuple[str, str]], str]] = {}
        self._names: dict[Hashable, str] = {}
        self._art = pydyf.Dictionary()
        self._resources = pydyf.Dictionary({"XObject": self._art})
        self._pdf.add_object(self._resources)

    def add(self, page: Page) -> None:
        downwards = f"1 0 0 -1 0 {page.height:.3f} cm 1 J 1 j"
        content = f"{downwards}\n{self._drawn(Group('page', page.drawing))}".encode()
        # Packed at once, so that a long book is never held unpacked.
        stream = pydyf.Stream([zlib.compress(content, 3)], {"Filter": "/FlateDecode"})
        entries = {
            "Type": "/Page",
            "Parent": self._pdf.pages.reference,
            "MediaBox": pydyf.Array([0, 0, round(page.width, 3), round(page.height, 3)]),
            "Resources": self._resources.reference,
            "Contents": added(self._pdf, stream),
        }
        self._pdf.add_page(pydyf.Dictionary(entries))

    def finish(self, about: dict[str, str]) -> bytes:
        fonts = {font.name: font.embed(self._pdf) for font in self._fonts.values()}
        self._resources["Font"] = pydyf.Dictionary(fonts)
        for key, text in about.items():
            if text:
                self._pdf.info[key] = f"<feff{text.encode('utf-16-be').hex()}>"
        file = BytesIO()
        self._pdf.write(file)
        return file.getvalue()

    def _drawn(self, mark: Mark) -> str:
        match mark:
            case Group(role, marks):  # Marked content: ISO 32000-1, section 14.6.
                return "\n".join([f"/{TAG_PREFIX}{role} BMC", *map(self._drawn, marks), "EMC"])
            case Text():
                return self._text(mark)
            case Letters():
                return self._letters(mark)
            case Stamp():
                return self._stamp(mark)
            case Picture():
                return self._picture(mark)
            case _:
                return _figure(mark)

    def _embedded(self, font: Font) -> EmbeddedFont:
        if font not in self._fonts:
            self._fonts[font] = EmbeddedFont(font, f"F{len(self._fonts)}")
        return self._fonts[font]

    def _shown(self, run: Run) -> list[tuple[str, str]]:
        """The glyphs that carry the line's text: a font's name and an operation at a time."""
        carriers = [glyph for glyph in run.glyphs if glyph.text]
        ends = [*(glyph.x for glyph in carriers[1:]), run.width]
        simple = len(carriers) == len(run.glyphs)
        shown, x = [], 0
        for own, stretch in groupby(zip(carriers, ends, strict=False), lambda pair: pair[0].font):
            font, parts = self._embedded(own), []
            for carrier, end in stretch:
                glyph = font.blank(carrier) if carrier.y else carrier
                advance = font.advance(glyph, 0 if simple else end - glyph.x)
                parts.append(f"{x - glyph.x or ''}{font.code(glyph, advance)}")
                x = glyph.x + advance
            shown.append((font.name, f"[{''.join(parts)}] TJ"))
        return shown

    def _text(self, mark: Text) -> str:
        if not mark.text.strip():
            return ""
        key = mark.text, mark.typeface.font(mark.bold)
        run = mark.typeface.shape(mark.text, mark.bold)
        if key not in self._lines:
            self._lines[key] = self._shown(run), _attached(run)
        stretches, attached = self._lines[key]
        shown = " ".join(f"/{font} {mark.size:.2f} Tf {glyphs}" for font, glyphs in stretches)
        scale = mark.size / EM
        lead = mark.lead(run.width * scale)
        if mark.turned:
            matrix = f"0 1 1 0 {mark.x:.2f} {mark.y - lead:.2f}"
        else:
            matrix = f"1 0 0 -1 {mark.x - lead:.2f} {mark.y:.2f}"
        drawn = f"{_ink(mark.colour)} BT {matrix} Tm {shown} ET"
        if attached:
            drawn += f" q {matrix} cm {scale:.5f} 0 0 {scale:.5f} 0 0 cm {attached} Q"
        return drawn

    def _letters(self, mark: Letters) -> str:
        """A row is one operation, put together from a piece for each letter."""
        typeface = mark.sole_typeface()
        font = self._embedded(typeface.font(mark.bold))
        size = round(mark.size, 2)
        pitch = mark.cell / size * EM
        pieces: dict[str | None, str] = dict.fromkeys([None, ""], f"{-pitch:.2f} ")
        for letter in filter(None, dict.fromkeys(chain.from_iterable(mark.rows))):
            glyphs = typeface.shape(letter, mark.bold).glyphs
            if len(glyphs) != 1 or glyphs[0].y or glyphs[0].font is not font.font:
                return "\n".join(map(self._text, mark.texts()))
            advance = font.font.advance(glyphs[0].id)
            side = (advance - pitch) / 2
            pieces[letter] = f"{side:.2f}{font.code(glyphs[0], advance)}{side:.2f} "
        rows = (
            f"1 0 0 -1 {mark.x:.2f} {mark.baseline(r):.2f} Tm"
            f" [{''.join(map(pieces.__getitem__, row))}] TJ"
            for r, row in enumerate(mark.rows)
            if any(row)
        )
        return "\n".join([f"{_ink(mark.colour)} BT /{font.name} {size} Tf", *rows, "ET"])

    def _named(self, key: Hashable, stream: Callable[[], pydyf.Stream]) -> str:
        """The name of some art, which is in the file once however often it is shown."""
        if key not in self._names:
            name = self._names[key] = f"A{len(self._names)}"
            self._art[name] = added(self._pdf, stream())
        return self._names[key]

    def _stamp(self, mark: Stamp) -> str:
        name = self._named(mark.emblem, partial(_form, mark.emblem))
        matrix = " ".join(f"{number:.5f}" for number in mark.matrix)
        return f"q {_ink(mark.colour)} {matrix} cm /{name} Do Q"

    def _picture(self, mark: Picture) -> str:
        from onceword.render.pictures import encoded

        box, image = mark.box, encoded(mark)
        name = self._named(image, partial(_image, image))
        matrix = f"{box.width:.2f} 0 0 {-box.height:.2f} {box.x:.2f} {box.bottom:.2f}"
        return f"q {matrix} cm /{name} Do Q"


def _form(emblem: Emblem) -> pydyf.Stream:
    """It sets no colour, and so takes that of each place where it is shown."""
    bounds = pydyf.Array([0, 0, EMBLEM_SIDE, EMBLEM_SIDE])
    entries = {"Type": "/XObject", "Subtype": "/Form", "BBox": bounds, "Resources": "<< >>"}
    return pydyf.Stream([f"{path_of(emblem, _PEN)}f".encode()], entries, compress=True)


def _image(image: "Encoded") -> pydyf.Stream:
    entries = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": image.width,
        "Height": image.height,
        "ColorSpace": "/DeviceGray" if image.is_grey else "/DeviceRGB",
        "BitsPerComponent": 8,
    }
    if image.format == "jpeg":
        return pydyf.Stream([image.data], entries | {"Filter": "/DCTDecode"})
    return pydyf.Stream([image.pixels()], entries, compress=True)


def _attached(run: Run) -> str:
    """Accents and other parts of letters, as outlines: as text they would be read back twice."""
    return " ".join(
        f"q 1 0 0 1 {glyph.x} {glyph.y} cm {outline}f Q"
        for glyph in run.glyphs
        if (glyph.y or not glyph.text) and (outline := glyph.font.outline(glyph.id, _PEN))
    )


def _figure(mark: Figure) -> str:
    path, fill, stroke = path_of(mark, _PEN), mark.fill, mark.stroke
    if stroke is None:
        return f"{_ink(fill)} {path}f" if fill else ""
    pen = f"{_ink(stroke).upper()} {mark.weight:.2f} w"
    return f"{pen} {_ink(fill)} {path}B" if fill else f"{pen} {path}S"


@cache
def _ink(colour: Colour) -> str:
    """The operator that sets the fill; in capitals, it sets the stroke."""
    if len(set(colour)) == 1:
        return f"{colour[0] / 255:.3f} g"
    return " ".join(f"{part / 255:.3f}" for part in colour) + " rg"
