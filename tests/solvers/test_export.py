"""Exported formulas and proofs, judged by other solvers, brute force and a DRAT checker."""

import json
from dataclasses import replace
from pathlib import Path

import dratify
import pytest
import twin
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Glucose4
from tiny_requests import as_twin_layout, brute_layouts, has_a_fill, request_for, tiny_request

import onceword
from onceword.core.budget import Budget
from onceword.solvers.models.cnf import RequestFormula
from onceword.solvers.models.constraints import refutation
from onceword.solvers.sat import dump_cnf, dump_drat


def sat_model(text):
    with Glucose4(bootstrap_with=CNF(from_string=text).clauses) as solver:
        return {v for v in solver.get_model() if v > 0} if solver.solve() else None


def cpsat_model(text):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(text)
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return {v for v, value in enumerate(solver.response_proto.solution) if value} or None


def decoded(text, true):
    """A puzzle file's content, from the comments alone."""
    puzzle = {"words": [], "absent": [], "rules": {}}
    for line in text.splitlines():
        match line[2:].split(" ") if line[:2] in ("c ", "# ") else ():
            case "size", rows, cols:
                puzzle["grid"] = [[None] * int(cols) for _ in range(int(rows))]
            case "directions", names:
                puzzle["rules"]["directions"] = names if names == "any" else tuple(names.split(","))
            case "wrap", answer:
                puzzle["rules"]["wrap"] = answer == "yes"
            case "max-step", most:
                puzzle["rules"]["max_step"] = int(most)
            case "absent", letters:
                puzzle["absent"].append(letters)
            case "cell", variable, row, col, letter if int(variable) in true:
                puzzle["grid"][int(row) - 1][int(col) - 1] = letter
            case "word", variable, row, col, down, right, letters if int(variable) in true:
                place = {"row": int(row) - 1, "col": int(col) - 1, "step": (int(down), int(right))}
                puzzle["words"].append({"letters": letters, **place})
    return puzzle


def proves(formula, proof):
    return dratify.check_proof(dratify.parse_dimacs(formula), proof).ok


def proof_checks(name):
    return proves(Path(f"{name}.cnf").read_text("utf-8"), Path(f"{name}.drat").read_text())


def every_model(formula, variables):
    """Each different set of these variables that some model makes true."""
    with Glucose4(bootstrap_with=formula.constraints.cnf()[1]) as solver:
        while solver.solve():
            true = set(solver.get_model()).intersection(variables)
            yield true
            solver.add_clause([-1, *(-v if v in true else v for v in variables)])


@pytest.mark.parametrize("seed", range(100))
def test_the_formula_has_just_the_layouts_of_brute_force(seed):
    request = tiny_request(seed)
    formula = RequestFormula(request)
    comments = formula.comments()
    layouts = [
        as_twin_layout(request, dict(map(formula.placements.get, true)))
        for true in every_model(formula, formula.placements)
    ]
    expected = [layout for layout in brute_layouts(request) if has_a_fill(request, layout)]
    assert {frozenset(each.items()) for each in layouts} == {
        frozenset(each.items()) for each in expected
    }
    variables, clauses = formula.constraints.cnf()
    cnf = dump_cnf(variables, clauses, comments).decode()
    model = formula.constraints.cpsat_model().dump(comments, binary=False).decode()
    for text, true in (cnf, sat_model(cnf)), (model, cpsat_model(model)):
        assert bool(true) == bool(expected)
        assert not true or twin.faults(decoded(text, true), request.blocked) == []
    if not expected:
        assert proves(cnf, dump_drat(refutation(clauses, Budget())).decode())


@pytest.mark.parametrize("message", ["X", "XYZW", "XYZWV", "BAXY", "ABXYZ", "XYZWVU", "XYZWVUTSRQ"])
def test_a_message_has_just_the_grids_of_brute_force(message):
    request = request_for(["AB", "BCD"], 3, 3, message=tuple(message))
    expected = set()
    for layout in brute_layouts(request):
        laid, rest = dict(twin.spots(layout)), iter(message)
        if len(laid) + len(message) == 9:
            grid = [[laid.get((r, c)) or next(rest) for c in range(3)] for r in range(3)]
            if not any(twin.clashes(grid, layout)):
                expected.add("".join(map("".join, grid)))
    formula = RequestFormula(replace(request, fill=()))
    assert expected == {
        "".join(letter for (_, letter), variable in formula.holds.items() if variable in true)
        for true in every_model(formula, formula.holds.values())
    }


@pytest.mark.parametrize(("word", "least"), [("ABC", 2), ("AAB", 2), ("AAB", 3), ("ABC", 3)])
def test_camouflage_has_just_the_grids_of_brute_force(word, least):
    request = replace(request_for([word], 2, 3), fill=tuple((each, 1.0) for each in "ABC"))
    expected = {
        "".join(map("".join, grid))
        for layout in brute_layouts(request)
        for grid in twin.fills(["...", "..."], layout, "ABC")
        if twin.camouflage(grid, [word]) >= least
    }
    formula = RequestFormula(replace(request, camouflage=least))
    assert bool(expected) == ((word, least) != ("ABC", 3))
    assert expected == {
        "".join(letter for (_, letter), variable in formula.holds.items() if variable in true)
        for true in every_model(formula, formula.holds.values())
    }


