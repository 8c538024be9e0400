import json
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest
import twin
from pypdfium2 import PdfDocument
from tiny_requests import mask_of, tiny_request

from onceword import Impossible, Unknown, generate, load, repair, save
from onceword.core.budget import Budget
from onceword.gen.repair.search import repair_grid


def fewest_changes(request, grid):
    """By brute force; None if no grid at all is sound."""
    rules, mask = vars(request.rules), mask_of(request)
    texts, absent = [w.text for w in request.words], [w.text for w in request.absent]
    old = {cell: letter for cell, letter in twin.Sheet(grid).at.items() if letter}
    best = None
    for layout in twin.layouts(mask, texts, (), request.rules.wrap, **rules):
        laid = dict(twin.spots(layout))
        free = [cell for cell in old if cell not in laid]
        fills = product(dict(request.fill), repeat=len(free))
        if request.message:
            fills = [request.message] * (len(free) == len(request.message))
        for fill in fills:
            new = laid | dict(zip(free, fill, strict=True))
            count = sum(new[cell] != old[cell] for cell in old)
            if best is None or count < best:
                rows = [[new.get((r, c)) for c in range(len(grid[0]))] for r in range(len(grid))]
                if not any(twin.clashes(rows, layout, absent, request.blocked, **rules)):
                    best = count
    return best


def tiny_case(seed):
    rng, request = Random(seed), tiny_request(seed)
    letters = sorted({*dict(request.fill), *"".join(word.text for word in request.words)})
    request = replace(
        request,
        words=tuple(replace(word, optional=False) for word in request.words),
        fill=tuple((letter, 1.0) for letter in letters),
        bounds=(),
        message=tuple(rng.choices(letters, k=rng.randint(1, 3))) if seed % 5 == 0 else None,
    )
    return request, [mark and rng.choice(letters) for row in mask_of(request) for mark in row]


def test_the_count_of_changed_cells_equals_brute_force():
    seen = set()
    for seed in range(100):
        request, cells = tiny_case(seed)
        if len(request.fill) ** len(request.shape.cells) > 1_000:
            continue
        fewest = fewest_changes(request, request.shape.grid(cells))
        seen.add(fewest)
        if fewest is None:
            with pytest.raises(Impossible):
                repair_grid(cells, request, Budget())
            continue
        mended = repair_grid(cells, request, Budget())
        after = [letter for row in mended.puzzle.grid for letter in row]
        differing = sum(old != new for old, new in zip(cells, after, strict=True))
        assert (differing, len(mended.edits), mended.least) == (fewest, fewest, True), seed
    assert seen >= {None, 0, 1, 2, 3, 4}


def write(name, rows, words):
    Path(name).write_text("\n".join(map(" ".join, rows)) + "\n", encoding="utf-8")
    Path(name).with_suffix(".words").write_text("\n".join(words) + "\n", encoding="utf-8")


def record(rows, words):
    return json.dumps({"grid": list(map(list, rows)), "words": words}) + "\n"


def faults(name):
    return twin.faults(json.loads(Path(name).read_text(encoding="utf-8")), ["ASS"])


SOUND = ["CATXQ", "ZXQZX", "DOGQZ", "QZXZQ", "XQZQX"]
FAULTY = ["CATXQ", "ZXQZX", "DOXQZ", "QZASS", "TACQX"]


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_each_changed_cell_is_listed_with_its_reason(cli, case):
    write("in.txt", map(case, FAULTY), ["cat", "dog"])
    result = cli("repair", "in.txt", "-o", "out.json")
    assert (result.exit_code, result.stdout, faults("out.json")) == (0, "", [])
    assert "3 cells changed, proved the fewest" in result.stderr
    for reason in ("places DOG", "breaks a second CAT", "breaks the blocked word ASS"):
        assert reason in result.stderr


