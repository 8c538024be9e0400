"""Options of a grid that cannot hold together."""

from onceword.core.errors import InputError
from onceword.core.rules import Rules
from onceword.spec.puzzle import GridSpec


def refuse_rival_sources(spec: GridSpec, other: str) -> None:
    """A passage or numbers cannot share a grid with words from this other option."""
    names = [name for name in ("passage", "numbers") if getattr(spec, name)]
    if len(names := [*names, *filter(None, [other])]) > 1:
        fault = f"--{names[0]} and --{names[1]} both say what to hide; choose one"
        raise InputError(fault, kind="option", option=names[0])


def refuse_contradictions(spec: GridSpec, rules: Rules) -> None:
    smallest, has_message = spec.size == "smallest", spec.message is not None
    has_alphabet, most = spec.alphabet is not None, spec.max_crossings
    if most is not None and (spec.min_crossings or 0) > most:
        option, fault = "min_crossings", "--min-crossings is above --max-crossings"
    elif spec.min_wrapped and not rules.wrap:
        option, fault = "min_wrapped", "--min-wrapped needs --wrap"
    elif spec.min_skewed and not rules.any_angle:
        option, fault = "min_skewed", "--min-skewed needs --directions any"
    elif smallest and spec.fit:
        option, fault = "fit", "--size smallest places every word, so it cannot go with --fit"
    elif smallest and has_message:
        option = "message"
        fault = "--message settles the number of cells, so it cannot go with --size smallest"
    elif has_message and (spec.fill or has_alphabet):
        option = "message"
        fault = "--message is the whole fill, so it cannot go with --fill or --alphabet"
    elif spec.no_fill and (has_message or spec.fill or has_alphabet):
        option = "no_fill"
        fault = "--no-fill leaves no cell for --message, --fill or --alphabet"
    elif spec.no_fill and smallest:
        option = "no_fill"
        fault = "--no-fill settles the number of cells, so it cannot go with --size smallest"
    elif has_alphabet and spec.fill == "words":
        option = "alphabet"
        fault = "--alphabet and --fill words both name the fill's letters; choose one"
    else:
        return
    raise InputError(fault, kind="option", option=option)
