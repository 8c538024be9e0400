"""The fills: an alphabet, even weights, the words' own letters, and decoys."""

import json
from collections import Counter

import pytest
import twin

import onceword

WORDS = ["planet", "comet", "galaxy", "nebula", "orbit", "quasar", "meteor", "saturn"]


def free_letters(puzzle):
    covered = {
        ((word.row + at * word.step[0]) % puzzle.rows, (word.col + at * word.step[1]) % puzzle.cols)
        for word in puzzle.words
        for at in range(len(word.letters))
    }
    return Counter(
        letter
        for row, letters in enumerate(puzzle.grid)
        for col, letter in enumerate(letters)
        if letter and (row, col) not in covered
    )


def faults(puzzle):
    return twin.faults(json.loads(onceword.dumps(puzzle, format="json")))


def openings(puzzle, **rules):
    """The paths that spell a word's first three letters."""
    sheet = twin.Sheet(puzzle.grid)
    return set().union(*(sheet.find(word.letters[:3], **rules) for word in puzzle.words))


def test_an_alphabet_is_the_whole_fill_in_any_letter_case():
    puzzle = onceword.generate(WORDS, size=20, alphabet="z, q, 7, z", seed=1)
    letters = free_letters(puzzle)
    assert set(letters) == {"Z", "Q", "7"}
    assert min(letters.values()) > letters.total() / 4


def test_a_uniform_fill_has_rare_letters_as_often_as_common_ones():
    def rare_to_common(fill):
        letters = free_letters(onceword.generate(WORDS, size=40, fill=fill, seed=1))
        return sum(letters[each] for each in "JQXZ") / sum(letters[each] for each in "ETAO")

    assert rare_to_common("language") < 0.1
    assert 0.75 < rare_to_common("uniform") < 1.33


def test_a_words_fill_has_the_words_letters_in_their_proportions():
    puzzle = onceword.generate(["banana", "cabana"], size=30, fill="words", seed=1)
    letters = free_letters(puzzle)
    assert [letter for letter, _ in letters.most_common()] == ["A", "N", "B", "C"]
    assert faults(puzzle) == []


@pytest.mark.parametrize("seed", range(20))
def test_one_fox_among_its_own_letters_each_a_quarter_of_the_grid(seed):
    puzzle = onceword.generate(["FOX"], size=30, alphabet="FOX", seed=seed)
    letters = Counter(letter for row in puzzle.grid for letter in row)
    assert set(letters) == set("FOX")
    assert min(letters.values()) >= 900 / 4
    assert len(twin.occurrences(puzzle.grid, "FOX")) == 1


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"wrap": True},
        {"directions": "any", "max_step": 2},
        {"directions": "any", "max_step": 3, "wrap": True},
    ],
    ids=str,
)
def test_decoys_multiply_false_starts_and_add_no_copy(rules):
    found = Counter()
    for seed in range(3):
        for fill in ("language", "decoy"):
            puzzle = onceword.generate(WORDS, size=15, fill=fill, seed=seed, **rules)
            found[fill] += len(openings(puzzle, **rules)) - len(WORDS)
            assert faults(puzzle) == []
    assert found["decoy"] > 3 * found["language"]


def test_decoys_wrap_and_skew_where_the_words_do():
    rules = {"directions": "any", "max_step": 2, "wrap": True}
    puzzle = onceword.generate(WORDS, size=20, fill="decoy", seed=1, **rules)
    every = openings(puzzle, **rules)
    assert len(every - openings(puzzle, directions="any", max_step=2)) > len(WORDS)
    assert len(every - openings(puzzle, wrap=True)) > 2 * len(WORDS)


@pytest.mark.parametrize("alphabet", ["planet", "7"])
def test_decoys_keep_to_the_alphabet_and_the_shape(alphabet):
    options = {"size": 17, "shape": "heart", "fill": "decoy", "absent": ["plan"], "seed": 2}
    puzzle = onceword.generate(WORDS[1:], alphabet=alphabet, **options)
    assert set(free_letters(puzzle)) <= set(alphabet.upper())
    assert faults(puzzle) == []
    assert puzzle == onceword.generate(WORDS[1:], alphabet=alphabet, **options)


@pytest.mark.parametrize("words", [["ox", "up"], ["cat", "caterpillar"], ["level", "aaa"]])
def test_decoys_of_awkward_words_add_no_copy(words):
    assert faults(onceword.generate(words, size=12, fill="decoy", seed=1)) == []
