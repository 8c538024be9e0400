"""The difficulty model, --hardest, and books that are ordered by it or print it."""

import json
from itertools import product
from statistics import mean

import pypdfium2 as pdfium
import pytest
import twin

import onceword
from onceword import PlacedWord, Puzzle, Rules
from onceword.core.geometry import Shape, board_for
from onceword.solvers.difficulty import false_starts

WORDS = ["planet", "plant", "comet", "galaxy", "nebula", "orbit", "rotor"]
SECTIONS = [
    {"title": "Big", "words": WORDS, "size": 14, "puzzles": 5},
    {"title": "Small", "theme": "space,birds", "preset": "easy", "puzzles": 6},
]


def terms(rows, *key, **rules):
    words = tuple(PlacedWord(word, word, *place) for word, *place in key)
    puzzle = Puzzle(grid=tuple(map(tuple, rows)), words=words, rules=Rules(**rules))
    return dict(onceword.difficulty(puzzle).terms)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "rules", [{}, {"wrap": True}, {"directions": "any", "max_step": 2, "wrap": True}], ids=str
)
def test_false_starts_agree_with_reading_every_trail(rules):
    puzzle = onceword.generate(WORDS, size="11x13", fill="decoy", seed=1, **rules)
    board = board_for(Shape.of(puzzle.grid), puzzle.rules)
    words = [tuple(word.letters) for word in puzzle.words]

    def reads(start, step, letters):
        path = twin.walk(11, 13, start, step, len(letters), rules.get("wrap"))
        return bool(path) and tuple(puzzle.grid[row][col] for row, col in path) == letters

    expected = sum(
        reads(start, step, word[:length])
        for word, start, step in product(words, product(range(11), range(13)), board.steps)
        if reads(start, step, word[:2]) and not reads(start, step, word)
        for length in range(2, len(word))
    )
    assert false_starts(board, sum(puzzle.grid, ()), words) == expected > 0


def test_each_term_answers_to_its_own_cause():
    def raised(points):
        return {name for name in points if points[name]} - {"scanning"}

    assert raised(terms(["CATX"], ("CAT", 0, 0, (0, 1)))) == set()
    assert raised(terms(["CATCAXTT"], ("CAT", 0, 0, (0, 1)))) == {"false_starts"}
    assert raised(terms(["TACX"], ("CAT", 0, 2, (0, -1)))) == {"reversed"}
    assert raised(terms("TAC", ("CAT", 2, 0, (-1, 0)))) == {"reversed"}
    assert raised(terms(["ATXC"], ("CAT", 0, 3, (0, 1)), wrap=True)) == {"wrapped"}
    assert raised(terms(["OZZ", "ZZX"], ("OX", 0, 0, (1, 2)), directions="any")) == {"skewed"}
    assert raised(terms(["OX", "HZ"], ("OX", 0, 0, (0, 1)), ("OH", 0, 0, (1, 0)))) == {"crossings"}


def test_in_hebrew_it_is_left_to_right_that_is_reversed():
    assert terms(["אבג"], ("אבג", 0, 0, (0, 1)))["reversed"] == 10
    assert terms(["גבא"], ("אבג", 0, 2, (0, -1)))["reversed"] == 0


def test_the_presets_rise_in_order():
    presets = ["easy", "medium", "hard", "adult", "expert", "torus", "fiendish"]
    rated = [
        [onceword.difficulty(onceword.generate(preset=name, seed=seed)) for seed in range(3)]
        for name in presets
    ]
    means = [mean(each.score for each in row) for row in rated]
    assert means == sorted(set(means))
    levels = [row[0].level for row in rated]
    assert levels == ["easy", "medium", "hard", "hard", "expert", "fiendish", "fiendish"]


def test_words_that_one_letter_gives_away_are_easy_however_they_run():
    rules = {"wrap": True, "directions": "any", "min_wrapped": 3, "min_skewed": 3}
    puzzle = onceword.generate(["quiz", "fjord", "nymph"], size=8, alphabet="A", seed=1, **rules)
    assert onceword.difficulty(puzzle).score < 13


def test_the_way_in_is_the_rarest_letter_or_pair_and_not_the_first_letter():
    def scanning(*rows):
        return terms(["CAT.....", "........", *rows], ("CAT", 0, 0, (0, 1)))["scanning"]

    assert scanning("CCCCAAAA") == 0
    assert 0 < scanning("CCC.AAA.", "........", "TTT.....") < scanning("CCCAAATT", "..TCA...")


