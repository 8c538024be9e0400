"""Word lists with names: what every reader of several lists gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry, WordList

_Item = TypeVar("_Item")
_Read = TypeVar("_Read")


@dataclass(frozen=True)
class NamedList:
    """One puzzle's words, with the size (rows, columns) and count that its file asks for."""

    name: str
    words: WordList
    size: tuple[int, int] | None = None
    count: int | None = None
    caption: str = ""


@dataclass(frozen=True)
class Collection:
    """The lists of one source, and its own title if it has one."""

    lists: tuple[NamedList, ...]
    title: str = ""

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(note for item in self.lists for note in item.words.notes)

    @property
    def first_names(self) -> str:
        """The first few names in brackets, for a note."""
        names = ", ".join(repr(item.name) for item in self.lists[:3] if item.name)
        return f" ({names}{', …' * (len(self.lists) > 3)})" if names else ""

    def noting(self, notes: Iterable[Note]) -> "Collection":
        """The collection with remarks on the whole source, which its first list carries."""
        first, *rest = self.lists
        words = replace(first.words, notes=(*notes, *first.words.notes))
        return replace(self, lists=(replace(first, words=words), *rest))

    def or_named(self, name: str) -> "Collection":
        """The collection, with this name for each list that has none."""
        lists = (replace(item, name=item.name or name) for item in self.lists)
        return replace(self, lists=tuple(lists))


def named(name: str, entries: Iterable[Entry]) -> NamedList:
    return NamedList(name, WordList(tuple(entries), name or None))


def alone(words: WordList) -> Collection:
    return Collection((NamedList(words.title or "", words),))


def joined(parts: Sequence[Collection], notes: Iterable[Note] = ()) -> Collection:
    lists = tuple(item for part in parts for item in part.lists)
    return Collection(lists, parts[0].title if len(parts) == 1 else "").noting(notes)


def pooled(found: Collection, name: str) -> WordList:
    """The words of all the lists as one list."""
    if len(found.lists) == 1:
        return found.lists[0].words
    entries = tuple(entry for item in found.lists for entry in item.words.entries)
    lists = f"{len(found.lists)} lists{found.first_names}"
    note = remark(name, f"its {lists} are read as one; `onceword book` keeps them apart")
    return WordList(entries, found.title or None, (note, *found.notes))


def remark(place: str, text: str) -> Note:
    return Note("reading", text).within(place)


def read_each(read: Callable[[_Item], _Read], items: Iterable[_Item]) -> list[_Read]:
    """What is read from each item, or one error that names every problem."""
    found, errors = [], []
    for item in items:
        try:
            found.append(read(item))
        except InputError as error:
            errors.append(error)
    if len(errors) > 1:
        raise InputError("\n  ".join([f"{len(errors)} lists cannot be read:", *map(str, errors)]))
    if errors:
        raise errors[0]
    return found
