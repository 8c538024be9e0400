"""An error as the page shows it."""

from typing import Any

from onceword.core.errors import Impossible, OncewordError


def problem_of(error: OncewordError) -> dict[str, Any]:
    """`changes` are those that are known to work. `words` are the entries that it speaks of."""
    return {
        "kind": error.kind,
        "message": str(error),
        "option": error.option,
        "words": sorted(error.named_words) if isinstance(error, Impossible) else [],
        "changes": [
            {"text": each.text, "options": each.options, "leaveOut": each.leave_out}
            for each in error.changes
        ],
    }
