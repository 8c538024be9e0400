"""The earlier books of a series, whose lists, words and grids a new one avoids."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from onceword.books.folder import BookFolder
from onceword.books.records import Stored, plain_letters
from onceword.core.errors import InputError
from onceword.core.files import Source, is_book_folder
from onceword.wordlists.named_lists import NamedList


class _Volume:
    def __init__(self, path: Source) -> None:
        stored = BookFolder(path).stored if is_book_folder(path) else ()
        if not stored:
            fault = f"--exclude: {path} is not the folder of a finished book"
            raise InputError(fault, kind="option", option="exclude")
        self.name, self.grids = Path(path).resolve().name, {each.grid for each in stored}
        self.texts = Counter(text for each in stored for text in each.texts)
        self.words = _spelt(self.texts)
        self._by_title = defaultdict[str, list[frozenset[str]]](list)
        for each in stored:
            self._by_title[_list_name(each).casefold()].append(_spelt(each.texts))
        self._lists = {words for each in self._by_title.values() for words in each}

    def has_used(self, named: NamedList) -> bool:
        """Whether a puzzle has just these words; or this title, and mostly words of this list."""
        words, namesakes = _spelt(e.text for e in named.words.entries), self._by_title
        return words in self._lists or any(
            2 * len(each & words) > len(each) for each in namesakes.get(named.name.casefold(), ())
        )


class Series:
    """A stored puzzle is compared with each other book once, so a change there remakes nothing."""

    def __init__(self, paths: Sequence[Source], folder: BookFolder | None) -> None:
        for path in paths if folder else ():
            if folder and Path(path).resolve() == folder.path.resolve():
                fault = f"--exclude: {path} is this book's own folder; name an earlier book"
                raise InputError(fault, kind="option", option="exclude")
        self._volumes = list(map(_Volume, {Path(path).resolve(): path for path in paths}.values()))
        self._cleared = defaultdict[str, Counter[str]](Counter)
        for each in folder.stored if folder and paths else ():
            self._cleared[_list_name(each)] |= _cleared_of(each)
        self.names = tuple(sorted(volume.name for volume in self._volumes))
        self.grids = {grid for volume in self._volumes for grid in volume.grids}
        self.texts = sum((volume.texts for volume in self._volumes), Counter[str]())
        """In how many of their puzzles each entry stands."""

    def has_used(self, named: NamedList) -> bool:
        return any(each.has_used(named) for each in self._but(self._cleared[named.name]))

    def has_cleared(self, list_name: str) -> bool:
        """Whether the folder has a puzzle of this list that was kept clear of an earlier book."""
        return bool(self._cleared[list_name])

    def rules_out(self, stored: Stored, *, by_its_words: bool) -> bool:
        volumes = self._but(_cleared_of(stored))
        words = _spelt(stored.texts) if volumes and by_its_words else frozenset()
        return any(stored.grid in each.grids or words & each.words for each in volumes)

    def _but(self, cleared: Counter[str]) -> list[_Volume]:
        """Folders in different places may have one name, so the names are counted."""
        return [v for v in self._volumes if cleared[v.name] < self.names.count(v.name)]


def _cleared_of(stored: Stored) -> Counter[str]:
    return Counter(stored.record.excluded if stored.record else ())


def _list_name(stored: Stored) -> str:
    return stored.record.home.list if stored.record else re.sub(r" \d+$", "", stored.title)


def _spelt(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(plain_letters(text, "en") for text in texts)
