"""The project is an ordinary folder, which the command line builds to the same bytes."""

import time
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest
from studios import SLOW

import onceword
from onceword.books.plan import Plan
from onceword.books.printing import Printed, edition_for
from onceword.render.formats.svg import write_svg
from onceword.spec.book import BookSpec, book_spec

BY_HAND = """\
# My book
Title = "Pets"  # for now
cover-color = "#102030"
size = 6
seed = 1

# The first part
[[sections]]
title = "One"
words = ["cat", "dog"]

[[sections]]  # The second
title = "Two"
words = "birds.csv"
layout = "pairs"

[wording]
book_solutions = "Answers"
"""
BIRDS = "Title,Word\nBirds,owl\nBirds,wren\n"


@pytest.fixture
def by_hand(studio):
    studio.write(BY_HAND)
    studio.write(BIRDS, "birds.csv")
    return studio


def undo(studio, way="undo"):
    return studio.call(way, {"revision": studio.call("state")["revision"]})


def test_an_edit_changes_only_its_own_line_and_can_be_undone(by_hand):
    by_hand.edit(title="Beasts", cover_colour=None)
    by_hand.edit(section=1, lowercase=True)
    edited = BY_HAND.replace('"Pets"', '"Beasts"').replace('cover-color = "#102030"\n', "")
    assert by_hand.read() == edited.replace('"pairs"\n', '"pairs"\nlowercase = true\n')
    undo(by_hand), undo(by_hand)
    assert by_hand.read() == BY_HAND
    undo(by_hand, "redo")
    assert by_hand.read() == edited


def test_a_bad_value_is_refused_and_nothing_is_written(by_hand):
    for options in ({"size": "big"}, {"puzzles": 0}, {"section": 0, "trim": "6x9"}):
        assert by_hand.edit(**options)["problem"]["option"] == [*options][-1]
    assert by_hand.read() == BY_HAND


def test_an_outside_edit_is_never_overwritten(by_hand):
    revision = by_hand.edit(title="Beasts")["revision"]
    for name, text in (("birds.csv", f"{BIRDS}Birds,hen\n"), ("book.toml", BY_HAND)):
        by_hand.write(text, name)
        edit = {"revision": revision, "edits": [{"options": {"title": "Mine"}}]}
        assert by_hand.call("edit", edit)["conflict"] and by_hand.call("undo", edit)["conflict"]
    assert not by_hand.call("state")["canUndo"]
    assert "made elsewhere" in undo(by_hand)["problem"]["message"]
    assert by_hand.read() == BY_HAND


def test_a_config_that_is_no_toml_is_named_and_left_alone(studio):
    studio.write("seed = 1\ntitle = Pets")
    assert "line 2" in studio.call("state")["fault"]["message"]
    assert "problem" in studio.edit(title="Mine") and studio.read().endswith("title = Pets")


def test_edited_lists_get_a_file_of_their_own_and_keep_their_grids(by_hand):
    by_hand.job("build/html")
    lists = by_hand.call("words?section=1")["lists"]
    lists[0]["entries"][0]["clue"] = "It hoots"
    odd = [{"word": word, "clue": ""} for word in ("a = b", "x, y, z", "# no", "=1+1")]
    lists.append({"title": "", "entries": odd, "own": {"fact": "Odd.", "level": "hard"}})
    by_hand.edit({"section": 1, "lists": lists})
    back = by_hand.call("words?section=1")["lists"]
    assert back == lists
    assert by_hand.read("birds.csv") == BIRDS and "layout" not in by_hand.read()
    config, folder = by_hand.folder / "book.toml", by_hand.folder / "book"
    assert "2 kept, 1 to be remade" in onceword.preview_book(folder, config=config)


def test_each_fault_stands_at_its_entry(studio):
    studio.write('words = ["snow", "snowman", "a", "Snow!", "sleet"]')
    entries = studio.call("words")["lists"][0]["entries"]
    assert [entry.get("stops") for entry in entries] == [False, None, True, False, None]


def test_a_question_comes_with_a_preview_of_each_answer(studio):
    sheet = "Word,Extra\nniño,small one\ncañón,big gun\n".encode("cp1252")
    studio.call("upload?batch=0123456789&name=a.csv", sheet)
    choices = studio.call("read", {"batch": "0123456789"})["choices"]
    assert choices[0]["lists"][0]["entries"][0]["word"] == "niño" and len(choices) > 3
    answer = studio.call("read", {"batch": "0123456789", "options": choices[0]["options"]})
    assert "small one" in [each["lists"][0]["entries"][0]["clue"] for each in answer["choices"]]


def test_sections_are_added_moved_and_removed_with_their_comments(by_hand):
    def titles():
        return [each["title"] for each in by_hand.call("state")["values"]["sections"]]

    by_hand.edit({"add": True}, {"section": 1, "move_to": 0})
    assert titles() == ["Two", "One", "New section"] and "# The second" in by_hand.read()
    by_hand.edit({"section": 1, "move_to": None})
    assert titles() == ["Two", "New section"] and "Answers" in by_hand.read()


