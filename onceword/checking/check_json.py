"""The JSON that `check --json` prints."""

import json
from dataclasses import asdict
from typing import Any

from onceword.checking.case import CheckedPuzzle, Finding, Report


def dump_report(report: Report) -> str:
    data = {
        "ok": report.ok,
        "expected": report.expected,
        "puzzles": list(map(_puzzle, report.puzzles)),
        "unreadable": list(map(asdict, report.unreadable)),
    }
    return json.dumps(data) + "\n"


def _puzzle(puzzle: CheckedPuzzle) -> dict[str, Any]:
    names = ("source", "page", "title", "rows", "cols", "words", "ok")
    fields = {name: getattr(puzzle, name) for name in names}
    return fields | {"findings": list(map(_finding, puzzle.findings))}


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "word": finding.word,
        "occurrences": [place._asdict() for place in finding.occurrences],
        **({"nearest": finding.nearest._asdict()} if finding.nearest else {}),
        "detail": finding.detail,
    }
