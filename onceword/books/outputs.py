"""What a folder records of its finished files: their puzzles, settings and pages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from onceword.books.folder import FILES_OF, BookFolder
from onceword.books.plan import Plan
from onceword.books.records import digest
from onceword.catalog.wording import COUNTED_STEPS, DIRECTIONS, Wording
from onceword.core.files import read_bytes
from onceword.core.letters import visible
from onceword.spec.book import BookSpec
from onceword.spec.option import Spec
from onceword.spec.printing import BookPanelSpec, PlayedBookSpec, PrintSpec

_LOOK_OF: dict[str, type[Spec]] = {
    "pdf": PrintSpec,
    "html": PlayedBookSpec,
    "pptx": PrintSpec,
    "assets": PrintSpec,
}


PANEL_KINDS = ("puzzle", "hints", "solution")
_PHRASES = (
    "book_numbered", "length", "length_numbers", "secret", "start", "start_and_step",
    *COUNTED_STEPS, "step_both", *DIRECTIONS.values(), "message_how", "message_secret", "traces",
)  # fmt: skip
"""Those by which `check` reads a puzzle's pages. A later release may word them otherwise."""


class PageRecord(NamedTuple):
    """A page of book.pdf: its kind, the numbers of its puzzles, and the digest of its text."""

    kind: str
    numbers: tuple[int, ...]
    digest: str

    def __str__(self) -> str:
        return " ".join([self.kind, *map(str, self.numbers), self.digest])

    @staticmethod
    def parse(text: str) -> "PageRecord":
        kind, *numbers, of_text = text.split()
        return PageRecord(kind, tuple(map(int, numbers)), of_text)


def text_digest(text: str) -> str:
    """Of the letters and digits in any order, which stay whatever program saves the PDF again."""
    return digest("".join(sorted(filter(str.isalnum, visible(text)))))[:12]


def outputs_after(
    plan: Plan,
    content: str,
    pages: Sequence[PageRecord],
    folder: BookFolder,
    same_puzzles: bool,
    own: Mapping[str, object] | None = None,
) -> dict[str, Mapping[str, Any]]:
    """The run's own output, and each earlier one that nothing stated now makes stale.

    `content` is a digest of all that is shown of the puzzles, and `own` has the `own_look` of each
    by its number. A folder of version 1 has no record of its files, which stay with the
    `same_puzzles`.
    """
    spec, title = plan.spec, plan.title
    outputs: dict[str, Mapping[str, Any]] = {}
    for format, look in _LOOK_OF.items():
        name = FILES_OF[format][0]
        if format != spec.format and not (name in folder.checksums and folder.file(name).exists()):
            continue
        shown = for_assets(spec) if format == "assets" else spec
        settings = stated(shown.part(look)) | ({"title": title} if title else {})
        earlier = folder.outputs.get(format) or ({"content": content} if same_puzzles else {})
        if format == spec.format:
            phrases = {key: spec.wording.phrase(key) for key in _PHRASES}
            record: dict[str, Any] = {"content": content, "settings": settings, "phrases": phrases}
            record |= {"own": own} if own else {}
            record |= {"first_number": spec.first_number} if spec.first_number != 1 else {}
            outputs[format] = record | ({"pages": list(map(str, pages))} if pages else {})
        elif (
            earlier.get("content") == content
            and earlier.get("first_number", 1) == spec.first_number
            and settings.items() <= earlier.get("settings", {}).items()
        ):
            outputs[format] = earlier
    return outputs


def for_assets(spec: BookSpec) -> BookSpec:
    """Without what a config says of the pages and the cover, which assets do not have."""
    unstated, options = PrintSpec(), PrintSpec.options
    idle = (name for name in options if not options[name].works_for("assets"))
    return replace(spec, **{name: getattr(unstated, name) for name in idle})


def own_look(look: BookPanelSpec, book: BookPanelSpec) -> dict[str, object]:
    """Where a puzzle's look is not its book's, as JSON."""
    values = ((name, getattr(look, name)) for name in look.options)
    return {
        name: digest(read_bytes(value)) if isinstance(value, Path) else value
        for name, value in values
        if value != getattr(book, name)
    }


def stated(spec: Spec) -> dict[str, Any]:
    """The options that are not at their defaults, as JSON. A file is known by its content."""
    unstated = type(spec)()
    return {
        name: digest(read_bytes(Path(value))) if option.names_a_file(value) else _plain(value)
        for name, option in spec.options.items()
        if (value := getattr(spec, name)) != getattr(unstated, name)
    }


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Spec):
        return stated(value)
    return dict(value.replaced) if isinstance(value, Wording) else value
