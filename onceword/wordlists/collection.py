"""The one way from a file or a folder to its word lists."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from onceword.catalog.builtin import builtin_text
from onceword.core.errors import InputError
from onceword.core.files import Source, decoded, is_json, read_bytes, source_name
from onceword.core.puzzle import Entry, WordList
from onceword.spec.puzzle import ListFileSpec
from onceword.tables.archive import is_docx, is_xlsx
from onceword.tables.sheet import Sheet, refuse_cells, text_sheet
from onceword.wordlists.documents import without_remarks
from onceword.wordlists.layouts import sheet_lists
from onceword.wordlists.lists_json import parse_json_lists
from onceword.wordlists.named_lists import (
    Account,
    Collection,
    NamedList,
    joined,
    named,
    pooled,
    read_each,
)

_LISTS = ("", ".txt", ".text", ".md", ".words", ".list", ".json", ".xlsx", ".docx", ".csv", ".tsv")
_LITTER = re.compile(r"(?i)[.#~].*|.*(~|\.(bak|tmp|swp|orig))|thumbs\.db|desktop\.ini|__MACOSX")
_BARE = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,3} *")
_LINES_TO_JUDGE = 200
_ABOUT = re.compile(r"(?i)read[ _-]?me|licen[cs]e|instructions")
_DEFAULT_TAB = re.compile(r"(?i)(sheet|tabelle|feuil(le)?|hoja|foglio|planilha|blad|лист) ?\d*")


def read_lists(source: Source, stated: ListFileSpec) -> Collection:
    """The lists of a folder or file. The first carries the notes on the reading."""
    return _read(source, Account(stated))


def read_list(source: Source, stated: ListFileSpec) -> WordList:
    """The words of all those lists together."""
    return pooled(_read(source, Account(stated, as_one=True)))


@cache
def builtin_lists(collection: str) -> tuple[NamedList, ...]:
    sheet = text_sheet(builtin_text("puzzles", "collections", collection, "txt"), collection)
    return _read_sheet(sheet, Account(ListFileSpec())).lists


def _read(source: Source, account: Account) -> Collection:
    name = source_name(source)
    is_folder = source not in ("-", "") and Path(source).is_dir()
    found = _read_folder(Path(source), account) if is_folder else _read_file(source, account)
    for key, _ in account.stated.columns or ():
        if key not in account.columns_found:
            raise InputError(
                f"--columns: {name} has no column {key!r}", kind="option", option="columns"
            )
    return found.noting(account.notes(name, found))


def _read_file(source: Source, account: Account) -> Collection:
    data, name = read_bytes(source), source_name(source)
    account.folder = Path(source).parent
    if is_docx(data):
        from onceword.tables.docx_sheet import docx_sheet

        return _read_sheet(without_remarks(docx_sheet(data, name), account), account)
    if is_xlsx(data):
        from onceword.tables.xlsx import parse_xlsx

        sheets, notes = parse_xlsx(data, name)
        account.warnings += notes
        kept = [sheet for sheet in sheets if not _ABOUT.fullmatch(sheet.tab)] or sheets
        account.passed += [sheet.tab for sheet in sheets if sheet not in kept]
        return joined(read_each(lambda sheet: _read_worksheet(sheet, account), kept))
    text = decoded(data, name, account.stated.encoding)
    if is_json(text) or name.lower().endswith(".json"):
        return _as_laid_out(parse_json_lists(text, name, account), account)
    return _read_sheet(text_sheet(text, name), account)


def _read_worksheet(sheet: Sheet, account: Account) -> Collection:
    """A cell with no value is refused wherever it may matter. So is a date that would be a word."""
    try:
        found = _read_sheet(sheet, account)
    finally:  # Such a cell is the likely cause of any other error.
        used = (cell for cell in sheet.cells if cell not in account.unused)
        refuse_cells(used, "error", "unsaved formula")
    words = {entry.origin for item in found.lists for entry in item.words.entries}
    refuse_cells((cell for cell in sheet.cells if cell.origin in words), "date")
    return found


def _read_sheet(sheet: Sheet, account: Account) -> Collection:
    tab = "" if _DEFAULT_TAB.fullmatch(sheet.tab) else sheet.tab
    found = _long_plain_list(sheet, account) or sheet_lists(sheet, account)
    return _as_laid_out(found, account).or_named(tab)


def _long_plain_list(sheet: Sheet, account: Account) -> Collection | None:
    """A dictionary is read by its first lines, as the rules are slow and its rest is bare words."""
    head, rest = sheet.rows[:_LINES_TO_JUDGE], [row[0] for row in sheet.rows[_LINES_TO_JUDGE:]]
    if len(rest) < _LINES_TO_JUDGE or rest[-1].row - head[-1][0].row > len(rest):
        return None
    if not (sheet.is_lines and all(_BARE.fullmatch(c.text) and not c.heading for c in rest)):
        return None
    if account.stated.separator or account.stated.columns or account.stated.layout:
        return None
    trial = replace(account, how=[], passed=[], warnings=[])
    found = sheet_lists(replace(sheet, rows=head), trial)
    if trial.how or len(found.lists) > 1:
        return None
    account.passed += trial.passed
    account.warnings += trial.warnings
    (first,) = found.lists
    entries = (*first.words.entries, *(Entry(cell.line, origin=cell.origin) for cell in rest))
    return replace(found, lists=(named(first.name, entries),))


def _as_laid_out(found: Collection, account: Account) -> Collection:
    if account.stated.layout != "list" or len(found.lists) == 1:
        return found
    words = pooled(found)
    return Collection((NamedList(words.title or "", words),))


def _read_folder(folder: Path, account: Account) -> Collection:
    try:
        paths = [path for path in folder.iterdir() if not _LITTER.fullmatch(path.name)]
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}", kind="file") from error
    files = []
    for path in sorted(paths, key=_natural_order):
        if _ABOUT.fullmatch(path.stem):
            account.passed.append(path.name)
        elif path.is_dir() or path.suffix.lower() not in _LISTS:
            account.warn(
                str(path), "skipped, as it is not a word list in text, CSV, XLSX, DOCX or JSON"
            )
        else:
            files.append(path)
    if not files:
        raise InputError("\n  ".join([f"{folder} holds no word lists", *account.warnings]))
    return joined(read_each(lambda path: _read_file(path, account).or_named(_name_of(path)), files))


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
