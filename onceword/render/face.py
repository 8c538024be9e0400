"""The faces in a font file: what each says of itself, and the choice among them."""

import struct
from functools import cached_property

import regex
import uharfbuzz as hb

from onceword.core.errors import InputError

REGULAR = 400
_NORMAL_WIDTH = 100
_WEB_FONTS = (b"wOFF", b"wOF2")
_SINGLE_FONTS, _COLLECTION = (b"\0\1\0\0", b"OTTO", b"true"), b"ttcf"
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}

# Two fields of the OS/2 table, and their bits, from the OpenType specification.
_FS_TYPE = slice(8, 10)
_USAGE, _RESTRICTED, _NO_SUBSETTING, _BITMAPS_ONLY = 0xE, 0x2, 0x100, 0x200
_CODE_PAGES = slice(78, 82)
_CODE_PAGE_BITS = {"ja": 17, "zh-Hans": 18, "ko": 19, "zh-Hant": 20}

# The faces of a pan-Asian collection all claim the same code pages, and only their names differ.
_REGIONS = {"ja": {"JP"}, "zh-Hans": {"SC", "CN"}, "ko": {"KR", "K"}, "zh-Hant": {"TC", "TW"}}
_NATIONAL_ENCODINGS = {"zh-Hans": "gb2312", "zh-Hant": "big5", "ja": "shift_jis"}

_Name = hb.OTNameIdPredefined


class Face:
    """One design in a file. A variable one has many weights."""

    def __init__(self, tables: hb.Face) -> None:
        self.tables = tables
        self.is_truetype = "glyf" in tables.table_tags
        self._postscript_name = self._name(_Name.POSTSCRIPT_NAME) or "Font"
        self.menu_name = self._name(_Name.FONT_FAMILY) or self._postscript_name
        self.family = self._name(_Name.TYPOGRAPHIC_FAMILY) or self.menu_name
        self.full_name = self._name(_Name.FULL_NAME) or self._postscript_name
        self._axes = {axis.tag: axis for axis in tables.axis_infos}
        self._os2 = bytes(tables.reference_table("OS/2").data)
        self._rights = int.from_bytes(self._os2[_FS_TYPE])
        self.may_be_subset = not self._rights & _NO_SUBSETTING

    def why_not_embeddable(self) -> str | None:
        # An old font may state several usages, and then the freest holds.
        if self._rights & _USAGE == _RESTRICTED:
            return "forbids embedding it in a document"
        if self._rights & _BITMAPS_ONLY:
            return "forbids embedding its outlines, and allows only bitmaps"
        return None

    def nearest_weight(self, weight: int) -> int:
        if "wght" in self._axes:
            return round(self._clamped("wght", weight))
        return int(self._default.get_style_value(hb.StyleTag.WEIGHT))

    def axes_at(self, weight: int) -> dict[str, float]:
        """Where each axis stands at this weight, upright and of normal width. Empty if static."""
        wanted = {"wght": weight, "wdth": _NORMAL_WIDTH, "ital": 0, "slnt": 0}
        return {
            tag: self._clamped(tag, wanted.get(tag, axis.default_value))
            for tag, axis in self._axes.items()
        }

    def postscript_name(self, weight: int) -> str:
        """For a variable font, it is formed as in Adobe's Technical Note 5902."""
        if not self._axes:
            return _postscript(self._postscript_name)
        family = _postscript(self._name(_Name.VARIATIONS_PS_PREFIX) or self.family)
        place = list(self.axes_at(weight).values())
        for instance in self.tables.named_instances:
            if list(instance.design_coords) == place:
                own = _postscript(self._name(instance.postscript_name_id))
                return own or f"{family}-{_postscript(self._name(instance.subfamily_name_id))}"
        return f"{family}_{weight}wght"

    def is_called(self, name: str) -> bool:
        return any(_same(name, own) for own in (self.full_name, self._postscript_name))

    def unfitness(self, language: str) -> tuple[bool, bool]:
        """Whether its name, and then its code pages, fail to claim the language."""
        if not language:
            return False, False
        claimed = int.from_bytes(self._os2[_CODE_PAGES]) >> _CODE_PAGE_BITS[language] & 1
        return _REGIONS[language].isdisjoint(self.family.split()), not claimed

    def distance(self, weight: int) -> tuple[bool, float, int]:
        """How far it is from an upright face of normal width and this weight."""
        style = self._default.get_style_value
        slanted = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))
        width = abs(style(hb.StyleTag.WIDTH) - _NORMAL_WIDTH)
        return slanted, width, abs(self.nearest_weight(weight) - weight)

    @cached_property
    def _default(self) -> hb.Font:
        return hb.Font(self.tables)

    def _clamped(self, tag: str, value: float) -> float:
        axis = self._axes[tag]
        return float(min(max(value, axis.min_value), axis.max_value))

    def _name(self, number: int) -> str:
        return self.tables.get_name(number) or ""


