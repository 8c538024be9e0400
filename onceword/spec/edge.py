"""The one way in: flags, keywords and a config become a spec. No dictionary gets further."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from inspect import Parameter, cleandoc, signature
from math import inf
from pathlib import Path
from typing import Any, TypeVar

from onceword.core.errors import InputError, Note
from onceword.core.files import Source, read_text, source_name
from onceword.spec.config import Config, parse_config
from onceword.spec.option import Part, Spec, output_name
from onceword.spec.puzzle import ConfigSpec, GenerateSpec

Values = Mapping[str, Any]
"""Values by option name. None is the same as no value."""
Place = Callable[[str], str]
"""Words an option's name for a message: as a flag, as a keyword, or as a line of a config."""
Function = TypeVar("Function", bound=Callable[..., Any])

_WORD_SOURCES = {"words", "words_file", "theme", "pool", "collection", "numbers"}


def spec_from(kind: type[Part], given: Values, place: Place = str) -> Part:
    """The spec for what is given, filled in from any config that it names."""
    values = checked(kind, given, place)
    if "config" not in values:
        return kind(**values)
    below = config_values(GenerateSpec, read_config(values["config"]))
    values = {n: value for n, value in overlaid(below, values).items() if n in kind.options}
    return kind(
        **values,
        config_files=tuple(GenerateSpec(**below).inputs()),
        other_keys=tuple(name for name in below if name not in kind.options),
    )


def refuse_idle(
    spec: Spec, output: str | None, given: Values, place: Place = str, **facts: bool
) -> tuple[Note, ...]:
    """Refuse a given option that would do nothing. Returns a note for each such key of a config.

    `facts` stand in for options that a preset, a section or a stored puzzle may settle.
    """
    unused = idle_options(spec, output, place, **facts)
    for name, why in unused.items():
        if given.get(name) is not None:
            raise InputError(f"{place(name)} {why}", kind="option", option=name)
    if not (isinstance(spec, ConfigSpec) and spec.config):
        return ()
    if output:  # With none, a later call may still use them.
        unused |= dict.fromkeys(spec.other_keys, "has no effect in this command")
    config = source_name(spec.config)
    return tuple(Note("option", f"{config}: {name} {why}", name) for name, why in unused.items())


def idle_options(spec: Spec, output: str | None, place: Place, **facts: bool) -> dict[str, str]:
    """Each option that is set and would do nothing, with the reason."""
    values: dict[str, Any] = {name: getattr(spec, name) for name in spec.options}
    values |= spec.facts() | facts
    return {n: why for n in spec.options if (why := _why_idle(spec, n, output, values, place))}


def _why_idle(spec: Spec, name: str, output: str | None, values: Values, place: Place) -> str:
    option, value = spec.options[name], getattr(spec, name)
    if not value or value == option.default:
        return ""
    if output and not option.works_for(output) and (output, value) not in option.met:
        works = option.outputs_among(spec.outputs)
        return f"has no effect on {output_name(output)}" + f"; it is for {works}" * bool(works)
    needed = [other for other in option.needs if other in values]
    if needed and not any(map(values.get, needed)):
        return f"has no effect without {' or '.join(map(place, needed))}"
    if values.get(option.unless) and spec.options[option.unless].works_for(output or ""):
        return f"has no effect with {place(option.unless)}"
    return ""


def with_words(words: Iterable[str], options: Values) -> Values:
    """An API call's keywords, with its list of words among them."""
    listed = None if isinstance(words, str) or not isinstance(words, Iterable) else list(words)
    if listed is None or not all(isinstance(word, str) for word in listed):
        raise InputError("words must be a list of strings; name a file with words_file=")
    return {**options, "words": listed or None}


def takes(kind: type[Spec]) -> Callable[[Function], Function]:
    """Show a spec's options as a function's keywords, in `help` and in `inspect.signature`."""

    def decorate(function: Function) -> Function:
        own = signature(function)
        *parameters, _ = own.parameters.values()
        options = {n: o for n, o in kind.options.items() if n not in (*own.parameters, "words")}
        names = (name for usual, each in options.items() for name in (usual, *each.spellings))
        parameters += [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in names]
        function.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
        lines = [f"    {name}: {each.described(kind.outputs)}" for name, each in options.items()]
        function.__doc__ = "\n".join([cleandoc(function.__doc__ or ""), "", "Options:", *lines])
        return function

    return decorate


def checked(
    kind: type[Spec], given: Values, place: Place, folder: Path | None = None
) -> dict[str, Any]:
    """The values as a spec holds them. Files are found from `folder`."""
    values = {}
    usual = {other: name for name, each in kind.options.items() for other in each.spellings}
    for typed, value in given.items():
        name = usual.get(typed, typed)
        try:
            if name not in kind.options:
                near = get_close_matches(name, kind.options, 1)
                raise InputError(
                    "there is no such option" + "".join(f"; did you mean {n}?" for n in near)
                )
            if value is not None:
                if name != typed and given.get(name) is not None:
                    raise InputError(f"it is another spelling of {name}; give only one of them")
                values[name] = kind.options[name].checked(value, folder)
        except InputError as error:
            raise InputError(f"{place(typed)}: {error}", kind="option", option=name) from None
    return values


def read_config(source: Source) -> Config:
    config = parse_config(read_text(source), source_name(source))
    return replace(config, folder=Path(source).parent)


def config_values(kind: type[Spec], config: Config) -> dict[str, Any]:
    """The checked values of a config, or of one of its tables."""
    values, typed_as = dict(config.values), {}
    if "config" in values:
        raise InputError(f"{config.where('config')}: one config cannot read another", kind="option")
    if isinstance(values.get("words"), str):
        values["words_file"], typed_as["words_file"] = values.pop("words"), "words"
    if isinstance(values.get("blocklist"), bool):
        values["no_blocklist"] = not values.pop("blocklist")

    def place(name: str) -> str:
        key = typed_as.get(name, name)
        return f"{config.where(key)}: {key}"

    return checked(kind, values, place, config.folder)


def overlaid(under: Values, over: Values) -> dict[str, Any]:
    """Both sets of values. Those above also displace what would only contradict them."""
    displaced = set(_WORD_SOURCES) if _WORD_SOURCES & over.keys() else set()
    if "passage" in over:
        displaced |= {"reference", *_WORD_SOURCES}
    elif displaced:
        displaced |= {"passage", "reference"}
    if over.get("directions", "any") != "any":
        displaced.add("max_step")
    if over.get("max_crossings", inf) < under.get("min_crossings", 0):
        displaced.add("min_crossings")
    if over.get("min_crossings", 0) > under.get("max_crossings", inf):
        displaced.add("max_crossings")
    return {name: value for name, value in under.items() if name not in displaced} | dict(over)
