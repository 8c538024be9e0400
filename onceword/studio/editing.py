"""The page's edits, as changes to book.toml that keep its comments, and to its files of lists."""

from collections.abc import Iterator, Mapping, MutableMapping, MutableSequence, Sequence
from pathlib import Path
from secrets import randbelow
from typing import Any

import tomlkit

from onceword.core.errors import InputError
from onceword.core.files import within
from onceword.spec.book import BookSpec, SectionSpec
from onceword.spec.config import normal_key, parse_config
from onceword.spec.edge import checked, overlaid
from onceword.spec.option import Spec
from onceword.spec.puzzle import ListFileSpec
from onceword.studio import list_files
from onceword.studio.document import Document, put, remove
from onceword.studio.fields import SOURCES, may_be_set
from onceword.studio.project import BOOK, CONFIG, Files, Project

Table = MutableMapping[str, Any]

_HEAD = f"""\
# An Onceword project. Open it with:  onceword studio .
# Or build it with:                   onceword book book.toml -o {BOOK}

"""
_FIRST_WORDS = {"theme": "animals"}  # With none, a section would have a puzzle of every theme.


class Editor:
    """Takes in any number of edits. `files` is what they come to."""

    def __init__(self, project: Project) -> None:
        self._project = project
        project.values()  # It words any fault of the TOML.
        text = project.config_text() or f"{_HEAD}seed = {randbelow(1_000_000)}\n"
        self._config = Document(text)
        self._lists: dict[str, bytes] = {}

    def apply(self, edit: Mapping[str, Any]) -> None:
        section = edit.get("section")
        if "options" in edit:
            self._set(section, edit["options"])
        elif "lists" in edit:
            self._save_lists(section, edit["lists"], edit.get("title", ""), edit.get("as_pool"))
        elif "move_to" in edit:
            self._move(section, edit["move_to"])
        else:
            self._add_a_section()

    def files(self) -> Files:
        text = self._config.finished()
        parse_config(text, f"{CONFIG} as this edit would leave it")
        return {**self._lists, CONFIG: text.encode()}

    def _set(self, section: int | None, options: Mapping[str, Any]) -> None:
        """None takes a key out, and so does a value that displaces it."""
        kind = BookSpec if section is None else SectionSpec
        for name in options:
            if name not in kind.options or not may_be_set(name, in_a_section=section is not None):
                raise InputError(f"{name} cannot be set here", kind="option", option=name)
        values = checked(kind, options, lambda name: f"--{name.replace('_', '-')}")
        of_words = [options["words"]] if isinstance(options.get("words"), str) else []
        for path in (*_paths(values), *of_words):
            within(self._project.path, path)
        self._write(self._table(section), options)

    def _write(self, table: Table, options: Mapping[str, Any]) -> None:
        given = {name: value for name, value in options.items() if value is not None}
        stated = {normal_key(key): value for key, value in table.items()}
        unwanted = options.keys() - given.keys() | stated.keys() - overlaid(stated, given).keys()
        if given.keys() & SOURCES:  # How the last file was read says nothing of these words.
            unwanted |= ListFileSpec.options.keys() - {"encoding"} - given.keys()
        for name in unwanted:
            remove(table, _key_in(table, name))
        for name, value in given.items():
            put(table, _key_in(table, name), _as_toml(value))

    def _save_lists(
        self, section: int | None, lists: Sequence[Any], title: str, as_pool: bool | None
    ) -> None:
        """The studio rewrites only a file of its own. Any other is left as it is."""
        table, key = self._table(section), "pool" if as_pool else "words"
        if not (content := list_files.dumped(lists, title)):
            self._write(table, dict.fromkeys(SOURCES))
            return
        name = table.get(_key_in(table, key))
        if not (isinstance(name, str) and list_files.is_ours(self._project.content(name))):
            name = self._project.free_name("lists.json")
            self._write(table, {key: name})
        self._lists[str(name)] = content

    def _add_a_section(self) -> None:
        """A book that has had none keeps its words as the first."""
        top, added = self._config.top, []
        if (key := _key_in(top, "sections")) not in top:
            own = [each for each in top if normal_key(each) in (*SOURCES, "reference", "puzzles")]
            values = {name: top.pop(name) for name in own} or _FIRST_WORDS
            added.append(_as_table({"title": "Part 1"} | values))
            top.add(tomlkit.nl())
            top[key] = tomlkit.aot()
        inherits = any(normal_key(each) in SOURCES for each in top)
        added.append(_as_table({"title": "New section"} | ({} if inherits else _FIRST_WORDS)))
        sections = self._sections()
        for table in added:
            sections.append(table if isinstance(sections, tomlkit.items.AoT) else table.unwrap())

    def _move(self, section: int | None, to: int | None) -> None:
        """To None is to remove it."""
        sections, table = self._sections(), self._table(section)
        assert section is not None
        del sections[section]
        if to is not None:
            sections.insert(to, table)
        elif not sections:
            del self._config.top[_key_in(self._config.top, "sections")]

    def _sections(self) -> MutableSequence[Any]:
        sections: MutableSequence[Any] = self._config.top.get(
            _key_in(self._config.top, "sections"), []
        )
        return sections

    def _table(self, section: int | None) -> Table:
        table: Table = self._config.top if section is None else self._sections()[section]
        return table


def _key_in(table: Table, name: str) -> str:
    """The key as the user spelt it, if the table has it."""
    option = BookSpec.options.get(name)
    spellings = (name, *(option.spellings if option else ()))
    return next((key for key in table if normal_key(key) in spellings), name)


def _as_toml(value: Any) -> Any:
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    return value


def _as_table(values: Mapping[str, Any]) -> Any:
    table = tomlkit.table()
    table.update(values)
    return table


def _paths(value: object, is_a_file: bool = False) -> Iterator[Path]:
    """Every file that checked values name."""
    if isinstance(value, Spec):
        value = vars(value)
    if isinstance(value, dict):
        for name, each in value.items():
            option = BookSpec.options.get(name)
            yield from _paths(each, name == "file" or bool(option and option.kind == "file"))
    elif isinstance(value, tuple):
        for each in value:
            yield from _paths(each, is_a_file)
    elif is_a_file and isinstance(value, str | Path):
        yield Path(value)
