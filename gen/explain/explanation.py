"""Why a request is impossible, and what change would mend it."""

from onceword.core.budget import Budget
from onceword.core.errors import Impossible
from onceword.core.order import Order
from onceword.core.request import Request
from onceword.gen.explain.changes import in_words
from onceword.gen.explain.conflicts import conflict_in
from onceword.gen.explain.remedies import changes_for
from onceword.gen.refusals import refuse_at_any_size

_SECONDS_FOR_CHANGES = 2.0
_SECONDS_FOR_THE_CONFLICT = 2.0


def explained(
    request: Request, proof: Impossible, budget: Budget, order: Order | None = None
) -> Impossible:
    """The proof, with a conflict and the changes that work. `request` is all `order` allows."""
    order = order or Order(request=request)
    changes = changes_for(request, order, budget.portion(_SECONDS_FOR_CHANGES))
    parts, minimal = conflict_in(
        request, budget.portion(_SECONDS_FOR_THE_CONFLICT), sized=not order.grows
    )
    conflict = [part.name for part in parts]
    lines = [str(proof)]
    if not minimal:
        lines.append(f"In conflict: {in_words(conflict)}.")
        lines.append("The search for the cause ran out of time, so this may not be minimal.")
    elif len(conflict) > 1:
        lines.append(f"In conflict: {in_words(conflict)}. Without any one, the others can be met.")
    elif conflict and conflict[0] not in str(proof):
        lines.append(f"The cause is {conflict[0]} alone.")
    lines += [
        f"{'Or' if at else 'To get a puzzle,'} {change.text}." for at, change in enumerate(changes)
    ]
    if not changes:
        lines.append("No change that gives a puzzle was found.")
    return Impossible("\n".join(lines), conflict=tuple(conflict), minimal=minimal, changes=changes)


def refuse_with_an_explanation(order: Order) -> None:
    """Raise `Impossible`, explained, if no grid of any size could meet the order."""
    try:
        refuse_at_any_size(order.request)
    except Impossible as proof:
        raise explained(order.request, proof, Budget(order.time_limit), order) from None
