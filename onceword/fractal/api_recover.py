"""Recover the rules of a fractal puzzle that shows only level 2."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Unpack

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
from onceword.core.option import checked
from onceword.fractal.api_solve import Subject, load
from onceword.fractal.file import dump_fractal, parse_fractal
from onceword.fractal.options import SolveOptions
from onceword.fractal.puzzle import Fractal
from onceword.fractal.recovering import Recovery
from onceword.fractal.recovering import recover as name_blocks

__all__ = ["Recovery", "recover", "recover_file"]


def recover(subject: Subject, **options: Unpack[SolveOptions]) -> Recovery:
    """The rules and level 1 of a level-2 grid, with the letters that stay in doubt.

    Raises `Impossible` on a proof that no rules fit, and `Unknown` if the budget ends first.
    """
    settings = checked(options, SolveOptions)
    fractal, name = _loaded(subject, settings.get("encoding", "utf-8"))
    if fractal.rules:
        raise InputError(f"{name} already has its rules; `onceword fractal solve` finds its words")
    if fractal.level != 2:
        raise InputError(f"{name} shows level {fractal.level}; rules are recovered from level 2")
    if not fractal.words:
        raise InputError(f'{name} has no "words", and only they can tell which block is whose')
    return name_blocks(fractal, Budget(settings.get("time_limit")))


def recover_file(
    source: Source, output: Source | None, **options: Unpack[SolveOptions]
) -> tuple[Recovery, str]:
    """The recovery and the text of its puzzle file, which is also written to any `output`."""
    if output is not None:
        check_destination(output, [source])
    recovery = recover(source, **options)
    text = dump_fractal(recovery.fractal)
    if output is not None:
        write_atomically(output, text.encode())
    return recovery, text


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
