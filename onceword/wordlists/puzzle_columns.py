"""The columns of a sheet, or keys of a JSON list, that set each puzzle's own options."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from onceword.catalog.languages import setting_names
from onceword.catalog.wording import phrases, worded_languages
from onceword.core.errors import InputError
from onceword.core.files import plain_name
from onceword.core.letters import unaccented
from onceword.spec.book import SectionSpec
from onceword.spec.puzzle import Setting
from onceword.wordlists.named_lists import Account, NamedList, quoted

OPTION_OF: dict[str, str] = {"level": "preset", "section": "title"}


class Typed(NamedTuple):
    """A cell, or a JSON value, with the name of its column or key."""

    name: str
    text: str
    origin: str


Settings = Mapping[Setting, Sequence[Typed]]
"""All that one list's rows hold in such columns."""


def setting_of(name: str) -> Setting | None:
    return _settings().get(plain_name(unaccented(name)))


def with_settings(
    lists: Sequence[NamedList], settings: Sequence[Settings], account: Account
) -> list[NamedList]:
    """The lists, each with its own. A column that does not suit its option is ignored."""
    owns: list[dict[str, Any]] = [{} for _ in lists]
    for setting in dict.fromkeys(setting for each in settings for setting in each):
        column = {at: each[setting] for at, each in enumerate(settings) if each.get(setting)}
        if setting == "reference" and not any(each.get("passage") for each in settings):
            _ignore(column, "there is no passage; the role caption would print it", account)
            continue
        for at, value in _values(setting, column, account).items():
            owns[at][OPTION_OF.get(setting, setting)] = value
    return [
        replace(each, own=each.own.part(SectionSpec, **own)) if own else each
        for each, own in zip(lists, owns, strict=True)
    ]


def _values(
    setting: Setting, column: Mapping[int, Sequence[Typed]], account: Account
) -> dict[int, Any]:
    values, faults = {}, []
    for at, cells in column.items():
        try:
            values[at] = _value(setting, cells, account.folder)
        except InputError as error:
            faults.append(error)
    varies = sum(len({cell.text for cell in cells}) > 1 for cells in column.values())
    if setting != "passage" and (not values or 2 * varies > len(column)) and faults:
        _ignore(column, f"it does not suit a puzzle's {setting} ({faults[0]})", account)
        return {}
    if faults:
        raise InputError("\n".join(map(str, faults[:20])))
    if setting == "section":  # It is spelt as it is first typed.
        first = {title.casefold(): title for title in reversed(values.values())}
        values = {at: first[title.casefold()] for at, title in values.items()}
    account.how += [f"each puzzle's {setting} from {cells[0].name!r}" for cells in column.values()]
    return values


def _value(setting: Setting, cells: Sequence[Typed], folder: Path) -> Any:
    option, values = SectionSpec.options[OPTION_OF.get(setting, setting)], {}
    for cell in cells:
        try:
            text = (
                _levels().get(cell.text.casefold(), cell.text) if setting == "level" else cell.text
            )
            value = option.checked(text, folder)
            if isinstance(value, Path) and not value.is_file():
                raise InputError(f"there is no file {value}")
        except InputError as error:
            raise error.within(f"{cell.origin}: {cell.name}") from None
        values[value.casefold() if setting == "section" else value] = cell
        if len(values) > 1:
            fault = f"{quoted([cell.text])} differs from {quoted([cells[0].text])} above"
            raise InputError(f"{cell.origin}: {cell.name}: {fault}, and a puzzle has only one")
    return value


def _ignore(column: Mapping[int, Sequence[Typed]], why: str, account: Account) -> None:
    cells = [cell for each in column.values() for cell in each]
    shown = quoted(dict.fromkeys(cell.text for cell in cells))
    account.warn(cells[0].origin, f"{cells[0].name!r} ({shown}) is ignored, as {why}", "columns")


@cache
def _levels() -> dict[str, str]:
    """The presets, by what pages in any language call their levels."""
    return {
        phrases(language)[f"level_{preset}"].casefold(): preset
        for language in reversed(worded_languages())
        for preset in ("easy", "medium", "hard", "expert")
    }


@cache
def _settings() -> dict[str, Any]:
    return {plain_name(unaccented(name)): setting for setting, name in setting_names()}
