"""Which of a folder's puzzles a plan keeps. Each is kept in at most one place."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path

from onceword.books.folder import BookFolder, read_puzzle_file
from onceword.books.records import Home, PuzzleFile, Record, Stored
from onceword.books.series import Series
from onceword.books.topics import Planned, Topic
from onceword.catalog.former_shapes import former_outline
from onceword.catalog.themes import load_theme
from onceword.core.errors import InputError, VerificationError
from onceword.core.geometry import Shape
from onceword.core.letters import graphemes
from onceword.core.puzzle import Puzzle
from onceword.core.request import Word
from onceword.solvers.verify import verify
from onceword.wordlists.given import blocked_words

TRIES_FOR_A_NEW_GRID = 50
"""A grid that came out the same as an earlier one is made again, from each next seed in turn."""


_TIES: tuple[Callable[[Home], object], ...] = (
    lambda home: home,
    lambda home: (home.section, home.list),
    lambda home: (home.section_number, home.list),
    lambda home: home.list,
    lambda home: (home.section_number, home.section),
    lambda home: None,
)
"""Of puzzles with equal records, each goes where most of its home is as it was."""


def kept_puzzles(
    plan: Iterable[Planned], folder: BookFolder, seed: int, series: Series
) -> dict[int, Stored]:
    """The stored puzzle for each planned one that has one, by its number."""
    if not folder.stored:
        return {}
    plan = list(plan)
    kept = _by_record(plan, folder.stored)
    taken = {each.file for each in kept.values()}
    kept |= _as_copies(
        [planned for planned in plan if planned.number not in kept],
        [each for each in folder.stored if each.file not in taken],
    )
    if seed == folder.seed:
        unrecorded = [each for each in folder.stored if not each.record]
        kept |= _by_agreement(
            [planned for planned in plan if planned.number not in kept], unrecorded
        )
    is_drawn = {planned.number: not planned.topic.is_for_one_puzzle for planned in plan}
    return {n: s for n, s in kept.items() if not series.rules_out(s, by_its_words=is_drawn[n])}


def read_stored(file: Path) -> PuzzleFile:
    if not (recorded := read_puzzle_file(file)):
        raise InputError(f"{file} was changed or removed during the run", kind="file")
    return recorded


def _by_record(plan: Sequence[Planned], stored: Sequence[Stored]) -> dict[int, Stored]:
    kept: dict[int, Stored] = {}
    for tie in _TIES:
        taken = {each.file for each in kept.values()}
        waiting = defaultdict(list)
        for each in stored:
            if each.record and each.file not in taken:
                waiting[each.record.stated, each.record.repeat, tie(each.record.home)].append(each)
        for planned in (planned for planned in plan if planned.number not in kept):
            alike = waiting[planned.record.stated, planned.record.repeat, tie(planned.record.home)]
            if found := next((each for each in alike if planned.topic.offers(each.texts)), None):
                alike.remove(found)
                kept[planned.number] = found
    return kept


def _as_copies(plan: Sequence[Planned], stored: Sequence[Stored]) -> dict[int, Stored]:
    """A puzzle of a built-in list stays when the user's own copy of that list takes its place."""

    def apart_from_its_words(record: Record) -> tuple[str, str, int]:
        stated = json.loads(record.stated)
        return repr([stated["seed"], stated["options"]]), record.home.list, record.repeat

    def holds(topic: Topic, each: Stored) -> bool:
        if topic.use == "list":
            return {*map(topic.plain, each.texts)} == {
                topic.plain(w.text) for w in topic.resolver.fixed
            }
        return topic.use == "pool" and topic.offers(each.texts)

    builtin = {
        apart_from_its_words(each.record): each
        for each in (stored if plan else ())
        if each.record
        and each.source.keys() & {"theme", "collection"}
        and "level" not in each.source
    }
    kept = {}
    for planned in plan if builtin else ():
        key = apart_from_its_words(planned.record)
        if key in builtin and not planned.topic.level and holds(planned.topic, builtin[key]):
            kept[planned.number] = builtin.pop(key)
    return kept


