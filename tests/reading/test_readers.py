"""JSON, HTML, XLSX and DOCX are read by their structure; damaged files are refused, not fatal."""

import io
import json
import zipfile
from random import Random

import docx
import openpyxl
import pytest

import onceword
from onceword.reading.reader import read_puzzles
from onceword.reading.sources.html import embedded_json, html_pages, looks_like_html
from onceword.reading.sources.json_puzzles import read_json_puzzles
from onceword.reading.sources.office import office_content

ROWS = ["QWXZVJ", "XTIGER", "ZQJVXW", "JXQZWV", "VZWQJX"]
CELLS = [list(row) for row in ROWS]
GRID = tuple(map(tuple, ROWS))
PLACED = [(r, c, letter) for r, row in enumerate(ROWS) for c, letter in enumerate(row)]
WORDS = ["tiger", "polar bear"]


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "puzzle"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="module")
def own():
    return onceword.generate(["tiger", "zebra", "polar bear"], size=9, seed=1, title="Zoo")


def errors(path):
    report = onceword.check(path)
    assert not report.unreadable
    (puzzle,) = report.puzzles
    return {(f.kind, f.word.upper()) for f in puzzle.findings if f.severity == "error"}


def read_json(value):
    return read_json_puzzles(json.dumps(value), "x.json")


def assert_is_the_puzzle(reading):
    (seen,) = reading.sightings
    assert (seen.grid, [word.text for word in seen.words]) == (GRID, WORDS)


def saved(document):
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def zipped(parts):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return stream.getvalue()


def workbook():
    book = openpyxl.Workbook()
    for row in [["Zoo"], [], *CELLS, [], ["Words"], *([word] for word in WORDS)]:
        book.active.append(row)
    return saved(book)


@pytest.mark.parametrize(
    "grid",
    [
        CELLS,
        ROWS,
        [" ".join(row) for row in ROWS],
        "\n".join(ROWS),
        "\n".join(" ".join(row) for row in ROWS) + "\n",
        [[{"ch": letter, "used": False} for letter in row] for row in ROWS],
        [{"row": r + 1, "col": c + 1, "letter": letter} for r, c, letter in PLACED],
        [{"x": c, "y": r, "letter": letter} for r, c, letter in PLACED],
    ],
)
def test_json_grids_under_any_names(grid):
    assert_is_the_puzzle(read_json({"grid": grid, "words": WORDS}))
    assert_is_the_puzzle(read_json({"a": {"gitter": grid}, "begriffe": WORDS}))


def test_words_of_one_length_are_not_a_grid():
    words = ["TIGER", "ZEBRA", "OTTER"]
    (seen,) = read_json({"a": words, "b": ROWS}).sightings
    assert (seen.grid, [word.text for word in seen.words]) == (GRID, words)
    assert not read_json({"words": words}).sightings


@pytest.mark.parametrize(
    "place",
    [
        lambda r: {"row": r, "col": 1, "direction": "E"},
        lambda r: {"startRow": r, "startCol": 1, "endRow": r, "endCol": 5},
        lambda r: {"x": 1, "y": r, "orientation": "horizontal"},
        lambda r: {"x": 1, "y": r, "dx": 1, "dy": 0},
        lambda r: {"row": r, "column": 1, "dx": 1, "dy": 0},
        lambda r: {"start": [r, 1], "step": [0, 1]},
        lambda r: {"start": {"x": 1, "y": r}, "end": {"x": 5, "y": r}},
        lambda r: {"position": {"row": r, "col": 1}, "dir": "left-to-right"},
        lambda r: {"cells": [[r, c] for c in range(1, 6)]},
        lambda r: {"offset": 6 * r + 1, "direction": "right"},
    ],
)
def test_json_keys_are_checked(place, file):
    for row, expected in ((1, set()), (4, {("key-mismatch", "TIGER")})):
        for words in ([{"word": "TIGER", **place(row)}], {"TIGER": place(row)}):
            assert errors(file(json.dumps({"grid": CELLS, "words": words}))) == expected


