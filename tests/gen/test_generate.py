"""`onceword generate`, judged by the brute-force twin."""

import json
from pathlib import Path

import pytest
import twin

import onceword

PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
THEMES = [theme.name for theme in onceword.themes()]
PRESETS = {  # side, words, letters, directions, wrap, longest step
    "easy": (8, (6, 8), (3, 5), ["E", "S"], False, None),
    "medium": (10, (10, 12), (4, 6), ["NE", "E", "SE", "S"], False, None),
    "hard": (12, (14, 16), (4, 8), "all", False, None),
    "adult": (15, (18, 22), (4, 12), "all", False, None),
    "expert": (20, (28, 32), (4, 15), "all", False, None),
    "wrap": (12, (12, 14), (5, 8), "all", True, None),
    "knight": (12, (12, 14), (5, 8), "any", False, 2),
    "torus": (12, (12, 14), (5, 8), "any", True, 3),
}


@pytest.fixture
def make(cli):
    """The puzzle file of a command, once the twin has passed it, with its `warnings`."""

    def run(*arguments, seed=1, input=None):
        result = cli("generate", *arguments, "--seed", seed, "--format", "json", input=input)
        assert result.exit_code == 0, result.stderr
        puzzle = json.loads(result.stdout)
        assert twin.faults(puzzle) == []
        return puzzle | {"warnings": result.stderr}

    return run


def size(puzzle):
    return len(puzzle["grid"]), len(puzzle["grid"][0])


def listed(puzzle):
    return {word["text"]: word["letters"] for word in puzzle["words"]}


def layout(puzzle):
    def path(word):
        start, length = (word["row"], word["col"]), len(word["letters"])
        return twin.walk(*size(puzzle), start, word["step"], length, puzzle["rules"]["wrap"])

    return {word["letters"]: path(word) for word in puzzle["words"]}


@pytest.mark.parametrize("pair", [("cream", "ice cream"), ("star", "rats")])
def test_nested_words_are_placed_apart_with_a_warning(make, pair):
    puzzle = make(*pair)
    assert set(listed(puzzle)) == set(pair)
    assert all(repr(word) in puzzle["warnings"] for word in pair)


def test_phrases_and_palindromes_are_one_entry_each(make):
    words = {"New Hampshire": "NEWHAMPSHIRE", "T-rex": "TREX", "don't": "DONT", "kayak": "KAYAK"}
    puzzle = make(*words)
    assert listed(puzzle) == words
    assert len(twin.occurrences(puzzle["grid"], "KAYAK")) == 1
    assert puzzle["warnings"] == ""


def test_repeats_become_one_entry(make):
    puzzle = make("pear", "Pear", "PEAR")
    assert listed(puzzle) == {"pear": "PEAR"}
    assert "'Pear'" in puzzle["warnings"] and "'PEAR'" in puzzle["warnings"]


@pytest.mark.parametrize("word, hint", [("pets.txt", "--words"), ("cat,dog", "one entry")])
def test_a_likely_slip_is_pointed_out(make, word, hint):
    assert hint in make(word)["warnings"]
    assert make("Washington, D.C.")["warnings"] == ""


def test_a_word_longer_than_a_side_needs_wrapping(cli, make):
    result = cli("generate", "elephant", "--size", "5x6")
    assert result.exit_code == 1
    assert "'elephant'" in result.stderr and "--size 8" in result.stderr
    assert size(make("elephant", "--size", "5x6", "--wrap")) == (5, 6)


def test_every_bad_line_is_named(cli):
    result = cli("generate", "--words", "-", input="owl\n?!\nQ\n")
    assert result.exit_code == 2
    assert "line 2" in result.stderr and "line 3" in result.stderr


def test_one_direction_alone(make):
    assert {tuple(w["step"]) for w in make(*PLANETS, "--directions", "SE")["words"]} == {(1, 1)}


@pytest.mark.parametrize("asked, shape", [("7", (7, 7)), ("17x15", (17, 15))])
def test_the_planets(make, asked, shape):
    puzzle = make(*PLANETS, "--size", asked)
    assert (size(puzzle), list(listed(puzzle))) == (shape, PLANETS)


