"""Changes that mend an impossible request. Each is offered only once it has been solved."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import starmap
from shlex import quote
from string import ascii_uppercase
from typing import Any

from onceword.core.budget import Budget
from onceword.core.errors import Change, Impossible, Unknown
from onceword.core.geometry import Shape
from onceword.core.limits import longest_side
from onceword.core.request import Crossings, Order, Request
from onceword.gen.best import most_words
from onceword.gen.explain.parts import (
    Part,
    absent_flag,
    parts_of,
    pin_flag,
    pin_text,
    shrunk,
    verdict_on,
    wanted_for_camouflage,
    without,
)
from onceword.gen.sizing import first_shape, shapes_for_message, square, with_room_for_camouflage
from onceword.solvers import Verdict

Edit = tuple[str, dict[str, Any]]
"""What to do in words, and as keyword arguments."""

_IN_TURN = 4  # The nearest values are tried in turn, since wrapping grids are not monotone.
_SPARE_SIDES = 3
_SECONDS_TO_FIT = 0.3
_MOST_LETTERS_A_CELL = 10  # Past this, nearly the whole list would have to be left out.
_MOST_NAMED = 20


def changes_for(request: Request, order: Order, budget: Budget) -> tuple[Change, ...]:
    """Another size, looser constraints and fewer words: each that works, or else a mix."""
    ways = [_loosened] if order.grows else [_resized, _loosened, _shortened]
    tried = (way(request, order, budget.portion(budget.left * 0.6)) for way in ways)
    mended = [each for each in tried if each] or list(_mixed(request, order, budget))
    return tuple(_change_between(request, each, _count(each, order)) for each in mended)


def _mixed(request: Request, order: Order, budget: Budget) -> Iterator[Request]:
    """Another size together with looser constraints, for a request with faults of both kinds."""
    if parts := _constraints(request):
        roomy = _resized(_eased(request, parts), order, budget)
        if roomy and (mended := _loosened(replace(request, shape=roomy.shape), order, budget)):
            yield mended


def _resized(request: Request, order: Order, budget: Budget) -> Request | None:
    outline, shape = order.outline, request.shape
    if shape.holes and not outline:
        return None
    if request.cover:
        shapes = [each for each in shapes_for_message(request, outline) if each != shape]
        variants = (replace(request, shape=each) for each in shapes[:_IN_TURN])
        return next((each for each in variants if _works(each, budget)), None)
    roomy = first_shape(request, None, outline)
    roomy = with_room_for_camouflage(replace(request, shape=roomy), outline)
    last = min(max(roomy.rows, shape.rows, shape.cols) + _SPARE_SIDES, longest_side(request.rules))

    def with_side(side: int) -> Request:
        oblong = Shape(max(side, shape.rows), max(side, shape.cols))
        return replace(request, shape=square(side, outline) if outline else oblong)

    return _nearest(range(min(shape.rows, shape.cols) + 1, last + 1), with_side, budget)


def _loosened(request: Request, order: Order, budget: Budget) -> Request | None:
    """The request less the fewest constraints, with each bound moved no further than needed."""
    parts = _constraints(request)
    if not (parts and _works(_eased(request, parts), budget)):
        return None
    parts = shrunk(parts, lambda rest: bool(rest) and _works(_eased(request, rest), budget), budget)
    mended = _eased(request, parts)
    for part in parts:
        if part.kind == "bounds":
            mended = _tightened(mended, request, part.at, budget)
        elif part.kind == "camouflage":
            mended = _with_some_camouflage(mended, request.camouflage, budget)
    return mended


def _with_some_camouflage(mended: Request, asked: int, budget: Budget) -> Request:
    """A request that works, with as much of the camouflage that was asked as is found to."""
    for least in range(2, asked):
        if not _works(more := replace(mended, camouflage=least), budget):
            break
        mended = more
    return mended


def _tightened(mended: Request, request: Request, at: int, budget: Budget) -> Request:
    """A request that works, with one of its bounds brought back towards what was asked."""
    asked, cells = request.bounds[at], len(request.shape.cells)

    def with_bound(**limit: int) -> Request:
        bounds = list(mended.bounds)
        bounds[at] = replace(bounds[at], **limit)  # type: ignore[arg-type]
        return replace(mended, bounds=tuple(bounds))

    if asked.least:
        leasts = range(min(asked.least, max(cells, len(request.words))), -1, -1)
        mended = _nearest(leasts, lambda least: with_bound(least=least), budget) or mended
    if asked.most is not None:
        mosts = range(asked.most, max(asked.most, cells) + 1)
        mended = _nearest(mosts, lambda most: with_bound(most=most), budget) or mended
    return mended


def _shortened(request: Request, order: Order, budget: Budget) -> Request | None:
    """The request with the fewest words found to leave out, or with fewer drawn."""
    if order.draw:
        return _fewer_drawn(request, order, budget)
    hopeless = request.letter_count > _MOST_LETTERS_A_CELL * len(request.shape.cells)
    if budget.exhausted or hopeless or len(request.words) < 2 or request.cover:
        return None
    try:
        unplaced = set(most_words(request, budget.portion(_SECONDS_TO_FIT), budget).unplaced)
    except (Impossible, Unknown):
        return None
    words = tuple(word for word in request.words if word.text not in unplaced)
    shorter = replace(request, words=words)
    if request.fills_from_words:
        spelt = {letter for word in words for letter in word.letters}
        shorter = replace(shorter, fill=tuple(each for each in request.fill if each[0] in spelt))
    return shorter if _works(shorter, budget) else None


def _fewer_drawn(request: Request, order: Order, budget: Budget) -> Request | None:
    if not (order.draw and order.draw.keeps_count and order.draw.spares):
        return None
    *others, quota = request.bounds
    fixed = sum(not word.optional for word in request.words)

    def drawing(count: int) -> Request:
        return replace(request, bounds=(*others, replace(quota, least=count, most=count)))

    return _nearest(range(quota.least - 1, fixed, -1), drawing, budget)


def _count(request: Request, order: Order) -> int | None:
    """The --count of a request whose words are drawn."""
    if not (order.draw and order.draw.keeps_count):
        return None
    placed = request.bounds[-1].least if order.draw.spares else len(request.words)
    return placed - sum(word.secret for word in request.words)


def _constraints(request: Request) -> list[Part]:
    """The parts that an option can loosen."""
    counts = {("bounds", at) for at, each in enumerate(request.bounds) if each.option == "count"}
    parts = parts_of(request)
    return [part for part in parts if part.kind != "word" and (part.kind, part.at) not in counts]


def _eased(request: Request, parts: list[Part]) -> Request:
    """The request without these constraints, and with only a fill that a user can ask for."""
    fill = request.fill
    if any(part.kind == "alphabet" for part in parts):
        taken = set(dict(fill)).union(*(word.letters for word in request.words + request.absent))
        spare = [letter for letter in ascii_uppercase if letter not in taken]
        fill = tuple(
            (letter, 1.0) for letter in [*dict(fill), *wanted_for_camouflage(request), *spare[:1]]
        )
    return replace(without(request, parts), fill=fill)


def _nearest(
    values: Sequence[int], variant: Callable[[int], Request], budget: Budget
) -> Request | None:
    """The variant for the earliest value found to work. Later values are the easier ones."""
    if not values:
        return None
    low, high = 0, len(values) - 1
    easiest_works = _works(variant(values[high]), budget)  # First, while there is surely time.
    for value in values[: min(_IN_TURN, high)]:
        verdict, low = verdict_on(variant(value), budget), low + 1
        if verdict is Verdict.FEASIBLE:
            return variant(value)
        if verdict is Verdict.UNKNOWN:
            break
    if not easiest_works:
        return None
    while low < high and not budget.exhausted:
        middle = (low + high) // 2
        low, high = (low, middle) if _works(variant(values[middle]), budget) else (middle + 1, high)
    return variant(values[high])


def _works(request: Request, budget: Budget) -> bool:
    return verdict_on(request, budget) is Verdict.FEASIBLE


def _change_between(old: Request, new: Request, count: int | None) -> Change:
    """What a user would type. `count` is the --count that `new` stands for, if any."""
    flags = dict(_flags_to_use(old, new))
    edits = list(_other_edits(old, new))
    if count and (new.shape != old.shape or not (flags or edits)):
        flags["count"] = count  # Or a larger grid might draw more words.
    if flags:
        edits.insert(0, (f"use {' '.join(starmap(_flag, flags.items()))}", flags))
    kept = {word.letters for word in new.words}
    if left_out := tuple(word.text for word in old.words if word.letters not in kept):
        edits.append((f"leave out {in_words(list(map(repr, left_out)))}", {}))
    options = {key: value for _, options in edits for key, value in options.items()}
    return Change(", and ".join(text for text, _ in edits), options, left_out)


def _flags_to_use(old: Request, new: Request) -> Iterator[tuple[str, int | str]]:
    if new.shape != old.shape:
        rows, cols = new.shape.rows, new.shape.cols
        yield "size", rows if rows == cols else f"{rows}x{cols}"
    if (alphabet := _wider_alphabet(old, new)) and not old.fills_from_words:
        yield "alphabet", alphabet
    if new.camouflage != old.camouflage:
        yield "camouflage", new.camouflage
    for was, now in zip(old.bounds, new.bounds, strict=True):
        if now.least != was.least and was.option != "count":
            yield was.option, now.least
        if isinstance(was, Crossings) and now.most is not None and now.most != was.most:
            yield "max_crossings", now.most


def _other_edits(old: Request, new: Request) -> Iterator[Edit]:
    if new.blocked != old.blocked:
        text = "use --no-blocklist and drop any --blocklist"
        yield text, {"no_blocklist": True, "blocklist": None}
    if new.reuse_cells != old.reuse_cells:
        yield "use --reuse-cells", {"reuse_cells": True}
    if new.message != old.message and old.message:
        yield "drop --message", {"message": None}
    elif new.message != old.message:
        yield "drop --no-fill", {"no_fill": False}
    if new.absent != old.absent:
        kept = set(new.absent)
        flags = [absent_flag(word) for word in old.absent if word not in kept]
        yield f"drop {in_words(flags)}", {"absent": [word.text for word in new.absent]}
    pins = {word.letters: pin_text(word) for word in new.words if word.pin}
    if flags := [pin_flag(word) for word in old.words if word.pin and word.letters not in pins]:
        yield f"drop {in_words(flags)}", {"pin": list(pins.values())}
    if (alphabet := _wider_alphabet(old, new)) and old.fills_from_words:
        text = f"use {_flag('alphabet', alphabet)} in place of --fill words"
        yield text, {"alphabet": alphabet, "fill": None}
    for was, now in zip(old.bounds, new.bounds, strict=True):
        if isinstance(was, Crossings) and now.most is None and was.most is not None:
            yield f"drop {was.name}", {"max_crossings": None}


def _flag(option: str, value: int | str) -> str:
    return f"--{option.replace('_', '-')} {quote(str(value))}"


def _wider_alphabet(old: Request, new: Request) -> str | None:
    return "".join(dict(new.fill)) if dict(new.fill).keys() - dict(old.fill).keys() else None


def in_words(names: list[str]) -> str:
    """The names as "a, b and c", with the tail of a long list only counted."""
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
