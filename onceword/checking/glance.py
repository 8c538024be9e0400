"""Pass a plainly sound puzzle by its lines of text alone, without tracing any word's cells."""

from onceword.checking.case import Case
from onceword.core.rules import COMPASS
from onceword.solvers.search.lines import GAP, Lines, lexicon_for

_MOST_COMPARED = 200  # Words. Comparing each with all the others stops paying.


def is_plainly_sound(case: Case) -> bool:
    """True only if the validator would find nothing. False says nothing."""
    if not _is_plain(case):
        return False
    request = case.request
    words = ["".join(word.letters) for word in request.words]
    listed = GAP.join(words)
    cells = "".join([cell or GAP for cell in case.cells])
    if not (cells.isascii() and len(cells) == len(case.cells)):
        return False
    listed += GAP + listed[::-1]
    lines = Lines(cells, request.shape.cols)
    text = lines.text
    spans: list[tuple[int, int]] = []  # Start and length, in the forward half of the text.
    for word in words:
        start = text.find(word)
        if start < 0 or text.find(word, start + 1) >= 0 or listed.count(word) > 1:
            return False
        spans.append((min(start, len(text) - start - len(word)), len(word)))
    blocked = lexicon_for(request.blocked).both_ways
    return all(
        any(0 <= at - start <= length - len(blocked.words[word]) for start, length in spans)
        for word, at in blocked.matches(lines.forwards)
    )


def _is_plain(case: Case) -> bool:
    """Whether all that is asked is each word once, in any of the 8 directions."""
    request = case.request
    return (
        not (case.key or case.solution or request.absent)
        and request.message is None
        and request.rules.classic
        and len(request.words) <= _MOST_COMPARED
        and set(case.copies) == {1}
        and request.board.allowed_steps.issuperset(COMPASS.values())
    )