@pytest.mark.parametrize(
    "options",
    [
        {"size": 9, "title": "Pets", "absent": ["cow"], "secret": ["hen"]},
        {"size": 7, "directions": "any", "wrap": True},
        {"size": 4, "message": "go on up", "max_crossings": 0},
    ],
)
def test_a_sound_puzzle_is_unchanged(tmp_path, options):
    puzzle = generate(["cat", "dog", "bird"], seed=1, **options)
    save(puzzle, tmp_path / "in.json")
    (result,) = repair(tmp_path / "in.json")
    assert (result.mended, result.least) == (False, True)
    assert result.puzzle == replace(puzzle, seed=None)


@pytest.mark.parametrize("words", [["cat", "at"], ["dog", "god"]])
def test_a_nested_or_reversed_word_gets_a_place_of_its_own(cli, words):
    write("in.txt", SOUND, words)
    assert cli("repair", "in.txt", "-o", "out.json").exit_code == 0
    assert [word.text for word in load("out.json").words] == words
    assert faults("out.json") == []


@pytest.mark.parametrize(
    ("word", "output", "status", "cause"),
    [
        ("elephant", "out.json", 1, "'elephant' has 8 letters and cannot fit"),
        ("dog (2)", "out.json", 2, "holds each word once"),
        ("dog", "in.txt", 2, "also an input"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(cli, word, output, status, cause):
    write("in.txt", FAULTY, ["cat", word])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli("repair", "in.txt", "-o", output)
    assert (result.exit_code, cause in result.stderr) == (status, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_dropped_accents_are_mentioned(cli):
    write("in.txt", ["CAFÉQ", *SOUND[1:]], ["café", "dog"])
    assert "accents are dropped" in cli("repair", "in.txt").stderr
    assert "C A F É" in cli("repair", "in.txt", "--keep-accents").stdout


def test_running_out_of_time_is_not_called_impossible():
    request, cells = tiny_case(1)
    with pytest.raises(Unknown, match="neither a repair nor a proof"):
        repair_grid(cells, replace(request, words=(), absent=()), Budget(default=0))


def test_a_book_gets_a_file_for_each_mended_puzzle_though_one_fails(cli):
    pets = ["cat", "dog"]
    records = [record(SOUND, pets), record(SOUND, ["cat", "elephant"]), record(FAULTY, pets)]
    Path("book.jsonl").write_text("".join(records))
    assert "must name a folder" in cli("repair", "book.jsonl").stderr
    result = cli("repair", "book.jsonl", "-o", "out")
    assert result.exit_code == 1
    assert "1 mended, 1 already sound, 1 failed" in result.stderr
    assert [path.name for path in Path("out").iterdir()] == ["page-0003.json"]
    assert faults("out/page-0003.json") == []


def test_every_repaired_sample_passes_a_strict_check(cli, shared):
    samples = shared / "samples"
    verdicts = json.loads((samples / "verdicts.json").read_text())
    # Files that differ only in their suffix hold the same puzzle.
    for verdict in {Path(each["file"]).with_suffix(""): each for each in verdicts}.values():
        words = ["--words", samples / verdict["words"]] if verdict.get("words") else []
        result = cli("repair", samples / verdict["file"], *words, "-o", "out.json")
        assert result.exit_code == 0, (verdict["file"], result.stderr)
        assert cli("check", "out.json", "--strict", *words).exit_code == 0, verdict["file"]


def test_the_sample_books_duplicates_are_mended(cli, shared):
    folder = shared / "samples" / "fantastic-train"
    pages = [error[0] for error in json.loads((folder / "food-verdict.json").read_text())["errors"]]
    faulty = PdfDocument.new()
    faulty.import_pages(PdfDocument(folder / "food-book.pdf"), [page - 1 for page in pages])
    faulty.save("faulty.pdf")
    results = repair("faulty.pdf")
    assert [result.page for result in results if result.mended] == [1, 2, 3, 4]
    for result in results:
        assert "duplicate" in [finding.kind for finding in result.findings]
        save(result.puzzle, "out.json")
        assert cli("check", "out.json", "--strict").exit_code == 0
