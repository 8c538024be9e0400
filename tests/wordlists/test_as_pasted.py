"""Pasted lists and publishers' sheets give the clean result, or a question."""

import json
from itertools import product, zip_longest
from random import Random

import pytest
from click.testing import CliRunner
from list_files import read_list, read_lists, written

import onceword
from onceword.cli.commands import main

CLUED = [("T-rex", "a big dinosaur"), ("John 3:16", "a verse, well known"), ("sea lion", "barks")]


def pairs(words):
    return [(entry.text, entry.clue) for entry in words.entries]


def titled(found):
    return [(item.name, [entry.text for entry in item.words.entries]) for item in found.lists]


@pytest.mark.parametrize("lead", ["", "{n}. ", "{n}) ", "- ", "• "])
@pytest.mark.parametrize("mark", [" - ", " – ", "—", " -- ", ": ", " = ", "=", "\t"])
def test_any_mark_parts_a_word_from_its_clue(tmp_path, lead, mark):
    clued = [(word, f"{clue} as you know") for word, clue in CLUED]
    lines = [lead.format(n=n) + mark.join(pair) for n, pair in enumerate(clued, 1)]
    found = read_list(written(tmp_path / "a.txt", "\n".join(lines)))
    assert pairs(found) == clued
    assert not any(note.is_warning for note in found.notes)


PETS, FARM = ("Pets", ["cat", "guinea pig"]), ("Farm", ["cow", "hen"])
THREE = ["cat", "dog", "hen"]
READ = {
    "a.txt": {
        "1. cat   3. hen\n2. dog": [("", THREE)],
        "1 cat   3 hen\n2 dog   4 owl": [("", [*THREE, "owl"])],
        "1. cat 2. dog 3. hen": [("", THREE)],
        "cat dog hen": [("", THREE)],
        "cat | dog | hen": [("", THREE)],
        "cat • dog • hen": [("", THREE)],
        "cat - dog - hen": [("", THREE)],
        "cat\n- dog\n- hen": [("", THREE)],
        "cat\ndog - a pal\nhen": [("", THREE)],
        "cat (n) - purrs\ndog (n) - barks\nhen (n) - lays": [("", THREE)],
        "**cat** - purrs\n**dog**: barks\n**hen** - lays": [("", THREE)],
        "It purrs all day - cat\nIt barks all day - dog\nIt lays eggs - hen": [("", THREE)],
        "cat: small, furry\ndog: big, loud\nhen: small, loud": [("", THREE)],
        "word: a unit of speech\ntitle: a book's name": [("", ["word", "title"])],
        "| Word | Clue |\n|---|---|\n| cat | purrs |\n| dog | barks |": [("", THREE[:2])],
        "Animals\n- Cat\n- Dog": [("Animals", ["Cat", "Dog"])],
        "Week 3\nName: ______\nLearn these for Friday.\n1. cat\n2. dog\n3. hen": [
            ("Week 3", THREE)
        ],
        "Week 3 Spellings\ncat\ndog\nhen": [("Week 3 Spellings", THREE)],
        "Pets\ncat dog hen": [("Pets", THREE)],
        "Pets\n1. cat\n2. guinea pig\nFarm\n1. cow\n2. hen": [PETS, FARM],
        "1. cat\n2. guinea pig\nFarm\n3. cow\n4. hen": [("", PETS[1]), FARM],
        "polar bear\nsea lion\nFarm:\ncow\nhen": [("", ["polar bear", "sea lion"]), FARM],
        "Rows: 9\nCols: 9\n\nTitle: “Pets”\ncat\nguinea pig\nTitle: Farm\ncow\nhen": [PETS, FARM],
        "Puzzle 1: Pets\nWords: cat, guinea pig\nPuzzle 2: Farm\nWords: cow, hen": [PETS, FARM],
    },
    "a.csv": {
        'PuzzleName,WordList\nPets,"cat, guinea pig"\nFarm,"cow, hen"': [PETS, FARM],
        "Title,Words\nPets,cat dog hen": [("Pets", THREE)],
        "ID,Puzzle Title,Word 1,Word 2\n7,Pets,cat,guinea pig\n8,Farm,cow,hen": [PETS, FARM],
        "Title,Word 1,Word 2\nPets,cat,guinea pig\nPets,cow,hen": [PETS, ("Pets", FARM[1])],
        "Title,Word 1,Word 2\nLuke 2:7,cow,hen": [("Luke 2:7", FARM[1])],
        "Puzzle No.,Title,Word\n1,A,cat\n1,A,dog\n2,A,hen": [("A", THREE[:2]), ("A", ["hen"])],
        "Week,Word\n1,cat\n1,dog\n2,hen": [("Week 1", THREE[:2]), ("Week 2", ["hen"])],
        "Qty,Keyword,Word Length,Notes\n4,cow,3,ok\n4,hen,3,no": [("", FARM[1])],
        "Thema;Suchwort;Länge\nFarm;cow;3\nFarm;hen;3": [FARM],
        "ТЕМА,Слово\nFarm,cow\nFarm,hen": [FARM],
        "Pets,Farm\n1. cat,1. cow\n2. guinea pig,2. hen": [PETS, FARM],
        "5,cat\n5,dog\n5,hen": [("", THREE)],
    },
    "a.json": {
        '{"A": {"Pets": ["cat", "guinea pig"]}, "B": {"Farm": ["cow", "hen"]}}': [PETS, FARM],
        '{"tags": ["new"], "pages": [{"puzzleTitle": "Farm", "wordList": ["cow", "hen"]}]}': [FARM],
        '{"Farm": {"cow": "It moos", "hen": "It lays"}}': [FARM],
    },
}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name in READ for text in READ[name]])
def test_a_file_is_read_alike_for_a_book_and_a_puzzle(tmp_path, name, text):
    path, expected = written(tmp_path / name, text), READ[name][text]
    found = read_lists(path)
    assert titled(found) == expected
    assert len(found.notes) <= 1 and not any(note.is_warning for note in found.notes)
    assert [e.text for e in read_list(path).entries] == [w for _, words in expected for w in words]


