"""The parts of a request that can be given up, and whether there is a puzzle without them."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from shlex import quote
from typing import Literal, NamedTuple

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible, Unknown
from onceword.core.request import Request, Word
from onceword.gen.pipeline import any_puzzle
from onceword.solvers import Verdict

_MOST_LETTERS_SHOWN = 12
_SECONDS_FOR_A_VERDICT, _MORE_FOR_EACH_WORD = 0.4, 2e-3
_CHUNKS_FROM = 8  # Fewer parts than this are deleted one by one.


class Part(NamedTuple):
    """A word or a constraint. `at` is its index among the words, absent words or bounds."""

    kind: Literal[
        "blocklist",
        "message",
        "no_fill",
        "camouflage",
        "absent",
        "pin",
        "alphabet",
        "reuse_cells",
        "bounds",
        "word",
    ]
    name: str
    """For messages only."""
    at: int = 0

    def entry(self, request: Request) -> str | None:
        """The word that the part is about, if any."""
        if self.kind == "absent":
            return request.absent[self.at].text
        return request.words[self.at].text if self.kind in ("word", "pin") else None

    def is_named_by(self, proof: Impossible, request: Request) -> bool:
        if self.kind == "word":
            return request.words[self.at].text in proof.named_words
        option = request.bounds[self.at].option if self.kind == "bounds" else self.kind
        return option in proof.named_options


def parts_of(request: Request) -> list[Part]:
    """The constraints, the dearest to a user first, and then the words that must be placed."""
    parts = [Part("blocklist", "the blocklist")] if request.blocked else []
    if request.message:
        parts.append(Part("message", "the message"))
    elif request.cover:
        parts.append(Part("no_fill", "--no-fill"))
    if request.camouflage > 1:
        parts.append(Part("camouflage", f"--camouflage {request.camouflage}"))
    parts += [Part("absent", absent_flag(word), at) for at, word in enumerate(request.absent)]
    words = list(enumerate(request.words))
    parts += [Part("pin", pin_flag(word), at) for at, word in words if word.pin]
    if not request.cover and _fill_is_narrow(request):
        letters = [letter for letter, _ in request.fill]
        shown = "".join(letters) if len(letters) <= _MOST_LETTERS_SHOWN else "its letters"
        parts.append(Part("alphabet", f"a fill of only {shown}"))
    if request.may_reuse_cells and not request.reuse_cells:
        parts.append(Part("reuse_cells", "no word over its own cells"))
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
    uncovered = ("message", 0) in gone or ("no_fill", 0) in gone
    widened = uncovered or ("alphabet", 0) in gone
    return replace(
        request,
        words=tuple(words),
        absent=tuple(word for at, word in enumerate(request.absent) if ("absent", at) not in gone),
        bounds=tuple(
            replace(bounds, least=0, most=None) if ("bounds", at) in gone else bounds
            for at, bounds in enumerate(request.bounds)
        ),
        blocked=() if ("blocklist", 0) in gone else request.blocked,
        message=None if uncovered else request.message,
        camouflage=0 if ("camouflage", 0) in gone else request.camouflage,
        reuse_cells=request.reuse_cells or ("reuse_cells", 0) in gone,
        fill=_widest_fill(request) if widened else request.fill,
    )


def verdict_on(request: Request, budget: Budget) -> Verdict:
    """Whether the request has a puzzle, so far as a portion of the budget can tell."""
    seconds = _SECONDS_FOR_A_VERDICT + _MORE_FOR_EACH_WORD * len(request.words)
    try:
        budget.spend(prices.setup(request))
        any_puzzle(request, budget.portion(seconds))
    except Impossible:
        return Verdict.INFEASIBLE
    except Unknown:
        return Verdict.UNKNOWN
    return Verdict.FEASIBLE


def shrunk(parts: list[Part], suffice: Callable[[list[Part]], bool], budget: Budget) -> list[Part]:
    """The parts less all that the others `suffice` without. Earlier ones are deleted first."""
    chunk = len(parts) + 1
    while chunk > 1 and not budget.exhausted:
        chunk = min(chunk, len(parts)) // 2 if len(parts) >= _CHUNKS_FROM else 1
        start = 0
        while start < len(parts) and not budget.exhausted:
            if suffice(rest := parts[:start] + parts[start + chunk :]):
                parts = rest
            else:
                start += chunk
    return parts


def wanted_for_camouflage(request: Request) -> list[str]:
    """The words' letters that camouflage would write, and that the fill does not have."""
    spelt = {letter for word in request.words for letter in word.letters}
    return sorted(spelt.difference(dict(request.fill))) if request.camouflage > 1 else []


def _fill_is_narrow(request: Request) -> bool:
    all_matter = dict(request.fill).keys() <= _letters_that_matter(request)
    return all_matter or bool(wanted_for_camouflage(request))


def _widest_fill(request: Request) -> tuple[tuple[str, float], ...]:
    added = [*wanted_for_camouflage(request), _harmless_letter(request)]
    return (*request.fill, *((letter, 1.0) for letter in added))


def _letters_that_matter(request: Request) -> set[str]:
    spelt = (word.letters for word in (*request.words, *request.absent))
    return set().union(*spelt, *request.blocked)


def _harmless_letter(request: Request) -> str:
    """A letter that is in no word, so that a fill which has it is as free as any can be."""
    taken = _letters_that_matter(request).union(dict(request.fill))
    letters = filter(str.isupper, map(chr, range(sys.maxunicode)))
    return next(letter for letter in letters if letter not in taken)
