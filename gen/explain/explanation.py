"""A proof, with a minimal set of parts in conflict and the changes that would mend it."""

from collections.abc import Callable

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible
from onceword.core.request import Order, Request
from onceword.gen.candidates import Candidates
from onceword.gen.explain.changes import changes_for, in_words
from onceword.gen.explain.parts import Part, parts_of, shrunk, verdict_on, without
from onceword.gen.refusals import refuse_at_any_size, refuse_on_this_board
from onceword.solvers import Verdict

_SECONDS_FOR_CHANGES = 2.0
_SECONDS_FOR_THE_CONFLICT = 2.0


def explained(
    request: Request, proof: Impossible, budget: Budget, order: Order | None = None
) -> Impossible:
    """The proof, with a conflict and the changes that work. `request` is all `order` allows."""
    order = order or Order(request=request)
    changes = changes_for(request, order, budget.portion(_SECONDS_FOR_CHANGES))
    parts, minimal = _conflict_in(
        request, budget.portion(_SECONDS_FOR_THE_CONFLICT), sized=not order.grows
    )
    others: list[str] = []
    if proof.named_words and proof.named_words != _entries(request, parts):
        faults = str(proof).splitlines()
        proof, parts = _reason_for(request, parts)
        if str(proof) in faults:  # It was one of several, and the user must mend the others too.
            others = [f"Also, {fault}." for fault in faults if fault != str(proof)]
    conflict = [part.name for part in parts]
    lines = [str(proof)]
    if not minimal:
        lines.append(f"In conflict: {in_words(conflict)}.")
        lines.append("The search for the cause ran out of time, so this may not be minimal.")
    elif len(conflict) > 1:
        lines.append(f"In conflict: {in_words(conflict)}. Without any one, the others can be met.")
    elif parts and not parts[0].is_named_by(proof, request):
        lines.append(f"The cause is {conflict[0]} alone.")
    lines += others
    lines += [
        f"{'Or' if at else 'To get a puzzle,'} {change.text}." for at, change in enumerate(changes)
    ]
    if not changes:
        lines.append("No change that gives a puzzle was found.")
    return Impossible(
        "\n".join(lines),
        named_words=proof.named_words,
        named_options=proof.named_options,
        conflict=tuple(conflict),
        minimal=minimal,
        changes=changes,
    )


def _entries(request: Request, parts: list[Part]) -> set[str]:
    return {entry for part in parts if (entry := part.entry(request))}


def _reason_for(request: Request, parts: list[Part]) -> tuple[Impossible, list[Part]]:
    """Why these very parts conflict, and those of them that the reason needs."""
    alone = without(request, set(parts_of(request)).difference(parts))
    try:
        refuse_at_any_size(alone)
        _refuse_on_the_board(alone)
    except Impossible as proof:
        named = {None, *(proof.named_words or _entries(request, parts))}
        return proof, [part for part in parts if part.entry(request) in named]
    return Impossible(f"there is no way to place these words in {request.shape}"), parts


def _conflict_in(request: Request, budget: Budget, *, sized: bool) -> tuple[list[Part], bool]:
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
        verdict = verdict_on(only(kept), budget)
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
