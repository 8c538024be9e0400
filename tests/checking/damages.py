"""Books laid out at random, and ways to damage their pages as a user's tools might."""

import json
import re
import zlib
from io import BytesIO

import pypdfium2

LISTS = {
    "en": ["otter", "sea lion", "sea", "1984", "007", "o'clock", "jack-o-lantern", "Café", "12"],
    "el": ["γάτα", "σκύλος", "άλογο", "λύκος", "αρνί", "ψάρι"],
    "he": ["כלב", "חתול", "סוס ים", "אריה", "נמר", "שָׁלוֹם"],
    "ar": ["كلب", "حصان", "أسد", "سلام", "غزال", "فرس النهر"],
    "ru": ["кошка", "жираф", "ёжик", "щука", "волк", "зайка"],
}
WORDING = {
    "length": "{count} Buchstaben",
    "start": "Spalte {column}, Zeile {row}",
    "start_and_step": "Z{row} S{column} {step}",
    "step_up": "{count} hoch",
    "secret": "{word}*",
    "book_numbered": "Nr. {number}",
    "book_see_puzzle": "",
}
GRIDS = [
    {"size": 13},
    {"size": "8x15"},
    {"size": 13, "wrap": True},
    {"size": 12, "wrap": True, "directions": "any"},
    {"size": 13, "directions": "any", "max_step": 2},
    {"size": 13, "directions": "E"},
    {"size": 17, "shape": "heart"},
    {"size": 17, "shape": "diamond"},
]


def random_options(rng):
    """The keywords of a small book. They may ask for more than fits on a page."""
    language = rng.choice(["en", "en", "en", *LISTS])
    words = rng.sample(LISTS[language], rng.randint(3, 6))
    clues = [" ".join(rng.choices(LISTS[language], k=rng.randint(1, 9))) for _ in words]
    secret = {"secret": ["zebra"]} if language == "en" and rng.random() < 0.3 else {}
    options = {
        "words": [
            f"{w} = {c} (Old?)" if rng.random() < 0.8 else w
            for w, c in zip(words, clues, strict=True)
        ],
        "language": language,
        "sections": [
            {"title": f"Part {n}", "puzzles": rng.randint(2, 3), **rng.choice(GRIDS), **secret}
            for n in range(rng.randint(1, 2))
        ],
        "list": rng.choice(["words", "words", "clues", "lengths", "none"]),
        "seed": rng.randrange(1000),
        "style": rng.choice(["classic", "modern", "kids", "clear", "plain"]),
        "jobs": 1,
    }
    chances = {
        "hints": (0.5, rng.choice(["starts", "steps"])),
        "hide_fill": (0.4, True),
        "tiled": (0.6 * any("wrap" in section for section in options["sections"]), True),
        "lowercase": (0.3, True),
        "large_print": (0.15, True),
        "fact": (0.3, "ZEBRA\nOTTER and a 6 ft sea lion"),
        "wording": (0.25, WORDING),
    }
    if rng.random() < 0.2:
        options["worksheets"] = True
    else:
        chances |= {
            "puzzles_per_page": (0.4, 2),
            "solutions_per_page": (0.6, rng.choice([1, 2, 4, 6])),
            "bleed": (0.3, True),
            "trim": (0.3, "6x9"),
            "pages": (0.3, [{"title": "Thanks", "text": "A B C\nD E F\nG H I\n\nto ﬁve – all…"}]),
        }
    return options | {key: value for key, (odds, value) in chances.items() if rng.random() < odds}


def forget_settings(folder):
    """Make the manifest that of the first release."""
    manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
    kept = {"format": manifest["format"], "version": 1, "seed": manifest["seed"]}
    (folder / "manifest.json").write_text(json.dumps(kept))


def with_pages(data, order):
    """The PDF saved by PDFium, with these of its pages."""
    source, made, file = pypdfium2.PdfDocument(data), pypdfium2.PdfDocument.new(), BytesIO()
    made.import_pages(source, list(order))
    made.save(file)
    return file.getvalue()


def in_forms(data):
    """The PDF with each page shrunk on to a new one, as a program for imposition does."""
    source, made, file = pypdfium2.PdfDocument(data), pypdfium2.PdfDocument.new(), BytesIO()
    for index in range(len(source)):
        form = source.page_as_xobject(index, made).as_pageobject()
        form.transform(pypdfium2.PdfMatrix().scale(0.9, 0.9).translate(20, 30))
        page = made.new_page(*source.get_page_size(index))
        page.insert_obj(form)
        page.gen_content()
    made.save(file)
    return file.getvalue()


def _streams(data):
    pattern = rb"(?s)/Length (\d+)>>\s*stream\n(.*?)\nendstream"
    for match in re.finditer(pattern, data):
        if match[2][:1] == b"x" and (text := zlib.decompress(match[2])).startswith(b"1 0 0 -1 0 "):
            yield match, text.decode().split("\n")


def contents(data):
    """The lines of each page's content stream."""
    return [lines for _, lines in _streams(data)]


def with_content(data, index, lines):
    match, _ = list(_streams(data))[index]
    packed = zlib.compress("\n".join(lines).encode())
    stream = b"%d>>\nstream\n%s" % (len(packed), packed)
    return (data[: match.start(1)] + stream + data[match.end(2) :]).replace(b"startxref", b"")


def rows_in(lines):
    return [at for at, line in enumerate(lines) if line.startswith("1 0 0 -1") and "TJ" in line]


def entries_in(lines):
    """The lines of lists, clues, hints and keys."""
    found, is_item = [], False
    for at, line in enumerate(lines):
        is_item = line == "/Onceword_item BMC" or (is_item and line != "EMC")
        if is_item and "TJ" in line:
            found.append(at)
    return found
    bold = next(match[1] for match in found if match) if any(found) else None
    return [
        at
        for at, match in enumerate(found)
        if match and match[1] != bold and "1.000 g" not in lines[at - 1]
    ]


def outlines_in(lines):
    """The stroked capsules and rings of a solution: those between its shading and its letters."""
    found, is_shaded = [], False
    for at, line in enumerate(lines):
        is_shaded = (is_shaded or line.startswith("0.878 ")) and " BT " not in line
        if is_shaded and line.startswith("0.000 G") and " c " in line:
            found.append(at)
    return found


def erased(line, rng):
    return ""


def changed(line, rng):
    """One glyph becomes another of the line's."""
    codes = re.findall(r"<\w{4}>", line)
    old, new = codes[0], codes[-1]
    return line.replace(old, new, 1) if old != new else ""


def whitened(line, rng):
    return line.replace("0.000 g", "1.000 g")


def covered(line, rng):
    x, y = map(float, re.search(r"(\S+) (\S+) Tm", line).groups())
    return f"{line} 1 g {x - 1} {y - 8} 300 11 re f"


def moved(line, rng):
    across, down = rng.choice([(20, 0), (-20, 0), (0, 20), (0, -20)])
    return f"q 1 0 0 1 {across} {down} cm {line} Q"


DAMAGES = [
    (rows_in, changed),
    (rows_in, erased),
    (entries_in, erased),
    (entries_in, changed),
    (entries_in, whitened),
    (entries_in, covered),
    (outlines_in, moved),
    (outlines_in, erased),
]
