"""Letter rules, the choice of language, and fill weights."""

import pickle
import unicodedata

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from onceword.catalog.choosing import language_for
from onceword.catalog.languages import language_codes, load_language
from onceword.core.errors import InputError
from onceword.core.letters import graphemes

CODES = tuple("ar cs da de el en es fa fr he it nl no pl pt ru sv tr uk".split())  # noqa: SIM905
ENGLISH = load_language("en")
AWKWARD = "aiıİßŉǰΐᾳςёйךאَـﻻﹰ \u0301\u0308\u200c\u200d\ufe0fकष्िำน้ㄱㅏ각ｶﾞʼ™½1-"
texts = st.text(st.sampled_from(AWKWARD) | st.characters(), max_size=8)


def weights_for(*entries, code=None, keep_accents=False):
    language = language_for(entries, code)
    words = [language.letters(entry, keep_accents=keep_accents) for entry in entries]
    return language.fill_weights(words)


@pytest.mark.parametrize(
    ("code", "typed", "cells"),
    [
        ("en", "Washington, D.C.", "WASHINGTONDC"),
        ("en", "101 Dalmatians", "101DALMATIANS"),
        ("en", "Hawaiʻi’s piñata™ 🎉", "HAWAIISPINATA"),
        ("en", "ﬁord Ærø Łódź", "FIORDAEROLODZ"),
        ("en", "H₂O ＡＢ 1️⃣", "H2OAB1"),
        ("en", "café йод ά", "CAFEЙОДΆ"),
        ("fr", "cœur, garçon", "COEURGARCON"),
        ("it", "città", "CITTA"),
        ("pt", "coração", "CORACAO"),
        ("nl", "ĳs België", "IJSBELGIE"),
        ("es", "ñandú pingüino", "ÑANDUPINGUINO"),
        ("de", "Größe STRAẞE Café", "GRÖSSESTRASSECAFE"),
        ("pl", "żółć gęś", "ŻÓŁĆGĘŚ"),
        ("tr", "iki", "İKİ"),
        ("tr", "ılık çiğ millî kâr", "ILIKÇİĞMİLLİKAR"),
        ("el", "λόγος προϊόν ᾠδή", "ΛΟΓΟΣΠΡΟΙΟΝΩΔΗ"),
        ("ru", "ёж йо\u0301д їжак é", "ЕЖЙОДЇЖАКÉ"),
        ("he", "שָׁלוֹם", "שלומ"),
        ("ar", "مَـدْرَسَة", "مدرسة"),
        ("ar", "ﻻ أَب", "لاأب"),
        ("ar", "می\u200cروم", "میروم"),
        ("und", "ქართ", "ქართ"),
        ("und", "ラーメン", "ラーメン"),
        ("und", "한국", "한국"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_letters(code, typed, cells, form):
    assert load_language(code).letters(unicodedata.normalize(form, typed)) == tuple(cells)


def test_a_mark_shares_its_letters_cell():
    assert ENGLISH.letters("किताब") == ("कि", "ता", "ब")
    assert ENGLISH.letters("น้ำตา") == ("น้ำ", "ต", "า")
    assert ENGLISH.letters("\u0301a \u0301b", keep_accents=True) == ("A", "B")


@pytest.mark.parametrize(
    ("code", "typed", "cells"),
    [("fr", "cœur d'été", "CŒURDÉTÉ"), ("ru", "ёж", "ЁЖ"), ("de", "Fuß", "FUSS")],
)
def test_keep_accents(code, typed, cells):
    assert load_language(code).letters(typed, keep_accents=True) == tuple(cells)


@settings(max_examples=500)
@given(st.sampled_from([*CODES, "und"]), texts, st.booleans())
def test_letters_are_whole_cells_that_can_all_be_fill(code, text, keep_accents):
    language = load_language(code)
    letters = language.letters(text, keep_accents=keep_accents)
    assert graphemes("".join(letters)) == letters
    assert all(regex.match(r"[\p{L}\p{N}]", letter) for letter in letters)
    weights = language.fill_weights([letters])
    assert all(weights[letter] > 0 for letter in letters)
    assert all(graphemes(letter) == (letter,) for letter in weights)


@given(st.text(st.characters(codec="ascii")))
def test_the_ascii_fast_paths_equal_the_general_ones(text):
    assert graphemes(text) == tuple(regex.findall(r"\X", text))
    assert ENGLISH.letters(text) == ENGLISH.letters(text + "…")


def test_lower():
    assert [load_language("tr").lower(letter) for letter in "IİÇ"] == ["ı", "i", "ç"]
    assert ENGLISH.lower("I") == "i"


def test_a_cell_of_another_grid_stays_one_cell():
    assert [ENGLISH.cell(letter) for letter in "éßẞœ#ﬁ"] == list("EẞẞŒ#ﬁ")
    assert ENGLISH.cell("é", keep_accents=True) == "É"
    assert load_language("he").cell("ם") == "מ"


def test_spellings():
    german = load_language("de")
    assert german.spellings("Fuß-Öl") == (tuple("FUSSÖL"), tuple(map(german.cell, "fußöl")))
    assert ENGLISH.spellings("café") == (tuple("CAFE"),)


@pytest.mark.parametrize("code", CODES)
def test_a_table_is_the_fill_for_plain_words(code):
    language = load_language(code)
    table = dict(language.frequencies)
    assert sum(table.values()) == pytest.approx(100, abs=0.25)
    assert language.letters("".join(table)) == tuple(table)
    assert language.fill_weights([tuple(table)[:3]]) == table
    assert language.right_to_left == (code in {"ar", "fa", "he"})
    assert {pickle.loads(pickle.dumps(language))} == {language}


def test_digits_and_kept_accents_join_the_fill():
    weights = weights_for("1984", "café", "orange" * 100, keep_accents=True)
    assert all(weights[letter] >= 1 for letter in "1984É")
    assert weights.items() >= dict(ENGLISH.frequencies).items()


def test_a_list_of_numbers_gets_only_digits():
    assert sorted(weights_for("11", "12")) == list("0123456789")
    assert sorted(weights_for("١٢")) == list("٠١٢٣٤٥٦٧٨٩")


@pytest.mark.parametrize("code", [None, "en"])
@pytest.mark.parametrize(
    ("script", "entries"),
    [
        ("Devanagari", ["पानी", "घर"]),
        ("Thai", ["น้ำ", "ตา"]),
        ("Hangul", ["사과", "나무"]),
        ("Hiragana", ["ねこ", "いぬ"]),
        ("Han", ["中国", "朋友"]),
        ("Georgian", ["და", "ცა"]),
        ("Armenian", ["տուն", "ձի"]),
        ("Ethiopic", ["ቤት", "ውሃ"]),
        ("Cyrillic", ["да", "ад"]),
    ],
)
def test_fill_is_in_the_words_script(script, entries, code):
    weights = weights_for(*entries, code=code)
    assert len(weights) >= 16
    assert all(regex.fullmatch(rf"\p{{{script}}}+", letter) for letter in weights)
    assert list(weights.items()) == list(weights_for(*reversed(entries), code=code).items())


@pytest.mark.parametrize(
    ("entries", "code"),
    [
        ([], "en"),
        (["1984"], "en"),
        (["niño", "π"], "en"),
        (["кошка", "TV"], "ru"),
        (["γάτα"], "el"),
        (["חתול"], "he"),
        (["قطة"], "ar"),
        (["बिल्ली"], "und"),
    ],
)
def test_the_script_picks_the_language(entries, code):
    assert language_for(entries, None) == load_language(code)


def test_codes():
    assert language_codes() == CODES
    assert load_language("PT-br") == load_language("pt_BR") == load_language("pt")
    with pytest.raises(InputError, match=r"'xx'.*ar, cs"):
        load_language("xx")
