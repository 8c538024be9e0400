"""The constraints and the fill that settings ask for, as the values that a request holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from onceword.core.errors import InputError
from onceword.core.letters import Letters
from onceword.core.limits import MOST_LETTERS, MOST_TRIES, MOST_WORDS, check_count
from onceword.core.options import is_smallest, parse_pin
from onceword.core.puzzle import Entry
from onceword.core.request import Bounds, Crossings, Quota, Word
from onceword.core.rules import Rules
from onceword.spec.settings import Settings
from onceword.words import Speller

_FAR_TOO_MANY = MOST_WORDS * MOST_LETTERS  # Keeps a huge bound within the solver's integers.


def refuse_contradictions(settings: Settings, rules: Rules) -> None:
    smallest = is_smallest(settings.get("size"))
    faults = {
        "--min-crossings is above --max-crossings": (
            settings.get("min_crossings", 0) > settings.get("max_crossings", float("inf"))
        ),
        "--min-wrapped needs --wrap": settings.get("min_wrapped") and not rules.wrap,
        "--min-skewed needs --directions any": settings.get("min_skewed") and not rules.any_angle,
        "--size smallest places every word, so it cannot go with --fit": (
            smallest and settings.get("fit")
        ),
        "--message settles the number of cells, so it cannot go with --size smallest": (
            smallest and "message" in settings
        ),
        "--message is the whole fill, so it cannot go with --fill or --alphabet": (
            "message" in settings and {"fill", "alphabet"} & settings.keys()
        ),
        "--alphabet and --fill words both name the fill's letters; choose one": (
            "alphabet" in settings and settings.get("fill") == "words"
        ),
    }
    if fault := next((fault for fault, holds in faults.items() if holds), None):
        raise InputError(fault)
    check_count(settings.get("hardest", 1), MOST_TRIES, "tries for --hardest")


def bounds_for(settings: Settings, preset_crossings: int, firmly: bool) -> Iterator[Bounds]:
    """The bounds asked for. A preset's crossings are a wish unless they hold `firmly`."""
    least, most = settings.get("min_crossings"), settings.get("max_crossings")
    if most is not None:
        yield Crossings(name=f"--max-crossings {most}", most=min(most, _FAR_TOO_MANY))
    if least is not None:
        yield Crossings(name=f"--min-crossings {least}", least=least)
    elif preset_crossings:
        least = preset_crossings if most is None else min(preset_crossings, most)
        yield Crossings(name=f"the preset's {least} crossings", least=least, wish=not firmly)
    if least := settings.get("min_wrapped"):
        yield Quota(name=f"--min-wrapped {least}", least=least, wrapped=True)
    if least := settings.get("min_skewed"):
        yield Quota(name=f"--min-skewed {least}", least=least, skewed=True)


def pinned(
    words: list[Word], pool: Sequence[Word], settings: Settings, speller: Speller
) -> list[Word]:
    """The words with their pins. A pinned word that is not among them joins them."""
    if "pin" not in settings:
        return words
    chosen = {word.letters: word for word in words}
    on_offer = {word.letters: word for word in pool}
    for text, place in map(parse_pin, settings["pin"]):
        (typed,), _ = speller.words([Entry(text, origin="--pin")])
        word = chosen.get(typed.letters) or on_offer.get(typed.letters, typed)
        if word.pin not in (None, place):
            raise InputError(f"--pin: {word.text!r} is pinned in two places")
        chosen[word.letters] = replace(word, pin=place)
    return list(chosen.values())


def letters_of(settings: Settings, name: str, speller: Speller) -> Letters | None:
    """The grid letters of --message or --alphabet."""
    if name not in settings:
        return None
    if not (letters := speller.letters(settings[name])):
        raise InputError(f"--{name}: {settings[name]!r} has no letters")
    return letters


def fill_for(
    words: Sequence[Word], settings: Settings, speller: Speller
) -> tuple[tuple[str, float], ...]:
    """Each letter of the fill, with its weight."""
    spelt = [word.letters for word in words]
    if alphabet := letters_of(settings, "alphabet", speller):
        return tuple(dict.fromkeys(alphabet, 1.0).items())
    if settings.get("fill") == "words":
        return tuple(Counter(letter for letters in spelt for letter in letters).items())
    weights = speller.language.fill_weights(spelt)
    return tuple(
        (dict.fromkeys(weights, 1.0) if settings.get("fill") == "uniform" else weights).items()
    )
