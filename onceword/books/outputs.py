"""What a folder records of its finished files: the puzzles that they show, and the settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from onceword.books.folder import FILES_OF, BookFolder
from onceword.books.plan import Plan
from onceword.books.records import digest
from onceword.catalog.wording import Wording
from onceword.core.files import read_bytes
from onceword.spec.book import PlayedBookSpec, PrintSpec
from onceword.spec.option import Spec

_LOOK_OF: dict[str, type[Spec]] = {"pdf": PrintSpec, "html": PlayedBookSpec}


def outputs_after(
    plan: Plan, content: str, folder: BookFolder, same_puzzles: bool
) -> dict[str, Mapping[str, Any]]:
    """The run's own output, and each earlier one that nothing stated now makes stale.

    `content` is a digest of all that is shown of the puzzles. A folder of version 1 has no record
    of its files, which stay with the `same_puzzles`.
    """
    spec, title = plan.spec, plan.title
    outputs: dict[str, Mapping[str, Any]] = {}
    for format, look in _LOOK_OF.items():
        name = FILES_OF[format][0]
        if format != spec.format and not (name in folder.checksums and folder.file(name).exists()):
            continue
        settings = stated(spec.part(look)) | ({"title": title} if title else {})
        earlier = folder.outputs.get(format) or ({"content": content} if same_puzzles else {})
        if format == spec.format:
            outputs[format] = {"content": content, "settings": settings}
        elif earlier.get("content") == content and (
            settings.items() <= earlier.get("settings", {}).items()
        ):
            outputs[format] = earlier
    return outputs


def stated(spec: Spec) -> dict[str, Any]:
    """The options that are not at their defaults, as JSON. A file is known by its content."""
    unstated = type(spec)()
    return {
        name: digest(read_bytes(Path(value))) if option.kind == "file" else _plain(value)
        for name, option in spec.options.items()
        if (value := getattr(spec, name)) != getattr(unstated, name)
    }


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Spec):
        return stated(value)
    return dict(value.replaced) if isinstance(value, Wording) else value