@pytest.mark.parametrize(
    ("name", "text", "readings"),
    [
        (
            "a.txt",
            "Cat - Feline\nDog\nHen",
            [["Cat", "Dog", "Hen"], ["Cat - Feline", "Dog", "Hen"]],
        ),
        ("a.txt", "cat-a pet\nhen-a bird", [["cat", "hen"], ["cat-a pet", "hen-a bird"]]),
        ("a.txt", "cat dog hen\nowl", [[*THREE, "owl"], ["cat dog hen", "owl"]]),
        ("a.txt", "cat\ta pet\nhen\ta bird", [["cat", "hen"], ["cat", "a pet", "hen", "a bird"]]),
        (
            "a.txt",
            "Letter\nWord\nClause\nNoun",
            [["Clause", "Noun"], ["Letter", "Word", "Clause", "Noun"]],
        ),
        ("a.txt", "Pets - cat, dog, hen", [THREE, ["Pets"]]),
        ("a.txt", "Ann\ncat\n\nBob\ndog", [["cat", "dog"], ["Ann", "cat", "Bob", "dog"]]),
        ("a.csv", "Theme,Beast\nPets,cat\nPets,dog", [["cat", "dog"]]),
        ("a.csv", "Word,Gloss\ncat,puss", [["cat", "puss"], ["cat"], ["cat"], ["cat"]]),
    ],
)
def test_each_answer_to_a_question_gives_its_reading(tmp_path, name, text, readings):
    path = written(tmp_path / name, text)
    with pytest.raises(onceword.Question, match=rf"{name}, line \d") as asked:
        read_list(path)
    answered = [read_list(path, **change.options) for change in asked.value.changes]
    assert [[entry.text for entry in each.entries] for each in answered] == readings


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (
            "Pets,x,cat\nFarm,y,cow",
            {"columns": "a=title,B=ignore"},
            [("Pets", ["cat"]), ("Farm", ["cow"])],
        ),
        ("English,Spanish\ncat,gato", {"columns": "english=clue, Spanish=word"}, [("", ["gato"])]),
        ("Word,Clue\ncat,puss", {"columns": "Word=clue,Clue=word"}, [("", ["puss"])]),
        ("Rubrik,Word\nFarm,cow\nFarm,hen", {"layout": "pairs"}, [FARM]),
        ("Title,Word 1,Word 2\nFarm,cow\nFarm,,hen", {"layout": "pairs"}, [FARM]),
        (
            "Title,Word\nFarm,cow\nFarm,hen",
            {"layout": "rows"},
            [("Farm", ["cow"]), ("Farm", ["hen"])],
        ),
        ("Title,Word\nPets,cat\nFarm,cow", {"layout": "list"}, [("", ["cat", "cow"])]),
        ("Title,Word\nPets,cat", {"layout": "columns"}, [("Title", ["Pets"]), ("Word", ["cat"])]),
        ("Farm - cow\nFarm - hen", {"layout": "pairs"}, [FARM]),
        ("cow/hen", {"separator": "/"}, [("", FARM[1])]),
    ],
)
def test_what_is_stated_is_obeyed(tmp_path, text, options, expected):
    assert titled(read_lists(written(tmp_path / "a.csv", text), **options)) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": "Tema=title"}, "has no column 'Tema'"),
        ({"columns": "A=colour"}, "the roles are word, clue"),
        ({"layout": "pairs"}, "has one column"),
        ({"separator": "and"}, "not one mark"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(tmp_path, options, cause):
    with pytest.raises(onceword.InputError, match=cause):
        read_lists(written(tmp_path / "a.csv", "cat\ndog"), **options)


def test_a_sheet_that_is_read_rightly_draws_one_line(tmp_path):
    rows = [["My Book"], ["No.", "Topic", "Keyword", "Notes"], ["1", "Farm", "cow", "new"]]
    path = written(tmp_path / "a.xlsx", [*rows, ["2", "Farm", "hen"]])
    for command in (["generate"], ["book", "--dry-run"]):
        result = CliRunner().invoke(main, [*command, "--words", str(path), "--seed", "1"])
        (line,) = [line for line in result.output.splitlines() if path.name in line]
        assert line.startswith(f"{path}: 2 entries") and "Warning" not in result.output


def test_a_question_is_bad_input_to_the_command(tmp_path):
    path = written(tmp_path / "a.csv", "Word,Gloss\ncat,puss")
    result = CliRunner().invoke(main, ["generate", "--words", str(path)])
    assert result.exit_code == 2 and '--columns "Gloss=clue" if it holds clues' in result.stderr


WORDS = ["otter", "badger", "heron", "trout", "beaver", "willow", "letter", "name", "list"]
WORDS += ["guinea pig", "T-rex", "John 3:16", "o'clock", "St. Louis", "7 Dwarfs", "café"]
CLUES = ["lives by the river", "you can see it, with luck", "It is found in water."]
TITLES = ["River Life", "Week 4 Spellings", "Luke 2:7", "At the Farm", "Spring"]


def as_lines(rng, lists, clues):
    lead = rng.choice(["", "", "{n}. ", "{n}) ", "- ", "• ", "{n}.\t"])
    mark = rng.choice([" - ", " – ", ": ", " = ", "\t"])
    joint = rng.choice(["\n"] * 4 + ([] if clues else [", ", "; ", " | ", "\t", "    "]))
    forms = ["# {}\n", "{}:\n", "Title: {}\n", "**{}**\n", "{}\n=====\n", "[{}]\n"]
    form = rng.choice(forms + ["{}\n", "{}\n\n"] * bool(lead and joint == "\n"))
    lead = lead if joint == "\n" or lead == "{n}. " else ""
    blocks = [
        form.format(title) * bool(title)
        + joint.join(
            lead.format(n=n) + word + (mark + clues[word] if clues else "")
            for n, word in enumerate(words, 1)
        )
        for title, words in lists
    ]
    return "txt", rng.choice(["\n\n", "\n\n\n"]).join(blocks).replace(
        "\n", rng.choice(["\n", "\r\n"])
    )


def as_sheet(rng, lists, clues):
    title, word = rng.choice([("Theme", "Word"), ("Puzzle Title", "Keyword"), ("TEMA", "PALABRA")])
    layout = "pairs" if clues else rng.choice(["pairs", "rows", "packed", "columns"])
    most = max(len(words) for _, words in lists)
    names, rows = {
        "pairs": (
            [title, word, "Clue"],
            [[name, w, clues.get(w, "")] for name, words in lists for w in words],
        ),
        "rows": ([title, *(f"{word} {n + 1}" for n in range(most))], [[t, *ws] for t, ws in lists]),
        "packed": ([title, word], [[name, ", ".join(words)] for name, words in lists]),
        "columns": (
            [name for name, _ in lists],
            [list(row) for row in zip_longest(*(words for _, words in lists), fillvalue="")],
        ),
    }[layout]
    if layout == "columns" and len(lists) == 1:
        names = [f"# {names[0]}"] if names[0] else [word]
    elif rng.random() < 0.4:
        names, rows = ["No.", *names], [[str(n), *row] for n, row in enumerate(rows, 1)]
    above = [["My Big Book"], []] * (len(lists) > 1 and rng.random() < 0.3)
    return rng.choice(["csv", "tsv", "xlsx"]), [*above, names, *rows]


def as_json(rng, lists, clues):
    def entries(words):
        return [{"word": word, "clue": clues[word]} for word in words] if clues else words

    puzzles = [{"title": title, "words": entries(words)} for title, words in lists]
    return "json", json.dumps(rng.choice([puzzles, {"name": "Book", "pages": puzzles}]))


@pytest.mark.parametrize("seed", range(8))
def test_any_ordinary_layout_gives_the_clean_result_or_a_question(tmp_path, seed):
    rng, asked = Random(seed), 0
    for _ in range(60):
        titles = rng.sample(TITLES, rng.randint(1, 3)) if rng.random() < 0.8 else [""]
        case = rng.choice([str, str, str.upper, str.title])
        lists = [(title, list(map(case, rng.sample(WORDS, rng.randint(5, 9))))) for title in titles]
        clues = {case(word): rng.choice(CLUES) for word in WORDS} if rng.random() < 0.4 else {}
        suffix, content = rng.choice([as_lines, as_lines, as_sheet, as_json])(rng, lists, clues)
        path = written(tmp_path / f"a.{suffix}", content)
        try:
            assert titled(read_lists(path)) == lists, content
            expected = [(word, clues.get(word)) for _, words in lists for word in words]
            assert pairs(read_list(path)) == expected, content
        except onceword.Question:
            asked += 1
    assert asked < 10


@pytest.mark.parametrize("last", ["sea lion", "# Birds\nowl", "owl = It hoots"])
def test_a_long_list_is_read_as_a_short_one_is(tmp_path, last):
    words = ["".join(letters) for letters in product("bcdfgh", repeat=4)]
    for some in (words[:9], words):
        found = read_list(written(tmp_path / "a.txt", "\n".join(["# Pool", *some, last])))
        assert found.title == "Pool"
        assert [entry.text for entry in found.entries[:-1]] == some
        assert found.entries[-1].text in ("sea lion", "owl")
