"""A refusal's conflict and changes, judged by brute force and by feeding them back."""

import json
import pickle
from collections import Counter
from dataclasses import replace

import pytest
import twin
from tiny_requests import brute_layouts, has_a_fill, request_for, tiny_request

import onceword
from onceword import Impossible
from onceword.core.budget import Budget
from onceword.core.geometry import Shape, parse_size
from onceword.gen.explain.explanation import explained
from onceword.gen.pipeline import make_puzzle

PLANETS = ["mercury", "venus", "earth", "mars", "jupiter", "saturn", "uranus", "neptune"]
STRANGERS = ["cat", "dog", "hen", "pub"]


def solvable(request):
    return any(has_a_fill(request, layout) for layout in brute_layouts(request))


def only(request, names):
    """The request with nothing demanded but what is named."""
    restricted = any(name.startswith("a fill of only") for name in names)
    return replace(
        request,
        words=tuple(replace(word, optional=repr(word.text) not in names) for word in request.words),
        absent=tuple(word for word in request.absent if f"--absent {word.text}" in names),
        blocked=request.blocked if "the blocklist" in names else (),
        bounds=tuple(bounds for bounds in request.bounds if bounds.name in names),
        reuse_cells=request.reuse_cells or "no word over its own cells" not in names,
        fill=request.fill if restricted else (("Z", 1.0), *request.fill),
    )


def changed(request, change):
    options = dict(change.options)
    size, absent = options.pop("size", None), options.pop("absent", None)
    limits = {"least": "min_crossings", "most": "max_crossings"}
    limits = {field: options.pop(name) for field, name in limits.items() if name in options}
    request = replace(
        request,
        words=tuple(word for word in request.words if word.text not in change.leave_out),
        shape=Shape(*parse_size(size)) if size else request.shape,
        absent=tuple(word for word in request.absent if absent is None or word.text in absent),
        blocked=() if options.pop("no_blocklist", False) else request.blocked,
        bounds=tuple(replace(bounds, **limits) for bounds in request.bounds),
        reuse_cells=options.pop("reuse_cells", request.reuse_cells),
        fill=tuple((letter, 1.0) for letter in options.pop("alphabet", dict(request.fill))),
    )
    assert options in ({}, {"blocklist": None})
    return request


def refusal(words, **options):
    with pytest.raises(Impossible) as caught:
        onceword.generate(words, seed=1, **options)
    return caught.value


def check_changes(proof, words, **options):
    assert proof.changes
    for change in proof.changes:
        kept = [word for word in words if word not in change.leave_out]
        puzzle = onceword.generate(kept, seed=1, **{**options, **change.options})
        assert twin.faults(json.loads(onceword.dumps(puzzle, format="json"))) == []
        assert change.text in str(proof)


def test_conflicts_and_changes_equal_brute_force():
    seen = Counter()
    for request in map(tiny_request, [*range(16, 42), *range(53, 64)]):
        try:
            make_puzzle(request, Budget())
        except Impossible as bare:
            proof = explained(request, bare, Budget())
        else:
            continue
        names = set(proof.conflict)
        seen[proof.minimal] += 1
        assert not solvable(only(request, names)), request
        for name in names if proof.minimal else ():
            assert solvable(only(request, names - {name})), (request, name)
        assert proof.minimal != ("may not be minimal" in str(proof))
        for change in proof.changes:
            assert solvable(changed(request, change)), (request, change)
            seen.update([*change.options, *["leave_out"] * bool(change.leave_out)])
    kinds = {"size", "absent", "min_crossings", "alphabet", "no_blocklist", "leave_out"}
    assert kinds <= set(seen) and seen[True] > 5 * seen[False], seen


def test_tiny_cases(shared):
    cases = json.loads((shared / "cases/tiny.json").read_text())
    for case in (case for case in cases if not case["solvable"]):
        options = {"size": case["size"], "no_blocklist": True}
        proof = refusal(case["words"], **options)
        words = [word for word in case["words"] if repr(word) in proof.conflict]
        assert proof.minimal and len(words) == len(proof.conflict)
        if words != case["words"]:  # The file has the verdict on the whole list.
            assert not solvable(request_for(words, *parse_size(case["size"]), fill="Z"))
        for word in words:
            puzzle = onceword.generate([w for w in words if w != word], seed=1, **options)
            assert twin.faults(json.loads(onceword.dumps(puzzle, format="json"))) == []
        assert [len(change.leave_out) for change in proof.changes] == [0, 1]
        check_changes(proof, case["words"], **options)


