"""A list's letters choose its language, and other people's grids spell words in other ways."""

import json

import pytest
import regex

import onceword

ENGLISH = "balloon present birthday candle wish whistle"


def made(words, **options):
    return onceword.generate(words.split(), seed=1, **options)


def cells(puzzle):
    return {cell for row in puzzle.grid for cell in row}


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("es", "araña montaña perro gato"),
        ("pt", "leão coração cavalo macaco"),
        ("fr", "école élève cahier crayon fenêtre"),
        ("de", "Bär Löwe Hund Katze Schwein Eichhörnchen"),
        ("sv", "häst björn räv katt älg får"),
        ("da", "æble blåbær jordbær gulerod sukker"),
        ("no", "kjøkken skjørt kjærlighet sjokolade"),
        ("cs", "kočka kůň pes ježek"),
        ("pl", "żółw koń pies kot"),
        ("tr", "kuş balık kedi köpek"),
        ("ru", "кошка ёжик рыба"),
        ("uk", "кіт собака м\u2019яч"),
        ("fa", "گربه سگ اسب"),
        ("ar", "قطة كلب حصان"),
        ("und-cyrillic", "љубав кућа вода"),
        ("und-cyrillic", "қала әке бала"),
        ("und-arabic", "لڑکا پانی ٹوپی"),
        ("und-latin", "þorskur fjörður hestur"),
        ("und-latin", "nước trường mèo"),
    ],
)
def test_the_letters_choose_the_language_and_one_line_says_so(code, words):
    puzzle = made(words)
    assert puzzle.language == code
    assert [(note.kind, note.option) for note in puzzle.notes] == [("read-as", "language")]
    assert onceword.check(puzzle).ok
    assert made(words, language=code).notes == ()


@pytest.mark.parametrize("extra", ["", "mañana", "piñata café jalapeño", "Bogotá Asunción"])
def test_borrowed_words_and_names_leave_a_list_english(extra):
    puzzle = made(f"{ENGLISH} {extra}")
    assert (puzzle.language, puzzle.notes) == ("en", ())
    assert "".join(cells(puzzle)).isascii()


@pytest.mark.parametrize("extra", ["mañana señor", "Frühstück gemütlich", "garçon élan"])
def test_two_foreign_words_leave_an_english_list_english(extra):
    assert made(f"{ENGLISH} whisky yellow highway {extra}").language == "en"


def test_everyday_words_show_a_list_to_be_english_though_its_letters_suit_spanish():
    assert made("salad bread pasta onion carrot lemon olive mañana señor").language == "en"


def test_the_lists_of_one_file_share_its_language_unless_they_are_in_another(tmp_path):
    lists = {
        "Campo": "araña montaña cabaña leña caballo oveja",
        "Casa": "cocina puerta ventana silla baño cuchara",
        "Fruta": "manzana naranja pera uva cereza ciruela",
        "Звери": "кошка собака рыба",
    }
    file = tmp_path / "lists.json"
    file.write_text(json.dumps({title: words.split() for title, words in lists.items()}))
    onceword.book(tmp_path / "book", words_file=file, format="json", jobs=1, seed=1)
    puzzles = sorted(tmp_path.glob("book/puzzles/*.json"))
    assert [onceword.load(each).language for each in puzzles] == ["es", "es", "es", "ru"]


@pytest.mark.parametrize(
    ("words", "code", "letters"), [(f"año {ENGLISH}", None, "AÑO"), ("caça peixe", "pt", "CAÇA")]
)
def test_folding_makes_no_word_rude(words, code, letters):
    puzzle = made(words, language=code)
    assert letters in [word.letters for word in puzzle.words]
    assert [note.option for note in puzzle.notes] == ["keep_accents"]
    assert onceword.check(puzzle, strict=True).ok


@pytest.mark.parametrize(
    ("words", "foreign"),
    [("кіт їжа", "ЫЭЪЁ"), ("љубав кућа", "ЫЭЪЙЩЯЮЬ"), ("كيف پنير", "يكةى"), ("لڑکا ہاتھی", "يكةه")],
)
def test_the_fill_has_no_letter_of_the_scripts_first_language(words, foreign):
    assert cells(made(words, size=25)).isdisjoint(foreign)