@pytest.mark.parametrize(
    "word, letters, first, last",
    [
        ("привет", "ПРИВЕТ", "А", "Я"),
        ("שָׁלוֹם", "שלומ", "א", "ת"),
        ("cre\u0302pe", "CREPE", "A", "Z"),
    ],
)
def test_fill_is_in_the_script_and_marks_take_no_cell(make, word, letters, first, last):
    puzzle = make(word, "--size", 9)
    assert list(listed(puzzle).values()) == [letters]
    assert all(len(cell) == 1 and first <= cell <= last for row in puzzle["grid"] for cell in row)


def test_accents_can_be_kept(make):
    assert list(listed(make("cre\u0302pe", "--keep-accents")).values()) == ["CRÊPE"]


def test_lowercase_and_solution_change_only_the_view(cli):
    def text(*flags):
        return cli("generate", "cat", "--size", 4, "--seed", 1, *flags).stdout

    assert text("--lowercase").splitlines()[:4] == text().lower().splitlines()[:4]
    assert text("--solution").startswith(text())
    assert text("--solution").count("·") == 13


def test_a_long_entry_is_listed_whole(cli):
    entry = "Tyrannosaurus skeleton in the Natural History Museum hall"
    assert entry in cli("generate", entry, "egg").stdout


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_fills_a_preset(make, theme):
    # The presets take turns; test_content.py checks each theme's word lengths against them all.
    preset = list(PRESETS)[THEMES.index(theme) % len(PRESETS)]
    side, (fewest, most), (shortest, longest), *rules = PRESETS[preset]
    puzzle = make("--theme", theme, "--preset", preset, seed=THEMES.index(theme))
    assert size(puzzle) == (side, side)
    assert fewest <= len(puzzle["words"]) <= most
    assert all(shortest <= len(letters) <= longest for letters in listed(puzzle).values())
    assert list(puzzle["rules"].values()) == rules
    assert twin.crossings(layout(puzzle)) >= (3 if preset == "hard" else 1 - (preset == "easy"))


def test_no_words_means_a_theme_by_the_medium_preset(make):
    assert make() == make("--preset", "medium")


def test_an_own_list_is_placed_whole_and_the_preset_grows(make):
    assert size(make("cat", "dog", "--preset", "hard")) == (12, 12)
    puzzle = make(*PLANETS, "Kuiper belt object", "--preset", "easy")
    assert len(puzzle["words"]) == 9 and size(puzzle)[0] >= 16


@pytest.mark.parametrize(
    "flags, directions",
    [
        (["--preset", "easy"], ["S", "W"]),
        (["--directions", "forward"], ["S", "SW", "W", "NW"]),
        (["--directions", "E"], ["E"]),
    ],
)
def test_right_to_left_mirrors_all_but_named_directions(make, flags, directions):
    assert make("שלום", "ספר", *flags)["rules"]["directions"] == directions


@pytest.mark.parametrize("side", [9, 14, 20])
def test_a_draw_with_no_preset_covers_about_half(make, side):
    covered = twin.spots(layout(make("--theme", "animals", "--size", side)))
    assert 0.4 <= len(covered) / side**2 <= 0.6


def test_count_draws_from_the_pool_and_replaces_what_cannot_be_used(make):
    draws = {frozenset(listed(make(*PLANETS, "--count", 3, seed=seed))) for seed in range(4)}
    assert len(draws) > 1
    assert all(len(draw) == 3 and draw < set(PLANETS) for draw in draws)
    assert set(listed(make(*PLANETS, "--count", 3, "--size", 5))) == {"Venus", "Earth", "Mars"}


def test_absent_words_stand_nowhere(make):
    assert twin.occurrences(make("dog", "--size", 20)["grid"], "TE")
    puzzle = make("dog", "--size", 20, "--absent", "te")
    assert puzzle["absent"] == ["TE"] and not twin.occurrences(puzzle["grid"], "TE")


def test_a_secret_word_is_placed_but_not_listed(cli, make):
    words = make("cat", "--secret", "mouse")["words"]
    assert {word["text"]: word.get("secret") for word in words} == {"cat": None, "mouse": True}
    assert "mouse" not in cli("generate", "cat", "--secret", "mouse").stdout


