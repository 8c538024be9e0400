"""The parts of a request that can be given up, and a minimal set of them in conflict."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from shlex import quote
from typing import Literal, NamedTuple

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible
from onceword.core.request import Request, Word
from onceword.gen.candidates import Candidates
from onceword.gen.explain.trials import shrunk, trial
from onceword.gen.refusals import refuse_at_any_size, refuse_on_this_board
from onceword.solvers import Verdict

_MOST_LETTERS_SHOWN = 12


class Part(NamedTuple):
    """A word or a constraint. `at` is its index among the words, absent words or bounds."""

    kind: Literal["blocklist", "message", "absent", "pin", "alphabet", "bounds", "word"]
    name: str
    at: int = 0


def parts_of(request: Request) -> list[Part]:
    """The constraints, the dearest to a user first, and then the words that must be placed."""
    parts = [Part("blocklist", "the blocklist")] if request.blocked else []
    if request.message:
        parts.append(Part("message", "the message"))
    parts += [Part("absent", absent_flag(word), at) for at, word in enumerate(request.absent)]
    words = list(enumerate(request.words))
    parts += [Part("pin", pin_flag(word), at) for at, word in words if word.pin]
    if not request.message and dict(request.fill).keys() <= _letters_that_matter(request):
        letters = [letter for letter, _ in request.fill]
        shown = "".join(letters) if len(letters) <= _MOST_LETTERS_SHOWN else "its letters"
        parts.append(Part("alphabet", f"a fill of only {shown}"))
    parts += [Part("bounds", b.name, at) for at, b in enumerate(request.bounds) if not b.wish]
    return parts + [Part("word", repr(word.text), at) for at, word in words if not word.optional]


def absent_flag(word: Word) -> str:
    return f"--absent {quote(word.text)}"


def pin_flag(word: Word) -> str:
    return f"--pin {quote(pin_text(word))}"


def pin_text(word: Word) -> str:
    """The word's pin as it is typed."""
    assert word.pin
    row, col, (down, across) = word.pin
    return f"{word.text}@{row + 1},{col + 1},{down},{across}"


def without(request: Request, parts: Iterable[Part]) -> Request:
    """The request with these parts given up. That loses no puzzle, since words become optional."""
    gone = {(part.kind, part.at) for part in parts}
    words = list(request.words)
    for kind, at in gone:
        if kind == "word":
            words[at] = replace(words[at], optional=True)
        elif kind == "pin":
            words[at] = replace(words[at], pin=None)
    widened = ("alphabet", 0) in gone or ("message", 0) in gone
    return replace(
        request,
        words=tuple(words),
        absent=tuple(word for at, word in enumerate(request.absent) if ("absent", at) not in gone),
        bounds=tuple(
            replace(bounds, least=0, most=None) if ("bounds", at) in gone else bounds
            for at, bounds in enumerate(request.bounds)
        ),
        blocked=() if ("blocklist", 0) in gone else request.blocked,
        message=None if ("message", 0) in gone else request.message,
        fill=(*request.fill, (_harmless_letter(request), 1.0)) if widened else request.fill,
    )


def conflict_in(request: Request, budget: Budget, *, sized: bool) -> tuple[list[Part], bool]:
    """Parts of an impossible request that are impossible by themselves, and whether minimally so.

    Unless `sized`, the grid may grow, and a proof for this one shape counts for nothing.
    """
    parts = parts_of(request)
    needed: set[Part] = set()

    def only(kept: list[Part]) -> Request:
        return without(request, set(parts).difference(kept))

    def refused_outright(kept: list[Part]) -> bool:
        budget.charge(prices.setup(request))
        return _refuses(count, only(kept))

    def impossible(kept: list[Part]) -> bool:
        verdict = trial(only(kept), budget)
        if verdict is Verdict.FEASIBLE and len(missing := suspects.difference(kept)) == 1:
            needed.update(missing)
        if proved := sized and verdict is Verdict.INFEASIBLE:
            suspects.intersection_update(kept)
        return proved

    # Short words go first, as they are the least likely to be needed.
    kept = sorted(parts, key=lambda p: len(request.words[p.at].letters) if p.kind == "word" else 0)
    # Whatever count refused the request is far cheaper than a solver, and keeps to that reason.
    count = refuse_at_any_size if _refuses(refuse_at_any_size, request) else _refuse_on_the_board
    if _refuses(count, request):
        kept = shrunk(kept, refused_outright, budget)
    suspects = set(kept)
    shrunk(kept, impossible, budget)
    in_order = sorted((part for part in parts if part in suspects), key=lambda p: p.kind != "word")
    return in_order, suspects <= needed


def _refuse_on_the_board(request: Request) -> None:
    refuse_on_this_board(request, Candidates(request))


def _refuses(count: Callable[[Request], None], request: Request) -> bool:
    try:
        count(request)
    except Impossible:
        return True
    return False


def _letters_that_matter(request: Request) -> set[str]:
    spelt = (word.letters for word in (*request.words, *request.absent))
    return set().union(*spelt, *request.blocked)


def _harmless_letter(request: Request) -> str:
    """A letter that is in no word, so that a fill which has it is as free as any can be."""
    taken = _letters_that_matter(request).union(dict(request.fill))
    letters = filter(str.isupper, map(chr, range(sys.maxunicode)))
    return next(letter for letter in letters if letter not in taken)
