"""No taste of the generator's may make a request impossible, and a refusal tells one story."""

import json
import re
from collections import Counter
from itertools import product
from random import Random

import pytest
import twin
from tiny_requests import tiny_request

import onceword
from onceword import Impossible, Unknown
from onceword.core.budget import Budget
from onceword.gen.explain.explanation import explained
from onceword.gen.pipeline import make_puzzle
from onceword.resolve import order_for
from onceword.spec.edge import spec_from, with_words
from onceword.spec.puzzle import PuzzleSpec
from onceword.wordlists.given import given_words

TORUS = {"wrap": True, "directions": "any"}


def gapped(puzzle):
    assert onceword.check(puzzle).ok
    assert twin.faults(json.loads(onceword.dumps(puzzle, format="json"))) == []
    return [w.text for w in puzzle.words if twin.has_gaps(puzzle.rows, puzzle.cols, w.step)]


def tiny_case(seed):
    rng = Random(seed)
    rows, cols = rng.choice([(1, 4), (1, 5), (1, 5), (1, 5), (2, 2), (2, 3), (5, 1)])
    letters = "ABC" if rows * cols < 6 else "AB"

    def some(count):
        lengths = rng.choices([2, 3, 3, 3, 4], k=count)
        return sorted({"".join(rng.choices(letters, k=length)) for length in lengths})

    words = some(rng.randint(1, 3))
    rules = {
        "directions": rng.choice(["any", "any", "any", "all", "E,S"]),
        "wrap": rng.random() < 0.8,
        "absent": [word for word in some(rng.random() < 0.2) if word not in words],
        "no_blocklist": True,
    }
    return words, rows, cols, rules


def sound_grids(words, rows, cols, rules):
    """Each grid in which `check` finds nothing, not even a word that stands only in another."""
    letters = set("".join(words))
    for cells in product([*sorted(letters), "Z"], repeat=rows * cols):
        grid = ["".join(cells[at : at + cols]) for at in range(0, len(cells), cols)]
        sheet = twin.Sheet(grid)  # `check` is slow, and passes no grid that lacks a word.
        stand = all(sheet.find(word, "any", rules["wrap"]) for word in words)
        if stand and not onceword.check(grid, words, **rules).findings:
            yield grid


def compare_with_check(seed):
    words, rows, cols, rules = case = tiny_case(seed)
    options = {"size": (rows, cols), "reuse_cells": rules["wrap"], "seed": seed}
    try:
        # Unlike `generate`, this spends no time on explaining a refusal.
        spec = spec_from(PuzzleSpec, with_words(words, options | rules))
        puzzle = make_puzzle(order_for(spec, given_words(spec)).request, Budget())
    except Impossible:
        assert next(sound_grids(*case), None) is None, case
        return "impossible"
    grid = ["".join(row) for row in puzzle.grid]
    assert not onceword.check(grid, words, **rules).findings, (case, grid)
    return "gapped" if rules["wrap"] and gapped(puzzle) else "solved"


def test_impossible_means_that_no_grid_passes_check():
    seen = Counter(map(compare_with_check, range(60)))
    assert len(seen) == 3, seen


def test_copies_on_the_same_cells_do_not_excuse_each_other():
    """On a ring of five cells, every second letter of PLANT spells PATLN."""
    words, places = ["plant", "patln"], ["PLANT", "QQQQQ", "PATLN", "QQQQQ", "QQQQQ"]
    assert not onceword.check(places, words, **TORUS).findings
    assert not onceword.check(["AAB", "AZB"], ["aab", "aaba"], **TORUS).ok


def test_gaps_are_taken_where_there_is_no_puzzle_without():
    words = ["plan", "ant", "pat"]
    assert onceword.check(["PLANT"], words, **TORUS).ok
    for seed in range(5):
        assert len(gapped(onceword.generate(words, size="1x5", seed=seed, **TORUS))) == 1


def test_no_more_words_have_gaps_than_must():
    counts = Counter()
    for seed in range(40):
        rng = Random(seed)
        words = sorted({"".join(rng.sample("ABCDE", 3)) for _ in range(3)})
        mask = [["#"] * 5]
        layouts = twin.layouts(mask, words, **TORUS)
        sound = [each for each in layouts if any(twin.fills(mask, each, "Z", **TORUS))]
        if sound:
            steps = [[(0, path[1][1] - path[0][1]) for path in each.values()] for each in sound]
            least = min(sum(twin.has_gaps(1, 5, step) for step in each) for each in steps)
            puzzle = onceword.generate(words, size="1x5", seed=seed, no_blocklist=True, **TORUS)
            assert len(gapped(puzzle)) == least, words
            counts[least] += 1
    assert counts[0] and counts[1], counts


@pytest.mark.parametrize("more", [{"size": 9}, {}, {"size": 9, "fit": True}, {"theme": "space"}])
def test_only_the_pinned_word_has_gaps(more):
    words = ["pluto", "mars", "venus", "earth"]
    puzzle = onceword.generate(words, pin=["pluto@1,1,2,-7"], seed=1, **TORUS, **more)
    assert set(gapped(puzzle)) <= {"pluto"}
    assert more.get("size") is None or gapped(puzzle) == ["pluto"]


