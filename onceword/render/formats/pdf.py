"""Pages as a PDF: embedded fonts, no transparency, no dates, and black as black ink alone."""

import zlib
from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial
from hashlib import sha256
from io import BytesIO
from itertools import chain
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
    Picture,
    Stamp,
    Text,
    path_of,
)
from onceword.render.font import EM, Font, Glyph, Run

if TYPE_CHECKING:
    from onceword.render.pictures import Encoded

_MOST_IN_BLOCK = 100  # The limit that the CMap format sets.
_SYSTEM = "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>"

_PEN = Notation("%.2f %.2f m ", "%.2f %.2f l ", "%.2f %.2f %.2f %.2f %.2f %.2f c ", "h ")


def _added(pdf: pydyf.PDF, item: pydyf.Object) -> bytes:
    """The reference to an object, once it is in the file."""
    pdf.add_object(item)
    return bytes(item.reference)


class EmbeddedFont:
    """A glyph gets one code for each text that it stands for, so all text can be read back."""

    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name = font, name
        self._codes: dict[tuple[int, str, int], int] = {}

    def code(self, glyph: Glyph, advance: int) -> str:
        key = glyph.id, glyph.text, advance
        return f"<{self._codes.setdefault(key, len(self._codes) + 1):04x}>"

    def advance(self, glyph: Glyph, reach: int) -> int:
        """The width to declare: the whole letter's where the font allows, so no gap is read."""
        own = self.font.advance(glyph.id)
        return max(own, reach) if self.font.is_truetype else own

    def blank(self, glyph: Glyph) -> Glyph:
        """A glyph that shows nothing, and stands for this one's text."""
        return glyph._replace(id=self.font.space)

    def embed(self, pdf: pydyf.PDF) -> bytes:
        """Add the glyphs used so far, and return the font's reference."""
        glyphs = [glyph for glyph, _, _ in self._codes]
        advances = [advance for _, _, advance in self._codes]
        file = self.font.subset(glyphs)
        tag = "".join(chr(ord("A") + byte % 26) for byte in sha256(file).digest()[:6])
        name = f"/{tag}+{self.font.postscript_name}"
        inner = {
            "Type": "/Font",
            "BaseFont": name,
            "CIDSystemInfo": _SYSTEM,
            "FontDescriptor": self._descriptor(pdf, name, file),
        }
        encoding: str | bytes
        if self.font.is_truetype:
            table = b"".join(glyph.to_bytes(2) for glyph in [0, *glyphs])
            inner |= {"Subtype": "/CIDFontType2", "CIDToGIDMap": _stream(pdf, table)}
            encoding, by_cid = "/Identity-H", dict(enumerate(advances, 1))
        else:
            # A CFF font takes no CIDToGIDMap, so its encoding leads from codes to glyphs.
            inner["Subtype"] = "/CIDFontType0"
            cmap = _cmap("cidchar", list(map(str, glyphs)))
            encoding = _stream(pdf, cmap, Type="/CMap", CMapName="/Own", CIDSystemInfo=_SYSTEM)
            by_cid = dict(zip(glyphs, advances, strict=True))
        widths = (f"{cid} [{advance}]" for cid, advance in by_cid.items())
        inner["W"] = pydyf.Array(widths)
        texts = [f"<{text.encode('utf-16-be').hex()}>" for _, text, _ in self._codes]
        outer = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": encoding,
            "DescendantFonts": pydyf.Array([_added(pdf, pydyf.Dictionary(inner))]),
            "ToUnicode": _stream(pdf, _cmap("bfchar", texts)),
        }
        return _added(pdf, pydyf.Dictionary(outer))

    def _descriptor(self, pdf: pydyf.PDF, name: str, file: bytes) -> bytes:
        ascent, descent = self.font.extents()
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": pydyf.Array([0, descent, 1000, ascent]),
            "ItalicAngle": 0,
            "Ascent": ascent,
            "Descent": descent,
            "CapHeight": 690,
            "StemV": 80,
        }
        if self.font.is_truetype:
            descriptor["FontFile2"] = _stream(pdf, file, Length1=len(file))
        else:
            descriptor["FontFile3"] = _stream(pdf, file, Subtype="/OpenType")
        return _added(pdf, pydyf.Dictionary(descriptor))


