"""The one way from a file or a folder to its word lists."""

import re
from collections.abc import Callable
from pathlib import Path

from onceword.core.errors import InputError
from onceword.core.files import Source, decoded, is_json, read_bytes, source_name
from onceword.core.puzzle import WordList
from onceword.tables.sheet import Sheet, text_sheet
from onceword.tables.xlsx import is_xlsx, parse_xlsx
from onceword.wordlists.layouts import find_table, table_lists, table_words
from onceword.wordlists.lists_json import parse_json_lists
from onceword.wordlists.named_lists import Collection, alone, joined, pooled, read_each, remark
from onceword.wordlists.one_list import one_list
from onceword.wordlists.sections import are_unmarked, by_headings, headed_lists

_LISTS = ("", ".txt", ".text", ".md", ".words", ".list", ".json", ".xlsx", ".csv", ".tsv")
_LITTER = re.compile(r"(?i)[.#~].*|.*(~|\.(bak|tmp|swp|orig))|thumbs\.db|desktop\.ini|__MACOSX")
_ABOUT = re.compile(r"(?i)read[ _-]?me|licen[cs]e|instructions")
_DEFAULT_TAB = re.compile(r"(?i)(sheet|tabelle|feuil(le)?|hoja|foglio|planilha|blad|лист) ?\d*")


def read_lists(
    source: Source,
    *,
    encoding: str = "utf-8",
    header: bool | None = None,
    layout: str | None = None,
) -> Collection:
    """The lists of a folder or file. `layout` says how a sheet is laid out; None guesses."""

    def of_sheet(sheet: Sheet) -> Collection:
        tab = "" if _DEFAULT_TAB.fullmatch(sheet.tab) else sheet.tab
        return _sheet_lists(sheet, header, layout).or_named(tab)

    def of_file(file: Source) -> Collection:
        return _read_file(file, encoding, of_sheet, pool_json=layout == "list")

    is_folder = source not in ("-", "") and Path(source).is_dir()
    return _read_folder(Path(source), of_file) if is_folder else of_file(source)


def read_list(source: Source, *, encoding: str = "utf-8", header: bool | None = None) -> WordList:
    """The words of a file as one list. A sheet whose titles would become words is refused."""
    found = _read_file(source, encoding, lambda sheet: alone(_sheet_words(sheet, header)))
    return pooled(found, source_name(source))


def _read_file(
    source: Source, encoding: str, read: Callable[[Sheet], Collection], pool_json: bool = False
) -> Collection:
    """The lists in JSON, or those that `read` finds in each sheet of any other file."""
    data, name = read_bytes(source), source_name(source)
    if is_xlsx(data):
        sheets, notes = parse_xlsx(data, name)
        kept = [sheet for sheet in sheets if not _ABOUT.fullmatch(sheet.tab)] or sheets
        skipped = [sheet.name for sheet in sheets if sheet not in kept]
        notes += [remark(each, "skipped, as its name is not a list's") for each in skipped]
        return joined(read_each(read, kept), notes)
    text = decoded(data, name, encoding)
    if is_json(text) or name.lower().endswith(".json"):
        found = parse_json_lists(text, name)
        return alone(pooled(found, name)) if pool_json else found
    return read(text_sheet(text, name))


def _sheet_lists(sheet: Sheet, header: bool | None, layout: str | None) -> Collection:
    if layout == "list":
        return alone(one_list(sheet, header))
    if table := find_table(sheet, header, layout):
        return table_lists(table, sheet, header, layout)
    return headed_lists(sheet, header, "--layout list reads it as one")


def _sheet_words(sheet: Sheet, header: bool | None) -> WordList:
    if table := header is not False and find_table(sheet, header):
        return table_words(table, sheet, header)
    if sheet.tab or are_unmarked(by_headings(sheet)):
        return pooled(headed_lists(sheet, header, "--no-header reads them as words"), sheet.name)
    return one_list(sheet, header)


def _read_folder(folder: Path, read: Callable[[Path], Collection]) -> Collection:
    try:
        paths = [path for path in folder.iterdir() if not _LITTER.fullmatch(path.name)]
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}", kind="file") from error
    files, notes = [], []
    for path in sorted(paths, key=_natural_order):
        if path.is_dir() or path.suffix.lower() not in _LISTS or _ABOUT.fullmatch(path.stem):
            why = "it is not a word list in text, CSV, XLSX or JSON"
            notes.append(remark(str(path), f"skipped, as {why}"))
        else:
            files.append(path)
    if not files:
        raise InputError("\n  ".join([f"{folder} holds no word lists", *notes]))
    return joined(read_each(lambda path: read(path).or_named(_name_of(path)), files), notes)


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def _name_of(path: Path) -> str:
    """The title in a file's name: `03_farm-animals.txt` is "Farm Animals"."""
    stem = re.sub(r"^(\d{1,3}\s*[_.)-]|0\d+ )[\s_-]*(?=[^\W\d])", "", path.stem)
    words = re.split(r"[\s_]+" if " " in stem else r"[_-]+", stem.removesuffix(".txt"))
    return " ".join(
        word[0].upper() + word[1:] if word.islower() else word for word in words if word
    )
