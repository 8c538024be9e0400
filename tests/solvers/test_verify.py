"""The verifier: each of its checks alone, against the twin, and with the stages before it blind."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from random import Random

import pytest
import twin
from tiny_requests import mask_of, request_for, tiny_request

from onceword import Impossible, Occurrence, PlacedWord, Puzzle, Rules, Unknown
from onceword.core.budget import Budget
from onceword.core.errors import VerificationError
from onceword.core.geometry import Shape
from onceword.core.request import Crossings, Quota, Word
from onceword.gen.pipeline import make_puzzle
from onceword.solvers.clashes import ClashSearch
from onceword.solvers.verify import verify

EAST, SOUTH, WEST = (0, 1), (1, 0), (0, -1)
FORWARD, TORUS = Rules(("E", "S")), Rules("any", wrap=True)
REQUEST = request_for(
    ["SNOW", "NO"], 3, 4, "BDNOWXY", absent=["BX"], blocked=(tuple("DX"),), rules=FORWARD
)


def answer(word, row, col, step=EAST):
    return PlacedWord(word, word, row, col, step)


def puzzle_of(rows, *key, rules=FORWARD):
    return Puzzle(grid=tuple(map(tuple, rows.split())), words=key, rules=rules)


def with_word(request, index, **changes):
    words = list(request.words)
    words[index] = replace(words[index], **changes)
    return replace(request, words=tuple(words))


def twin_faults(puzzle, request):
    stated = asdict(puzzle) | {"absent": [word.text for word in request.absent]}
    return twin.faults(stated, request.blocked)


def assert_stopped(puzzle, request, fault):
    with pytest.raises(VerificationError, match=fault):
        verify(puzzle, request)


SNOW, NO = answer("SNOW", 0, 0), answer("NO", 2, 0)
SOUND = puzzle_of("SNOW YYYY NOXY", SNOW, NO)


def test_a_sound_puzzle_passes_and_its_excused_copy_is_named():
    snow, no = REQUEST.words
    assert verify(SOUND, REQUEST) == [(no, snow)]
    assert twin_faults(SOUND, REQUEST) == []


@pytest.mark.parametrize(
    ("last_row", "key", "fault", "twins_kind"),
    [
        ("NONO", [NO], "duplicate word NO", "duplicate"),
        ("NOON", [NO], "duplicate word NO", "duplicate"),
        ("NOXB", [NO], "absent word BX", "absent"),
        ("NOXD", [NO], "blocked word DX", "blocked"),
        ("NOYY", [answer("NO", 2, 1)], "not where the key says", "missing"),
        ("NOYY", [answer("NO", 3, 0)], "not where the key says", "missing"),
        ("ONYY", [answer("NO", 2, 1, WEST)], "rules do not allow", "missing"),
        ("YYYY", [answer("NO", 0, 1)], "wholly inside", "nested"),
        ("YYYY", [], "'NO' is missing", None),
        ("NOYY", [NO, NO], "listed twice", None),
        ("NOXY", [NO, answer("OX", 2, 1)], "not asked for", None),
        ("NOYZ", [NO], "outside its alphabet", None),
    ],
)
def test_a_broken_promise_is_stopped(last_row, key, fault, twins_kind):
    puzzle = puzzle_of(f"SNOW YYYY {last_row}", SNOW, *key)
    assert_stopped(puzzle, REQUEST, fault)
    assert [kind for kind, _ in twin_faults(puzzle, REQUEST)] == [twins_kind] * bool(twins_kind)


@pytest.mark.parametrize(
    "change", [{"shape": Shape(3, 5)}, {"shape": Shape(3, 4, frozenset({5}))}, {"rules": Rules()}]
)
def test_the_shape_and_the_rules_are_the_requests(change):
    assert_stopped(SOUND, replace(REQUEST, **change), "wrong shape or rules")


def test_an_optional_word_has_rules_only_if_it_is_placed():
    request, rows = with_word(REQUEST, 1, optional=True), "SNOW YYYY NONO"
    assert verify(puzzle_of(rows, SNOW), request) == []
    assert_stopped(puzzle_of(rows, SNOW, NO), request, "duplicate word NO")


def test_a_pinned_word_keeps_its_cell_and_its_step():
    assert verify(SOUND, with_word(REQUEST, 1, pin=Occurrence(2, 0, EAST)))
    for pin in Occurrence(2, 1, EAST), Occurrence(2, 0, (-1, 0)), Occurrence(2, 1, WEST):
        assert_stopped(SOUND, with_word(REQUEST, 1, pin=pin), "not where it was pinned")


def test_the_unused_cells_spell_the_message_in_reading_order():
    assert verify(SOUND, replace(REQUEST, message=tuple("YYYYXY"), fill=()))
    for message in "YYYYYY", "YXYYYY", "YYYYX", "YYYYXYY":
        assert_stopped(SOUND, replace(REQUEST, message=tuple(message)), "the message")


def test_only_a_blocked_word_is_excused_by_lying_inside_a_listed_one():
    assert verify(SOUND, replace(REQUEST, blocked=(tuple("WON"),)))
    assert_stopped(SOUND, replace(REQUEST, blocked=(tuple("NOX"),)), "blocked word NOX")
    absent = (Word("won", tuple("WON")),)
    assert_stopped(SOUND, replace(REQUEST, absent=absent), "absent word WON")


@pytest.mark.parametrize(
    ("kind", "count", "more"),
    [(Crossings, 1, {}), (Quota, 1, {"steps": frozenset({SOUTH})}), (Quota, 0, {"skewed": True})],
)
def test_bounds_are_counted_and_wishes_are_not(kind, count, more):
    puzzle = puzzle_of("CAT OXX WXX", answer("CAT", 0, 0), answer("COW", 0, 0, SOUTH))

    def bounded(**limits):
        bounds = kind(name="the bound", **limits, **more)
        return request_for(["CAT", "COW"], 3, 3, rules=FORWARD, bounds=(bounds,))

    assert verify(puzzle, bounded(least=count, most=count)) == []
    assert verify(puzzle, bounded(least=count + 1, wish=True)) == []
    assert_stopped(puzzle, bounded(least=count + 1), "the bound")
    assert_stopped(puzzle, bounded(most=count - 1), "the bound")


def test_a_word_runs_over_its_own_cells_only_if_that_was_asked():
    puzzle = puzzle_of("YO", answer("YOYO", 0, 0), rules=TORUS)
    request = request_for(["YOYO"], 1, 2, rules=TORUS)
    assert verify(puzzle, replace(request, reuse_cells=True)) == []
    assert_stopped(puzzle, request, "uses a cell twice")


@pytest.mark.parametrize(
    ("word", "rows"),
    [
        pytest.param("CAT", "CATXX XXXXX ATXXC", id="round the edge"),
        pytest.param("CAT", "CATXX XXAXX XXXXT", id="by a knight's step"),
        pytest.param("PIPELINE", "PIPELINE", id="on its own cells in another order"),
    ],
)
def test_a_copy_on_a_torus_counts(word, rows):
    puzzle = puzzle_of(rows, answer(word, 0, 0), rules=TORUS)
    request = request_for([word], puzzle.rows, puzzle.cols, rules=TORUS)
    assert_stopped(puzzle, request, f"duplicate word {word}")


def path_of(puzzle, word):
    start, wrap = (word.row, word.col), puzzle.rules.wrap
    return twin.walk(puzzle.rows, puzzle.cols, start, word.step, len(word.letters), wrap)


def broken_by_the_twin(puzzle, request):
    """The kinds of fault that brute force finds, in the promises and in the constraints."""
    kinds = {kind for kind, _ in twin_faults(puzzle, request)}
    layout = {word.text: path_of(puzzle, word) or () for word in puzzle.words}
    mask, rules = mask_of(request), vars(request.rules)
    for word in request.words:
        allowed = twin.placements(mask, word.text, request.reuse_cells, **rules)
        if layout[word.text] not in allowed if word.text in layout else not word.optional:
            kinds.add("missing")
    covered = {cell for path in layout.values() for cell in path}
    fill = {letter for cell, letter in twin.Sheet(puzzle.grid).at.items() if cell not in covered}
    if not fill <= {None, *dict(request.fill)}:
        kinds.add("alphabet")
    count = twin.crossings(layout)
    if any(count < b.least or (b.most is not None and count > b.most) for b in request.bounds):
        kinds.add("bounds")
    return kinds


def damaged(puzzle, request, rng):
    """The puzzle with a letter changed, a word dropped, or a word written somewhere else."""
    grid, key = [list(row) for row in puzzle.grid], list(puzzle.words)
    row, col = divmod(rng.choice(request.shape.cells), puzzle.cols)
    step = rng.choice(twin.steps(puzzle.rows, puzzle.cols, "any", puzzle.rules.wrap))
    texts = [word.text for word in request.words + request.absent]
    text = rng.choice([*texts, *map("".join, request.blocked), rng.choice("ABCDE")])
    written = answer(text, row, col, step)
    for (r, c), letter in zip(path_of(puzzle, written) or (), text, strict=False):
        grid[r][c] = grid[r][c] and letter
    if rng.random() < 0.5:
        key = [written if word.text == text else word for word in key]
    return replace(puzzle, grid=tuple(map(tuple, grid)), words=tuple(key[rng.random() < 0.05 :]))


def sound_puzzles(count):
    """Tiny requests on larger grids, so that most have a puzzle and damage is often harmless."""
    for tiny in map(tiny_request, range(count)):
        shape = Shape(tiny.shape.rows + 1, tiny.shape.cols + 1, tiny.shape.holes)
        request = replace(tiny, shape=shape, fill=(*tiny.fill, ("X", 2.0)))
        with suppress(Impossible, Unknown):
            yield make_puzzle(request, Budget(default=0.02)), request


def test_the_verifier_agrees_with_the_twin_on_damaged_puzzles():
    seen = Counter()
    for sound, request in sound_puzzles(120):
        rng = Random(request.seed)
        for puzzle in [damaged(sound, request, rng) for _ in range(15)]:
            kinds, passed = broken_by_the_twin(puzzle, request), False
            with suppress(VerificationError):
                verify(puzzle, request)
                passed = True
            assert passed == (not kinds), (puzzle, request)
            seen.update(kinds or ["sound"])
    every = ["sound", "missing", "duplicate", "absent", "blocked", "alphabet", "bounds"]
    assert all(seen[kind] for kind in every), seen


def blind_the_clash_search(monkeypatch, kind):
    honest = ClashSearch.clashes

    def blind(*given):
        return (clash for clash in honest(*given) if clash.kind != kind)

    monkeypatch.setattr(ClashSearch, "clashes", blind)


@pytest.mark.parametrize("kind", ["duplicate", "absent", "blocked"])
def test_no_faulty_puzzle_gets_past_a_blind_clash_search(monkeypatch, kind):
    blind_the_clash_search(monkeypatch, kind)
    request = request_for(["CAT", "DOG"], 5, 5, "ACDGOTX", absent=["COT"], blocked=(tuple("TAX"),))
    stopped = 0
    for seed in range(60):
        try:
            puzzle = make_puzzle(replace(request, seed=seed), Budget())
        except VerificationError:
            stopped += 1
        else:
            assert twin_faults(puzzle, request) == [], seed
    assert 5 <= stopped <= 55


def test_a_puzzle_that_fails_is_never_written(cli, tmp_path, monkeypatch):
    blind_the_clash_search(monkeypatch, "duplicate")
    result = cli("generate", "cat", "--alphabet", "cat", "--size", 8, "--seed", 1, "-o", "p.json")
    assert result.exit_code == 70
    assert "failed verification" in result.stderr
    assert (result.stdout, list(tmp_path.iterdir())) == ("", [])