def test_blocklists(make):
    Path("more.txt").write_text("tea\n")
    common = ("owl", "--size", 70)
    free = make(*common, "--no-blocklist")
    assert twin.faults(free, ["ASS", "TEA"]) == [("blocked", "ASS"), ("blocked", "TEA")]
    assert twin.faults(make(*common), ["ASS", "TEA"]) == [("blocked", "TEA")]
    assert twin.faults(make(*common, "--blocklist", "more.txt"), ["ASS", "TEA"]) == []
    assert listed(make("class")) == {"class": "CLASS"}


def test_more_crossings_and_none(make):
    assert twin.crossings(layout(make(*PLANETS, "--min-crossings", 7))) >= 7
    assert twin.crossings(layout(make(*PLANETS, "--max-crossings", 0))) == 0
    assert twin.crossings(layout(make(*PLANETS, "--max-crossings", 10**30))) > 0


def test_cells_are_reused_only_on_request(cli, make):
    request = ("yoyo", "--size", "1x2", "--wrap")
    assert cli("generate", *request).exit_code == 1
    assert sorted(make(*request, "--reuse-cells")["grid"][0]) == ["O", "Y"]


@pytest.mark.parametrize(
    "arguments, status, cause",
    [
        (["catalog", "--absent", "log"], 1, "'log' cannot be absent, because 'catalog'"),
        (["cat", "dog", "hen", "pub", "--size", 3], 1, "Impossible"),
        (["--theme", "food", "--count", 70, "--size", 14, "--time-limit", 0.2], 3, "Unknown"),
        (["cat", "--size", 201], 2, "200×200"),
        (["cat", "--size", 51, "--directions", "any"], 2, "50×50"),
        ([f"w{n}" for n in range(2001)], 2, "limit of 2,000"),
        (["ab" * 101], 2, "limit of 200"),
        (["cat", "--count", 2], 2, "only 1"),
        (["cat", "--size", "big"], 2, "--size"),
        (["cat", "--max-step", 2], 2, "--directions any"),
        (["cat", "--min-crossings", 2, "--max-crossings", 1], 2, "above"),
        (["cat", "--theme", ""], 2, "unknown theme"),
        (["cat", "--title", "caf\udce9"], 2, "--title"),
        (["cat", "--title", "\x1b[2J"], 2, "control character"),
        (["cat = caf\udce9"], 2, "not text"),
        (["--words", ""], 2, "name of a file"),
        (["--words", "none.txt"], 2, "none.txt"),
    ],
)
def test_a_failure_has_its_status_and_cause_and_writes_nothing(cli, arguments, status, cause):
    result = cli("generate", *arguments, "--seed", 1, "-o", "puzzle.json")
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize("output", ["none/p.txt", "p.xyz", ".", "a" * 300 + "/p.txt"])
def test_an_unwritable_output_is_named(cli, output):
    result = cli("generate", "cat", "-o", output)
    assert result.exit_code == 2 and output in result.stderr


@pytest.mark.parametrize("flag", ["--words", "--blocklist", "--config"])
def test_the_output_never_replaces_an_input(cli, flag):
    source = Path("in.txt")
    source.write_text('title = "Pets"\n')
    result = cli("generate", "cat", flag, source, "-o", source.absolute())
    assert result.exit_code == 2 and "also an input" in result.stderr
    assert source.read_text() == 'title = "Pets"\n'


def test_render_shows_a_stored_puzzle_as_generate_would(cli):
    request = ("generate", *PLANETS, "--seed", 3, "--title", "Planets")
    cli(*request, "-o", "p.json")
    assert cli("render", "p.json", "--solution").stdout == cli(*request, "--solution").stdout
    assert cli("render", "p.json", "--format", "text", "-o", "p.json").exit_code == 2
    assert cli("render", "p.json", "--format", "json").stdout == Path("p.json").read_text()


def test_themes_lists_names_and_words(cli):
    assert [line.split()[0] for line in cli("themes").stdout.splitlines()] == THEMES
    assert "comet" in cli("themes", "space").stdout.splitlines()
    assert cli("themes", "none").exit_code == 2
