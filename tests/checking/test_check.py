"""The validator, its reports and the `check` command."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
import twin

import onceword

GRID = ["CATQX", "QQQQZ", "DOGQX", "QQQQZ", "QXTAC"]


def verdict(grid, words, **options):
    report = onceword.check(grid, words, **options)
    return sorted((finding.kind, finding.word) for finding in report.findings)


def errors(report):
    return sorted([f.kind, f.word] for f in report.findings if f.severity == "error")


@pytest.mark.parametrize(
    ("grid", "words", "options", "expected"),
    [
        (GRID, ["dog"], {}, []),
        (GRID, ["cat", "owl"], {}, [("duplicate", "CAT"), ("missing", "OWL")]),
        (GRID, ["cat"], {"directions": "forward"}, [("duplicate", "CAT")]),
        (GRID, ["god"], {"directions": "forward"}, [("missing", "GOD")]),
        (GRID, ["cat (2)", "dog", "DOG"], {}, []),
        (GRID, ["dog (2)"], {}, [("missing", "DOG")]),
        (GRID, ["dog"], {"absent": ["cat"]}, [("absent-present", "CAT")]),
        (["rainbow"], ["rain", "rainbow"], {}, [("nested", "RAIN")]),
        (["rainbow", "qrainqq"], ["rain", "rainbow"], {}, []),
        (["star"], ["star", "rats"], {}, [("nested", "RATS"), ("nested", "STAR")]),
        (["star", "qqqq", "rats"], ["star", "rats"], {"directions": "E"}, []),
        (["star"] * 3, ["star", "rats"], {}, [("duplicate", "RATS"), ("duplicate", "STAR")]),
        (["kayak"], ["kayak"], {"directions": "W"}, []),
        (["classq", "qqassq"], ["class"], {}, [("blocked", "ASS")]),
        (["classq", "qqassq"], ["class"], {"no_blocklist": True}, []),
        (["CAFÉ", "CAFE"], ["café"], {}, [("duplicate", "CAFE")]),
        (["किताब"], ["कताब"], {}, [("missing", "कताब")]),
        (["fuß"], ["Fuß"], {"language": "de"}, []),
        (["tqca"], ["cat"], {"wrap": True}, []),
        (["cath", "i.ok"], ["cat"], {"message": "Hi, OK!"}, []),
        (["cath", "i.ok"], ["cat"], {"message": "hello"}, [("message-mismatch", "HELLO")]),
    ],
)
def test_findings(grid, words, options, expected):
    assert verdict(grid, words, **options) == expected


@pytest.mark.parametrize("seed", range(150))
def test_missing_and_doubled_words_equal_brute_force(seed):
    rng = Random(seed)
    grid = [rng.choices("ABC", k=4) for _ in range(rng.randint(1, 4))]
    word = "".join(rng.choices("ABC", k=rng.randint(2, 4)))
    rules = {"directions": rng.choice(["all", "any", ("E", "S")]), "wrap": rng.random() < 0.5}
    expected = []
    if not twin.occurrences(grid, word, **rules):
        expected = [("missing", word)]
    elif len(twin.occurrences(grid, word, counted=True, **rules)) > 1:
        expected = [("duplicate", word)]
    assert verdict(grid, [word], no_blocklist=True, **rules) == expected


def test_nested_and_blocked_words_equal_brute_force(tmp_path):
    blocked, rng, kinds = ["AB", "CAB", "DED"], Random(1), Counter()
    (tmp_path / "blocked.txt").write_text("\n".join(blocked))
    for _ in range(600):
        grid = [rng.choices("ABCDE", k=5) for _ in range(rng.randint(1, 3))]
        runs = ["".join(rng.choice(grid)[rng.randrange(3) :][: rng.randint(3, 5)]) for _ in "12"]
        words = list({min(run, run[::-1]): run[:: rng.choice([1, -1])] for run in runs}.values())
        paths = {word: twin.occurrences(grid, word) for word in {*words, *blocked}}
        expected = []
        for word, is_listed in [(w, True) for w in words] + [(w, False) for w in blocked]:
            hosts = [set(p) for w in words if w != word or not is_listed for p in paths[w]]
            apart = sum(not any(host >= set(path) for host in hosts) for path in paths[word])
            if is_listed and apart != 1:
                expected.append(("duplicate" if apart else "nested", word))
            elif apart and not is_listed:
                expected.append(("blocked", word))
        found = verdict(grid, words, no_blocklist=True, blocklist=[tmp_path / "blocked.txt"])
        assert found == sorted(expected), (grid, words)
        kinds.update([kind for kind, _ in found] or ["sound"])
    assert min(kinds[kind] for kind in ("sound", "nested", "duplicate", "blocked")) > 20


@pytest.mark.parametrize(
    ("grid", "options", "told"),
    [
        (["qtigqrq"], {}, "row 1, column 2, E, with Q for E as letter 4"),
        (["regit"], {"directions": "forward"}, "a direction that the rules do not allow"),
        (["gerqti"], {}, "only with --wrap"),
        (["tqqqqqqqq", "qqiqqqqqq", "qqqqgqqqq", "qqqqqqeqq", "qqqqqqqqr"], {}, "directions any"),
    ],
)
def test_a_missing_word_comes_with_its_nearest_miss(grid, options, told):
    (finding,) = onceword.check(grid, ["tiger"], **options).findings
    assert told in finding.detail
    assert finding.nearest is not None


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("column_first", [False, True])
def test_the_convention_of_a_key_is_inferred(tmp_path, base, column_first):
    puzzle = onceword.generate(["tiger", "zebra", "otter", "panda"], size=8, seed=3)
    names = {(0, 1): "E", (1, 0): "S", (0, -1): "W", (-1, 0): "N"}
    names |= {(1, 1): "SE", (1, -1): "SW", (-1, 1): "NE", (-1, -1): "NW"}

    def saved(slip):
        key = [
            f"{w.letters} {names[w.step]} @ "
            + str((w.row + base + slip * (n == 0), w.col + base)[:: -1 if column_first else 1])
            for n, w in enumerate(puzzle.words)
        ]
        rows = [" ".join(row) for row in puzzle.grid]
        lines = [*rows, "", "TIGER, ZEBRA, OTTER, PANDA", "", "Answer Key: " + ", ".join(key)]
        (tmp_path / "p.txt").write_text("\n".join(lines))
        return onceword.check(tmp_path / "p.txt")

    assert saved(slip=0).findings == ()
    assert errors(saved(slip=1)) == [["key-mismatch", "TIGER"]]


def test_the_shared_verdicts(shared):
    samples = shared / "samples"
    for case in json.loads((samples / "verdicts.json").read_text()):
        words = {"words_file": samples / case["words"]} if "words" in case else {}
        report = onceword.check(samples / case["file"], **words)
        assert (len(report.puzzles), report.unreadable) == (1, ()), case["file"]
        assert errors(report) == sorted(case["errors"]), case["file"]
        found = [[finding.kind, finding.word] for finding in report.findings]
        assert all(warning in found for warning in case.get("warnings", ())), case["file"]


def test_the_food_book(shared):
    folder = shared / "samples/fantastic-train"
    expected = json.loads((folder / "food-verdict.json").read_text())
    report = onceword.check(folder / "food-book.pdf")
    assert (len(report.puzzles), report.unreadable) == (expected["puzzles"], ())
    assert {puzzle.words for puzzle in report.puzzles} == {24}
    found = [[p.page, f.kind, f.word] for p in report.puzzles for f in p.findings]
    assert [each for each in found if each[1] not in ("blocked", "nested")] == expected["errors"]


@pytest.mark.parametrize("format", ["text", "csv", "json"])
@pytest.mark.parametrize("preset", ["easy", "torus"])
def test_our_own_files_are_judged_by_the_rules_they_state(tmp_path, format, preset):
    puzzle = onceword.generate(theme="food", preset=preset, seed=1)
    onceword.save(puzzle, tmp_path / "p", format=format, solution=True)
    report = onceword.check(tmp_path / "p", strict=True)
    assert report.ok
    assert [each.words for each in report.puzzles] == [len(puzzle.words)]


class TestNoFalsePass:
    def test_a_grid_with_no_list(self, cli):
        Path("p.txt").write_text("\n".join(" ".join(row) for row in GRID))
        result = cli("check", "p.txt")
        assert (result.exit_code, "no word list" in result.stdout) == (2, True)
        Path("p.words").write_text("dog\n")
        assert cli("check", "p.txt").exit_code == 0

    def test_a_folder_with_no_puzzle(self, cli):
        Path("empty").mkdir()
        Path("good").mkdir()
        cli("generate", "cat", "dog", "-o", "good/p.json")
        assert cli("check", "good", "empty").exit_code == 2
        Path("empty/notes.txt").write_text("Remember the milk, and then go home.")
        assert cli("check", "good", "empty").exit_code == 2

    def test_the_other_files_are_still_checked(self, cli):
        cli("generate", "cat", "dog", "-o", "p.json")
        Path("broken.pdf").write_bytes(b"%PDF-1.4 and no more")
        result = cli("check", ".", "gone.txt", "--json")
        report = json.loads(result.stdout)
        assert result.exit_code == 2
        assert [puzzle["ok"] for puzzle in report["puzzles"]] == [True]
        assert [Path(each["source"]).name for each in report["unreadable"]] == [
            "broken.pdf", "gone.txt"
        ]  # fmt: skip

    def test_expect_guards_the_count(self, cli):
        cli("generate", "cat", "dog", "-o", "p.json")
        assert "Checked 1 puzzle and 2 words" in cli("check", "p.json", "--expect", 1).stdout
        assert cli("check", "p.json", "--expect", 2).exit_code == 1

    def test_strict_makes_warnings_errors(self):
        assert onceword.check(["rainbow"], ["rain", "rainbow"]).ok
        assert not onceword.check(["rainbow"], ["rain", "rainbow"], strict=True).ok


def test_a_folder_gives_the_same_report_on_many_cores(tmp_path):
    text = onceword.dumps(onceword.generate(["cat", "dog"], seed=1))
    for number in range(210):
        (tmp_path / f"{number:03}.txt").write_bytes(
            text.replace(b"dog", b"emu" if number == 7 else b"dog")
        )
    report = onceword.check(tmp_path, jobs=2)
    assert report == onceword.check(tmp_path, jobs=1)
    assert [Path(puzzle.source).name for puzzle in report.puzzles if not puzzle.ok] == ["007.txt"]


def test_words_and_titles_stay_text_in_the_report(tmp_path):
    text = "<img src=x onerror=alert(1)>"
    data = json.loads(onceword.dumps(onceword.generate(["cat"], title=text, seed=1), format="json"))
    (tmp_path / "<b>.json").write_text(json.dumps(data))
    onceword.check(tmp_path / "<b>.json", ["owl"], absent=["cat"], report=tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert "<img" not in page
    assert "&lt;b&gt;.json" in page
    assert page.count('<td class="at') >= 3


@pytest.mark.parametrize(
    ("text", "kind"),
    [("C A T\nD O G\nE M U\n", "no-list"), ("<div>" * 150, "limit"), ("%PDF-1.4 and", "file")],
)
def test_what_goes_unchecked_has_a_kind_that_the_json_leaves_out(tmp_path, text, kind):
    report = check_text(tmp_path, text)
    assert [each.kind for each in report.unreadable] == [kind]
    (fields,) = json.loads(onceword.summarise(report, json=True))["unreadable"]
    assert list(fields) == ["source", "page", "reason"]


def test_a_count_of_words_heads_no_list(tmp_path):
    text = lines(PETS) + "\nWords to find: 5\n\nChapter One\n"
    assert [each.page for each in check_text(tmp_path, text).unreadable] == [None]


def test_render_reads_someone_elses_file(cli):
    Path("p.csv").write_text("\n".join(",".join(row) for row in GRID) + "\n\nWords:\ndog\ncat\n")
    result = cli("render", "p.csv", "--format", "json")
    puzzle = json.loads(result.stdout)
    assert ["".join(row) for row in puzzle["grid"]] == GRID
    assert [(word["text"], word["row"]) for word in puzzle["words"]] == [("dog", 2), ("cat", 0)]
    assert "CAT stands 2 times" in result.stderr
    Path("p.words").write_text("owl\n")
    assert "OWL" in cli("render", "p.csv").stderr
    assert cli("render", "p.csv").exit_code == 2


PETS = ["CATSQZ", "OWLEJV", "DOGXKM", "SEALIO", "HENPBU", "ZQXJVK"]
FIVE = ["cat", "owl", "dog", "hen", "emu"]


def lines(rows, mark=" "):
    return "".join(mark.join(row) + "\n" for row in rows)


def check_text(folder, text, words=(), name="a.txt"):
    (folder / name).write_text(text, "utf-8")
    return onceword.check(folder / name, words)


@pytest.mark.parametrize("mark", [" ", ","])
@pytest.mark.parametrize("at", range(1, 6))
def test_an_empty_line_in_a_full_grid_is_no_row(tmp_path, at, mark):
    text = f"{lines(PETS[:at], mark)}\n{lines(PETS[at:], mark)}\nWords:\ncods\nhen\n"
    report = check_text(tmp_path, text)
    assert report.ok and [(p.rows, p.words) for p in report.puzzles] == [(6, 2)]


def test_a_column_of_remarks_adds_no_words(tmp_path):
    text = lines([[*row, "checked"] for row in PETS], ",") + "\nWords:,,,,,,checked\ncat,emu\n"
    assert errors(check_text(tmp_path, text)) == [["missing", "EMU"]]


@pytest.mark.parametrize(
    ("title", "words", "count"),
    [("Farm", "hen, dog", 2), ("Pets 2", "cat, owl", 2), ("Answers", "hen, dog", 1)],
)
def test_a_repeated_grid_may_be_another_puzzle(tmp_path, title, words, count):
    text = f"Pets 1\n\n{lines(PETS)}\ncat, owl\n\f{title}\n\n{lines(PETS)}\n{words}\n"
    assert len(check_text(tmp_path, text).puzzles) == count


def test_a_report_in_the_folder_is_skipped(tmp_path):
    onceword.check(GRID, ["cat"], report=tmp_path / "report.html")
    (tmp_path / "a.txt").write_text(f"{lines(PETS)}\ncat, owl\n")
    report = onceword.check(tmp_path)
    assert report.ok and len(report.puzzles) == 1 and "report.html is skipped" in report.notes[0]


@pytest.mark.parametrize("count", [1, 2])
def test_a_page_is_read_from_the_puzzles_it_embeds(tmp_path, count):
    puzzle = onceword.generate(["horse", "sheep"], size=6, wrap=True, directions="any", seed=1)
    onceword.save(puzzle, tmp_path / "p.json")
    stored = json.loads((tmp_path / "p.json").read_text())
    data = json.dumps(stored if count == 1 else [stored] * count)
    page = f'<html><pre>{lines(PETS)}</pre><script type="application/json">{data}</script>'
    report = check_text(tmp_path, page, name="p.html")
    assert report.ok and [each.grid for each in report.puzzles] == [puzzle.grid] * count


@pytest.mark.parametrize("text", ["CAT\nQXZ\nGOD\n", "CATQ\nXGOD\n", "C A T\nG O D\n"])
def test_a_tiny_grid_is_read_when_its_words_are_given(tmp_path, text):
    report = check_text(tmp_path, text, ["cat", "dog", "emu"])
    assert errors(report) == [["missing", "EMU"]] and report.puzzles[0].rows == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        lines(PETS) + "\nWords: cat, owl, dog, hen and emu.\n",
        lines(PETS) + "\n" + "".join(f"{w} - a pet, maybe\n" for w in FIVE),
        lines([[w, "", *row] for w, row in zip(["Words", *FIVE], PETS, strict=True)], ","),
    ],
)
def test_lists_as_people_type_them(tmp_path, text):
    report = check_text(tmp_path, text)
    assert errors(report) == [["missing", "EMU"]] and report.puzzles[0].words == 5


@pytest.mark.parametrize(("rows", "status"), [(PETS[1:5], 0), (PETS[4:0:-1], 2), (PETS, 2)])
def test_only_a_piece_of_a_checked_grid_needs_no_list(tmp_path, rows, status):
    (tmp_path / "book.txt").write_text(f"{lines(PETS)}\ncat, owl\n")
    (tmp_path / "front.txt").write_text(lines(rows))
    assert onceword.check(tmp_path).status == status


@pytest.mark.parametrize("kind", ["txt", "csv", "docx"])
def test_a_shape_keeps_its_row_of_holes(tmp_path, kind):
    (tmp_path / "mask.txt").write_text("#######\n" * 3 + ".......\n" + "#######\n" * 3)
    puzzle = onceword.generate(["horse", "goat"], shape=str(tmp_path / "mask.txt"), seed=1)
    onceword.save(puzzle, tmp_path / f"p.{kind}")
    assert [each.grid for each in onceword.check(tmp_path / f"p.{kind}").puzzles] == [puzzle.grid]


@pytest.mark.parametrize("suffix", ["pdf", "txt"])
@pytest.mark.parametrize(("above", "holes", "below"), [(3, 1, 5), (4, 1, 4), (3, 2, 4)])
def test_whole_rows_of_holes_read_back(tmp_path, suffix, above, holes, below):
    mask, saved = tmp_path / "mask.txt", tmp_path / f"puzzle.{suffix}"
    mask.write_text("#########\n" * above + ".........\n" * holes + "#########\n" * below)
    puzzle = onceword.generate(FIVE, shape=str(mask), seed=1)
    onceword.save(puzzle, saved)
    report = onceword.check(saved)
    assert report.ok and [each.grid for each in report.puzzles] == [puzzle.grid]


def test_a_cover_may_show_a_whole_checked_grid(tmp_path):
    puzzle = onceword.generate(FIVE, size=7, seed=1)
    onceword.save(puzzle, tmp_path / "book.pdf")
    (tmp_path / "cover.pdf").write_text(lines(puzzle.grid))
    assert onceword.check(tmp_path).status == 0
    (tmp_path / "cover.pdf").write_text(lines(puzzle.grid[::-1]))
    assert onceword.check(tmp_path).status == 2


@pytest.mark.parametrize("lower_pitch", [20, 20.7, 21.4, 23])
def test_stacked_grids_with_cells_of_two_sizes_are_read_whole(tmp_path, lower_pitch):
    from fpdf import FPDF

    pdf = FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("Courier", size=13)
    for seed, top, pitch in [(1, 60, 22.3), (2, 420, lower_pitch)]:
        for r, row in enumerate(onceword.generate(["cat", "dog"], size=12, seed=seed).grid):
            for c, letter in enumerate(row):
                pdf.text(80 + c * pitch, top + r * pitch, letter)
    pdf.output(tmp_path / "two.pdf")
    report = onceword.check(tmp_path / "two.pdf", ["cat", "dog"])
    assert [(each.rows, each.cols) for each in report.puzzles] == [(12, 12), (12, 12)]


@pytest.mark.parametrize(
    ("content", "said"),
    [("A B C D\n" * 4, "grid: the grid has no word list"), ("%PDF-", "grid cannot be opened")],
)
def test_what_was_not_checked_is_named_once_whatever_its_name(cli, content, said):
    Path("grid").write_text(content)
    assert f"Not checked: {said}" in cli("check", "grid").stdout
