"""Word lists with names: what every reader of several lists gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry, WordList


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

    def noting(self, notes: Iterable[str]) -> "Collection":
        """The collection with remarks on the whole source, which its first list carries."""
        first, *rest = self.lists
        words = replace(
            first.words, notes=(*(Note("reading", n) for n in notes), *first.words.notes)
        )
        return replace(self, lists=(replace(first, words=words), *rest))

    def or_named(self, name: str) -> "Collection":
        """The collection, with this name for each list that has none."""
        lists = (replace(item, name=item.name or name) for item in self.lists)
        return replace(self, lists=tuple(lists))


def named(name: str, entries: Iterable[Entry]) -> NamedList:
    return NamedList(name, WordList(tuple(entries), name or None))


def alone(words: WordList) -> Collection:
    return Collection((NamedList(words.title or "", words),))


def joined(parts: Sequence[Collection], notes: Iterable[str] = ()) -> Collection:
    lists = tuple(item for part in parts for item in part.lists)
    return Collection(lists, parts[0].title if len(parts) == 1 else "").noting(notes)


def pooled(found: Collection, name: str) -> WordList:
    """The words of all the lists as one list."""
    if len(found.lists) == 1:
        return found.lists[0].words
    entries = tuple(entry for item in found.lists for entry in item.words.entries)
    note = f"{name}: its {len(found.lists)} lists are read as one; `onceword book` keeps them apart"
    return WordList(entries, found.title or None, (Note("reading", note), *found.notes))


def refuse_all(problems: Sequence[str]) -> None:
    """Raise one error that names every problem, if there is any."""
    if len(problems) > 1:
        raise InputError("\n  ".join([f"{len(problems)} lists cannot be read:", *problems]))
    if problems:
        raise InputError(problems[0])
