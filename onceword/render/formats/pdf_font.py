"""A font within a PDF: the glyphs that the pages use, and the text that each stands for."""

from hashlib import sha256

import pydyf

from onceword.render.font import Font, Glyph

_MOST_IN_BLOCK = 100  # The limit that the CMap format sets.
_SYSTEM = "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>"


def added(pdf: pydyf.PDF, item: pydyf.Object) -> bytes:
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
        return max(own, reach) if self.font.face.is_truetype else own

    def blank(self, glyph: Glyph) -> Glyph:
        """A glyph that shows nothing, and stands for this one's text."""
        return glyph._replace(id=self.font.space)

    def embed(self, pdf: pydyf.PDF) -> bytes:
        """Add the glyphs used so far, and return the font's reference."""
        glyphs = [glyph for glyph, _, _ in self._codes]
        advances = [advance for _, _, advance in self._codes]
        file = self.font.embedded(glyphs)
        tag = "".join(chr(ord("A") + byte % 26) for byte in sha256(file).digest()[:6])
        prefix = f"{tag}+" if self.font.face.may_be_subset else ""
        name = f"/{prefix}{self.font.face.postscript_name(self.font.weight)}"
        inner = {
            "Type": "/Font",
            "BaseFont": name,
            "CIDSystemInfo": _SYSTEM,
            "FontDescriptor": self._descriptor(pdf, name, file),
        }
        encoding: str | bytes
        if self.font.face.is_truetype:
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
            "DescendantFonts": pydyf.Array([added(pdf, pydyf.Dictionary(inner))]),
            "ToUnicode": _stream(pdf, _cmap("bfchar", texts)),
        }
        return added(pdf, pydyf.Dictionary(outer))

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
        if self.font.face.is_truetype:
            descriptor["FontFile2"] = _stream(pdf, file, Length1=len(file))
        else:
            descriptor["FontFile3"] = _stream(pdf, file, Subtype="/OpenType")
        return added(pdf, pydyf.Dictionary(descriptor))


def _stream(pdf: pydyf.PDF, data: bytes, **entries: object) -> bytes:
    return added(pdf, pydyf.Stream([data], entries, compress=True))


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