def test_json_solution_and_secret_words():
    solution = ["......", ".TIGER", "......", "......", "......"]
    key = {"tiger": {"row": 1, "col": 1, "dir": "E", "secret": True}}
    value = {"solution": solution, "board": ROWS, "words": WORDS, "key": key}
    (seen,) = read_json(value).sightings
    assert (seen.grid, seen.solution[1]) == (GRID, (None, *"TIGER"))
    assert ([word.text for word in seen.words], seen.key[0].secret) == (["polar bear"], True)


def test_damaged_records_are_reported_among_good_ones():
    grids = [CELLS, [*CELLS, ["A"]], None, [*CELLS, [*"ABCDE", "FG"]], CELLS]
    records = [{"grid": grid, "words": WORDS} for grid in grids]
    for text in ("\n".join(map(json.dumps, records)), json.dumps({"all": records})):
        reading = read_json_puzzles(text, "x")
        assert [seen.page for seen in reading.sightings] == [1, 5]
        assert [page for page, _ in reading.unreadable] == [2, 3, 4]


def test_a_lone_record_with_a_spoilt_grid_is_reported():
    assert read_json({"grid": [["AB", "CD"], ["EF", "GH"]], "words": WORDS}).unreadable


def test_bad_json_lines_name_their_line():
    with pytest.raises(onceword.InputError, match="x, line 2"):
        read_json_puzzles('{"a": 1}\n{"a": }\n', "x")


def test_own_files_are_read_even_when_edited(own, file):
    data = json.loads(onceword.dumps(own, format="json"))
    assert [seen.stated.key_is_exact for seen in read_json([data, data]).sightings] == [True] * 2
    word = next(word for word in data["words"] if word["text"] == "tiger")
    word["row"] += 100
    assert errors(file(json.dumps(data))) == {("key-mismatch", "TIGER")}
    word["row"] -= 100
    data["grid"][word["row"]][word["col"]] = "Q"
    assert ("missing", "TIGER") in errors(file(json.dumps(data)))


def marked(row, cell):
    return "".join(row.format("".join(map(cell.format, letters))) for letters in ROWS)


TABLE = f"<table>{marked('<tr>{}', '<td>{}')}</table>"
FLAT = marked("{}", "<div>{}</div>")


@pytest.mark.parametrize(
    "grid",
    [
        TABLE,
        f"<table><tr><td>{TABLE}</td></tr></table>",
        f"<div>{marked('<div>{}</div>', '<span><b>{}</b></span> ')}</div>",
        f"<div>{marked('{}<br>', '<span>{}</span>')}</div>",
        f"<div style='grid-template-columns: repeat(6, 1fr)'>{FLAT}</div>",
        f"<style>.g {{grid-template-columns:repeat(6,2em)}}</style><div class=g>{FLAT}</div>",
        "<div>{}</div>".format(
            "".join(f"<i data-row={r} data-col={c}>{x}</i>" for r, c, x in PLACED[::-1])
        ),
        "<pre>{}</pre>".format(marked("{}\n", "{} ")),
        f"<p>{marked('{}<br>', '{}&nbsp;')}</p>",
    ],
)
@pytest.mark.parametrize("item", ["<li>{}", "<span>{}</span>"])
def test_html_grids(grid, item, file):
    words = "".join(map(item.format, WORDS))
    page = f"<!DOCTYPE html><h1>Zoo</h1>{grid}<h2>Words</h2><ul>{words}</ul><script>x</script>"
    assert_is_the_puzzle(read_puzzles(file(page)))


def test_embedded_json():
    page = '<html><script>1</script><script type="application/json">{"a": "<b>&lt;"}</script>'
    assert looks_like_html(page)
    assert embedded_json(page) == ['{"a": "<b>&lt;"}']


