"""Questions, banks, first letters, levels, passages and numbers: shown, and then checked."""

from dataclasses import replace
from functools import cache

import pypdfium2
import pytest

import onceword
from onceword.render import levels, passage, places, task, view
from onceword.render.disguises import Disguise

WORDS = ["listen = Use your ears", "silent = With no sound", "ball = It bounces", "bell = It rings"]
PSALM = {
    "passage": "The *Lord* is my *shepherd*; I shall not want.\nIn *green grass*, by still water.",
    "reference": "Psalm 23",
}
HEBREW = {"passage": "בראשית *ברא* אלהים את (*השמים*), ואת *הארץ*.", "reference": "בראשית א"}
HELPED = {"words": WORDS, "word_bank": True, "first_letters": True}
BOOKS = {
    "clues": HELPED | {"list": "clues"},
    "scrambled": HELPED | {"list": "scrambled"},
    "no-vowels": HELPED | {"list": "no-vowels"},
    "passage": {"sections": [PSALM | {"title": "The Shepherd"}]},
    "hebrew": HEBREW,
    "numbers": {"numbers": "3-5", "count": 4, "list": "lengths"},
    "levels": {"words": WORDS, "levels": 3, "instruction": "Use a pencil."},
}
SHEETS = {"worksheets": True}
PLAYED = {"format": "html"}


@cache
def puzzle():
    return onceword.generate(WORDS, seed=1, title="Sounds")


def pages(data):
    return [
        " ".join(p.get_textpage().get_text_range().split()) for p in pypdfium2.PdfDocument(data)
    ]


def sheet(subject, **options):
    return pages(onceword.dumps(subject, format="pdf", **{"paper": "letter"} | options))


def made(folder, kind, output):
    onceword.book(folder, seed=1, jobs=1, **BOOKS[kind] | output)
    return onceword.check(folder, jobs=1)


def test_a_key_pairs_each_numbered_clue_with_its_answer():
    asked, key = sheet(puzzle(), list="clues", solution=True)
    assert "1. It bounces (4) 2. It rings (4)" in asked and "ball" not in asked
    assert "1. ball – It bounces (4) 2. bell – It rings (4)" in key


def test_each_question_has_a_line_to_write_on():
    def lines(form):
        svg = onceword.dumps(puzzle(), format="svg", list=form)
        return str(svg).count("#8c8c8c")

    assert lines("clues") == lines("scrambled") == len(WORDS)


def test_how_to_play_names_the_puzzles_of_each_task(tmp_path):
    sections = [{"words": WORDS, "list": "scrambled", "word_bank": True}, PSALM]
    onceword.book(tmp_path, sections=sections, seed=1, jobs=1)
    how = next(page for page in pages(tmp_path / "book.pdf") if "If you are stuck" in page)
    assert "Puzzle 1: Unscramble" in how and "help you. Puzzle 2: Find each bold word" in how


def test_a_worksheets_instruction_suits_it_and_can_be_replaced():
    [helped] = sheet(puzzle(), list="scrambled", word_bank=True, first_letters=True)
    assert "Unscramble each word." in helped and "Use the word bank" in helped
    assert "first letter of each word is shaded" in helped
    [own] = sheet(puzzle(), instruction="Go!")
    assert "Go!" in own and "circle" not in own
    assert "circle" not in sheet(puzzle(), instruction="")[0] + sheet(puzzle(), paper=None)[0]


def test_only_the_key_names_a_level(tmp_path):
    made(tmp_path, "levels", SHEETS)
    texts = pages(tmp_path / "book.pdf")
    assert not any("Level" in text for text in texts[:3])
    assert all(f"Level {level}" in text for level, text in enumerate(texts[3:], 1))


def test_a_number_search_is_in_order_and_speaks_of_numbers(tmp_path):
    numbers = ["1000", "987", "20456", "123"]
    [text] = sheet(onceword.generate(numbers, seed=1, wrap=True))
    assert "123 987 1000 20456" in text and "word" not in text.lower()
    onceword.book(tmp_path, numbers, seed=1, jobs=1)
    how = next(page for page in pages(tmp_path / "book.pdf") if "If you are stuck" in page)
    assert (
        "share digits" in how
        and "word" not in how.lower().replace("word search", "")
        and "letter" not in how
    )


def test_a_passage_leaves_out_a_reference_that_is_the_title_and_its_key_lists_the_words():
    verse = onceword.generate(seed=1, **PSALM)
    asked, key = sheet(replace(verse, title="Psalm 23"), solution=True, large_print=True)
    assert asked.count("Psalm 23") == 1 and "I shall not want." in asked and "*" not in asked
    assert "green grass" in key and "shall" not in key
    with pytest.raises(onceword.InputError, match=r"no room for its passage.*a shorter passage"):
        sheet(replace(verse, passage=verse.passage + "\nAmen." * 90))


def test_a_listed_word_that_a_passage_lacks_is_still_shown():
    assert "ball, bell, listen" in sheet(replace(puzzle(), passage="Be *silent*."))[0].replace(
        " ,", ","
    )


@pytest.mark.parametrize("source", [PSALM, HEBREW])
@pytest.mark.parametrize("extension", ["json", "html", "txt", "csv", "docx", "pdf"])
def test_a_passage_is_read_back_and_survives_a_repair(tmp_path, extension, source):
    onceword.save(
        onceword.generate(seed=1, title="T", **source), file := tmp_path / f"p.{extension}"
    )
    assert onceword.check(file).status == 0
    for kept in onceword.load(file), onceword.repair(file)[0].puzzle:
        assert {"passage": kept.passage, "reference": kept.reference} == source