@pytest.mark.parametrize("kind", ["txt", "csv", "json", "html", "docx"])
def test_a_gapped_word_is_keyed_found_and_left_alone(cli, kind):
    rules = ["--wrap", "--directions", "any"]
    request = ["pluto", "--size", 9, *rules, "--pin", "pluto@1,1,2,-7", "--seed", 1]
    assert cli("generate", *request, "--solution", "-o", f"p.{kind}").exit_code == 0
    if kind != "docx":
        assert cli("check", f"p.{kind}").exit_code == 0
        assert "2 down 7 left" in cli("find", f"p.{kind}").stdout
        (repair,) = onceword.repair(f"p.{kind}")
        assert not repair.edits and gapped(repair.puzzle) == ["pluto"]


def test_fit_takes_gaps_for_one_word_more():
    fullest = onceword.generate(["plan", "ant", "pat"], size="1x5", fit=True, seed=1, **TORUS)
    assert len(fullest.words) == 3 and len(gapped(fullest)) == 1


def test_a_pool_takes_gaps_last():
    options = {"size": "1x5", "seed": 1, "no_blocklist": True, **TORUS}
    assert gapped(onceword.generate(["plan", "ant", "pat"], count=2, **options)) == []
    assert len(gapped(onceword.generate(["plan", "ant", "pat"], count=3, **options))) == 1


def test_a_formula_has_the_gapped_steps(tmp_path):
    from pysat.formula import CNF
    from pysat.solvers import Solver

    onceword.export(["plan", "ant", "pat"], tmp_path / "p.cnf", size="1x5", **TORUS)
    with Solver(bootstrap_with=CNF(from_file=tmp_path / "p.cnf")) as solver:
        assert solver.solve()


@pytest.mark.parametrize(
    ("row", "words"), [("PLAZT", "plan ant pat"), ("YZ", "yoyo")], ids=["gaps", "own cells"]
)
def test_a_repair_takes_what_check_accepts(tmp_path, row, words):
    file, rules = tmp_path / "p.txt", "Rules: words run at any angle, and wrap round the edges."
    file.write_text(f"{' '.join(row)}\n\nWords:\n{words.replace(' ', '   ')}\n\n{rules}\n")
    (repair,) = onceword.repair(file)
    assert len(repair.edits) == 1 and repair.least
    assert not onceword.check(repair.puzzle).findings


def test_a_refusal_names_the_rule_against_reusing_cells():
    with pytest.raises(Impossible) as caught:
        onceword.generate(["yoyo"], size="1x2", wrap=True)
    assert "no word over its own cells" in caught.value.conflict
    assert {"reuse_cells": True} in [change.options for change in caught.value.changes]


def test_a_fill_from_the_words_of_one_draw_proves_nothing():
    for seed in range(6):
        try:
            onceword.generate(["ab", "cdc"], count=1, size="1x4", fill="words", seed=seed)
        except Unknown:
            assert onceword.check(["CDCC"], ["cdc"]).ok


def test_a_count_that_the_user_left_open_proves_nothing():
    """The theme has few words for so small a grid, and these do not all fit."""
    for theme in ("pets", "farm", "body", "food"):
        try:
            puzzle = onceword.generate(theme=theme, preset="easy", size=3, seed=1, time_limit=0.5)
        except Impossible as proof:
            assert str(proof).startswith("6 words were asked for")
        except Unknown:
            continue
        else:
            assert 6 <= len(puzzle.words) <= 8


def test_the_largest_size_proves_nothing_about_smaller_ones():
    with pytest.raises(Unknown):
        onceword.generate(["cat", "dog"], pin=["cat@200,1,0,1", "dog@200,1,0,1"], seed=1)
    with pytest.raises(Impossible):
        onceword.generate(["ab" * 26], directions="any", seed=1)


def named_in(proof, texts):
    reason = re.split(r"\n(?:In conflict|Also|The cause|To get|No change)", str(proof))[0]
    parts = [part for part in proof.conflict if not part.startswith("a fill of")]
    listed = " ".join(parts).replace("'", " ").replace("@", " ").split()
    return {text for text in texts if repr(text) in reason}, set(texts).intersection(listed)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("cat dog owl", {"pin": ["rabbit@1,1,1,1", "badger@6,1,-1,1", "ferret@3,1,0,1"]}),
        ("elephant giraffe cat", {}),
        ("catalog dogma", {"absent": ["log", "dog", "cat"], "size": 9}),
        ("cat dog", {"pin": ["cat@6,6,0,1", "dog@6,6,1,0"]}),
        ("chart dog", {"absent": ["cat", "pig"], "size": 13, **TORUS}),
    ],
)
def test_a_reason_and_its_conflict_name_the_same_words(words, options):
    with pytest.raises(Impossible) as caught:
        onceword.generate(words.split(), **{"size": 6, "seed": 1, **options})
    pinned = [pin.partition("@")[0] for pin in options.get("pin", ())]
    in_reason, in_conflict = named_in(
        caught.value, [*words.split(), *pinned, *options.get("absent", ())]
    )
    assert in_reason == in_conflict == caught.value.named_words


def test_so_do_those_of_tiny_requests():
    named = 0
    for request in map(tiny_request, range(100, 170)):
        try:
            make_puzzle(request, Budget())
        except Impossible as bare:
            if bare.named_words:
                proof = explained(request, bare, Budget(default=0.3))
                texts = [word.text for word in request.words + request.absent]
                in_reason, in_conflict = named_in(proof, texts)
                assert in_reason == proof.named_words, request
                assert in_reason in (in_conflict, set()), request
                named += bool(in_reason)
    assert named > 10


def test_every_word_that_is_too_long_is_still_named():
    with pytest.raises(Impossible, match=r"(?s)'elephant' has 8.*Also, 'giraffe' has 7"):
        onceword.generate(["elephant", "giraffe", "cat"], size=4)