def test_xlsx(file):
    assert_is_the_puzzle(read_puzzles(file(workbook())))


@pytest.mark.parametrize("nested", [False, True])
def test_docx(nested, file):
    document = docx.Document()
    left, right = document.add_table(1, 2).rows[0].cells if nested else (document, document)
    table = left.add_table(5, 6)
    for row, col, letter in PLACED:
        table.cell(row, col).text = letter
    for line in ("Words", *WORDS):
        right.add_paragraph(line)
    assert_is_the_puzzle(read_puzzles(file(saved(document))))
    document.add_page_break()
    document.add_paragraph("The end")
    assert [page.number for page in office_content(saved(document), "x")] == [1, 2]


@pytest.mark.parametrize(
    ("reader", "content"),
    [
        (read_json_puzzles, "[" * 50 + "]" * 50),
        (read_json_puzzles, "[" * 100_000),
        (read_json_puzzles, '[{"x":0,"y":0,"char":"A"}, {"x":99999,"y":99999,"char":"B"}]'),
        (html_pages, "<div>" * 150 + "a"),
        (html_pages, "<div>" * 5_000 + "a"),
        (html_pages, "<table><tr><td colspan=999999999999>a"),
        (html_pages, "<table><tr>" + "<td colspan=1000>a" * 2_000),
    ],
    ids=range(7),
)
def test_limits(reader, content):
    with pytest.raises(onceword.InputError, match=r"limit|too deeply"):
        reader(content, "x")


@pytest.mark.parametrize("part", ["word/document.xml", "xl/workbook.xml"])
def test_limit_on_unpacked_size(part):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, True, 1) as archive:
        archive.writestr(part, bytes(65 << 20))
    with pytest.raises(onceword.InputError, match="unpacks to more"):
        office_content(stream.getvalue(), "x")


SPLINTERS = [
    b"",
    b"\n",
    b" ",
    b",",
    b'"',
    b"9" * 12,
    b"-1",
    b"null",
    b"[]",
    b"<",
    "ß\u0301".encode(),
]


def mutated(data, random):
    """The data with a few edits. In an archive they go inside, past its checksums."""
    if data.startswith(b"PK") and random.random() < 0.8:
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = {name: archive.read(name) for name in archive.namelist()}
        name = next(name for name in parts if name.endswith(("/document.xml", "/sheet1.xml")))
        pieces = parts[name].split(b"><")
        at = random.randrange(len(pieces))
        pieces[at] = random.choice([random.choice(pieces), mutated(pieces[at], random)])
        return zipped(parts | {name: b"><".join(pieces)})
    for _ in range(random.randint(1, 4)):
        at, other = random.randint(0, len(data)), random.randint(0, len(data))
        new = random.choice([*SPLINTERS, random.randbytes(1), data[other : other + 30]])
        data = data[:at] + new + data[at + random.choice([0, 1, 1, 8]) :]
    return data


@pytest.mark.parametrize(
    "kind", ["txt", "csv", "json", "other json", "html", "xlsx", "docx", "pdf"]
)
def test_damaged_files_are_judged_or_refused(kind, own, file, tmp_path):
    key = [{"word": "TIGER", "start": [1, 1], "end": {"x": 5, "y": 1}, "dir": "E"}]
    data = {
        "other json": json.dumps([{"grid": ROWS, "words": key}] * 2).encode(),
        "html": f"<html>{TABLE}<p>Words: tiger, zebra</p>".encode(),
        "xlsx": workbook(),
    }.get(kind)
    if data is None:
        onceword.save(own, path := tmp_path / f"own.{kind}")
        data = path.read_bytes()
    assert onceword.check(file(data)).puzzles
    random = Random(kind)
    for _ in range(25 if kind in ("xlsx", "docx", "pdf") else 150):
        report = onceword.check(file(mutated(data, random)))
        assert report.puzzles or report.unreadable
