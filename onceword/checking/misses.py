"""Where a missing word almost stands: under wider rules, or but for one letter."""

from onceword.checking.case import Case
from onceword.core.geometry import Placement, board_for
from onceword.core.letters import Letters
from onceword.core.limits import longest_side
from onceword.core.rules import Rules
from onceword.solvers.search.searcher import Searcher

Miss = tuple[Placement, str]
"""A place, and what keeps it from counting."""


def nearest_miss(case: Case, word: Letters) -> Miss | None:
    """The likeliest slip. Short words nearly stand anywhere, so wild rules are tried last."""
    wrap = case.request.rules.wrap
    return (
        _under(case, word, Rules("all", wrap), "a direction that the rules do not allow")
        or _under(case, word, Rules("all", wrap=True), "only with --wrap")
        or _but_for_one_letter(case, word)
        or _under(case, word, Rules("any", wrap), "only with --directions any")
        or _under(case, word, Rules("any", wrap=True), "only with --directions any --wrap")
    )


def _under(case: Case, word: Letters, rules: Rules, difference: str) -> Miss | None:
    shape = case.request.shape
    if max(shape.rows, shape.cols) > longest_side(rules):
        return None
    hit = next(Searcher(board_for(shape, rules), case.cells).find((word,)), None)
    return hit and (hit[1], difference)


def _but_for_one_letter(case: Case, word: Letters) -> Miss | None:
    request = case.request
    if len(word) < 3 or max(request.shape.rows, request.shape.cols) > longest_side(request.rules):
        return None
    letters = sorted(filter(None, set(case.cells)))
    slips = [(at, letter) for at in range(len(word)) for letter in letters if letter != word[at]]
    words = tuple((*word[:at], letter, *word[at + 1 :]) for at, letter in slips)
    if not (hit := next(Searcher(request.board, case.cells).find(words), None)):
        return None
    at, letter = slips[hit[0]]
    return hit[1], f"with {letter} for {word[at]} as letter {at + 1}"
