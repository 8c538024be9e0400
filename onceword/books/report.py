"""A book's report.json. It holds no timing, and nothing on what was kept or remade."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from onceword.books.folder import puzzle_file
from onceword.core.errors import Impossible, OncewordError
from onceword.core.puzzle import Puzzle

FORMAT = "onceword-book-report"


class BookReport:
    """Gathers one line a puzzle."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._lines = bytearray()

    def add(
        self,
        number: int,
        title: str,
        seed: int,
        outcome: Puzzle | OncewordError,
        difficulty: tuple[float, str] | None = None,
    ) -> None:
        """`difficulty` is the score and the level, where the book asks for them."""
        line: dict[str, Any] = {"number": number, "title": title, "seed": seed}
        if isinstance(outcome, Puzzle):
            line |= {"seed": outcome.seed, "verdict": "solved", "file": puzzle_file(number)}
            line |= {"score": difficulty[0], "level": difficulty[1]} if difficulty else {}
            line |= {"warnings": outcome.notes} if outcome.notes else {}
        else:
            verdict = "impossible" if isinstance(outcome, Impossible) else "unknown"
            line |= {"verdict": verdict, "cause": str(outcome)}
        self._lines += b",\n    " * bool(self._lines) + _json(line)

    def dump(self, pages: int | None, failures: Sequence[Mapping[str, str]] | None) -> bytes:
        """`failures` is None where preflight did not run."""
        preflight = None if failures is None else {"ok": not failures, "failures": failures}
        head = {"format": FORMAT, "version": 1, "seed": self._seed, "pages": pages}
        fields = [b'  "%s": %s' % (key.encode(), _json(value)) for key, value in head.items()]
        fields += [b'  "preflight": ' + _json(preflight), b'  "puzzles": [\n    ']
        return b"".join([b"{\n", b",\n".join(fields), self._lines, b"\n  ]\n}\n"])


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
