import io
import os
import stat
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from list_files import read_list, read_lists

from onceword.core.errors import InputError
from onceword.core.files import MOST_MEGABYTES, read_text, write_atomically
from onceword.core.puzzle import Entry
from onceword.spec.config import parse_config
from onceword.wordlists.entries import parse_entry

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def piped(text, read=read_list, **options):
    with mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode()))):
        return read("-", **options)


def words(text, **options):
    return [entry.text for entry in piped(text, **options).entries]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n", " \n", "\n;;;\n"])
@pytest.mark.parametrize(
    "text",
    [
        "cat\nguinea pig\nowl\n",
        "cat, guinea pig, owl",
        "cat,guinea pig,\nowl",
        "cat,\nguinea pig,\nowl",
        "cat;guinea\xa0pig;owl;",
        "cat\tguinea pig\nowl",
        '"cat" , "guinea pig", "owl"',
        '"cat"\n"guinea pig"\n"owl"',
        "sep=|\ncat|guinea pig|owl",
        "1. cat\n2. guinea pig\n4. owl",
        "1) cat, 2) guinea pig, 3) owl",
        "1.\tcat\n2.\tguinea pig\n3.\towl",
        "1 cat\n2 guinea pig\n3 owl",
        "1,cat\n2,guinea pig\n3,owl",
        "a) cat\nb) guinea pig\nc) owl",
        "- cat\n* guinea pig\n•owl",
        "WORDS\ncat\nguinea pig\nowl",
        "Words: cat, guinea pig, owl",
        "# Pets\ncat\nguinea pig\nBirds:\nowl",
        "Pets\nFind these:\ncat\nguinea pig\nowl",
        "My pets\nYear 3\nWord list\ncat, guinea pig, owl",
        "Pets;\nNo.;Word\n1;cat\n2;guinea pig\n3;owl",
        "Theme,Word\nPets,cat\nPets,guinea pig\nPets,owl",
        ",word\n0,cat\n1,guinea pig\n2,owl",
        'Clue,Answer\n"purrs,\nnaps",cat\nsqueaks; eats,guinea pig\nhoots,owl',
        '["cat",\n"guinea pig", "owl"]',
    ],
)
def test_every_way_of_saving_gives_the_same_words(text, end):
    if text.startswith("[") and ";" in end:
        end = "\n"
    assert words(text.replace("\n", end)) == ["cat", "guinea pig", "owl"]


@pytest.mark.parametrize(
    "lines",
    [
        ["101 Dalmatians", "1984", "Washington, D.C."],
        ["101 Dalmatians", "102 Dalmatians"],
        ["1984", "1985", "1986"],
        ["1 Kings", "2 Kings", "Ruth", "Job"],
        ["owl", "Q", "T-rex", "John 3:16", "X-ray fish"],
        ["Mission: Impossible", "Jaws", "Alien", "Star Wars: A New Hope", "Up"],
        ["Gone With The Wind", "The Wizard of Oz", "Lord of the Rings"],
        ["great white shark", "guinea pig", "cat"],
        ["letter", "word", "sentence"],
        ["New York", "Paris", "Rome"],
        ["guinea pig"],
        ["but", "not", "words", "all"],
        ["name", "age", "town"],
        ["#1 Dad", '"Weird Al" Yankovic', "A. Lincoln", "=1+1", "-ing"],
    ],
)
def test_entries_that_look_like_markup_stay_as_typed(lines):
    assert words("\n".join(lines)) == lines


def test_sight_words_are_not_column_names():
    assert len(words("one,two,three\nname,word,all\nbut,not,we")) == 9


def test_semicolons_leave_commas_alone():
    assert words("Paris, France;Rome, Italy") == ["Paris, France", "Rome, Italy"]


def test_clues():
    expected = (Entry("cat", "small, furry"), Entry("dog", "barks; bites"))
    for text in (
        "cat = small, furry\ndog = barks; bites",
        'Word,Clue\ncat,"small, furry"\ndog,barks; bites',
    ):
        assert piped(text).entries == expected
    assert parse_entry("E=mc2 = Einstein") == Entry("E=mc2", "Einstein")
    assert parse_entry("=1+1") == Entry("=1+1")


