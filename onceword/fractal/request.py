"""What a fractal puzzle is to hold, and the proofs that it cannot."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, permutations

from onceword.catalog.choosing import choose_speller
from onceword.core.errors import Impossible, InputError, Note
from onceword.core.letters import Letters
from onceword.core.limits import check_count
from onceword.core.puzzle import Entry
from onceword.core.request import Word
from onceword.core.spelling import Speller
from onceword.fractal.spec import USUAL_SIDE, FractalSpec
from onceword.resolve import seed_or_new
from onceword.wordlists.given import builtin_blocked

# Generating has lower limits than solving.
MOST_WORDS, LONGEST_WORD, DEEPEST_LEVEL = 60, 40, 500
LARGEST_GRID, LARGEST_BLOCK, MOST_LETTERS = 30, 4, 64

_WORD_AND_LEVEL = re.compile(r"([^:]*):\s*([0-9]{1,9})\s*")
_EXAMPLE = "WORD:LEVEL with a level from 1, such as OTTER:3"

Levels = Mapping[str, int] | Iterable[str]
"""Each word's level, as {"otter": 3} or ["otter:3"]."""


class FractalRequest(FractalSpec):
    """`levels` is where each word is first to stand; the keys of `weights` are the alphabet."""

    levels: Mapping[Word, int]
    weights: Mapping[str, float]
    blocked: tuple[Letters, ...]
    message_words: tuple[Letters, ...]
    notes: tuple[Note, ...]

    @property
    def message_letters(self) -> Letters:
        return tuple(chain(*self.message_words))

    @property
    def side(self) -> int:
        """The side of level 1; or the most that it can be, where a message settles it."""
        return self.size or (LARGEST_GRID if self.message_words else USUAL_SIDE)

    @property
    def hosts(self) -> list[Word]:
        """The words that need a place of their own."""
        return list(dict.fromkeys(map(self.host_of, self.levels)))

    def host_of(self, word: Word) -> Word:
        """The longest word of the same level that spells this one, which may be itself."""
        peers = (other for other, level in self.levels.items() if level == self.levels[word])
        return max((other for other in peers if other.spells(word)), key=lambda w: len(w.letters))


def request_for(words: Levels, spec: FractalSpec) -> FractalRequest:
    pairs = _pairs(words)
    speller, choices = choose_speller([text for text, _ in pairs], spec.language)
    levels, notes = _levels(pairs, speller)
    message = speller.of_option("message", spec.message) or ()
    check_count(spec.size or 0, LARGEST_GRID, "rows and columns", "size")
    check_count(spec.block, LARGEST_BLOCK, "rows and columns in a block", "block")
    weights = speller.language.fill_weights([*(word.letters for word in levels), message])
    if spec.hide_rules:
        # Nothing would tell apart the blocks of letters that no word has.
        weights = {letter: weights[letter] for word in levels for letter in word.letters}
    check_count(len(weights), MOST_LETTERS, "different letters")
    request = spec.part(
        FractalRequest,
        levels=levels,
        weights=weights,
        blocked=builtin_blocked(speller),
        message_words=tuple(filter(None, map(speller.letters, (spec.message or "").split()))),
        seed=seed_or_new(spec.seed),
        notes=(*choices, *notes),
    )
    if request.hide_rules:
        _check_hiding(request)
    _refuse_if_impossible(request)
    if message:
        _refuse_the_message(request)
    return request


def _pairs(words: Levels) -> list[tuple[str, int]]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise InputError('words must be a dict such as {"otter": 3} or a list such as ["otter:3"]')
    items = [f"{w}:{n}" for w, n in words.items()] if isinstance(words, Mapping) else list(words)
    if not items:
        raise InputError(f"there are no words; give each as {_EXAMPLE}")
    check_count(len(items), MOST_WORDS, "words")
    pairs = []
    for item in items:
        match = _WORD_AND_LEVEL.fullmatch(str(item))
        if not match or int(match[2]) < 1:
            raise InputError(f"{item!r} is not {_EXAMPLE}")
        check_count(int(match[2]), DEEPEST_LEVEL, "levels")
        pairs.append((match[1].strip(), int(match[2])))
    return pairs


def _levels(pairs: list[tuple[str, int]], speller: Speller) -> tuple[dict[Word, int], list[Note]]:
    words, notes = speller.words(Entry(text) for text, _ in pairs)
    by_letters = {word.letters: word for word in words}
    levels: dict[Word, int] = {}
    for text, level in pairs:
        word = by_letters[speller.letters(text)]
        check_count(len(word.letters), LONGEST_WORD, "letters in a word")
        if levels.setdefault(word, level) != level:
            raise InputError(f"{text!r} is given two levels, {levels[word]} and {level}")
    return levels, notes


def _check_hiding(request: FractalRequest) -> None:
    letters = len(request.weights)
    if 1 not in request.levels.values():
        needs = "words on level 1, as they give the blocks their names"
    elif strangers := sorted(set(request.message_letters) - request.weights.keys()):
        needs = (
            f"each letter of the message to be in a word, and no word has {', '.join(strangers)}"
        )
    elif letters > request.side**2:
        needs = f"all {letters} letters of the words on level 1; use a larger --size"
    else:
        return
    raise InputError(f"--hide-rules needs {needs}", kind="option", option="hide_rules")


def _refuse_if_impossible(request: FractalRequest) -> None:
    levels = request.levels
    for word, level in levels.items():
        if len(word.letters) > (side := request.side * request.block ** (level - 1)):
            raise Impossible(
                f"{word.text} has {len(word.letters)} letters, and level {level} is only"
                f" {side}×{side}. Give it a later level, or use a larger --size",
                conflict=(word.text,),
            )
    for (outer, early), (inner, late) in permutations(levels.items(), 2):
        if early < late and outer.spells(inner):
            raise Impossible(
                f"{inner.text} stands inside {outer.text}, so it would appear on level {early},"
                f" before level {late}. Give it an earlier level, or leave one of them out",
                conflict=(inner.text, outer.text),
            )


def _refuse_the_message(request: FractalRequest) -> None:
    """A word has at least one ancestor on level 1, and no more than it has letters."""
    cells, spelt = request.side**2, len(request.message_letters)
    fewest = max(len(word.letters) if level == 1 else 1 for word, level in request.levels.items())
    most = sum(len(word.letters) for word in request.hosts)
    if spelt > cells - fewest:
        needs = f"leave at most {cells - fewest} cells"
    elif request.size and spelt < cells - most:
        needs = f"leave at least {cells - most} cells"
    else:
        return
    advice = ". Leave out --size, and one is chosen to suit" if request.size else ""
    raise Impossible(
        f"the message has {spelt} letters, and these words {needs}"
        f" of {request.side}×{request.side}{advice}",
        named_options=["message"],
    )
