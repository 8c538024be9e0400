"""The data files that ship with Onceword, found by name."""

import os
from collections.abc import Container
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path

from onceword.core.errors import InputError
from onceword.core.files import Source


@cache
def builtin_names(package: str, folder: str) -> tuple[str, ...]:
    """The names of a folder's files without their extensions, sorted."""
    entries = (files(f"onceword.{package}") / folder).iterdir()
    return tuple(sorted(entry.name.rpartition(".")[0] for entry in entries if entry.is_file()))


def builtin_name(package: str, folder: str, typed: str) -> str:
    """The name that is meant, in any letter case. `folder` is the plural of what is named."""
    names = builtin_names(package, folder)
    name = "-".join(typed.lower().replace("_", " ").split())
    if name not in names:
        what = folder.removesuffix("s")
        guess = "".join(
            f"did you mean {near}? If not, " for near in get_close_matches(name, names, 1)
        )
        raise InputError(f"unknown {what} {typed!r}: {guess}choose from {', '.join(names)}")
    return name


def builtin_text(package: str, folder: str, typed: str, extension: str) -> str:
    file = f"{builtin_name(package, folder, typed)}.{extension}"
    return (files(f"onceword.{package}") / folder / file).read_text("utf-8")


def name_or_path(given: Source, names: Container[str], folder: Path) -> Source:
    """A `Path` from the folder if a file is meant; or else the text, for a built-in's name.

    One of the names wins over a file that is called the same.
    """
    if not isinstance(given, str):
        return folder / given
    looks_like_a_file = any(mark in given for mark in "./\\") or os.path.lexists(folder / given)
    return folder / given if looks_like_a_file and given.strip().lower() not in names else given


def located(subject: str, given: Source, folder: Path = Path()) -> Source:
    """The name of a file in `configs/<subject>`, or else a `Path`."""
    found = name_or_path(given, builtin_names("configs", subject), folder)
    return builtin_name("configs", subject, found) if isinstance(found, str) else found
