"""Load and solve a fractal puzzle."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Unpack

from onceword.core.budget import Budget
from onceword.core.errors import InputError
from onceword.core.files import Source, read_text, source_name
from onceword.core.option import checked
from onceword.fractal.file import dump_solution, fractal_from, parse_fractal, words_from
from onceword.fractal.options import SolveOptions
from onceword.fractal.puzzle import Fractal, FractalSolution
from onceword.fractal.solving import solve as solve_all
from onceword.fractal.text import answers_text
from onceword.words import as_arguments

Subject = Fractal | Source | Mapping[str, Any]
"""A puzzle, the name of its file, or what the file would hold."""


def load(subject: Subject, *, encoding: str = "utf-8") -> Fractal:
    """The checked puzzle; "-" is standard input."""
    if isinstance(subject, str | os.PathLike):
        return parse_fractal(read_text(subject, encoding), source_name(subject))
    if isinstance(subject, Fractal):
        names = ("grid", "words", "level", "title", "seed")
        fields = {name: getattr(subject, name) for name in names} | {"rules": dict(subject.rules)}
        return replace(fractal_from(fields), notes=subject.notes)
    return fractal_from(dict(subject) if isinstance(subject, Mapping) else subject)


def solve(
    subject: Subject, words: Iterable[str] = (), **options: Unpack[SolveOptions]
) -> FractalSolution:
    """Each word's least level and place, or None for a word that is proved never to appear.

    Any `words` replace the puzzle's own. Raises `Unknown` if the budget ends first.
    """
    settings = checked(options, SolveOptions) | as_arguments(words)
    fractal = load(subject, encoding=settings.get("encoding", "utf-8"))
    if "words" in settings:
        fractal = replace(fractal, words=words_from(settings["words"], fractal.rules))
    if not fractal.words:
        raise InputError('there are no words to find: give them as arguments or under "words"')
    return solve_all(fractal, Budget(settings.get("time_limit")))


def describe(solution: FractalSolution, *, json: bool = False) -> str:
    """What `onceword fractal solve` prints."""
    return dump_solution(solution) if json else answers_text(solution)