def _stream(pdf: pydyf.PDF, data: bytes, **entries: object) -> bytes:
    return _added(pdf, pydyf.Stream([data], entries, compress=True))


def _cmap(kind: str, targets: list[str]) -> bytes:
    """A CMap from the codes 1, 2, 3... to these targets."""
    pairs = [f"<{code:04x}> {target}" for code, target in enumerate(targets, 1)]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        f"/CIDSystemInfo {_SYSTEM} def /CMapName /Own def",
        f"/CMapType {2 if kind == 'bfchar' else 1} def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ]
    for start in range(0, len(pairs), _MOST_IN_BLOCK):
        block = pairs[start : start + _MOST_IN_BLOCK]
        lines += [f"{len(block)} begin{kind}", *block, f"end{kind}"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines).encode()


def write_pdf(pages: Iterable[Page], *, title: str = "", author: str = "") -> bytes:
    """The file's content. The same pages always give the same bytes."""
    document = _Document()
    for page in pages:
        document.add(page)
    return document.finish({"Title": title, "Author": author, "Creator": "Onceword"})


class _Document:
    def __init__(self) -> None:
        self._pdf = pydyf.PDF()
        self._fonts: dict[int, EmbeddedFont] = {}
        self._lines: dict[tuple[str, str], tuple[str, str]] = {}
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
            "Contents": _added(self._pdf, stream),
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

    def _font(self, mark: Text | Letters) -> EmbeddedFont:
        font = mark.typeface.font(mark.bold)
        if id(font) not in self._fonts:
            self._fonts[id(font)] = EmbeddedFont(font, f"F{len(self._fonts)}")
        return self._fonts[id(font)]

    def _text(self, mark: Text) -> str:
        if not mark.text.strip():
            return ""
        font = self._font(mark)
        key = mark.text, font.name
        run = font.font.shape(mark.text)
        if key not in self._lines:
            self._lines[key] = _shown(run, font), _attached(run, font)
        shown, attached = self._lines[key]
        scale = mark.size / EM
        lead = mark.lead(run.width * scale)
        if mark.turned:
            matrix = f"0 1 1 0 {mark.x:.2f} {mark.y - lead:.2f}"
        else:
            matrix = f"1 0 0 -1 {mark.x - lead:.2f} {mark.y:.2f}"
        drawn = f"{_ink(mark.colour)} BT /{font.name} {mark.size:.2f} Tf {matrix} Tm {shown} ET"
        if attached:
            drawn += f" q {matrix} cm {scale:.5f} 0 0 {scale:.5f} 0 0 cm {attached} Q"
        return drawn

    def _letters(self, mark: Letters) -> str:
        """A row is one operation, put together from a piece for each letter."""
        font = self._font(mark)
        size = round(mark.size, 2)
        pitch = mark.cell / size * EM
        pieces: dict[str | None, str] = dict.fromkeys([None, ""], f"{-pitch:.2f} ")
        for letter in filter(None, dict.fromkeys(chain.from_iterable(mark.rows))):
            glyphs = font.font.shape(letter).glyphs
            if len(glyphs) != 1 or glyphs[0].y:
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
            self._art[name] = _added(self._pdf, stream())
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


def _shown(run: Run, font: EmbeddedFont) -> str:
    """The glyphs that carry the line's text."""
    carriers = [font.blank(glyph) if glyph.y else glyph for glyph in run.glyphs if glyph.text]
    ends = [*(glyph.x for glyph in carriers[1:]), run.width]
    simple = len(carriers) == len(run.glyphs)
    parts, x = [], 0
    for glyph, end in zip(carriers, ends, strict=False):
        advance = font.advance(glyph, 0 if simple else end - glyph.x)
        parts.append(f"{x - glyph.x or ''}{font.code(glyph, advance)}")
        x = glyph.x + advance
    return f"[{''.join(parts)}] TJ"


def _attached(run: Run, font: EmbeddedFont) -> str:
    """Accents and other parts of letters, as outlines: as text they would be read back twice."""
    return " ".join(
        f"q 1 0 0 1 {glyph.x} {glyph.y} cm {outline}f Q"
        for glyph in run.glyphs
        if (glyph.y or not glyph.text) and (outline := font.font.outline(glyph.id, _PEN))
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