@pytest.mark.parametrize("number", range(14))
def test_tiny_cases(shared, tmp_path, number):
    case = json.loads((shared / "cases/tiny.json").read_text())[number]
    options = {"size": case["size"], "no_blocklist": True}
    for format, solve in ("dimacs", sat_model), ("cpsat", cpsat_model):
        onceword.export(case["words"], tmp_path / format, format=format, **options)
        true = solve(text := (tmp_path / format).read_text())
        assert bool(true) == case["solvable"]
        if true:
            puzzle = decoded(text, true)
            assert sorted(word["letters"] for word in puzzle["words"]) == sorted(case["words"])
            assert twin.faults(puzzle) == []
    if not case["solvable"]:
        with pytest.raises(onceword.Impossible, match="its proof in"):
            onceword.generate(case["words"], proof=tmp_path / "p", **options)
        assert (tmp_path / "p.cnf").read_bytes() == (tmp_path / "dimacs").read_bytes()
        assert proof_checks(tmp_path / "p")


def test_pins_quotas_and_a_draw_hold_in_a_model(cli):
    flags = "--size 5 --count 3 --wrap --directions any --min-wrapped 3 --min-skewed 2"
    words = ["cat", "dog", "hen", "owl", "--pin", "cat@1,5,0,1", "--no-blocklist"]
    assert cli("export", *words, *flags.split(), "-o", "a.cnf").exit_code == 0
    text = Path("a.cnf").read_text()
    puzzle = decoded(text, sat_model(text))
    placed = puzzle["words"]
    assert twin.faults(puzzle) == []
    assert len(placed) == 3
    assert {"letters": "CAT", "row": 0, "col": 4, "step": (0, 1)} in placed
    assert sum(max(map(abs, word["step"])) > 1 for word in placed) == 2
    assert not any(twin.walk(5, 5, (w["row"], w["col"]), w["step"], 3, False) for w in placed)


def test_a_draw_offers_the_whole_theme(cli):
    flags = ["--theme", "space", "--count", 2, "--size", "1x20", "--no-blocklist"]
    assert cli("export", *flags, "-o", "a.cnf").exit_code == 0
    lines = Path("a.cnf").read_text().splitlines()
    offered = {line.split()[-1] for line in lines if line.startswith("c word ")}
    assert len(offered) == len(cli("themes", "space").stdout.splitlines())


def test_the_binary_model_is_the_text_one(cli):
    for name in "a.pb", "a.txt":
        assert cli("export", "cat", "--size", 3, "--format", "cpsat", "-o", name).exit_code == 0
    binary, text = cp_model_pb2.CpModelProto(), cp_model.CpModel().proto
    binary.ParseFromString(Path("a.pb").read_bytes())
    assert text.parse_text_format(Path("a.txt").read_text())
    assert len(binary.constraints) == len(text.constraints)
    assert (
        twin.faults(decoded("# " + binary.name.replace("\n", "\n# "), cpsat_model(str(binary))))
        == []
    )


@pytest.mark.parametrize(
    "request_",
    [
        "elephant --size 4",
        "abc def ghi jkl --size 3",
        "cat dog hen owl fox pig yak emu bat --size 4 --no-blocklist",
        "cat dog horse --size 6 --min-crossings 5 --no-blocklist",
        "cat dog horse --size 6 --message hello",
        "cart --absent art --size 4",
        "cat dog --size 4 --min-crossings 1",
        "cat dog --size 4 --wrap --min-wrapped 3",
        "cat dog --size 3 --message hi",
        "cat dog --size 4 --pin cat@1,1,0,1 --pin dog@1,1,1,0",
        "cat elephant giraffe --count 2 --size 4",
        "ab --alphabet a --size 2",
    ],
)
def test_each_kind_of_refusal_gets_a_proof(cli, request_):
    result = cli("generate", *request_.split(), "--proof", "p")
    assert result.exit_code == 1
    assert "p.drat" in result.stderr
    assert proof_checks("p")


def test_a_solvable_request_has_no_proof(cli):
    result = cli("generate", "cat", "--size", 4, "--proof", "p")
    assert result.exit_code == 0
    assert "no proof was written" in result.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", ["export -o a.cnf", "generate --proof a"])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--size 5 --fit", "--fit"),
        ("--size smallest", "--size smallest"),
        ("--size 5 --hardest 2", "--hardest"),
        ("", "no --size"),
        ("--size 50 --wrap --directions any", "past the limit"),
        ("--size 5 --words a.cnf", "also an input"),
        ("--size 5 --config a.cnf", "also an input"),
    ],
)
def test_what_cannot_be_stated_writes_nothing(cli, command, flags, cause):
    Path("a.cnf").write_text("seed = 1\n")
    result = cli(*command.split(), "cat", *flags.split())
    assert result.exit_code == 2
    assert cause in result.stderr
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"a.cnf": "seed = 1\n"}
