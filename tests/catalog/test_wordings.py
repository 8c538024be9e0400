"""Pages in the stated language."""

import re
from pathlib import Path

import pypdfium2 as pdfium
import pytest

import onceword
from onceword.catalog.wording import phrases, worded_languages

OTHERS = ["es", "fr", "de", "it", "pt", "nl"]
WORDS = ["xilofono", "kiwis", "zebu"]


def words_of(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\w+\}", "", text).lower()))


def pages_of(file):
    return "\n".join(page.get_textpage().get_text_range() for page in pdfium.PdfDocument(file))


@pytest.mark.parametrize("language", OTHERS)
def test_every_phrase_is_translated_with_its_fields(language):
    assert language in worded_languages() and phrases(language).keys() == phrases().keys()
    for key, english in phrases().items():
        assert {*re.findall(r"\{\w+\}", phrases(language)[key])} == {
            *re.findall(r"\{\w+\}", english)
        }
        assert phrases(language)[key] != english or len(words_of(english)) <= 1, key


def test_a_spanish_book_has_no_english_word(tmp_path):
    sections = [{"fact": "Sí."}, {"preset": "wrap", "secret": "sol", "list": "scrambled"}]
    options = {"collection": "espanol", "puzzles": 2, "show_difficulty": True, "hints": "steps"}
    onceword.book(tmp_path, sections=sections, author="Ana", jobs=1, seed=1, **options)
    text = pages_of(tmp_path / "book.pdf") + pages_of(tmp_path / "cover.pdf")
    english = words_of(" ".join(phrases().values())) - words_of(" ".join(phrases("es").values()))
    assert "Soluciones" in text and not words_of(text) & english
    assert onceword.check(tmp_path).ok
    onceword.book(tmp_path, format="html", collection="espanol", puzzles=1, jobs=1)
    page = (tmp_path / "book.html").read_text("utf-8")
    assert 'lang="es"' in page and phrases("es")["player_hint"] in page


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_check_reads_a_lone_translated_sheet(tmp_path, language, format):
    file = tmp_path / f"p.{format}"
    for rules in ({"directions": "E,S,NE"}, {"directions": "any", "max_step": 2}):
        made = onceword.generate(WORDS, secret="ñus", language=language, wrap=True, seed=1, **rules)
        onceword.save(made, file, solution=True, hints="steps", list="lengths")
        report, read = onceword.check(file), onceword.load(file)
        assert report.ok and not report.notes
        assert read.rules == made.rules
        assert {(w.row, w.col, w.step, w.secret) for w in read.words} == {
            (w.row, w.col, w.step, w.secret) for w in made.words
        }


def test_a_stored_puzzle_keeps_a_stated_language_and_not_a_guess(cli):
    def rendered(*flags):
        cli("render", "p.json", "--paper", "a4", "-o", "p.pdf", *flags)
        return pages_of("p.pdf")

    cli("generate", "niño", "año", "-o", "p.json")
    assert "Name" in rendered() and "Nombre" in rendered("--language", "es")
    cli("generate", "gato", "--language", "es", "-o", "p.json")
    assert "Nombre" in rendered()
    Path("c.toml").write_text('[wording]\nname = "Alumna"')
    assert {"Alumna", "Fecha"} <= set(rendered("--config", "c.toml").split())


@pytest.mark.parametrize("command", ["generate -o p.pdf", "book --puzzles 2 -o b"])
def test_another_language_says_once_that_its_pages_are_in_english(cli, command):
    said = cli(*command.split(), "kot", "--language", "pl").stderr
    assert said.count("the pages are in English") == 1 and "[wording]" in said
    assert "English" not in cli("generate", "kot", "--language", "pl").output


def test_a_book_of_numbers_never_speaks_of_words(tmp_path):
    onceword.book(tmp_path, numbers=4, count=3, puzzles=2, large_print=True, jobs=1)
    text = pages_of(tmp_path / "book.pdf") + pages_of(tmp_path / "cover.pdf")
    assert "Number Search" in text and not re.search(r"(?i)word|letter", text)
