"""The difference between two requests, as the flags and edits that a user would make."""

from collections.abc import Iterator
from shlex import quote
from typing import Any

from onceword.core.errors import Change
from onceword.core.request import Bounds, Crossings, Quota, Request
from onceword.gen.explain.conflicts import absent_flag, pin_flag, pin_text

Edit = tuple[str, dict[str, Any]]

_MOST_NAMED = 20


def change_between(old: Request, new: Request, count: int | None) -> Change:
    """The change from `old` to `new`. `count` is the --count that `new` stands for, if any."""
    edits = [*_size_edits(old, new), *_constraint_edits(old, new), *_bounds_edits(old, new)]
    if count and (new.shape != old.shape or not edits):
        edits.append(_use("count", count))  # Or a larger grid might draw more words.
    kept = {word.letters for word in new.words}
    left_out = tuple(word.text for word in old.words if word.letters not in kept)
    flags = [text for text, _ in edits if text.startswith("--")]
    texts = [f"use {' '.join(flags)}"] if flags else []
    texts += [text for text, _ in edits if text not in flags]
    if left_out:
        texts.append(f"leave out {in_words(list(map(repr, left_out)))}")
    options = {name: value for _, options in edits for name, value in options.items()}
    return Change(", and ".join(texts), options, left_out)


def in_words(names: list[str]) -> str:
    """The names as "a, b and c", with the tail of a long list only counted."""
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def option_for_least(bounds: Bounds) -> str | None:
    """The option that sets this lower bound, unless it is a count of words."""
    if isinstance(bounds, Crossings):
        return "min_crossings"
    if isinstance(bounds, Quota) and (bounds.wrapped or bounds.skewed):
        return "min_wrapped" if bounds.wrapped else "min_skewed"
    return None


def _use(option: str, value: int | str) -> Edit:
    return f"--{option.replace('_', '-')} {quote(str(value))}", {option: value}


def _size_edits(old: Request, new: Request) -> Iterator[Edit]:
    if new.shape != old.shape:
        rows, cols = new.shape.rows, new.shape.cols
        yield _use("size", rows if rows == cols else f"{rows}x{cols}")


def _constraint_edits(old: Request, new: Request) -> Iterator[Edit]:
    if new.blocked != old.blocked:
        yield (
            "use --no-blocklist and drop any --blocklist",
            {"no_blocklist": True, "blocklist": None},
        )
    if new.message != old.message:
        yield "drop --message", {"message": None}
    if new.absent != old.absent:
        kept = set(new.absent)
        flags = [absent_flag(word) for word in old.absent if word not in kept]
        yield f"drop {in_words(flags)}", {"absent": [word.text for word in new.absent]}
    pins = {word.letters: pin_text(word) for word in new.words if word.pin}
    if flags := [pin_flag(word) for word in old.words if word.pin and word.letters not in pins]:
        yield f"drop {in_words(flags)}", {"pin": list(pins.values())}
    if dict(new.fill).keys() - dict(old.fill).keys():
        text, options = _use("alphabet", "".join(dict(new.fill)))
        if fills_from_words(old):
            text, options = f"use {text} in place of --fill words", options | {"fill": None}
        yield text, options


def _bounds_edits(old: Request, new: Request) -> Iterator[Edit]:
    for was, now in zip(old.bounds, new.bounds, strict=True):
        if now.least != was.least and (option := option_for_least(was)):
            yield _use(option, now.least)
        if now.most != was.most and isinstance(was, Crossings):
            dropped: Edit = f"drop {was.name}", {"max_crossings": None}
            yield dropped if now.most is None else _use("max_crossings", now.most)


def fills_from_words(request: Request) -> bool:
    """Whether the fill is the words' own letters. Only then are its weights whole counts."""
    return all(isinstance(weight, int) for _, weight in request.fill) and sum(
        weight for _, weight in request.fill
    ) == sum(len(word.letters) for word in request.words)
