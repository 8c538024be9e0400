"""Worksheets of the same words, with rising difficulty and falling help."""

from onceword.books.supplies import Supply
from onceword.catalog.choosing import language_for
from onceword.core.errors import InputError
from onceword.core.rules import mirrored
from onceword.core.vowels import is_vowel
from onceword.spec.book import SectionSpec

_ACROSS_AND_DOWN = ("E", "S")


def at_level(supply: Supply, level: int) -> SectionSpec:
    """The spec for one of its `levels`, from 1. Of two, the second is the hardest."""
    spec, entries = supply.spec, supply.named.words.entries
    _refuse_what_levels_settle(supply)
    is_easiest, is_hardest = level == 1, level == spec.levels
    language = language_for((entry.text for entry in entries), spec.language)
    easiest = mirrored(_ACROSS_AND_DOWN) if language.right_to_left else _ACROSS_AND_DOWN
    form = spec.list
    if not (spec.states("list") or spec.passage):
        has_clues = 2 * sum(bool(entry.clue) for entry in entries) > len(entries)
        has_vowels = any(is_vowel(each) for e in entries for each in language.letters(e.text))
        form = "clues" if has_clues else "no-vowels" if is_hardest and has_vowels else "words"
    has_its_fill = spec.fill or spec.alphabet or spec.message or spec.no_fill
    return spec.part(
        SectionSpec,
        directions=easiest if is_easiest else "all" if is_hardest else "forward",
        fill="decoy" if is_hardest and not has_its_fill else spec.fill,
        list=form,
        word_bank=form != "words" and (spec.word_bank or not is_hardest),
        first_letters=spec.first_letters or is_easiest,
    )


def level_name(supply: Supply, level: int) -> str:
    """What a puzzle's record has, so that a release may change what a level does."""
    return "easiest" if level == 1 else "hardest" if level == supply.spec.levels else "middle"


def _refuse_what_levels_settle(supply: Supply) -> None:
    spec = supply.spec
    is_drawn = supply.use != "list" or spec.count
    if spec.directions:
        fault = "--levels gives each level its directions, so it cannot go with --directions"
    elif spec.show_difficulty:
        fault = "--show-difficulty would tell pupils their level, so it cannot go with --levels"
    elif is_drawn and (spec.message or spec.no_fill):
        fault = "with --message or --no-fill, --levels needs a list that is placed whole"
    else:
        return
    raise InputError(fault, kind="option", option="levels")
