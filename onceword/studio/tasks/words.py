"""Lists as they are read, with each fault at its entry; or the reader's question."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from onceword.books.series import Series
from onceword.books.supplies import Supplier, Supply
from onceword.catalog.collections import load_collection
from onceword.core.errors import Change, InputError, Question
from onceword.core.files import Source
from onceword.spec.book import SectionSpec
from onceword.spec.edge import checked
from onceword.spec.puzzle import ListFileSpec
from onceword.studio.list_files import shown
from onceword.studio.problems import problem_of
from onceword.studio.tasks.context import here, opened
from onceword.wordlists.collection import read_lists
from onceword.wordlists.faults import entry_faults
from onceword.wordlists.given import given_words
from onceword.wordlists.named_lists import Collection, NamedList, named

_ENCODINGS = {
    "cp1252": "Western European",
    "macintosh": "Western European, from an old Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "shift_jis": "Japanese",
    "gb18030": "Chinese",
    "euc-kr": "Korean",
    "utf-16le": "Unicode (UTF-16)",
}
_OTHER_READINGS = (
    *(Change(f"a {each[:-1]} for each puzzle", {"layout": each}) for each in ("columns", "rows")),
    Change("a title and a word on each row", {"layout": "pairs"}),
    Change("one list", {"layout": "list"}),
    Change("the first line is a word too", {"header": False}),
    Change("the first line is a header", {"header": True}),
    Change("each line is one entry", {"separator": "none", "header": False}),
)
_MOST_PREVIEWED = 3, 8  # Lists, and entries of each.


def uploaded(folder: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The lists of an upload, and the other ways to read it."""
    stated = ListFileSpec(**checked(ListFileSpec, options, str))
    with chdir(here(folder)):
        files = sorted(Path().iterdir())
        source = files[0] if len(files) == 1 else Path()
        answer = _read(source, stated)
        if "lists" in answer:
            answer["others"] = list(_readings(source, stated, _OTHER_READINGS, answer["lists"]))
    return answer


def of_section(index: int) -> dict[str, Any]:
    """`isOwn` tells the user's lists from built-in ones, of which the page can make a copy."""
    book, folder = opened()
    spec = book.sections[min(index, len(book.sections) - 1)]
    if file := spec.words_file or spec.pool:
        as_pool = not spec.words_file
        return _read(file, spec.part(ListFileSpec), spec) | {"isOwn": True, "asPool": as_pool}
    if spec.words:
        typed = NamedList(spec.title or "", given_words(spec))
        return _answer(Collection((typed,)), spec) | {"isOwn": True}
    if not (spec.theme or spec.collection):
        return {"lists": [], "notes": []}
    supplier = Supplier(
        book.sections, book.seed or 0, (), Series(book.exclude, folder), folder.stored
    )
    drawn = {each.source.get("title"): each.texts for each in folder.stored}
    lists = tuple(_as_printed(each, spec, drawn) for each in supplier.supplies_of(spec))
    return _answer(Collection(lists, supplier.title), spec) | {"asPool": bool(spec.theme)}


def _as_printed(supply: Supply, spec: SectionSpec, drawn: Mapping[Any, Sequence[str]]) -> NamedList:
    """A built-in list, with all that a copy needs to give the same page."""
    listed = supply.named
    if supply.use != "collection":
        return listed
    collection, texts = load_collection(supply.builtin or ""), drawn.get(listed.name)
    entries = [e for e in listed.words.entries if spec.count or not texts or e.text in texts]
    own = SectionSpec(
        picture=None if spec.picture else collection.pictures.get(listed.name),
        preset=None if spec.preset else collection.preset,
        title=None if spec.title else supply.spec.title,
    )
    return replace(named(listed.name, entries), own=own)


def _read(source: Source, stated: ListFileSpec, spec: SectionSpec | None = None) -> dict[str, Any]:
    try:
        return _answer(read_lists(source, stated), spec or SectionSpec())
    except InputError as error:
        changes = error.changes
        if error.option == "encoding":
            changes = tuple(Change(name, {"encoding": code}) for code, name in _ENCODINGS.items())
        if not (choices := list(_readings(source, stated, changes))):
            raise
        return {"question": problem_of(error), "choices": choices}


def _answer(found: Collection, spec: SectionSpec) -> dict[str, Any]:
    lists = list(map(shown, found.lists))
    for listed, each in zip(found.lists, lists, strict=True):
        for index, stops, cause in entry_faults(listed.words.entries, spec):
            each["entries"][index] |= {"fault": cause, "stops": stops}
    notes = [{"text": note, "isWarning": note.is_warning} for note in found.notes]
    return {"lists": lists, "title": found.title, "notes": notes}


def _readings(
    source: Source, stated: ListFileSpec, changes: Sequence[Change], usual: object = None
) -> Iterator[dict[str, Any]]:
    """Each change that gives other lists, with the start of those."""
    seen = [usual]
    for change in changes:
        with suppress(InputError):
            if (lists := _lists_after(change, source, stated, may_ask=not usual)) not in seen:
                seen.append(lists)
                some, longest = _MOST_PREVIEWED
                starts = [each | {"entries": _telling(each, longest)} for each in lists[:some]]
                yield {
                    "text": change.text,
                    "options": change.options,
                    "lists": starts,
                    "count": len(lists),
                }


def _lists_after(change: Change, source: Source, stated: ListFileSpec, *, may_ask: bool) -> Any:
    """A further question gets its last answer here, which is enough for a preview."""
    stated = replace(stated, **checked(ListFileSpec, change.options, str))
    try:
        return _answer(read_lists(source, stated), SectionSpec())["lists"]
    except Question as question:
        if not (may_ask and question.changes):
            raise
        return _lists_after(question.changes[-1], source, stated, may_ask=False)


def _telling(listed: Mapping[str, Any], most: int) -> list[Any]:
    """The first entries, and before all those that show an encoding."""
    return sorted(listed["entries"], key=lambda entry: entry["word"].isascii())[:most]