def part(name, more=""):
    return f'# About {name}\n[[sections]]\ntitle = "{name}"\n{more}'


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("edit", "parts"),
    [
        ({"section": 1, "move_to": 0}, [part("B"), part("A")]),
        ({"section": 0, "move_to": None}, [part("B")]),
        ({"section": 0, "options": {"size": 9}}, [part("A", "size = 9\n"), part("B")]),
        ({"options": {"size": 9}}, ["size = 9\n", part("A"), part("B")]),
        (
            {"add": True},
            [part("A"), part("B"), '[[sections]]\ntitle = "New section"\ntheme = "animals"'],
        ),
    ],
)
def test_comments_above_tables_and_line_ends_outlast_an_edit(studio, edit, parts, line_end):
    config = studio.folder / "book.toml"
    config.write_text(f"seed = 1\n{part('A')}{part('B')}".strip(), "utf-8-sig", newline=line_end)
    studio.edit(edit)
    lines = config.read_bytes().decode().split(line_end)
    assert list(filter(None, lines)) == ["seed = 1", *"".join(parts).splitlines()]


def test_the_preview_is_the_page_that_the_command_line_prints(by_hand, cli):
    cli("book", by_hand.folder, "-o", "mine")
    spec = book_spec({"config": by_hand.folder / "book.toml"})
    plan = Plan(spec)
    puzzles = map(onceword.load, sorted(Path("mine/puzzles").iterdir()))
    entries = [plan.entry(each, puzzle, "") for each, puzzle in zip(plan, puzzles, strict=True)]
    pages, outline = Printed(edition_for(spec, plan.title), entries).pages, by_hand.call("proof")
    index = outline["puzzles"][1]["puzzle"]
    shown = b64decode(by_hand.call(f"proof/{index}")["picture"].partition(",")[2])
    assert (outline["pages"], shown) == (len(pages), write_svg([pages[index]]))
    assert "least is 24" in outline["preflight"][0]
    for name in by_hand.job("build/pdf")["result"]["files"]:
        assert by_hand.request(f"/downloads/{name}").data == Path("mine", name).read_bytes()


def test_a_sketch_follows_each_change_of_the_look_and_the_words(by_hand):
    seen = [by_hand.call("sketch/2/puzzle")["picture"]]
    for change in ({"style": "kids"}, {"lowercase": True}, {"section": 1, "words": ["hen"]}):
        by_hand.edit(**change)
        seen.append(by_hand.call("sketch/2/puzzle")["picture"])
    assert len(set(seen)) == 4


def test_another_grid_is_kept_by_the_command_line_too(by_hand, cli):
    before = [by_hand.call(f"sketch/{number}/puzzle")["picture"] for number in (1, 2)]
    assert by_hand.job("another-grid/2")["state"] == "done"
    after = [by_hand.call(f"sketch/{number}/puzzle")["picture"] for number in (1, 2)]
    assert [a == b for a, b in zip(before, after, strict=True)] == [True, False]
    built = (by_hand.folder / "book/book.pdf").read_bytes()
    cli("book", by_hand.folder, "-o", by_hand.folder / "book")
    assert (by_hand.folder / "book/book.pdf").read_bytes() == built


def test_a_copy_of_built_in_lists_keeps_their_grids(studio):
    studio.write('collection = "food"\npuzzles = 2\npreset = "medium"')
    studio.job("keep")
    studio.edit({"lists": studio.call("words")["lists"][::-1]})
    config, folder = studio.folder / "book.toml", studio.folder / "book"
    assert "2 kept, 0 to be remade" in onceword.preview_book(folder, config=config)


@pytest.mark.parametrize(
    ("format", "inside"), [("pptx", "book.pptx"), ("assets", "assets/merge.csv")]
)
def test_slides_and_assets_come_as_archives(studio, format, inside):
    studio.write('words = ["cat"]\ntrim = "4x6"')
    (name,) = studio.job(f"build/{format}")["result"]["files"]
    assert inside in ZipFile(BytesIO(studio.request(f"/downloads/{name}").data)).namelist()


def test_a_long_solve_is_outside_the_server_and_gives_way_to_an_edit(studio):
    studio.write(SLOW)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(studio.call, "sketch/1/puzzle")
        time.sleep(0.3)
        studio.edit(hardest=None)
        assert "picture" in studio.call("sketch/1/puzzle")
        assert slow.result() == {"stopped": True}
    loaded = [each.path for each in psutil.Process(studio.process.pid).memory_maps()]
    assert not [path for path in loaded if "ortools" in path or "pysolvers" in path]


def test_every_option_of_a_book_has_a_field_or_a_screen(studio):
    fields = {field["name"] for field in studio.call("catalog")["fields"]}
    assert BookSpec.options.keys() - fields == {
        *("words", "words_file", "pool", "theme", "collection", "sections", "worksheets"),
        *("format", "redo", "wording", "config", "strict", "jobs", "scheduler"),
    }


def test_the_comments_of_a_removed_or_replaced_value_stay(studio):
    studio.write('title = "A" # working title\nwords = [\n"cat #1", # mine\n"dog",\n] # pets\n')
    studio.edit(title=None, words=["hen"])
    assert studio.read() == '# working title\n# mine\nwords = ["hen"] # pets\n'
