"""The stated limits. Input past one is refused at once."""

from onceword.core.errors import InputError
from onceword.core.rules import Rules

MOST_WORDS = 2_000
MOST_LETTERS = 200
MOST_POOL_WORDS = 200_000
MOST_PASSAGE_CHARACTERS = 10_000
MOST_PUZZLES = 100_000
MOST_TRIES = 10_000
MOST_OCCURRENCES = 200_000


def longest_side(rules: Rules, *, finding: bool = False) -> int:
    if finding:
        return 200 if rules.any_angle else 2_000
    return 50 if rules.any_angle else 200


def check_size(rows: int, cols: int, rules: Rules, *, finding: bool = False) -> None:
    side = longest_side(rules, finding=finding)
    if max(rows, cols) > side:
        job = "finding" if finding else "generating"
        angles = " at any angle" if rules.any_angle else ""
        raise InputError(
            f"{rows}×{cols} is past the limit of {side}×{side} for {job}{angles}",
            kind="limit",
            option=None if finding else "size",
        )


def check_count(count: int, limit: int, what: str, option: str | None = None) -> None:
    if count > limit:
        fault = f"{count:,} {what} are past the limit of {limit:,}"
        raise InputError(fault, kind="limit", option=option)
