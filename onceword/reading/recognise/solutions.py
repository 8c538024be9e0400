"""Telling a solution from a puzzle, and giving each solution to its puzzle."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import chain, product

from onceword.core.puzzle import Grid
from onceword.reading.sighting import Sighting

_MOST_WRONG = 0.15  # Of a solution's letters. Unrelated grids differ in nine of ten.
_MOST_CROPPED = 12  # Blank rows or columns that a solution may have lost at its edges.
_MOST_TRIED = 500
_SOLUTION_TITLE = re.compile(r"solu|solved|answer|\bkey\b|lösung|oplossing", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")


def with_solutions(seen: list[Sighting]) -> list[Sighting]:
    """The puzzles in order. A grid that repeats another, or part of it, is that one's solution."""
    if len(seen) < 2:
        return seen
    grids = [_in_capitals(sighting.grid) for sighting in seen]
    counts = [sum(len(row) - row.count(None) for row in grid) for grid in grids]
    puzzles: dict[int, Sighting] = {}
    holding: defaultdict[tuple[str | None, ...], list[int]] = defaultdict(list)
    for index in sorted(range(len(seen)), key=lambda i: (-counts[i], not seen[i].words)):
        grid = grids[index]
        rivals = list(dict.fromkeys(i for row in grid for i in holding.get(row, ())))
        if not seen[index].words or counts[index] < len(grid) * len(grid[0]):
            rivals += (i for i in puzzles if counts[i] > counts[index] or not seen[index].words)
        rivals = [i for i in rivals if puzzles[i].solution is None][:_MOST_TRIED] + rivals[:1]
        for rival in rivals:
            if _may_solve(seen[index], puzzles[rival]) and (
                corner := _corner(grid, grids[rival], counts[index])
            ):
                puzzles[rival] = _solved(puzzles[rival], seen[index], corner)
                break
        else:
            puzzles[index] = seen[index]
            for row in grid:
                holding[row].append(index)
    return [puzzles[index] for index in sorted(puzzles)]


def _in_capitals(grid: Grid) -> Grid:
    if "".join(filter(None, chain.from_iterable(grid))).isupper():
        return grid
    return tuple(tuple(cell and cell.upper() for cell in row) for row in grid)


def _may_solve(copy: Sighting, puzzle: Sighting) -> bool:
    """A grid that already has a solution takes no other that brings a list of its own."""
    return not copy.words or (puzzle.solution is None and not _stands_alone(copy, puzzle))


def _stands_alone(copy: Sighting, puzzle: Sighting) -> bool:
    """Whether the same grid comes again as a puzzle: under another number, or with other words."""
    if copy.grid != puzzle.grid or any(_SOLUTION_TITLE.search(s.title) for s in (copy, puzzle)):
        return False
    if copy.title != puzzle.title and _NUMBER.split(copy.title) == _NUMBER.split(puzzle.title):
        return True
    return bool(puzzle.words) and 2 * len(_other_words(copy, puzzle)) > len(copy.words)


def _other_words(copy: Sighting, puzzle: Sighting) -> list[str]:
    listed = {entry.text.casefold() for entry in puzzle.words}
    return [entry.text for entry in copy.words if entry.text.casefold() not in listed]


def _corner(part: Grid, whole: Grid, count: int) -> tuple[int, int] | None:
    """Where the top left of `part` lies in `whole`, if nearly all its letters agree there."""
    down, across = len(whole) - len(part), len(whole[0]) - len(part[0])
    if min(down, across) < 0 or max(down, across) > _MOST_CROPPED:
        return None
    for top, left in product(range(down + 1), range(across + 1)):
        spare = int(_MOST_WRONG * count)
        for row, under in zip(part, whole[top:], strict=False):
            if row != under:
                spare -= sum(a not in (None, b) for a, b in zip(row, under[left:], strict=False))
                if spare < 0:
                    break
        else:
            return top, left
    return None


def _solved(puzzle: Sighting, copy: Sighting, corner: tuple[int, int]) -> Sighting:
    (top, left), width = corner, len(puzzle.grid[0])
    rows: list[tuple[str | None, ...]] = [(None,) * width] * len(puzzle.grid)
    for index, row in enumerate(copy.grid, top):
        rows[index] = (None,) * left + row + (None,) * (width - left - len(row))
    others = _other_words(copy, puzzle) if puzzle.words and not puzzle.stated else []
    ignored = copy.ignored if copy.page == puzzle.page else copy.doubtful
    return replace(
        puzzle,
        ignored=(*puzzle.ignored, *ignored, *others),
        doubtful=(*puzzle.doubtful, *copy.doubtful, *others),
        solution=tuple(rows),
        words=puzzle.words if puzzle.words or puzzle.stated else copy.words,
        key=puzzle.key or copy.key,
        stated=puzzle.stated or copy.stated,
    )