@pytest.mark.parametrize(
    ("words", "options", "conflict", "advice"),
    [
        (["catalog", "dog"], {"absent": ["log", "pig"]}, {"'catalog'", "--absent log"}, "drop"),
        (["cat", "cow"], {"min_crossings": 5}, {"--min-crossings 5"}, "use --min-crossings 1."),
        (["elephant", "cat"], {"size": 3}, {"'elephant'"}, "use --size 8."),
        (STRANGERS, {"size": 3}, set(map(repr, STRANGERS)), "use --size 4."),
        (STRANGERS, {"size": 3, "count": 4}, set(map(repr, STRANGERS)), "use --size 4"),
        ([*STRANGERS, "fix"], {"size": 3, "count": 4}, {"--count 4"}, "use --count 3."),
        (["ab"], {"size": 2, "alphabet": "ab"}, {"'ab'", "a fill of only AB"}, "--alphabet ABC"),
        (["ab"], {"size": 2, "fill": "words"}, {"'ab'", "a fill of only AB"}, "of --fill words"),
        (["cat", "dog"], {"size": 4, "message": "hi"}, {"the message"}, "drop --message"),
        (
            ["cat", "dog"],
            {"size": 3, "wrap": True, "min_wrapped": 3},
            {"--min-wrapped 3"},
            "use --min-wrapped 2.",
        ),
        (
            ["cat", "cow", "tin", "wen"],
            {"size": 3, "max_crossings": 0},
            {"'cat'", "'cow'", "'tin'", "'wen'", "--max-crossings 0"},
            "use --max-crossings ",
        ),
        (
            PLANETS,
            {"size": 10, "pin": ["mars@1,1,0,1", "venus@1,1,1,0"]},
            {"'mars'", "'venus'", "--pin mars@1,1,0,1", "--pin venus@1,1,1,0"},
            "drop --pin",
        ),
    ],
)
def test_a_change_can_be_fed_back(words, options, conflict, advice):
    proof = refusal(words, **options)
    assert set(proof.conflict) == conflict and proof.minimal
    assert advice in str(proof)
    check_changes(proof, words, **options)


def test_two_faults_get_one_change_that_mends_both():
    options = {"size": 3, "absent": ["log"]}
    proof = refusal(["catalog"], **options)
    assert [change.text for change in proof.changes] == ["use --size 7, and drop --absent log"]
    check_changes(proof, ["catalog"], **options)


def test_a_spent_budget_claims_no_minimum_and_offers_no_change():
    request = request_for(["CAT", "DOG", "HEN", "PUB", "FIX"], 3, 3)
    proof = explained(request, Impossible("no room"), Budget(default=0))
    assert (proof.minimal, proof.changes, len(proof.conflict)) == (False, (), 5)
    assert str(proof).startswith("no room\n") and "may not be minimal" in str(proof)


@pytest.mark.parametrize(
    ("words", "options", "named_words", "named_options"),
    [
        (["elephant", "cat"], {"size": 3}, {"elephant"}, set()),
        (["catalog", "dog"], {"absent": ["log"]}, {"catalog", "log"}, set()),
        (["cat", "cow"], {"min_crossings": 5}, set(), {"min_crossings"}),
        (["cat", "dog"], {"size": 3, "wrap": True, "min_wrapped": 3}, set(), {"min_wrapped"}),
        (["cat", "dog"], {"size": 4, "message": "hi"}, set(), {"message"}),
        ([*STRANGERS, "fix"], {"size": 3, "count": 4}, set(), {"count"}),
    ],
)
def test_a_proof_carries_what_its_reason_names(words, options, named_words, named_options):
    proof = refusal(words, **options)
    assert (proof.named_words, proof.named_options) == (named_words, named_options)
    assert "The cause is" not in str(proof)


def test_a_lone_cause_is_added_unless_the_proof_names_it():
    request = request_for(["TIGER", "CAT"], 3, 3)
    for named, added in [(["TIGER"], False), ([], True)]:
        proof = explained(request, Impossible("no room", named_words=named), Budget())
        assert ("The cause is 'TIGER' alone." in str(proof)) == added


def test_a_refusal_repeats_and_survives_pickling():
    first, second = refusal(STRANGERS, size=3), refusal(STRANGERS, size=3)
    copy = pickle.loads(pickle.dumps(second))
    assert first.changes and (str(copy), vars(copy)) == (str(first), vars(first))
