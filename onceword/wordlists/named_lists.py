"""Word lists with names, and an account of how they were read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from onceword.core.captions import counted
from onceword.core.errors import Change, InputError, Note, Question
from onceword.core.puzzle import Entry, WordList
from onceword.spec.book import SectionSpec
from onceword.spec.puzzle import ListFileSpec
from onceword.tables.sheet import Cell

_Item = TypeVar("_Item")
_Read = TypeVar("_Read")

_MOST_NAMED = 3


@dataclass(frozen=True)
class NamedList:
    """One puzzle's words, with the options that its file states. Their `title` is its section's."""

    name: str
    words: WordList
    own: SectionSpec = field(default_factory=SectionSpec)

    @property
    def is_empty(self) -> bool:
        return not (self.words.entries or self.own.passage)


@dataclass(frozen=True)
class Collection:
    """The lists of one source, and its own title if it has one."""

    lists: tuple[NamedList, ...]
    title: str = ""

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(note for item in self.lists for note in item.words.notes)

    def noting(self, notes: Iterable[Note]) -> "Collection":
        """The collection with notes on the whole source, which its first list carries."""
        first, *rest = self.lists
        words = replace(first.words, notes=(*notes, *first.words.notes))
        return replace(self, lists=(replace(first, words=words), *rest))

    def or_named(self, name: str) -> "Collection":
        """The collection, with this name for each list that has none."""
        lists = (replace(item, name=item.name or name) for item in self.lists)
        return replace(self, lists=tuple(lists))


@dataclass
class Account:
    """What the user stated of a source, and what its readers made of it."""

    stated: ListFileSpec
    as_one: bool = False
    """Whether its lists will be pooled, so that a word taken for a title would be lost."""
    how: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    """Texts that are plainly no entries."""
    warnings: list[Note] = field(default_factory=list)
    columns_found: set[str] = field(default_factory=set)
    """Those of `--columns` that some sheet has."""
    unused: set[Cell] = field(default_factory=set)
    """The cells of the columns that are passed over."""
    folder: Path = Path()
    """That of the file being read, where the files that it names are found."""

    def warn(self, place: str, text: str, option: str | None = None) -> None:
        self.warnings.append(Note("reading", text, option).within(place))

    def notes(self, name: str, found: Collection) -> list[Note]:
        """One line on how the source was read, unless it is a bare list; then the warnings."""
        count = sum(len(item.words.entries) for item in found.lists)
        what = counted(count, "entry", "entries")
        if passages := sum(bool(item.own.passage) for item in found.lists):
            what = f"{what} and " * bool(count) + counted(passages, "passage")
        names = quoted(item.name for item in found.lists if item.name)
        if len(found.lists) > 1:
            what += f" in {len(found.lists):,} lists" + f" ({names})" * bool(names)
            what += ", taken together" * self.as_one
        elif names:
            what += f" under the title {names}"
        parts = [what, *dict.fromkeys(self.how)]
        parts += [f"passed over {quoted(dict.fromkeys(self.passed))}"] * bool(self.passed)
        is_bare = len(parts) == len(found.lists) == 1 < count and not names
        line = Note("read-as", "; ".join(parts)).within(name)
        return [*([] if is_bare else [line]), *self.warnings]


def named(name: str, entries: Iterable[Entry]) -> NamedList:
    return NamedList(name, WordList(tuple(entries), name or None))


def joined(parts: Sequence[Collection]) -> Collection:
    lists = tuple(item for part in parts for item in part.lists)
    return Collection(lists, parts[0].title if len(parts) == 1 else "")


def pooled(found: Collection) -> WordList:
    """The words of all the lists as one list."""
    entries = tuple(entry for item in found.lists for entry in item.words.entries)
    titles = {item.words.title for item in found.lists}
    title = titles.pop() if len(titles) == 1 else None
    return WordList(entries, title or found.title or None, found.notes)


def quoted(texts: Iterable[str]) -> str:
    """The first few texts, for a message."""
    shown = [repr(text if len(text) <= 40 else text[:40] + "…") for text in texts]
    return ", ".join(shown[:_MOST_NAMED]) + ", …" * (len(shown) > _MOST_NAMED)


def choice(reading: str, **options: Any) -> Change:
    """One answer to a question: its flags, and the reading that they give."""

    def flag(name: str, value: object) -> str:
        if isinstance(value, bool):
            return f"--{name}" if value else f"--no-{name}"
        return f"--{name} {value}" if str(value).isalnum() else f'--{name} "{value}"'

    return Change(f"{' '.join(map(flag, options, options.values()))} if {reading}", options)


def question(place: str, doubt: str, *choices: Change) -> Question:
    lines = [f"{place}: {doubt}. Pass one of these:", *(each.text for each in choices)]
    return Question("\n".join(lines), choices)


def read_each(read: Callable[[_Item], _Read], items: Iterable[_Item]) -> list[_Read]:
    """What is read from each item, or one error that names every problem."""
    found, errors = [], []
    for item in items:
        try:
            found.append(read(item))
        except InputError as error:
            errors.append(error)
    faults = [error for error in errors if not isinstance(error, Question)]
    if len(faults) > 1:
        raise InputError("\n  ".join([f"{len(faults)} lists cannot be read:", *map(str, faults)]))
    if errors:
        raise (faults or errors)[0]
    return found
