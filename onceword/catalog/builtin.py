"""The data files that ship with Onceword, found by name."""

from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from onceword.core.errors import InputError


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
