"""Vocabulary as it is kept in notes, letters and flash cards."""

import pytest
from list_files import read_list, read_lists, texts, written

import onceword

BIRDS = ["wren", "rook", "lark"]


def pairs(words):
    return [(entry.text, entry.clue) for entry in words.entries]


@pytest.mark.parametrize(
    "form",
    [
        "o\t{}",
        "•\t{}",
        "✔️ {}",
        "{} ________",
        "- [{}](https://example.org/a)",
        "'{}',",
        "| **{}** |",
    ],
)
def test_what_dresses_each_word_is_no_part_of_it(tmp_path, form):
    head = "| Word | Notes |\n|---|---|\n" * form.startswith("|")
    found = read_lists(written(tmp_path / "a.txt", head + "\n".join(map(form.format, BIRDS))))
    assert texts(found) == {"": BIRDS}
    assert not any(entry.clue for entry in found.lists[0].words.entries)


@pytest.mark.parametrize(
    ("form", "clue"),
    [
        ("{} → flies", "flies"),
        ("{} ...... flies", "flies"),
        ("{} птица", "птица"),
        ("{};птица", "птица"),
        ("{} (n.) a bird of the field", "(n.) a bird of the field"),
        ("{}\na bird of the field\n", "a bird of the field"),
        ("- {}\n\n> small, brown, loud\n", "small, brown, loud"),
        ("- {} - a bird of\n  the field", "a bird of the field"),
        ("## {}\n**Meaning:** a bird\n**Plural:** regular\n", "a bird"),
    ],
)
def test_a_clue_is_never_hidden_with_its_word(tmp_path, form, clue):
    path = written(tmp_path / "a.txt", "\n".join(map(form.format, BIRDS)))
    assert pairs(read_list(path)) == [(bird, clue) for bird in BIRDS]


TABLE = "## {}\n\n| Word | Clue |\n|---|---|\n| {} | flies |\n\n"
TWO = {"Day": ["lark"], "Night": ["owl"]}
READ = {
    "wren/rook/lark": {"": BIRDS},
    "wren, rook, and lark.": {"": BIRDS},
    "and or\nAC/DC\nvitamin C": {"": ["and or", "AC/DC", "vitamin C"]},
    "Dear parents,\n\nwren\nrook\nlark\n\nBest wishes,\nMr Cole": {"": BIRDS},
    "1. wren\n2. rook\n3. lark\n\n* = hard": {"": BIRDS},
    "## Day\nEarly birds\n1. lark\n## Night\nLate birds\n1. owl": TWO,
    "Y3 - Spring\n# Day\nlark, wren\n# Night\nowl, bat": {
        "Day": ["lark", "wren"],
        "Night": ["owl", "bat"],
    },
    "Birds of the Field\n\nWren: A tiny bird\n\nRook: A black bird": {
        "Birds of the Field": ["Wren", "Rook"]
    },
    TABLE.format("Day", "lark") + TABLE.format("Night", "owl"): TWO,
    "Theme,Motto,Keyword,Grid Word\nSea,Enjoy it all day,Sea Lion,SEALION\n"
    "Sea,Enjoy it all day,Cod,COD": {"Sea": ["Sea Lion", "Cod"]},
    "Word,Class,Kind,Week\nwren,n,a,1\nrook,n,a,1\nlark,n,a,2\nowl,n,a,2": {
        "Week 1": ["wren", "rook"],
        "Week 2": ["lark", "owl"],
    },
}


@pytest.mark.parametrize("text", READ)
def test_words_are_told_from_what_surrounds_them(tmp_path, text):
    found = read_lists(written(tmp_path / "a.txt", text))
    assert texts(found) == READ[text]
    assert not any(note.is_warning for note in found.notes)


@pytest.mark.parametrize("read", [read_list, read_lists])
@pytest.mark.parametrize(
    ("name", "head", "form", "clue"),
    [
        ("a.csv", "English,French\n", "{},oiseau", "oiseau"),
        ("a.csv", "Topic,English,French\n", "Sky,{0},le {0}", "le {}"),
        ("a.csv", "", "{},птица,鳥", "птица"),
        ("a.tsv", "", "{}\ta bird of the field\tnoun", "a bird of the field"),
        ("a.md", "| Ours | theirs |\n|---|---|\n", "| {} | oiseau |", "oiseau"),
        ("a.txt", "", "{};oiseau", "oiseau"),
    ],
)
def test_a_possible_glossary_brings_a_question_that_can_read_it(
    tmp_path, read, name, head, form, clue
):
    birds = [*BIRDS, "owl"]
    path = written(tmp_path / name, head + "\n".join(map(form.format, birds)))
    with pytest.raises(onceword.Question) as asked:
        read(path)
    readings = [pairs(read_list(path, **change.options)) for change in asked.value.changes]
    assert [(bird, clue.format(bird)) for bird in birds] in readings


def test_rows_of_words_that_differ_in_length_bring_a_question(tmp_path):
    path = written(tmp_path / "a.txt", "bud bug bun bus\ncub cup cut\ndug dun dub dud\nfun fug fur")
    with pytest.raises(onceword.Question):
        read_list(path)


def test_a_word_under_no_name_is_not_left_out_in_silence(tmp_path):
    found = read_list(written(tmp_path / "a.csv", "Word,,Clue\nwren,rook,flies"))
    assert any(note.is_warning and "'rook'" in str(note) for note in found.notes)


def test_a_line_of_many_blanks_does_not_stall_the_reader(tmp_path):
    line = "a____" * 60 + "!"
    assert read_list(written(tmp_path / "a.txt", f"wren\nrook\n{line}")).entries[-1].text == line
