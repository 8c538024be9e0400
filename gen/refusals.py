"""Proofs of impossibility that need no solver."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import chain
from operator import or_

from onceword.core.captions import cell_in_words
from onceword.core.errors import Impossible
from onceword.core.geometry import Cell
from onceword.core.request import Bounds, Quota, Request, Word
from onceword.gen.candidates import Candidates

_SNUGGEST_COVER = 0.78  # Cells covered for each letter; packing gets slow below this.
_MOST_REASONS = 20


def refuse_at_any_size(request: Request) -> None:
    """Raise `Impossible` if no grid, however large, could meet the request."""
    counts = (_absent_but_spelt, _above_the_count, _above_the_letters, _beyond_camouflage)
    _refuse(proof for count in counts for proof in count(request))


def refuse_at_this_count(request: Request) -> None:
    """Raise `Impossible` if no list of this many words could meet the request."""
    _refuse(_above_the_count(request))


def refuse_on_this_board(request: Request, candidates: Candidates) -> None:
    """Raise `Impossible` if a word has no placement, or a count shows that they cannot all fit."""
    refuse_unusable_words(request, candidates)
    _refuse_clashing_pins(request, candidates)
    _refuse_by_counting(request)
    if request.message:
        _refuse_the_message(request, len(request.message))
    elif request.cover:
        _refuse_spare_cells(request)


def refuse_unusable_words(request: Request, candidates: Candidates) -> None:
    """Raise `Impossible` if a word that must be placed has no placement."""
    _refuse(
        Impossible(reason, named_words=[word.text, *candidates.absent_spelt(index)])
        for index, word in enumerate(request.words)
        if not word.optional and (reason := candidates.why_unusable(index))
    )


def refuse_unless_one_fits(request: Request, candidates: Candidates) -> None:
    if not any(map(candidates.usable, range(len(request.words)))):
        words = [word.text for word in request.words[:_MOST_REASONS]]
        reasons = filter(None, map(candidates.why_unusable, range(len(words))))
        raise Impossible("\n".join(["not even one of the words fits", *reasons]), named_words=words)


def lacks_room(request: Request) -> bool:
    """Whether the grid is too small for the request, as every smaller one must then be."""
    if _fewest_cells(request) + len(request.message or ()) > len(request.shape.cells):
        return True
    if _cells_for_camouflage(request) > len(request.shape.cells):
        return True
    needed = [word for word in request.words if not word.optional]
    if request.rules.wrap:  # On another size, the same pin walks other cells.
        needed = [replace(word, pin=None) for word in needed]
    candidates = Candidates(replace(request, words=tuple(needed)))
    return not all(map(candidates.tracks, range(len(needed))))


def _refuse(found: Iterable[Impossible]) -> None:
    """Raise all the proofs as one, if there are any."""
    if proofs := list(found):
        raise Impossible(
            "\n".join(map(str, proofs)),
            named_words=[word for proof in proofs for word in proof.named_words],
            named_options=[option for proof in proofs for option in proof.named_options],
        )


def _beyond_reach(bounds: Bounds, reason: str) -> Impossible:
    return Impossible(f"{bounds.name} {reason}", named_options=[bounds.option])


def _absent_but_spelt(request: Request) -> Iterator[Impossible]:
    for absent in request.absent:
        for word in request.words:
            if not word.optional and word.spells(absent):
                reason = f"{absent.text!r} cannot be absent, because {word.text!r} spells it"
                yield Impossible(reason, named_words=[absent.text, word.text])


def _above_the_count(request: Request) -> Iterator[Impossible]:
    for bounds in request.demands:
        if isinstance(bounds, Quota) and bounds.least > len(request.words):
            yield _beyond_reach(bounds, f"asks for more than the {len(request.words)} words")


def _above_the_letters(request: Request) -> Iterator[Impossible]:
    for bounds in request.crossing_demands:
        if bounds.least and bounds.least > (most := _most_crossings(request)):
            yield _beyond_reach(bounds, f"is too many: these words' letters allow {most} at most")


def _beyond_camouflage(request: Request) -> Iterator[Impossible]:
    """Letters and pairs that the fill may not supply, and of which the words have too few."""
    if (least := request.camouflage) <= 1:
        return
    supply = Counter(chain(request.message or (), *(word.letters for word in request.words)))
    fill = {} if request.cover else dict(request.fill)
    for word in (word for word in request.words if not word.optional):
        scarce = [each for each in word.letters if each not in fill and supply[each] < least]
        if scarce:
            reason = f"the words have too few of the letter {scarce[0]}, and the fill has none"
        elif len(word.letters) == 2 and 1 + _most_excused(word, request) < least:
            reason = "each copy of its two letters would be a copy of the word"
        else:
            continue
        reason = f"{word.text!r} cannot have --camouflage {least}: {reason}"
        yield Impossible(reason, named_words=[word.text], named_options=["camouflage"])
        return


def _most_excused(pair: Word, request: Request) -> int:
    """An upper bound on the copies of a two-letter word that lie inside other words."""
    first, second = pair.letters
    others = (word.letters for word in request.words if word.letters != pair.letters)
    return sum(letters.count(first) * letters.count(second) for letters in others)


def _cells_for_camouflage(request: Request) -> int:
    if request.camouflage <= 1:
        return 0
    letters = {letter for word in request.words if not word.optional for letter in word.letters}
    return request.camouflage * len(letters)


def _refuse_by_counting(request: Request) -> None:
    cells = len(request.shape.cells)
    if request.letter_count > cells and (needed := _fewest_cells(request)) > cells:
        raise Impossible(f"these words need at least {needed} cells, and the grid has {cells}")
    if (needed := _cells_for_camouflage(request)) > cells:
        raise Impossible(
            f"--camouflage {request.camouflage} needs at least {needed} cells for the letters of"
            f" these words, and the grid has {cells}",
            named_options=["camouflage"],
        )
    for bounds in request.crossing_demands:
        if bounds.least > cells:
            raise _beyond_reach(bounds, f"asks for more than the grid's {cells} cells")


def _refuse_clashing_pins(request: Request, candidates: Candidates) -> None:
    laid: dict[Cell, tuple[str, Word]] = {}
    for index, word in enumerate(request.words):
        for placement in candidates.every(index) if word.pin and not word.optional else ():
            for cell, letter in zip(placement.path, word.letters, strict=True):
                held, other = laid.setdefault(cell, (letter, word))
                if held != letter:
                    row, col = divmod(cell, request.shape.cols)
                    raise Impossible(
                        f"the pins of {other.text!r} and {word.text!r} put both {held} and"
                        f" {letter} in {cell_in_words(row, col)}",
                        named_words=[other.text, word.text],
                    )


def _message_lengths(request: Request) -> range:
    """No message of another length can fill the cells that the words leave."""
    cells, letters = len(request.shape.cells), request.letter_count
    crossings = max((bounds.least for bounds in request.crossing_demands), default=0)
    return range(max(0, cells - letters + crossings), cells - _fewest_cells(request) + 1)


def _refuse_the_message(request: Request, length: int) -> None:
    lengths = _message_lengths(request)
    if length in lengths:
        return
    needs = f"at least {lengths.start}" if length < lengths.start else f"at most {lengths.stop - 1}"
    if len(lengths) == 1:
        needs = f"exactly {lengths.start}"
    raise Impossible(
        f"the message has {length} letters, and with these words in {request.shape}"
        f" it needs {needs}{message_advice(request)}",
        named_options=["message"],
    )


def _refuse_spare_cells(request: Request) -> None:
    if spare := _message_lengths(request).start:
        cells = len(request.shape.cells)
        raise Impossible(
            f"--no-fill needs all {cells} cells covered, and these words cover"
            f" at most {cells - spare}",
            named_options=["no_fill"],
        )


def message_advice(request: Request) -> str:
    """The lengths of message that words which cross as words usually do would leave room for."""
    lengths = _message_lengths(request)
    letters = sum(len(word.letters) for word in request.words if not word.optional)
    likely = min(lengths.stop - 1, len(request.shape.cells) - round(letters * _SNUGGEST_COVER))
    if not letters or likely <= lengths.start:
        return ""
    if lengths.start <= len(request.message or ()) <= likely:
        return "; try one a little longer or shorter, or add a word"
    return f"; {max(1, lengths.start)} to {likely} letters should work"


def _fewest_cells(request: Request) -> int:
    """A lower bound. Words share cells only letter by letter, and only if they may cross."""
    needs = [
        Counter(set(word.letters) if request.reuse_cells else word.letters)
        for word in request.words
        if not word.optional
    ]
    if any(bounds.most == 0 for bounds in request.crossing_demands):
        return sum(need.total() for need in needs)
    return reduce(or_, needs, Counter[str]()).total()


def _most_crossings(request: Request) -> int:
    """A crossing takes the same letter from two different words."""
    total: Counter[str] = Counter()
    in_one_word: Counter[str] = Counter()
    for word in request.words:
        total.update(word.letters)
        in_one_word |= Counter(word.letters)
    return sum(min(count // 2, count - in_one_word[letter]) for letter, count in total.items())
