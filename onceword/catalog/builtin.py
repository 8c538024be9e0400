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


def builtin_text(package: str, folder: str, name: str, extension: str) -> str:
    """The text of one such file. `folder` is the plural of what the file is."""
    names = builtin_names(package, folder)
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in names:
        what = folder.removesuffix("s")
        guess = "".join(
            f"did you mean {near}? If not, " for near in get_close_matches(key, names, 1)
        )
        raise InputError(f"unknown {what} {name!r}: {guess}choose from {', '.join(names)}")
    return (files(f"onceword.{package}") / folder / f"{key}.{extension}").read_text("utf-8")