@pytest.mark.parametrize("preset", ["adult", "wrap", "torus"])
def test_camouflage_raises_the_score(preset):
    plain, hidden = (onceword.generate(preset=preset, seed=2, camouflage=n) for n in (0, 4))
    assert onceword.difficulty(hidden).score > onceword.difficulty(plain).score


def test_hardest_beats_the_plain_puzzle_and_its_seed_repeats_it():
    gains = []
    for seed in range(4):
        plain = onceword.generate(theme="space", seed=seed)
        hardest = onceword.generate(theme="space", seed=seed, hardest=6)
        score = onceword.difficulty(hardest).score
        gains.append(score - onceword.difficulty(plain).score)
        assert f"scores {score} " in hardest.notes[-1]
        assert hardest == onceword.generate(theme="space", seed=hardest.seed, hardest=6)
    assert min(gains) >= 0 < max(gains)


def test_hardest_keeps_the_best_so_far_when_time_runs_out():
    puzzle = onceword.generate(WORDS, seed=1, hardest=10_000, time_limit=0.5)
    assert "there was time for only" in puzzle.notes[-1]
    assert len(puzzle.words) == len(WORDS)


def test_a_book_is_ordered_within_sections_and_numbered_afresh(tmp_path):
    onceword.book(tmp_path, sections=SECTIONS, format="json", order="difficulty", seed=1, jobs=1)
    lines = json.loads((tmp_path / "report.json").read_text())["puzzles"]
    puzzles = [onceword.load(tmp_path / line["file"]) for line in lines]
    scores = [onceword.difficulty(puzzle).score for puzzle in puzzles]
    assert scores == sorted(scores[:5]) + sorted(scores[5:]) != sorted(scores)
    assert [(line["number"], line["title"], line["seed"], line["score"]) for line in lines] == [
        (number, puzzle.title, puzzle.seed, score)
        for number, (puzzle, score) in enumerate(zip(puzzles, scores, strict=True), 1)
    ]
    assert [puzzle.title for puzzle in puzzles[:5]] == [f"Big {n}" for n in range(1, 6)]
    for name in ("Space", "Birds"):
        titles = [puzzle.title for puzzle in puzzles if puzzle.title.startswith(name)]
        assert titles == [f"{name} {n}" for n in (1, 2, 3)]


def test_a_change_of_order_remakes_nothing_and_gives_a_fresh_run_s_bytes(tmp_path):
    options = {"sections": SECTIONS, "format": "json", "seed": 1, "jobs": 1}
    for order in ("lists", "difficulty"):
        onceword.book(tmp_path / order, order=order, **options)
    assert files(tmp_path / "lists") != files(tmp_path / "difficulty")
    onceword.book(tmp_path / "used", **options)
    for order in ("difficulty", "difficulty", "lists"):
        assert onceword.book(tmp_path / "used", order=order, **options).kept == 11
        assert files(tmp_path / "used") == files(tmp_path / order)


def test_a_failed_puzzle_comes_last_in_its_section(tmp_path):
    lists = tmp_path / "lists"
    lists.mkdir()
    (lists / "a.txt").write_text("abc\ndef\nghi\njkl\n")
    (lists / "b.txt").write_text("cat\ndog\n")
    options = {"size": 3, "format": "json", "order": "difficulty", "jobs": 1}
    with pytest.raises(onceword.Impossible, match="puzzle 2"):
        onceword.book(tmp_path / "book", words_file=lists, **options)
    assert [path.name for path in (tmp_path / "book" / "puzzles").iterdir()] == ["0001.json"]


def test_the_level_is_printed_in_the_config_s_wording(tmp_path):
    wording = {"book_difficulty": "Stufe: {level}", "level_easy": "leicht"}
    options = {"preset": "easy", "puzzles": 2, "caption": "Los", "seed": 1, "jobs": 1}
    onceword.book(tmp_path, show_difficulty=True, order="difficulty", wording=wording, **options)
    pages = pdfium.PdfDocument((tmp_path / "book.pdf").read_bytes())
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert text.count("Los – Stufe: leicht") == 2


def test_a_level_that_cannot_be_printed_is_refused_before_solving(tmp_path):
    with pytest.raises(onceword.InputError, match="𓀀"):
        onceword.book(tmp_path / "b", WORDS, show_difficulty=True, wording={"level_hard": "𓀀"})
    assert not (tmp_path / "b").exists()
