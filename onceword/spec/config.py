"""TOML settings, with forgiving key names and errors that name the line."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from onceword.core.errors import InputError
from onceword.core.files import require_plain_text

LINE_END = r"\r*\n|\r"

_KEY = re.compile(r"""\s*(?:\[+([\w\s."'-]+)\]+\s*(?:#.*)?$|([\w\s."'-]+)=)""")
_HINTS = (
    ("\xa0", "retype the spaces on this line, as one is a no-break space"),
    ("^```", "remove the Markdown fence"),
    (r"[“”‘’„]", 'use straight quotes ("), not curly ones'),
    (r'=\s*\[?\s*"[^"]*\\', "write a Windows path in single quotes, or with / for \\"),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*(#.*)?$", "write true or false, in small letters"),
    (r"^\s*[\w-]+\s*:", "write key = value, not key: value"),
    (r"^\s*(;|//)", "a comment starts with #"),
    (r"""^[^="'\[\]]*[^\s,="'\[\]]\s*$""", "a title or comment must start with #"),
    (r"^\s*\w+ +\w[\w ]*=", "join the words of a key with _ or -"),
    (r"=\s*(#.*)?$", "give the key a value, or remove the line"),
    (r"=\s*\d+,\d+\s*$", "write a number with a decimal point and no comma"),
    (r"""=\s*["'][^"']*["']\s*,\s*["']""", 'put a list in brackets: ["cat", "dog"]'),
    (r"""=\s*\[?\s*[^\s"'\[{]""", 'put text in quotes, as in title = "Pets" or size = "10x12"'),
)


@dataclass(frozen=True)
class Config:
    """The values of one file, under keys in lower case with underscores."""

    name: str
    values: dict[str, Any]
    lines: dict[str, int] = field(default_factory=dict, compare=False, repr=False)
    folder: Path | None = None
    """Where its paths start."""

    def where(self, key: str) -> str:
        """The file and line of a key. One inside a table is written `table.key`."""
        line = self.lines.get(normal_key(key))
        return f"{self.name}, line {line}" if line else self.name

    def table(self, key: str, number: int, values: dict[str, Any]) -> "Config":
        """One of the `[[key]]` tables, counted from 1, as a config of its own."""
        prefix = f"{key}#{number}."
        lines = {k.removeprefix(prefix): n for k, n in self.lines.items() if k.startswith(prefix)}
        return Config(self.name, values, lines, self.folder)


def parse_config(text: str, name: str) -> Config:
    """The settings in a TOML text. Their meaning is for the caller to check."""
    require_plain_text(text, name)
    lines = re.split(LINE_END, text.removeprefix("\ufeff"))
    try:
        values = _normalised(tomllib.loads("\n".join(lines)), name, lines)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain(str(error), name, lines)) from error
    except RecursionError as error:
        raise InputError(f"{name}: its values are nested too deeply") from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{name}: a number has too many digits") from error
    return Config(name, values, _key_lines(lines))


def normal_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lstrip("-").lower())


def _normalised(value: Any, name: str, lines: list[str]) -> Any:
    if isinstance(value, list):
        return [_normalised(item, name, lines) for item in value]
    if not isinstance(value, dict):
        return value
    spellings: dict[str, str] = {}
    for key in value:
        if (first := spellings.setdefault(normal_key(key), key)) != key:
            typed = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*[=\].]")
            line = next((f", line {n}" for n, t in enumerate(lines, 1) if typed.search(t)), "")
            raise InputError(f"{name}{line}: {key!r} and {first!r} are the same key; keep one")
    return {normal: _normalised(value[key], name, lines) for normal, key in spellings.items()}


def _key_lines(lines: list[str]) -> dict[str, int]:
    """The first line of each dotted key, as tomllib keeps no positions."""
    found: dict[str, int] = {}
    table: list[str] = []
    repeats: Counter[str] = Counter()
    for number, line in enumerate(lines, 1):
        if match := _KEY.match(line):
            path = [normal_key(part.strip(" \t\"'")) for part in (match[1] or match[2]).split(".")]
            if match[1]:
                table = path
                repeats[table[0]] += line.lstrip().startswith("[[")
            else:
                if table:
                    found.setdefault(".".join([f"{table[0]}#{repeats[table[0]]}", *path]), number)
                path = table + path
            for depth in range(len(path)):
                found.setdefault(".".join(path[: depth + 1]), number)
    return found


def _explain(message: str, name: str, lines: list[str]) -> str:
    cause, _, place = message.rpartition(" (at ")
    at_line = re.match(r"line (\d+)", place)
    number = int(at_line[1]) if at_line else len("\n".join(lines).rstrip().split("\n"))
    line = lines[number - 1][:200]
    hint = next((f"; {hint}" for slip, hint in _HINTS if re.search(slip, line)), "")
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        hint = "; this key is set twice"
    elif not hint and line.count('"') % 2:
        hint = "; a quotation mark is never closed"
    return f"{name}, line {number}: this is not valid TOML ({cause}){hint}"
