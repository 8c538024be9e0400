"""The flags of a spec's options, their headings in --help, and the spec that they state."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import click

from onceword.cli.output import warn
from onceword.spec.edge import refuse_idle, spec_from
from onceword.spec.option import Option, Part, Spec, flag_of

Function = TypeVar("Function", bound=Callable[..., Any])

HEADINGS = (
    "Options", "Words", "Grid and rules", "Placement", "Fill", "Checking", "Repairing", "Solving",
    "Contents", "Help for the solver", "Appearance", "Printing",
)  # fmt: skip
_TYPES = {"integer": click.INT, "number": click.FLOAT, "file": click.Path(readable=False)}

output_flag = click.option(
    "-o", "--output", metavar="FILE", help="Write here; the extension picks the format."
)
words_argument = click.argument("words", nargs=-1, metavar="[WORD]...")


class Flag(click.Option):
    def __init__(self, *names: Any, heading: str, **traits: Any) -> None:
        super().__init__(*names, **traits)
        self.heading = heading


class Command(click.Command):
    """A command whose help lists its flags under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in HEADINGS}
        for each in self.get_params(ctx):
            if isinstance(each, click.Option) and (row := each.get_help_record(ctx)):
                rows[getattr(each, "heading", "") or "Options"].append(row)
        for heading in filter(rows.get, rows):
            with formatter.section(heading):
                formatter.write_dl(rows[heading])


def flags(*kinds: type[Spec]) -> Callable[[Function], Function]:
    """Give a command a flag for each option of these specs."""
    options = {name: option for kind in kinds for name, option in kind.options.items()}
    outputs = [output for kind in kinds for output in kind.outputs]

    def decorate(command: Function) -> Function:
        for name, option in reversed(options.items()):
            if flag_of(name, option):
                command = _flag(name, option, outputs)(command)
        vars(command)["specs"] = kinds  # The manual's tables say which command takes an option.
        return command

    return decorate


def typed(kind: type[Spec], values: Mapping[str, Any]) -> dict[str, Any]:
    """The values of those flags of a spec that were typed."""
    return {n: v for n, v in values.items() if n in kind.options and v is not None and v != ()}


def as_flag(kind: type[Spec]) -> Callable[[str], str]:
    """A stored puzzle's rule, which is no option of the spec, has its usual flag."""
    return lambda name: (
        (flag_of(name, kind.options[name]) or name) if name in kind.options else f"--{name}"
    )


def spec_of(kind: type[Part], values: Mapping[str, Any]) -> Part:
    return spec_from(kind, typed(kind, values), as_flag(kind))


def refuse_idle_flags(spec: Spec, output: str, values: Mapping[str, Any], **facts: bool) -> None:
    """Refuse a flag that would do nothing for this output, and warn of such a key of a config."""
    warn(refuse_idle(spec, output, typed(type(spec), values), as_flag(type(spec)), **facts))


def keywords(kind: type[Spec], values: Mapping[str, Any]) -> dict[str, Any]:
    """The flags as keywords of the API, once any fault in them has been worded as a flag's."""
    spec_of(kind, values)
    return typed(kind, values)


def _flag(name: str, option: Option, outputs: Collection[str]) -> Callable[[Function], Function]:
    flag = flag_of(name, option)
    others = [flag_of(each, option) for each in option.spellings]
    traits: dict[str, Any] = {
        "cls": Flag,
        "heading": option.heading,
        "help": option.described(outputs, spellings=False),  # Click lists every spelling.
    }
    if option.kind == "switch":
        both = f"{flag}/--no-{flag[2:]}" if option.negatable else flag
        return click.option(both, *others, name, is_flag=True, default=None, **traits)
    if option.bare:
        traits |= {"is_flag": False, "flag_value": option.bare}
    return click.option(
        flag,
        *others,
        name,
        type=_TYPES.get(option.kind, click.STRING),
        multiple=option.repeatable,
        metavar=option.placeholder,
        **traits,
    )
