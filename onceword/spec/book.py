"""The options of a book: its sections and how it is run."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from onceword.catalog.collections import collection_names, load_collection
from onceword.catalog.languages import ENGLISH
from onceword.catalog.themes import theme_name
from onceword.core.errors import InputError, Note
from onceword.core.files import Source
from onceword.spec.config import Config
from onceword.spec.edge import (
    Place,
    Values,
    checked,
    config_values,
    idle_options,
    overlaid,
    read_config,
    refuse_idle,
)
from onceword.spec.option import option
from onceword.spec.printing import BookPanelSpec, OutputSpec
from onceword.spec.puzzle import ConfigSpec, GridSpec, JobsSpec

_LARGEST_FIRST_NUMBER = 100_000


def _themes(names: str) -> tuple[str, ...]:
    return tuple(map(theme_name, names.strip(", ").split(",")))


def _section(table: Mapping[str, Any]) -> Mapping[str, Any]:
    """The table as it is. Its keys are checked when they are laid over the book's."""
    if not isinstance(table, Mapping):
        raise InputError("write each section as a [[sections]] table")
    return table


class SectionSpec(GridSpec, BookPanelSpec, heading="Words"):
    """Where a run of puzzles gets its words, and how many there are."""

    theme: tuple[tuple[str, ...], ...] = option(
        "text",
        "A built-in theme to draw from, or several with commas.",
        "NAME",
        parse=_themes,
        repeatable=True,
    )
    collection: tuple[tuple[str, ...], ...] = option(
        "text",
        "A built-in set of titled lists, one for each puzzle; several with commas, or all.",
        "NAME",
        parse=collection_names,
        repeatable=True,
    )
    pool: Source | None = option(
        "file", "Draw every puzzle's words from the lists in this file or folder."
    )
    puzzles: int | None = option(
        "integer",
        "Make N puzzles, shared evenly by the lists.",
        least=1,
        unset="one each",
        heading="Contents",
    )
    caption: str | None = option("text", "A line under each puzzle's title.", heading="Contents")
    order: str = option(
        "text",
        "Within a section: list by list, or easiest first.",
        choices=("lists", "difficulty"),
        default="lists",
        heading="Contents",
    )
    show_difficulty: bool = option(
        "switch", "Print each puzzle's level by its title.", heading="Contents"
    )
    levels: int | None = option(
        "integer",
        "Make each sheet at two or three levels of difficulty, with the same words.",
        choices=(2, 3),
        outputs=("worksheets", "assets", "html book", "json book"),
        heading="Contents",
    )

    def facts(self) -> dict[str, bool]:
        return super().facts() | ({"list": True} if self.levels else {})

    def states(self, name: str) -> bool:
        """Whether an option was given, even if as its default."""
        return name in vars(self)

    @property
    def names_words(self) -> bool:
        """If it does not, it draws from every theme."""
        return any(
            [self.has_words, self.pool, self.theme, self.collection, self.passage, self.numbers]
        )


class BookSpec(SectionSpec, OutputSpec, JobsSpec, ConfigSpec, heading="Contents"):
    """A whole book. Each of its `sections` already holds all that it takes from the book."""

    sections: tuple[SectionSpec, ...] = option(
        "parsed",
        "Sections, each with options of its own.",
        parse=_section,
        repeatable=True,
        flag="",
    )
    first_number: int = option(
        "integer", "Number the puzzles from N.", least=1, most=_LARGEST_FIRST_NUMBER, default=1
    )
    exclude: tuple[Source, ...] = option(
        "file",
        "Use no list or grid of this earlier book, and none of its words while a pool has others.",
        "FOLDER",
        repeatable=True,
    )
    redo: tuple[int, ...] = option(
        "integer", "Give puzzle N another grid, which the folder keeps.", least=1, repeatable=True
    )
    scheduler: str | None = option("text", "Solve on a Dask cluster.", "ADDRESS", heading="Solving")
    notes: tuple[Note, ...] = ()
    """On each key of its config that this output leaves unused, and on its wording."""

    def facts(self) -> dict[str, bool]:
        """What holds for any one section holds for the book."""
        each = [section.facts() | {"pool": bool(section.pool)} for section in self.sections]
        return {name: any(facts[name] for facts in each) for name in each[0]}

    @property
    def is_rated(self) -> bool:
        return any(each.order == "difficulty" or each.show_difficulty for each in self.sections)


def book_spec(given: Values, place: Place = str) -> BookSpec:
    """What is given lies over a section's own keys, and those over the top of the config."""
    above = checked(BookSpec, given, place)
    config = read_config(above["config"]) if "config" in above else Config("sections", {})
    below = config_values(BookSpec, config)
    if "redo" in below:
        fault = f"{config.where('redo')}: redo is only a flag, as a key would redo on every run"
        raise InputError(fault, kind="option", option="redo")
    book = overlaid(below, above)
    stated = book.get("sections") or [{}]
    tables = [config.table("sections", number, table) for number, table in enumerate(stated, 1)]
    owns = list(map(_own_keys, tables))
    shares = _shares_left(book.get("puzzles"), [own.get("puzzles") for own in owns])
    sections = [
        SectionSpec(
            **_with_its_language(
                overlaid(overlaid(_inherited(below), _inherited(own)), _inherited(above))
            ),
            title=own.get("title"),
            puzzles=own.get("puzzles") or next(shares),
        )
        for own in owns
    ]
    if len(languages := {section.language for section in sections}) == 1:
        book["language"] = languages.pop()
    spec = replace(BookSpec(**book), sections=tuple(sections))
    spec = replace(spec, wording=spec.wording.or_in(spec.language or ENGLISH))
    notes = list(refuse_idle(spec, spec.output, above, place))
    notes += spec.wording.notes() if spec.format not in ("json", "assets") else ()
    for table, own, section in zip(tables, owns, spec.sections, strict=True):
        for name, why in idle_options(section, spec.output, str).items():
            if name in own:
                notes.append(Note("option", f"{table.where(name)}: {name} {why}", name))
    return replace(spec, notes=tuple(notes))


def shared_evenly(total: int, parts: int) -> list[int]:
    return [total // parts + (part < total % parts) for part in range(parts)]


def _own_keys(section: Config) -> dict[str, Any]:
    if "seed" in section.values:
        raise InputError(
            f"{section.where('seed')}: the seed belongs to the whole book",
            kind="option",
            option="seed",
        )
    return config_values(SectionSpec, section)


def _inherited(values: Values) -> dict[str, Any]:
    names = SectionSpec.options.keys() - {"title", "puzzles", "seed"}
    return {name: value for name, value in values.items() if name in names}


def _with_its_language(values: dict[str, Any]) -> dict[str, Any]:
    """To name only Spanish collections is to state the language."""
    codes = {load_collection(name).language for name in chain(*values.get("collection", ()))}
    return (
        {"language": codes.pop()} | values if len(codes) == 1 and ENGLISH not in codes else values
    )


def _shares_left(total: int | None, counts: list[int | None]) -> Iterator[int | None]:
    """What the book's count of puzzles leaves for each section that names no count."""
    open_ones = counts.count(None)
    if total is None:
        return iter([None] * open_ones)
    left = total - sum(filter(None, counts))
    if left < open_ones or (left and not open_ones):
        raise InputError(
            f"{total} puzzles were asked for, but the sections' own counts come to"
            f" {total - left + open_ones}{' or more' * bool(open_ones)}",
            kind="option",
            option="puzzles",
        )
    return iter(shared_evenly(left, open_ones))
