"""Write what follows from the declared options: the typed keywords, and the manual's tables."""

import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from onceword.cli.commands import main as program
from onceword.cli.flags import HEADINGS
from onceword.fractal import spec as fractal
from onceword.spec import book, look, puzzle
from onceword.spec.option import Option, Spec, flag_of

ROOT = Path(__file__).resolve().parents[1]
PUBLIC = (
    puzzle.PuzzleSpec, puzzle.RenderSpec, puzzle.LoadSpec, puzzle.CheckSpec, puzzle.RepairSpec,
    puzzle.ExportSpec, look.PlayerSpec, book.BookSpec, fractal.FractalSpec, fractal.FractalShowSpec,
)  # fmt: skip
TYPES = {"switch": "bool", "integer": "int", "number": "float", "text": "str", "file": "Source"}
STUB = """\
# Written by scripts/options.py from the declared options. Do not edit.

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from onceword.core.files import Source
"""
PAGE = """\
# Options

Each option is a flag, a key of a config and a Python keyword. A key or a keyword is the flag
without its dashes, as in `max_step = 2`; the keyword for `--words` is `words_file`. An option that
is shown without dashes has no flag. `scripts/options.py` writes this page from the program.

Where a meaning names outputs, the option works for those alone. For any other, its flag or keyword
is refused, unless that output is already as you ask. So is one that needs another option, as
`--hide-fill` needs `--solution`. A config may serve several outputs, so its keys only get a
warning.
"""


def keyword_type(option: Option) -> str:
    """What a caller may pass, which for a parsed value is what its parser takes."""
    if option.kind in TYPES:
        one = TYPES[option.kind]
    else:
        [parameter] = inspect.signature(option.parse).parameters.values()
        one = re.sub(r"collections\.abc\.|typing\.", "", str(parameter.annotation))
    return f"{one} | Iterable[{one}] | None" if option.repeatable else f"{one} | None"


def keywords() -> Iterator[str]:
    yield STUB
    kinds = dict.fromkeys(base for kind in PUBLIC for base in reversed(kind.__mro__[:-2]))
    for kind in kinds:
        bases = [base.__name__.removesuffix("Spec") for base in kind.__bases__ if base is not Spec]
        names = inspect.get_annotations(kind)
        if any(base.options.keys() - kind.options.keys() for base in kind.__bases__):
            bases, names = [], kind.options  # A TypedDict cannot leave out an inherited key.
        head = f"class {kind.__name__.removesuffix('Spec')}({', '.join(bases) or 'TypedDict'}"
        own = [name for name in names if name in kind.options.keys() - {"words"}]
        yield f"{head}, total=False):" + " ..." * (not own)
        for name in own:
            option = kind.options[name]
            yield from (f"    {each}: {keyword_type(option)}" for each in (name, *option.spellings))
        yield ""


def commands(group: click.Group, path: str = "") -> Iterator[tuple[str, tuple[type[Spec], ...]]]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")
        else:
            yield path + name, getattr(command.callback, "specs", ())


def manual() -> Iterator[str]:
    users: dict[tuple[str, Option], dict[str, None]] = {}
    offered: dict[str, list[str]] = {}
    for command, kinds in commands(program):
        offered[command] = [output for kind in kinds for output in kind.outputs]
        for named in (named for kind in kinds for named in kind.options.items()):
            users.setdefault(named, {})[command] = None
    yield PAGE
    for heading in HEADINGS:
        title = "General" if heading == HEADINGS[0] else heading
        yield f"## {title}\n\n| Option | Meaning | Commands |\n|---|---|---|"
        for (name, option), names in users.items():
            if (option.heading or HEADINGS[0]) == heading and name != "words":
                flag = flag_of(name, option)
                term = f"`{f'{flag} {option.placeholder}'.strip() if flag else name}`"
                term += f", `--no-{flag[2:]}`" * option.negatable
                described = option.described([each for n in names for each in offered[n]])
                meaning = re.sub(r"\[default: (.*)\]", r"Default: \1.", described)
                cells = (term, meaning, ", ".join(names))
                yield "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
        yield ""


def main(*arguments: str) -> int:
    """With --check, nothing is written, and the status is 1 if a file is out of date."""
    files = {"onceword/spec/keywords.pyi": keywords(), "docs/options.md": manual()}
    texts = {ROOT / name: "\n".join(lines) for name, lines in files.items()}
    stale = [path for path in texts if not path.exists() or path.read_text("utf-8") != texts[path]]
    for path in stale:
        print(f"{path.relative_to(ROOT)} is out of date" if arguments else f"Wrote {path}")
        if not arguments:
            path.write_text(texts[path], "utf-8")
    return int(bool(arguments and stale))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