def _by_agreement(plan: Sequence[Planned], stored: Sequence[Stored]) -> dict[int, Stored]:
    """Puzzles with no record: those made from a planned seed first, then the others in order."""
    left = {s.file: (s, read.puzzle) for s in stored if (read := read_puzzle_file(s.file))}
    by_seed: defaultdict[int | None, list[Path]] = defaultdict(list)
    for file, (_, puzzle) in left.items():
        by_seed[puzzle.seed].append(file)
    kept: dict[int, Stored] = {}
    for extra in range(TRIES_FOR_A_NEW_GRID + 1 if left else 0):
        for planned in plan:
            for file in by_seed.get(planned.seed + extra, ()):
                is_free = planned.number not in kept and file in left
                if is_free and _agrees(planned.topic, left[file][1], same_seed=True):
                    kept[planned.number] = left.pop(file)[0]
    for topic, own in groupby(
        [s for s in plan if s.number not in kept], lambda planned: planned.topic
    ):
        agreeing = (f for f, (_, puzzle) in list(left.items()) if _agrees(topic, puzzle))
        kept |= {
            planned.number: left.pop(file)[0] for planned, file in zip(own, agreeing, strict=False)
        }
    return kept


def _agrees(topic: Topic, puzzle: Puzzle, *, same_seed: bool = False) -> bool:
    """Whether the puzzle is what the topic asks for, as far as that can be verified."""
    topic = topic.spelt_as(puzzle)
    spec, resolver = topic.spec, topic.resolver
    return (
        _has_its_words(topic, puzzle, same_seed)
        and Shape.of(puzzle.grid) in _shapes(topic, puzzle)
        and spec.language in (None, puzzle.language)
        and (puzzle.keep_accents, puzzle.blocklist)
        == (bool(spec.keep_accents), not spec.no_blocklist)
        and any(note.kind == "score" for note in puzzle.notes) == ((spec.hardest or 1) > 1)
        and (puzzle.message is None) == (spec.message is None)
        and set(puzzle.absent) == {"".join(word.letters) for word in resolver.request.absent}
        and _passes_the_verifier(topic, puzzle)
    )


def _has_its_words(topic: Topic, puzzle: Puzzle, same_seed: bool) -> bool:
    texts = [*(word.text for word in puzzle.words), *puzzle.unplaced]
    held, secret = set(map(topic.plain, texts)), [w for w in puzzle.words if w.secret]
    fixed = {topic.plain(word.text): word.secret for word in topic.resolver.fixed}
    if not (held >= fixed.keys() and all(fixed.get(topic.plain(w.text)) for w in secret)):
        return False
    if puzzle.unplaced and not topic.spec.fit:
        return False
    if topic.use == "list":
        return held == fixed.keys()
    hidden = sum(fixed.values())
    if topic.spec.count and len(held) != max(topic.spec.count + hidden, len(fixed)):
        return False
    if topic.use == "pool":
        return topic.offers(texts)
    # A release may have changed the theme, but only this theme's name gives this seed.
    return same_seed or held <= {*fixed, *(topic.plain(e.text) for e in topic.words.entries)}


def _shapes(topic: Topic, puzzle: Puzzle) -> Iterator[Shape]:
    """The shapes that the topic could have given a grid of about this size."""
    resolver, spec, side = topic.resolver, topic.spec, max(puzzle.rows, puzzle.cols)
    if not resolver.grows:
        yield resolver.request.shape
    elif not resolver.outline:
        yield Shape(puzzle.rows, puzzle.cols)
    sizes = [spec.size] if isinstance(spec.size, tuple) else []
    if resolver.grows:
        sizes = [(side, side), (puzzle.rows, puzzle.cols)]
    former = former_outline(spec.shape) if isinstance(spec.shape, str) else None
    for outline in filter(None, (resolver.outline, former)):
        yield from (outline.shape(*size) for size in sizes)


def _passes_the_verifier(topic: Topic, puzzle: Puzzle) -> bool:
    """The rules, pins, quotas, message, alphabet and the user's own blocklist hold."""
    spec, resolver = topic.spec, topic.resolver
    pins = {topic.plain(word.text): word.pin for word in resolver.fixed}
    words = [
        Word(w.text, graphemes(w.letters), pin=pins.get(topic.plain(w.text))) for w in puzzle.words
    ]
    alphabet = resolver.speller.of_option("alphabet", spec.alphabet)
    request = replace(
        resolver.request,
        words=tuple(words),
        shape=Shape.of(puzzle.grid),
        fill=tuple((cell, 1.0) for cell in alphabet or {*chain(*puzzle.grid)} if cell),
        blocked=blocked_words(replace(spec, no_blocklist=True), resolver.speller)[0],
    )
    try:
        verify(puzzle, request)
    except VerificationError:
        return False
    return True


def is_drawn_from(stored: Stored, themes: Sequence[str]) -> bool:
    """Whether a puzzle was drawn from one of these themes."""
    if stored.record:
        return stored.source.get("theme") in themes
    return any(
        2 * len({*load_theme(t).words} & {*stored.texts}) > len(stored.texts) for t in themes
    )
