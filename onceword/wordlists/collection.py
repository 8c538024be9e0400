"""The word lists of a book: a folder, a sheet, a text with headings, or JSON."""

import re
from pathlib import Path

from onceword.core.errors import InputError
from onceword.core.files import Source, decoded, is_json, read_bytes, source_name
from onceword.core.puzzle import WordList
from onceword.tables.lines import filled_lines
from onceword.tables.sheet import Row, Sheet, columns_of, is_xlsx, parse_csv, parse_xlsx
from onceword.wordlists.headers import find_header
from onceword.wordlists.headings import has_inline_headings, parse_headed_lists
from onceword.wordlists.layout_guess import guess_layout, titled_side
from onceword.wordlists.layouts import LAYOUTS, sheet_as_list, sheet_lists, split_titles
from onceword.wordlists.lists_json import parse_json_lists
from onceword.wordlists.named_lists import Collection, NamedList, alone, joined, pooled, refuse_all
from onceword.wordlists.wordlist import parse_word_list

__all__ = ["LAYOUTS", "Collection", "NamedList", "read_list", "read_lists"]

_SHEETS = (".csv", ".tsv")
_LISTS = ("", ".txt", ".text", ".md", ".words", ".list", ".json", ".xlsx", *_SHEETS)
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
    if layout is not None and layout not in LAYOUTS:
        raise InputError(f"--layout must be one of {', '.join(LAYOUTS)}, not {layout!r}")
    if source not in ("-", "") and Path(source).is_dir():
        return _from_folder(Path(source), encoding, header, layout)
    data, name = read_bytes(source), source_name(source)
    if is_xlsx(data):
        sheets, notes = _worksheets(data, name)
        return joined(_from_worksheets(sheets, header, layout), notes)
    text = decoded(data, name, encoding)
    if _is_json(text, name):
        found = parse_json_lists(text, name)
        return alone(pooled(found, name)) if layout == "list" else found
    if layout == "list":
        return alone(parse_word_list(text, name, header=header))
    if layout or _is_sheet(text, name):
        return sheet_lists(parse_csv(text, name), header, layout)
    return parse_headed_lists(text, name, header)


def read_list(source: Source, *, encoding: str = "utf-8", header: bool | None = None) -> WordList:
    """The words of a file as one list. A sheet whose titles would become words is refused."""
    data, name = read_bytes(source), source_name(source)
    if is_xlsx(data):
        sheets, notes = _worksheets(data, name)
        return pooled(joined([_one_list(sheet, header) for sheet in sheets], notes), name)
    text = decoded(data, name, encoding)
    if _is_json(text, name):
        return pooled(parse_json_lists(text, name), name)
    if header is not False and has_inline_headings(text, name):
        return pooled(parse_headed_lists(text, name, header), name)
    words = parse_word_list(text, name, header=header)
    if header is None and _is_sheet(text, name):
        _refuse_titles_as_words(parse_csv(text, name), words)
    return words


def _one_list(sheet: Sheet, header: bool | None) -> Collection:
    if len(columns_of(sheet.rows)) == 1:
        return sheet_lists(sheet, header, None)
    words = sheet_as_list(sheet, header)
    if header is None:
        _refuse_titles_as_words(sheet, words)
    return alone(words)


def _refuse_titles_as_words(sheet: Sheet, words: WordList) -> None:
    rows = split_titles(sheet.rows)[1]
    corner = rows[0][0].text
    titled = len(rows) > 2 and (titled_side(rows) or guess_layout(rows) == "pairs")
    if titled and any(corner in (e.text, e.text.split(",")[0]) for e in words.entries):
        raise InputError(
            f"{sheet.name} holds several lists with titles such as {corner!r}; give it to "
            "`onceword book`, or pass --no-header to read every cell as a word"
        )


def _is_json(text: str, name: str) -> bool:
    return is_json(text) or name.lower().endswith(".json")


def _is_sheet(text: str, name: str) -> bool:
    """Whether text is a table: by its file's name, its tabs, or its column names."""
    lines, separator = filled_lines(text, name)
    if name.lower().endswith(_SHEETS) or separator:
        return _has_columns(parse_csv(text, name).rows) and not has_inline_headings(text, name)
    tabs = sum("\t" in line.bare for line in lines)
    return 2 * tabs > len(lines) > 1 or "theme" in find_header(lines, None).roles


def _has_columns(rows: list[Row]) -> bool:
    """Whether rows are more than a plain list with a comma in an entry or two."""
    lone = sum(len(row) == 1 and row[0].column == 1 for row in rows)
    plain = 2 * lone > len(rows) and sum(row[-1].column > 1 for row in rows) <= 2
    return len(columns_of(rows)) > 1 and not plain


def _worksheets(data: bytes, name: str) -> tuple[list[Sheet], list[str]]:
    """The worksheets of a workbook, less those that only describe it."""
    sheets, notes = parse_xlsx(data, name)
    kept = [sheet for sheet in sheets if not _ABOUT.fullmatch(sheet.tab)] or sheets
    notes += [f"{s.name}: skipped, as its name is not a list's" for s in sheets if s not in kept]
    return kept, notes


def _from_worksheets(
    sheets: list[Sheet], header: bool | None, layout: str | None
) -> list[Collection]:
    parts, problems = [], []
    for sheet in sheets:
        tab = "" if _DEFAULT_TAB.fullmatch(sheet.tab) else sheet.tab
        try:
            parts.append(sheet_lists(sheet, header, layout).or_named(tab))
        except InputError as error:
            problems.append(str(error))
    refuse_all(problems)
    return parts


def _from_folder(
    folder: Path, encoding: str, header: bool | None, layout: str | None
) -> Collection:
    try:
        paths = [path for path in folder.iterdir() if not _LITTER.fullmatch(path.name)]
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from error
    parts, notes, problems = [], [], []
    for path in sorted(paths, key=_natural_order):
        if path.is_dir() or path.suffix.lower() not in _LISTS or _ABOUT.fullmatch(path.stem):
            notes.append(f"{path}: skipped, as it is not a word list in text, CSV, XLSX or JSON")
            continue
        try:
            found = read_lists(path, encoding=encoding, header=header, layout=layout)
            parts.append(found.or_named(_name_of(path)))
        except InputError as error:
            problems.append(str(error))
    refuse_all(problems)
    if not parts:
        raise InputError("\n  ".join([f"{folder} holds no word lists", *notes]))
    return joined(parts, notes)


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
