"""A known puzzle, laid out at random as people lay out worksheets, and saved in any format."""

import csv
import io
from html import escape
from typing import NamedTuple

import docx
import openpyxl
import pydyf

WORDS = ["tiger", "zebra", "otter", "polar bear", "camel", "sea lion", "walrus", "gecko", "bison"]
WORDS += ["lemur", "moose", "panda"]
CLUES = ["it lives far from here", "a beast that you may see at the zoo", "look for it in the wild"]
TITLES = ["Animals", "AT THE ZOO", "Wild Animals 3", "Puzzle 7", "Animal Word Search"]
HEADINGS = ["Words:", "Word List", "WORD BANK", "Find these words:", "Palabras", "Look for:"]
INSTRUCTIONS = [
    "Find all the animals in the grid.",
    "Words can run across, down or backwards.",
    "Circle each animal that you find",
    "Busca las palabras en la sopa de letras.",
    "Name: ____________",
]
FOOTERS = ["Page 3", "© 2020 Zoo Press", "www.example.org", "Total of entries: 12", "Good luck!"]
FOOTERS += ["Made with Puzzle Maker", "Difficulty: easy", "12"]
MARKS = ["", "", "- ", "• ", "* ", "{}. ", "{}) "]
COMPASS = {(0, 1): "E", (1, 0): "S", (0, -1): "W", (-1, 0): "N"}
COMPASS |= {(1, 1): "SE", (1, -1): "SW", (-1, 1): "NE", (-1, -1): "NW"}
KEYS = ["{} {} @ ({}, {})", "{0}: row {2}, column {3}, {1}", "{0} ({2},{3}) {1}"]


class Part(NamedTuple):
    """Rows of texts that stand together. A grid may have more rows `beside` it."""

    rows: list
    is_grid: bool = False
    beside: tuple = ()


def chunks(items, size):
    return [items[at : at + size] for at in range(0, len(items), size)]


def list_parts(words, chance):
    """The list in one block or two."""
    texts = list(map(chance.choice([str.lower, str.upper, str.title]), words))
    form = chance.choice(["lines", "columns", "commas", "bars", "clues", "table", "spaces"])
    mark = chance.choice(MARKS)
    marked = [mark.format(number) + text for number, text in enumerate(texts, 1)]
    if form == "spaces":
        rows = [[" ".join(row)] for row in chunks([text.replace(" ", "") for text in texts], 4)]
    elif form in ("commas", "bars"):
        between = ", " if form == "commas" else " | "
        rows = [[between.join(row)] for row in chunks(texts, chance.choice([3, 4, 12]))]
    elif form == "clues":
        between = chance.choice([" - ", ": ", " = "])
        rows = [[text + between + chance.choice(CLUES)] for text in marked]
    elif form == "table":
        rows = [[text, chance.choice(CLUES)] for text in marked]
    else:
        rows = chunks(marked, chance.randint(2, 4) if form == "columns" else 1)
    cut = chance.randrange(len(rows)) if chance.random() < 0.3 else 0
    blocks = [rows[:cut], rows[cut:]] if cut else [rows]
    if chance.random() < 0.6:
        heading = [[chance.choice(HEADINGS)]]
        blocks[:1] = chance.choice([[heading + blocks[0]], [heading, blocks[0]]])
    return [Part(block) for block in blocks]


def laid_out(puzzle, grid, chance):
    """The parts of a page from top to bottom, for a grid that may have been spoilt."""

    def maybe(texts, likelihood=0.5):
        return [Part([[chance.choice(texts)]])] * (chance.random() < likelihood)

    listed = list_parts(chance.sample([word.text for word in puzzle.words], len(WORDS)), chance)
    table = Part([list(row) for row in grid], is_grid=True)
    beside = tuple(row for part in listed for row in [*part.rows, []])
    body = chance.choice([[table, *listed], [*listed, table], [table._replace(beside=beside)]])
    body.insert(chance.choice([0, len(body)]), maybe(INSTRUCTIONS, 1)[0])
    if chance.random() < 0.25:
        form = chance.choice(KEYS)
        key = [[form.format(w.text, COMPASS[w.step], w.row + 1, w.col + 1)] for w in puzzle.words]
        body.append(Part([["Answer Key"], *key]))
    return [*maybe(TITLES, 0.7), *body, *maybe(FOOTERS)]


def sheet_rows(parts):
    """All the rows, with an empty one after each part, and an empty cell after a grid's row."""
    for part in parts:
        for at in range(max(len(part.rows), len(part.beside))):
            row = part.rows[at] if at < len(part.rows) else [""] * len(part.rows[0])
            yield part, row + (["", *part.beside[at]] if at < len(part.beside) else [])
        yield part, []


def as_text(parts):
    def line(part, row):
        side = len(part.rows[0]) if part.is_grid else 0
        letters = " ".join(cell or " " for cell in row[:side])
        return (letters + "".join(f"{text:18}" for text in row[side:])).rstrip()

    return "\n".join(line(*each) for each in sheet_rows(parts)).encode()


def as_csv(parts):
    csv.writer(stream := io.StringIO()).writerows(row for _, row in sheet_rows(parts))
    return stream.getvalue().encode()


def saved(document):
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def as_xlsx(parts):
    book = openpyxl.Workbook()
    for _, row in sheet_rows(parts):
        book.active.append([text or None for text in row])
    return saved(book)


def in_turn(parts):
    """For formats that flow, where what stands beside a grid comes after it."""
    for part in parts:
        yield part.rows
        yield from filter(None, [list(filter(None, part.beside))])


def as_html(parts):
    def block(rows):
        if max(map(len, rows)) == 1:
            return "<ul>" + "".join(f"<li>{escape(text)}" for (text,) in rows) + "</ul>"
        cells = ("<tr>" + "".join(f"<td>{escape(text)}" for text in row) for row in rows)
        return f"<table>{''.join(cells)}</table>"

    return f"<html><body>{''.join(map(block, in_turn(parts)))}".encode()


def as_docx(parts):
    document = docx.Document()
    for rows in in_turn(parts):
        if (width := max(map(len, rows))) == 1:
            for (text,) in rows:
                document.add_paragraph(text)
        else:
            for row, texts in zip(document.add_table(len(rows), width).rows, rows, strict=True):
                for cell, text in zip(row.cells, texts, strict=False):
                    cell.text = text
        document.add_paragraph()
    return saved(document)


def as_pdf(parts):
    content = b""
    for down, (part, row) in enumerate(sheet_rows(parts)):
        side = len(part.rows[0]) if part.is_grid else 0
        for at, text in enumerate(row):
            x = 40 + 16 * min(at, side) + 110 * max(0, at - side)
            typed = text.encode("cp1252").hex()
            content += f"BT /H 11 Tf {x} {1150 - 16 * down} Td <{typed}> Tj ET ".encode()
    pdf = pydyf.PDF()
    pdf.add_object(stream := pydyf.Stream([content]))
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
    page = {"Type": "/Page", "Parent": pdf.pages.reference, "MediaBox": "[0 0 1200 1200]"}
    page |= {"Contents": stream.reference, "Resources": f"<< /Font << /H {font} >> >>"}
    pdf.add_page(pydyf.Dictionary(page))
    pdf.write(output := io.BytesIO())
    return output.getvalue()


FORMATS = {
    "txt": as_text,
    "csv": as_csv,
    "html": as_html,
    "xlsx": as_xlsx,
    "docx": as_docx,
    "pdf": as_pdf,
}
