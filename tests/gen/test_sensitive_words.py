"""The fill avoids sensitive words as a wish, and `check` reports them only when asked."""

import json

import twin

import onceword

SENSITIVE = ["DIE", "JEW", "GAY", "WAR", "GUN", "GOD", "SIN", "ILL", "HATE", "DEAD"]


def spelt_by_chance(puzzle):
    faults = twin.faults(json.loads(onceword.dumps(puzzle, format="json")), SENSITIVE)
    return sum(kind == "blocked" for kind, _ in faults)


def test_they_are_avoided_unless_the_blocklist_is_off():
    def count(**options):
        puzzles = (onceword.generate(preset="adult", seed=seed, **options) for seed in range(12))
        return sum(map(spelt_by_chance, puzzles))

    assert count() == 0
    assert count(no_blocklist=True) > 5


def test_listed_words_are_moved_if_they_spell_one_together():
    words = ["dad", "did", "add", "eel", "ice", "idea", "edit", "tide"]
    counts = [spelt_by_chance(onceword.generate(words, size=8, seed=seed)) for seed in range(20)]
    assert sum(counts) <= 2


def test_they_never_cause_a_refusal():
    puzzle = onceword.generate(["war", "soldier"], size=(1, 13), message="die", seed=1)
    assert onceword.check(puzzle, strict=True).ok
    no_other_fill = onceword.generate(["xix"], size=7, alphabet="l", seed=1)
    assert spelt_by_chance(no_other_fill)  # ILL


def test_check_reports_them_only_when_asked():
    def found(**options):
        report = onceword.check(["SOLDIER", "QQQQQQQ", "ZGUNZZZ"], words=["soldier"], **options)
        return [(each.kind, each.word, each.severity) for each in report.puzzles[0].findings]

    assert found(strict=True) == []
    assert found(sensitive=True) == [("sensitive", "GUN", "warning")]
