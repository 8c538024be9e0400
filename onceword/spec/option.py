"""How an option is declared. A flag, a config key, a keyword and their help all come from that."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import Field, dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar, dataclass_transform

from onceword.core.errors import InputError
from onceword.core.files import Source, files_in
from onceword.core.letters import why_not_text

Kind = Literal["switch", "integer", "number", "text", "file", "parsed"]
Part = TypeVar("Part", bound="Spec")

DRAWN = ("pdf", "svg", "png")
PRINTED = ("book", "worksheets", "assets")
"""The first two are written as PDF or as PPTX."""
PLAYED = ("html", "html book")
SHOWN = ("text", "csv", *DRAWN, "docx", *PRINTED, *PLAYED)
"""An output is the format of one puzzle's file, or a kind of book. These are all but JSON."""

_OUTPUT_NAMES = {
    "text": "text",
    "book": "a printed book",
    "worksheets": "PDF worksheets",
    "assets": "assets",
    "html book": "an HTML book",
    "json book": "a JSON book",
}
_EXPECTED = {
    "switch": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "text": "text",
    "file": "the name of a file",
}


@dataclass(frozen=True)
class Option:
    """`kind` is what a user may give. `parse` turns that into the value that a spec holds."""

    kind: Kind
    help: str
    metavar: str | None = None
    default: Any = None
    unset: str = ""
    """What happens when it is not given, where no one value can say that."""
    least: float | None = None
    most: float | None = None
    choices: tuple[Any, ...] = ()
    parse: Callable[[Any], object] | None = None
    locate: Callable[[Any, Path], object] | None = None
    """Finds a value's file from the folder of the config that holds it."""
    repeatable: bool = False
    negatable: bool = False
    flag: str | None = None
    """Its flag, if that is not its name. An empty one means that it has none."""
    spellings: tuple[str, ...] = ()
    """Its other names, as a key and a keyword, and with dashes as a flag."""
    bare: str | None = None
    """The value of the flag when none follows it."""
    written: bool = False
    """Whether its file is an output."""
    heading: str = ""
    recorded: bool = False
    """Whether it bears on the grid, so that a book remakes a puzzle when it changes."""
    outputs: tuple[str, ...] = ()
    """Those that it changes, if not all. For any other, its flag is refused."""
    met: tuple[tuple[str, object], ...] = ()
    """Each output that is already as some value would have it, with that value."""
    needs: tuple[str, ...] = ()
    """Options of which one must be given too, where the command has any of them."""
    unless: str = ""
    """An option that leaves it nothing to do."""

    def described(self, offered: Collection[str] = (), *, spellings: bool = True) -> str:
        """The help, with those of a command's outputs that it works for, and any default."""
        default = self.unset or (str(self.default) if isinstance(self.default, str | int) else "")
        is_limited = not all(map(self.works_for, offered))
        scope = f"For {self.outputs_among(offered)}" if self.outputs != SHOWN else "Not for JSON"
        others = self.spellings if spellings else ()
        return (
            self.help
            + f" {scope}." * is_limited
            + " Repeatable." * self.repeatable
            + "".join(f" Also spelled {flag_of(name, self)}." for name in others)
            + f" [default: {default}]" * bool(default)
        )

    def names_a_file(self, value: object) -> bool:
        """An option that may name a built-in holds a file as a `Path`."""
        return self.kind == "file" and bool(value) and not (self.locate and isinstance(value, str))

    def works_for(self, output: str) -> bool:
        return not self.outputs or output in self.outputs

    def outputs_among(self, offered: Collection[str]) -> str:
        """Such as "PDF, SVG and PNG"."""
        names = [output_name(each) for each in self.outputs if each in offered]
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

    @property
    def placeholder(self) -> str:
        """What stands for the value in help."""
        usual = {"switch": "", "integer": "N", "file": "FILE"}.get(self.kind, "TEXT")
        return self.metavar or "|".join(map(str, self.choices)) or usual

    def checked(self, value: Any, folder: Path | None = None) -> Any:
        """The value as a spec holds it, or `InputError` with the cause."""
        if not self.repeatable:
            return self._checked_one(value, folder)
        many = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
        return tuple(self._checked_one(each, folder) for each in (value if many else [value]))

    def _checked_one(self, value: Any, folder: Path | None) -> Any:
        if not _is_of_kind(value, self.kind):
            raise InputError(f"expected {_EXPECTED[self.kind]}, not {value!r}")
        if self.kind == "text":
            value = str(value).strip().lower() if self.choices else str(value)
            if fault := why_not_text(value):
                raise InputError(fault)
        if self.least is not None and value < self.least:
            raise InputError(f"{value} is below the least value, {self.least:g}")
        if self.most is not None and value > self.most:
            raise InputError(f"{value} is above the greatest value, {self.most:g}")
        if self.choices and value not in self.choices:
            raise InputError(f"{value!r} is not one of {', '.join(map(str, self.choices))}")
        value = self.parse(value) if self.parse else value
        if self.locate:
            return self.locate(value, folder or Path())
        return folder / value if folder and self.kind == "file" else value