@pytest.mark.parametrize(
    ("kind", "output"),
    [
        *((kind, SHEETS | {"hints": "starts"}) for kind in BOOKS),
        *((kind, PLAYED) for kind in BOOKS if kind != "levels"),
        *((kind, {}) for kind in ("scrambled", "passage")),
    ],
)
def test_each_kind_of_page_passes_by_folder(tmp_path, kind, output):
    assert made(tmp_path, kind, output).status == 0


def undisguised(words, language):
    return {word: Disguise(word) for word in words}


def ambiguous(words, language):
    return {word: Disguise(tuple(sorted(word))) for word in words}


def only_consonants(words, language):
    return {word: Disguise(tuple("_" if x in "AEIOU" else x for x in word)) for word in words}


def misnumbered(puzzle, look):
    return view.posed(puzzle, look)[::-1]


def less_a_banked_word(puzzle, look):
    return task.banked(puzzle, look)[1:]


def a_first_letter_astray(puzzle, look):
    return [(r, (c + 1) % puzzle.cols) for r, c in task.first_cells(puzzle, look)]


def reworded(change):
    real = passage.pieces
    return lambda *arguments: [change(piece) for piece in real(*arguments)]


SLIPS = [
    ("scrambled", SHEETS, "render.view.scrambled", undisguised, "nothing of the list"),
    ("scrambled", SHEETS, "render.view.scrambled", ambiguous, "fits it alone"),
    ("scrambled", PLAYED, "render.view.scrambled", ambiguous, "fits it alone"),
    ("no-vowels", SHEETS, "render.view.without_vowels", undisguised, "an entry that hides it"),
    ("no-vowels", SHEETS, "render.view.without_vowels", only_consonants, "fits it alone"),
    ("clues", SHEETS, "render.places.posed", misnumbered, "the key"),
    ("clues", SHEETS, "render.bank.banked", less_a_banked_word, "word bank"),
    ("clues", PLAYED, "player.page.banked", less_a_banked_word, "word bank"),
    ("clues", SHEETS, "render.grid.first_cells", a_first_letter_astray, "first letter shaded"),
    ("clues", PLAYED, "player.page.first_cells", a_first_letter_astray, "shaded letters"),
    ("passage", SHEETS, "render.passage.reference_of", lambda _: "", "the reference"),
    ("passage", PLAYED, "player.page.reference_of", lambda _: "", "its reference"),
    ("levels", SHEETS, "render.sheet.sheet_instruction", lambda *_: "", "the instruction"),
    ("levels", SHEETS, "render.sheet.level_mark", lambda _, at: levels.level_mark(1, at), "mark"),
    (
        "levels",
        SHEETS,
        "render.sheet.level_mark",
        lambda _, at: levels.level_mark(2, at),
        "not say",
    ),
]


@pytest.mark.parametrize(("kind", "output", "name", "slip", "said"), SLIPS)
def test_a_slip_in_drawing_is_found(tmp_path, monkeypatch, kind, output, name, slip, said):
    monkeypatch.setattr(f"onceword.{name}", slip)
    report = made(tmp_path, kind, output)
    assert report.status == 1 and any(said in each.detail for each in report.findings)


@pytest.mark.parametrize("output", [SHEETS, PLAYED])
@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda piece: piece._replace(text=piece.text.replace("not ", "")), "as it is stored"),
        (lambda piece: piece._replace(letters=piece.letters or "X"), "is no listed word"),
    ],
)
def test_a_slip_in_a_passage_is_found(tmp_path, monkeypatch, output, change, said):
    monkeypatch.setattr(passage, "pieces", reworded(change))
    monkeypatch.setattr(passage, "_typed_lines", passage._typed_lines.__wrapped__)
    assert any(said in each.detail for each in made(tmp_path, "passage", output).findings)


@pytest.mark.parametrize("form", ["clues", "scrambled", "no-vowels"])
@pytest.mark.parametrize("extension", ["pdf", "docx", "txt"])
def test_a_lone_file_passes_only_where_it_names_its_words(tmp_path, extension, form):
    def status(**options):
        onceword.save(puzzle(), tmp_path / f"p.{extension}", list=form, **options)
        return onceword.check(tmp_path / f"p.{extension}").status

    assert [status(), status(word_bank=True), status(solution=True, hints="starts")] == [2, 0, 0]


@pytest.mark.parametrize("extension", ["pdf", "docx"])
def test_a_lone_file_with_a_wrong_key_or_shading_fails(tmp_path, monkeypatch, extension):
    def details(**options):
        onceword.save(puzzle(), tmp_path / f"p.{extension}", **options)
        return " ".join(
            each.detail for each in onceword.check(tmp_path / f"p.{extension}").findings
        )

    assert not details(first_letters=True)
    for module in "grid", "formats.docx":
        monkeypatch.setattr(f"onceword.render.{module}.first_cells", a_first_letter_astray)
    assert "first letter shaded" in details(first_letters=True)
    swapped = {"ball": "bell", "bell": "ball"}
    names = places.key_names
    monkeypatch.setattr(
        places,
        "key_names",
        lambda p, v, paired: [
            (name.replace(word.text, swapped.get(word.text, word.text)), word)
            for name, word in names(p, v)
        ],
    )
    assert "does not fit its answer in the key" in details(list="scrambled", solution=True)
