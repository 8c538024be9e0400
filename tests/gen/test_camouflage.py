"""--camouflage and the fiendish preset, judged by the twin."""

import json
from dataclasses import replace

import pytest
import twin

import onceword
from onceword.core.errors import VerificationError
from onceword.core.geometry import Shape
from onceword.core.request import Request, Word
from onceword.puzzle_file import dump_puzzle, puzzle_fields
from onceword.solvers.verify import verify

RARE = ["quiz", "fjord", "nymph"]


def camouflage_of(puzzle):
    fields = puzzle_fields(puzzle)
    assert twin.faults(fields) == []
    return twin.camouflage(puzzle.grid, [word.letters for word in puzzle.words], **fields["rules"])


def saved(puzzle, folder):
    (folder / "puzzle.json").write_text(dump_puzzle(puzzle))
    return folder / "puzzle.json"


def kinds(file, **options):
    return {each.kind for one in onceword.check(file, **options).puzzles for each in one.findings}


@pytest.mark.parametrize(("preset", "side"), [("adult", 15), ("wrap", 12), ("torus", 12)])
def test_it_holds_on_a_preset_s_own_grid(preset, side):
    for seed in range(3):
        puzzle = onceword.generate(preset=preset, camouflage=4, seed=seed)
        assert (camouflage_of(puzzle) >= 4, puzzle.rows) == (True, side)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"directions": "E,S"},
        {"shape": "heart"},
        {"fill": "decoy"},
        {"fill": "words"},
        {"secret": ["jazz"], "absent": ["quo", "for"]},
        {"wrap": True, "directions": "any"},
        {"theme": "space", "preset": "easy"},
    ],
    ids=str,
)
def test_an_open_size_grows_to_hold_it(options):
    assert camouflage_of(onceword.generate(RARE, camouflage=5, seed=1, **options)) >= 5


def test_it_brings_in_no_blocked_word(tmp_path):
    blocked = ["qui", "uiz", "ord", "ymp"]
    (tmp_path / "blocked.txt").write_text("\n".join(blocked))
    puzzle = onceword.generate(RARE, camouflage=6, blocklist=[tmp_path / "blocked.txt"], seed=1)
    assert twin.faults(puzzle_fields(puzzle), [word.upper() for word in blocked]) == []


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (RARE, {"size": 6}),
        (RARE, {"alphabet": "AB"}),
        (RARE, {"message": "hi"}),
        (["ox", "cat"], {}),
    ],
    ids=str,
)
def test_a_count_refuses_it_and_each_change_works(words, options):
    options = {"camouflage": 3, "seed": 1, "time_limit": 1} | options
    with pytest.raises(onceword.Impossible, match="--camouflage 3") as refusal:
        onceword.generate(words, **options)
    assert refusal.value.changes
    for change in refusal.value.changes:
        kept = [word for word in words if word not in change.leave_out]
        onceword.generate(kept, **options | change.options | {"time_limit": None})


def test_fit_leaves_out_words_to_make_room_for_it():
    puzzle = onceword.generate(RARE[:2], size=5, fit=True, camouflage=3, seed=1, time_limit=0.1)
    assert puzzle.unplaced
    assert camouflage_of(puzzle) >= 3


def test_a_failed_search_is_no_proof():
    with pytest.raises(onceword.Unknown, match="try --camouflage 3"):
        onceword.generate(["abc"], size="1x12", camouflage=4, seed=1, time_limit=0.2)


def test_the_verifier_and_check_count_as_the_twin_does(tmp_path):
    for seed, rules in enumerate([{}, {"directions": "E,S"}, {"wrap": True, "directions": "any"}]):
        puzzle = onceword.generate(["moon", "noun"], camouflage=2 + seed, seed=seed, **rules)
        held, file = camouflage_of(puzzle), saved(puzzle, tmp_path)
        request = Request(
            words=tuple(Word(word.text, tuple(word.letters)) for word in puzzle.words),
            shape=Shape.of(puzzle.grid),
            rules=puzzle.rules,
            fill=tuple((cell, 1.0) for row in puzzle.grid for cell in row),
        )
        verify(puzzle, replace(request, camouflage=held))
        with pytest.raises(VerificationError, match="fewer than"):
            verify(puzzle, replace(request, camouflage=held + 1))
        assert kinds(file, camouflage=held) == set()
        assert kinds(file, camouflage=held + 1) == {"giveaway"}


def test_a_file_is_held_to_its_camouflage_and_repair_restores_it(tmp_path):
    puzzle = onceword.generate(RARE, size=11, seed=1)
    assert "camouflage" not in json.loads(dump_puzzle(puzzle))
    file = saved(replace(puzzle, camouflage=3), tmp_path)
    assert kinds(file) == {"giveaway"}
    mended = onceword.repair(file)[0].puzzle
    assert camouflage_of(mended) >= mended.camouflage == 3


@pytest.mark.parametrize(
    "words", [[], RARE, ["ant", "bee", "fly", "gnat", "moth", "wasp"]], ids=str
)
def test_fiendish_wraps_skews_and_hides(words):
    puzzle = onceword.generate(words, preset="fiendish", seed=1)
    paths = [
        twin.walk(puzzle.rows, puzzle.cols, (w.row, w.col), w.step, len(w.letters), wrap=False)
        for w in puzzle.words
    ]
    skewed = sum(word.step not in twin.COMPASS.values() for word in puzzle.words)
    assert min(paths.count(None), skewed) >= 0.75 * len(puzzle.words)
    assert camouflage_of(puzzle) >= 4
    assert onceword.difficulty(puzzle).level == "fiendish"


def test_fiendish_gives_way_to_options_and_says_when_camouflage_goes():
    plain = onceword.generate(RARE, preset="fiendish", wrap=False, directions="all", seed=1)
    assert camouflage_of(plain) >= 4
    puzzle = onceword.generate(RARE, preset="fiendish", alphabet="AB", seed=1)
    assert (puzzle.camouflage, [note.option for note in puzzle.notes]) == (0, ["camouflage"])


def test_fiendish_grows_for_its_own_camouflage_as_for_the_flag():
    puzzle = onceword.generate(theme="animals", preset="fiendish", directions="E", seed=1)
    assert camouflage_of(puzzle) >= 4 and puzzle.rows > 12


def test_a_book_records_it(tmp_path):
    options = {"theme": "space", "preset": "wrap", "puzzles": 2, "format": "json", "jobs": 1}
    kept = [onceword.book(tmp_path, camouflage=n, seed=1, **options).kept for n in (3, 3, 4)]
    assert kept == [0, 2, 0]
    assert camouflage_of(onceword.load(tmp_path / "puzzles" / "0001.json")) >= 4