def test_skipped_lines_are_told_and_a_heading_is_the_title():
    found = piped("Pets\n\nWords\ncat\ndog")
    assert found.title == "Pets"
    assert found.notes == ("standard input: 2 entries under the title 'Pets'; passed over 'Words'",)
    assert not found.notes[0].is_warning
    assert found.entries[1].origin == "standard input, line 5"
    assert piped("Word,Clue\ncat,purrs").title is None


def test_the_flag_overrides_the_guess():
    assert words("Pets\ncat\ndog", header=True) == ["cat", "dog"]
    assert words("words\ncat", header=False) == ["words", "cat"]
    assert "--header" in piped("Pets\ncat\ndog").notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n;;\n", "no words"),
        ("Word,Clue\n", "no words"),
        ("%PDF-1.7", "PDF"),
        ("c\0a\0t\0", "NUL"),
        ('{"words": 1}', "not a list of words"),
        ('["cat",\n', "line 2"),
        ("Word,Clue\ncat,small, furry", "line 2: 'furry' stands past the last named column"),
        ('Word,Clue\ncat,"small\ndog,barks', "line 2: a quotation mark"),
    ],
)
def test_unreadable_lists(text, cause):
    with pytest.raises(InputError, match=cause):
        words(text)


@given(
    st.lists(st.sampled_from([*'\n\n,;\t"#:= 1.-', "cat", "Word", "clue", "Theme"])),
    st.sampled_from([None, True, False]),
    st.sampled_from([None, "columns", "rows", "pairs", "list"]),
)
def test_any_text_gives_entries_or_an_input_error(parts, header, layout):
    text = "".join(parts)
    try:
        assert words(text, header=header)
        found = piped(text, read_lists, header=header, layout=layout)
        assert all(item.words.entries for item in found.lists)
    except InputError as error:
        assert "standard input" in str(error)


def test_decoding(tmp_path, monkeypatch):
    path = tmp_path / "list.txt"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_bytes("tea\ncafé".encode(encoding))
        assert read_text(path) == "tea\ncafé"
    path.write_bytes("tea\ncafé".encode("cp1252"))
    assert read_text(path, "cp1252") == "tea\ncafé"
    with pytest.raises(InputError, match=r"list.txt, line 2.*--encoding"):
        read_text(path)
    with pytest.raises(InputError, match="not a known encoding"):
        read_text(path, "klingon")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"cat")))
    assert read_text("-") == "cat"


def test_unreadable_files(tmp_path):
    (tmp_path / "sheet").write_bytes(b"PK\x03\x04\xff")
    with (tmp_path / "big").open("wb") as file:
        file.truncate((MOST_MEGABYTES << 20) + 1)
    for name, cause in [("", "folder"), ("none", "no such"), ("sheet", "XLSX"), ("big", "limit")]:
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name)


def test_an_interrupted_write_keeps_the_old_file(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    write_atomically(tmp_path / "out", b"old")
    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(tmp_path / "out", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@posix_only
def test_writing_keeps_links_permissions_and_devices(tmp_path, capfd):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink() and real.read_bytes() == b"new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o600
    write_atomically("/dev/stdout", b"shown")
    assert capfd.readouterr().out == "shown"
    for path in (tmp_path, tmp_path / "none" / "out"):
        with pytest.raises(InputError, match="folder"):
            write_atomically(path, b"")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_config_keys_and_their_lines(end):
    config = parse_config(end.join(["# Pets", "Max-Step = 2", "[[Part]]", "TITLE = 'A'"]), "b.toml")
    assert config.values == {"max_step": 2, "part": [{"title": "A"}]}
    assert config.where("max_step") == "b.toml, line 2"
    assert config.where("part.title") == "b.toml, line 4"
    assert config.where("title") == "b.toml"


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("title = Pets", "in quotes"),
        ("size = 10x12", "in quotes"),
        ("wrap = True", "small letters"),
        ("My puzzle", "start with #"),
        ("title = “Pets”", "curly"),
        (r'words = "C:\Users\pets.txt"', "Windows"),
        ("size: 10", "key = value"),
        ("SEED = 2", "same key"),
        ("seed = 2", "twice"),
    ],
)
def test_config_slips_get_a_hint(line, hint):
    with pytest.raises(InputError, match=f"b.toml, line 2: .*{hint}"):
        parse_config(f"seed = 1\n{line}\n", "b.toml")