def option(kind: Kind, help: str, metavar: str | None = None, **traits: Any) -> Any:
    """A field of a `Spec`. The traits are those of `Option`."""
    return Option(kind, help, metavar, **traits)


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Spec:
    """Each subclass is a frozen dataclass. Its `heading` and `recorded` go to its own options.

    An option that is not given is its default: else False for a switch, () for a repeatable one,
    and None for the rest. So is an inherited one that the spec is declared `without`.
    """

    options: ClassVar[Mapping[str, Option]] = {}
    outputs: ClassVar[tuple[str, ...]] = ()
    """Those among which its command chooses."""
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(
        cls, heading: str = "", recorded: bool = False, without: Collection[str] = ()
    ) -> None:
        options = {
            name: each
            for base in cls.__bases__
            if issubclass(base, Spec)
            for name, each in base.options.items()
            if name not in without
        }
        for name, each in list(vars(cls).items()):
            if isinstance(each, Option):
                options[name] = replace(
                    each, heading=each.heading or heading, recorded=each.recorded or recorded
                )
                setattr(cls, name, _when_not_given(each))
        cls.options, cls.__doc__ = options, cls.__doc__ or heading
        # Methods compiled for every subclass would add a tenth to a command's start-up.
        dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)(cls)

    def __init__(self, **values: Any) -> None:
        if strangers := values.keys() - self.__dataclass_fields__.keys():
            raise TypeError(f"{type(self).__name__} has no {', '.join(strangers)}")
        vars(self).update(values)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{n}={v!r}' for n, v in vars(self).items())})"

    def part(self, kind: type[Part], **others: Any) -> Part:
        """A spec of another kind, with the options that the two have in common."""
        return kind(**{n: v for n, v in vars(self).items() if n in kind.options} | others)

    def inputs(self) -> Iterator[Source]:
        """Every file that the spec names to be read, or whose folder it names."""
        for name, each in self.options.items():
            value = getattr(self, name)
            for one in value if each.repeatable else [value]:
                if isinstance(one, Spec):
                    yield from one.inputs()
                elif each.names_a_file(one) and not each.written:
                    yield from files_in(one, deep=False)

    def facts(self) -> dict[str, bool]:
        """Whether each option that others need is in force, where its own value does not tell."""
        return {}

    def _values(self) -> tuple[object, ...]:
        return tuple([getattr(self, name) for name in self.__dataclass_fields__])


def flag_of(name: str, declared: Option) -> str:
    return f"--{name.replace('_', '-')}" if declared.flag is None else declared.flag


def output_name(output: str) -> str:
    return _OUTPUT_NAMES.get(output, output.upper())


def _when_not_given(declared: Option) -> object:
    if declared.repeatable:
        return ()
    return False if declared.kind == "switch" and not declared.negatable else declared.default


def _is_of_kind(value: Any, kind: Kind) -> bool:
    if kind == "parsed":
        return True
    if isinstance(value, bool) or kind == "switch":
        return isinstance(value, bool) and kind == "switch"
    if kind == "number":
        return isinstance(value, int | float) and abs(value) < 1e15
    if kind == "file":
        return isinstance(value, str | os.PathLike) and value != "" and "\0" not in str(value)
    return isinstance(value, int if kind == "integer" else str | int)
