"""The public functions for fractals. Each turns its keywords into a spec."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from onceword.core.budget import Budget
from onceword.core.errors import InputError
from onceword.core.files import (
    Source,
    check_destination,
    parse_json,
    read_text,
    source_name,
    write_atomically,
)
from onceword.fractal import generating, solving
from onceword.fractal.file import (
    dump_solution,
    fractal_from,
    parse_fractal,
    words_from,
)
from onceword.fractal.puzzle import Fractal, FractalSolution
from onceword.fractal.recovering import Recovery
from onceword.fractal.recovering import recover as name_blocks
from onceword.fractal.resolve import Levels, make
from onceword.fractal.showing import shown
from onceword.fractal.spec import (
    FractalLookSpec,
    FractalShowSpec,
    FractalSolveSpec,
    FractalSpec,
)
from onceword.fractal.text import answers_text
from onceword.spec.edge import spec_from, takes, with_words

if TYPE_CHECKING:
    from onceword.spec import keywords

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


@takes(FractalSpec)
def generate(words: Levels, **options: Unpack["keywords.Fractal"]) -> Fractal:
    """A puzzle in which each word first appears, exactly once, on its level.

    With `hide_rules` it is level 2 alone, and just one naming of its blocks lets every word appear.
    Raises `Impossible` with a proof, or `Unknown` if the budget ends first.
    """
    spec = spec_from(FractalSpec, options)
    puzzle = make(words, spec)
    return generating.without_rules(puzzle) if spec.hide_rules else puzzle


@takes(FractalLookSpec)
def dumps(fractal: Fractal, **options: Unpack["keywords.FractalLook"]) -> bytes:
    """The content of the puzzle's file in some `format`, text by default. Text is UTF-8."""
    return shown(load(fractal), spec_from(FractalLookSpec, options).part(FractalShowSpec), None)


@takes(FractalLookSpec)
def save(fractal: Fractal, path: Source, **options: Unpack["keywords.FractalLook"]) -> None:
    """Write the puzzle, whole or not at all, in the format that the file's extension names."""
    spec = spec_from(FractalLookSpec, options).part(FractalShowSpec)
    write_atomically(path, shown(load(fractal), spec, path))


@takes(FractalShowSpec)
def show(
    subject: Subject, path: Source | None = None, **options: Unpack["keywords.FractalShow"]
) -> bytes:
    """The sheet; or with `level`, `at` or `size` a window; or with `word` that word's descent.

    The content comes back, as UTF-8 text by default, and is also written to any `path`.
    """
    spec = spec_from(FractalShowSpec, options)
    if path:
        read = [subject] if isinstance(subject, str | os.PathLike) else []
        check_destination(path, [*read, *spec.inputs()])
    content = shown(load(subject, encoding=spec.encoding), spec, path)
    if path:
        write_atomically(path, content)
    return content


@takes(FractalSolveSpec)
def solve(
    subject: Subject, words: Iterable[str] = (), **options: Unpack["keywords.FractalSolve"]
) -> FractalSolution:
    """Each word's least level and place, or None for a word that is proved never to appear.

    Any `words` replace the puzzle's own. Raises `Unknown` if the budget ends first.
    """
    spec, asked = spec_from(FractalSolveSpec, options), with_words(words, {})["words"]
    fractal = load(subject, encoding=spec.encoding)
    if asked:
        fractal = replace(fractal, words=words_from(asked, fractal.rules))
    if not fractal.words:
        raise InputError('there are no words to find: give them as arguments or under "words"')
    return solving.solve(fractal, Budget(spec.time_limit))


def describe(solution: FractalSolution, *, json: bool = False) -> str:
    """What `onceword fractal solve` prints."""
    return dump_solution(solution) if json else answers_text(solution)


@takes(FractalSolveSpec)
def recover(subject: Subject, **options: Unpack["keywords.FractalSolve"]) -> Recovery:
    """The rules and level 1 of a level-2 grid, with the letters that stay in doubt.

    Raises `Impossible` on a proof that no rules fit, and `Unknown` if the budget ends first.
    """
    spec = spec_from(FractalSolveSpec, options)
    fractal, name = _loaded(subject, spec.encoding)
    if fractal.rules:
        raise InputError(f"{name} already has its rules; `onceword fractal solve` finds its words")
    if fractal.level != 2:
        raise InputError(f"{name} shows level {fractal.level}; rules are recovered from level 2")
    if not fractal.words:
        raise InputError(f'{name} has no "words", and only they can tell which block is whose')
    return name_blocks(fractal, Budget(spec.time_limit))


def _loaded(subject: Subject, encoding: str) -> tuple[Fractal, str]:
    """The puzzle, on level 2 unless it says otherwise, and what a message calls it."""
    data: Any = subject
    if isinstance(subject, str | os.PathLike):
        text, name = read_text(subject, encoding), source_name(subject)
        fractal, data = parse_fractal(text, name), parse_json(text, name)
    else:
        fractal, name = load(subject), "the puzzle"
    if isinstance(data, Mapping) and not any(
        str(key).lower() == "level" and value is not None for key, value in data.items()
    ):
        fractal = replace(fractal, level=2)
    return fractal, name
