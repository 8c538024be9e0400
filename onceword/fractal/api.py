"""The public functions for fractals. Each turns its keywords into a spec.

Generating and showing are imported when they are called, so that solving starts quickly.
"""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Unpack

from onceword.core.budget import Budget
from onceword.core.errors import InputError
from onceword.core.files import Source, check_destination, write_atomically
from onceword.fractal import recovering, solving
from onceword.fractal.file import Subject, dump_solution, name_of, read_fractal, words_from
from onceword.fractal.puzzle import Fractal, FractalSolution
from onceword.fractal.spec import (
    FORMATS,
    FractalLookSpec,
    FractalShowSpec,
    FractalSolveSpec,
    FractalSpec,
)
from onceword.fractal.text import answers_text
from onceword.spec.edge import Values, refuse_idle, spec_from, takes, with_words

if TYPE_CHECKING:
    from onceword.spec import keywords


def load(subject: Subject, *, encoding: str = "utf-8") -> Fractal:
    """The checked puzzle; "-" is standard input."""
    return read_fractal(subject, encoding)


@takes(FractalSpec)
def generate(
    words: Mapping[str, int] | Iterable[str], **options: Unpack["keywords.Fractal"]
) -> Fractal:
    """A puzzle in which each word first appears, exactly once, on its level.

    `words` gives each word's level, as {"otter": 3} or ["otter:3"].
    With `hide_rules` it is level 2 alone, and just one naming of its blocks lets every word appear.
    With a `message`, the cells of level 1 that are no word's ancestor spell it.
    Raises `Impossible` with a proof, or `Unknown` if the budget ends first.
    """
    from onceword.fractal.generating import make

    spec = spec_from(FractalSpec, options)
    puzzle = make(words, spec)
    return puzzle.without_rules() if spec.hide_rules else puzzle


@takes(FractalLookSpec)
def dumps(fractal: Fractal, **options: Unpack["keywords.FractalLook"]) -> bytes:
    """The content of the puzzle's file in some `format`, text by default. Text is UTF-8."""
    return _shown(fractal, FractalLookSpec, options, None)


@takes(FractalLookSpec)
def save(fractal: Fractal, path: Source, **options: Unpack["keywords.FractalLook"]) -> None:
    """Write the puzzle, whole or not at all, in the format that the file's extension names."""
    _shown(fractal, FractalLookSpec, options, path)


@takes(FractalShowSpec)
def show(
    subject: Subject, path: Source | None = None, **options: Unpack["keywords.FractalShow"]
) -> bytes:
    """The sheet; or with `level`, `at` or `size` a window; or with `word` that word's descent.

    The content comes back, as UTF-8 text by default, and is also written to any `path`.
    """
    return _shown(subject, FractalShowSpec, options, path or None)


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
        fractal = fractal.with_words(words_from(asked, fractal.rules))
    if not fractal.words:
        raise InputError(
            'there are no words to find: give them as arguments or under "words"', kind="no-list"
        )
    return solving.solve(fractal, Budget(spec.time_limit))


def describe(solution: FractalSolution, *, json: bool = False) -> str:
    """What `onceword fractal solve` prints."""
    return dump_solution(solution) if json else answers_text(solution)


@takes(FractalSolveSpec)
def recover(subject: Subject, **options: Unpack["keywords.FractalSolve"]) -> recovering.Recovery:
    """The rules and level 1 of a level-2 grid, with the letters that stay in doubt.

    Raises `Impossible` on a proof that no rules fit, and `Unknown` if the budget ends first.
    """
    spec = spec_from(FractalSolveSpec, options)
    fractal = read_fractal(subject, spec.encoding, level=2)
    return recovering.recover(fractal, Budget(spec.time_limit), name_of(subject))


def _shown(
    subject: Subject, kind: type[FractalLookSpec], options: Values, path: Source | None
) -> bytes:
    """The content, which is also written to any `path`."""
    from onceword.fractal.showing import shown
    from onceword.writers import format_for

    spec = spec_from(kind, options).part(FractalShowSpec)
    refuse_idle(spec, format_for(path, spec.format, FORMATS), options)
    if path is not None:
        read = [subject] if isinstance(subject, str | os.PathLike) else []
        check_destination(path, [*read, *spec.inputs()])
    content = shown(load(subject, encoding=spec.encoding), spec, path)
    if path is not None:
        write_atomically(path, content)
    return content