def faces_in(data: bytes, name: str) -> list[Face]:
    """The one face of a font file, or all those of a collection."""
    if data.startswith(_WEB_FONTS):
        raise InputError(
            f"{name} is a web font (WOFF); use the .ttf or .otf file of the same font",
            option="font",
        )
    if _is_cut_short(data):
        raise InputError(f"{name} is damaged: the end of the file is missing", option="font")
    blob = hb.Blob(data)
    every = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
    faces = [Face(each) for each in every if _OUTLINE_TABLES.intersection(each.table_tags)]
    if not (faces and faces[0].tables.unicodes):
        raise InputError(
            f"{name} is not a TrueType or OpenType font (.ttf, .otf, .ttc or .otc) with outlines",
            option="font",
        )
    return faces


def _is_cut_short(data: bytes) -> bool:
    """Whether a table runs past the end. HarfBuzz would draw the lost glyphs as blanks."""
    try:
        starts: tuple[int, ...] = (0,) if data.startswith(_SINGLE_FONTS) else ()
        if data.startswith(_COLLECTION):
            starts = struct.unpack_from(f">{int.from_bytes(data[8:12])}L", data, 12)
        return any(
            sum(struct.unpack_from(">8xLL", data, start + 12 + 16 * table)) > len(data)
            for start in starts
            for table in range(*struct.unpack_from(">4xH", data, start))
        )
    except struct.error:
        return True


def east_asian_language(text: str) -> str:
    """Which of the languages that draw Han characters differently the text is in, if any."""
    if regex.search(r"[\p{Hiragana}\p{Katakana}]", text):
        return "ja"
    if regex.search(r"\p{Hangul}", text):
        return "ko"
    if not (han := "".join(set(regex.findall(r"\p{Han}", text)))):
        return ""
    # Each country's own encoding holds the characters that are written there.
    held = {code: len(han.encode(own, "ignore")) for code, own in _NATIONAL_ENCODINGS.items()}
    return max(held, key=held.__getitem__)


def faces_called(called: str, faces: list[Face], name: str) -> list[Face]:
    """Those of the family with this name, or else the one face that has it."""
    found = [face for face in faces if _same(called, face.family)]
    found = found or [face for face in faces if face.is_called(called)]
    if not found:
        known = ", ".join(dict.fromkeys(face.full_name for face in faces))
        raise InputError(f"{name} has no face {called!r}; it has {known}", option="font_face")
    return found


def best_face(faces: list[Face], language: str, weight: int) -> Face:
    """The nearest in weight, within the family of the language's regular face."""
    regular = min(faces, key=lambda face: (face.unfitness(language), face.distance(REGULAR)))
    family = (face for face in faces if face.family == regular.family)
    return min(family, key=lambda face: face.distance(weight))


def _same(name: str, other: str) -> bool:
    return name.casefold().split() == other.casefold().split()


def _postscript(name: str) -> str:
    return regex.sub(r"[^A-Za-z0-9-]", "", name)
