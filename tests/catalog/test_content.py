"""The built-in themes and blocklists."""

from importlib.resources import files
from itertools import permutations
from math import prod

import pytest

from onceword.catalog.languages import builtin_blocklist, load_language, sensitive_words

ENGLISH = load_language("en")
THEMES = sorted((files("onceword.puzzles") / "themes").iterdir(), key=lambda file: file.name)
each_theme = pytest.mark.parametrize("theme", THEMES, ids=lambda file: file.name)
BLOCKLISTS = ["en", "es", "fr", "de", "it", "pt", "nl"]


def spelt(entries, language=ENGLISH):
    return ["".join(language.letters(entry)) for entry in entries]


def words_of(theme):
    return spelt(theme.read_text("utf-8").splitlines()[1:])


def holds(word, part):
    return part in word or part[::-1] in word


def expected_copies(word, size, language):
    """The mean number of copies in a square of a language's letters, in 8 directions."""
    table = dict(language.frequencies)
    starts = max(size - len(word) + 1, 0)
    chance = prod(table.get(letter, 0) / sum(table.values()) for letter in word)
    return 4 * starts * (size + starts) * chance


def test_the_themes_are_there():
    names = {file.name.removesuffix(".txt") for file in THEMES}
    assert names >= {"animals", "food", "nature", "space", "sports"}
    assert len(names) >= 52


@each_theme
def test_a_theme_has_a_title_and_distinct_clean_entries(theme):
    words = words_of(theme)
    assert theme.read_text("utf-8").startswith("# ")
    assert len(set(words)) == len(words) >= 60
    assert not set(words) & set(spelt(builtin_blocklist("en")))


@each_theme
@pytest.mark.parametrize(
    ("shortest", "longest", "needed"),
    [(3, 5, 16), (4, 6, 20), (5, 8, 24), (4, 15, 45), (9, 12, 5)],
)
def test_a_theme_has_words_to_spare_at_every_length(theme, shortest, longest, needed):
    assert sum(shortest <= len(word) <= longest for word in words_of(theme)) >= needed


@each_theme
def test_a_theme_has_few_nested_pairs(theme):
    assert sum(holds(word, part) for word, part in permutations(words_of(theme), 2)) <= 3


@pytest.mark.parametrize("code", BLOCKLISTS)
def test_a_blocklist_is_distinct_single_words(code):
    words = builtin_blocklist(code)
    assert len(set(words)) == len(words) > (300 if code == "en" else 100)
    assert all(word.isalpha() and word.islower() and len(word) >= 3 for word in words)


@pytest.mark.parametrize("code", [*BLOCKLISTS, "sv", "da", "no", "cs", "uk", "fa"])
def test_both_lists_are_in_the_languages_alphabet(code):
    language = load_language(code)
    for words in builtin_blocklist(code), sensitive_words(code):
        assert len(words) >= 40
        assert set("".join(spelt(words, language))) <= dict(language.frequencies).keys()


def test_a_language_without_a_blocklist_has_an_empty_one():
    assert builtin_blocklist("tr") == builtin_blocklist("und") == ()
    assert builtin_blocklist("EN-gb") == builtin_blocklist("en")


def chance_copies(shared, code):
    """An outside list's mean copies in 20×20 of fill: all, and those that ours would let by."""
    language = load_language(code)
    lines = (shared / "words" / "rude" / code).read_text("utf-8").splitlines()
    singles = spelt((line for line in lines if " " not in line), language)
    rude = {word for word in singles if len(word) >= 3}
    blocked = spelt(builtin_blocklist(code), language)
    missed = [word for word in rude if not any(holds(word, part) for part in blocked)]
    return [sum(expected_copies(word, 20, language) for word in each) for each in (rude, missed)]


def test_the_blocklist_leaves_little_of_an_outside_list_to_chance(shared):
    unblocked, missed = chance_copies(shared, "en")
    assert unblocked > 1 and missed < 0.005


@pytest.mark.parametrize("code", BLOCKLISTS[1:])
def test_another_blocklist_stops_most_chance_copies_of_an_outside_list(shared, code):
    unblocked, missed = chance_copies(shared, code)
    assert missed < unblocked / 5