def test_an_unlisted_language_keeps_its_scripts_direction():
    steps = {word.step for word in made("لڑکا پانی ٹوپی ہاتھی", directions="forward").words}
    assert steps and all(across <= 0 for _, across in steps)


def test_norwegian_has_three_codes():
    assert {made("blåbær", language=code).language for code in ("no", "nb-NO", "nn")} == {"no"}


@pytest.mark.parametrize(
    "words",
    [
        "ఆవు ఇల్లు పిల్లి",
        "அம்மா ஆடு பூனை",
        "আম বাড়ি বিড়াল",
        "അമ്മ ആന അവൻ പൂച്ച",
        "ಅಮ್ಮ ಆನೆ ಬೆಕ್ಕು",
        "અનાજ આંખ બિલાડી",
        "ਅੰਬ ਸ਼ੇਰ ਬਿੱਲੀ",
        "අලියා ඉර බළලා",
        "ଆଖି ବିଲେଇ",
        "ज़मीन आँख पेड़",
        "เด็ก น้ำตา จันทร์",
        "ເດັກ ແມວ ປີກ",
    ],
)
def test_the_fill_puts_only_vowel_signs_and_the_like_on_consonants(words):
    puzzle = made(words, size=20)
    own = {letter for word in puzzle.words for letter in regex.findall(r"\X", word.letters)}
    syllable = r"\p{InSC=Consonant}(?:(?!\p{InSC=Nukta}|\p{InSC=Consonant_Killer})\p{M})*"
    others = cells(puzzle) - own
    assert len(others) > 15
    assert [cell for cell in others if not regex.fullmatch(syllable, cell)] == []


def test_a_guess_remakes_no_puzzle_of_a_folder_without_records(tmp_path):
    words, folder = ["año", "ano", "niño", "sueño"], tmp_path / "book"
    options = {"format": "json", "jobs": 1, "seed": 3, "absent": ["leña"]}
    onceword.book(folder, words, language="en", keep_accents=False, **options)
    (file,) = folder.glob("puzzles/*.json")
    before = json.loads(file.read_bytes())
    del before["book"]["record"], before["book"]["home"]
    file.write_text(json.dumps(before))
    for _ in range(2):
        assert onceword.book(folder, words, **options).remade == ()
        assert json.loads(file.read_bytes())["grid"] == before["grid"]
    assert onceword.check(folder).ok


@pytest.mark.parametrize(
    ("top", "words", "code"),
    [
        ("G R U E N X", ["grün"], "de"),
        ("G R U E N X", ["grün"], None),
        ("B L A A X X", ["blå"], "da"),
        ("P R IJ S X X", ["prijs"], "nl"),
        ("Y O - Y O X", ["yo-yo"], None),
        ("C A N ' T X", ["can\u2019t"], None),
        ("N I N O X U N A", ["niño", "uña"], None),
        ("N I Ñ O X U Ñ A", ["niño", "uña"], None),
        ("K U Ş K E D I Ç A Y", ["kuş", "kedi", "çay"], None),
    ],
)
def test_another_grid_may_spell_a_word_in_its_own_way(tmp_path, top, words, code):
    def grid(*rows):
        filler = [" ".join(letter * len(top.split())) for letter in "QWZ"]
        path = tmp_path / "grid.txt"
        path.write_text("\n".join([rows[0], *filler, *rows[1:]]), "utf-8")
        return path

    def faults(*rows):
        (puzzle,) = onceword.check(grid(*rows), words=words, language=code).puzzles
        return {each.kind for each in puzzle.findings if each.severity == "error"}

    assert faults(top) == set()
    assert faults(top, top) == {"duplicate"}
    assert faults("J" + top[1:]) == {"missing"}
    found = onceword.find(grid(top), words, language=code)
    assert [len(word.occurrences) for word in found.words] == [1] * len(words)
