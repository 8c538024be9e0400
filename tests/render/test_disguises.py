"""Scrambled and vowel-less lists, against brute force."""

import re
from itertools import combinations, permutations
from random import Random

import pytest

import onceword
from onceword.catalog.languages import builtin_blocklist
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.render.view import labelled, view_for
from onceword.spec.look import LookSpec

RUDE = {word.upper() for word in builtin_blocklist("en")}


def entries(words, form, language="en"):
    """By word, in the order of the list."""
    placed = [PlacedWord(word, word.upper().replace(" ", ""), 0, 0, (0, 1)) for word in words]
    puzzle = Puzzle(grid=(("A",),), words=tuple(placed), language=language)
    pairs = labelled(puzzle, view_for(LookSpec(list=form), language))
    return {word.text: label.partition(". ")[2] for label, word in pairs}


def crowded_lists():
    """Of so few letters that most words have anagrams, and others that differ in a vowel."""
    for seed in range(25):
        random = Random(seed)
        yield list({"".join(random.choices("AEOST", k=random.randint(2, 5))) for _ in range(40)})


def fitting(pattern, words, blank):
    return [w for w in words if re.fullmatch(pattern.replace(" ", "").replace("_", blank), w)]


def fewest_given(word, rivals, places):
    return min(
        count
        for count in range(len(places) + 1)
        for given in combinations(places, count)
        if not any(all(r[at] == word[at] for at in given) for r in rivals if r != word)
    )


def test_a_scramble_fits_one_word_and_gives_away_the_least():
    for words in crowded_lists():
        for word, entry in entries(words, "scrambled").items():
            mixed, _, in_place = entry.rstrip(")").partition(" (")
            anagrams = [each for each in words if sorted(each) == sorted(mixed)]
            assert fitting(in_place or "_" * len(word), anagrams, ".") == [word]
            given = sum(map(str.isalpha, in_place))
            assert given == fewest_given(word, anagrams, range(len(word)))
            clean = {o for o in map("".join, permutations(word)) if not any(r in o for r in RUDE)}
            assert mixed in (clean - {word, word[::-1]} or clean - {word} or clean or {mixed})


def test_an_entry_without_vowels_fits_one_word_and_gives_away_the_least():
    for words in crowded_lists():
        for word, entry in entries(words, "no-vowels").items():
            assert fitting(entry, {*words, *RUDE}, "[AEIOU]") == [word]
            rivals = fitting(re.sub("[AEO]", "_", word), {*words, *RUDE}, "[AEIOU]")
            vowels = [at for at, letter in enumerate(word) if letter in "AEO"]
            assert len(vowels) - entry.count("_") == fewest_given(word, rivals, vowels)


def test_entries_as_a_pupil_sees_them():
    words = ["ball", "bell", "ice cream", "gym", "shut", "1984"]
    shown = ["BALL", "BELL", "_C_ CR_ _M", "GYM", "SHUT", "1984"]
    assert entries(words, "no-vowels") == dict(zip(words, shown, strict=True))
    assert entries(["שלום"], "no-vowels", "he") == {"שלום": "שלום"}
    assert entries(["чайка"], "no-vowels", "ru") == {"чайка": "Ч_ЙК_"}
    assert entries(["listen", "silent"], "scrambled")["listen"].endswith(" (L_ _ _ _ _)")


@pytest.mark.parametrize("form", ["scrambled", "no-vowels"])
def test_the_order_is_never_the_alphabets_and_follows_from_the_words_alone(form):
    for words in combinations(["ant", "bee", "cow", "dog", "eel", "fox"], 3):
        assert list(entries(words, form)) != list(words)
        assert [*entries(words, form).items()] == [*entries(words[::-1], form).items()]


def test_the_bank_is_in_neither_the_lists_order_nor_the_alphabets():
    puzzle = onceword.generate(["ant = C", "bee = A", "cow = B"], seed=1)
    text = onceword.dumps(puzzle, format="text", list="clues", word_bank=True).decode()
    bank = text.partition("Word bank:\n")[2].splitlines()[0].split()
    assert sorted(bank) == ["ant", "bee", "cow"]
    assert bank not in (["ant", "bee", "cow"], ["bee", "cow", "ant"])
