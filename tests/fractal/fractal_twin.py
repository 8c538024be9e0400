"""Fractal word searches by brute force: build each level and look. Nothing here is Onceword's."""

from itertools import count, product

import twin


def expand(rules, grid):
    side = len(next(iter(rules.values())))
    return [[c for letter in row for c in rules[letter][n]] for row in grid for n in range(side)]


def level(rules, grid, number):
    for _ in range(number - 1):
        grid = expand(rules, grid)
    return [list(row) for row in grid]


def copies(grid, word):
    """The set of undirected paths, each a tuple of (row, column)."""
    if len(word) > 1:
        return twin.occurrences(grid, word)
    return {((r, c),) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == word}


def letter_at(rules, grid, number, row, col):
    """One cell of any level."""
    side = len(next(iter(rules.values())))
    scale = side ** (number - 1)
    letter = grid[row // scale][col // scale]
    while scale > 1:
        row, col, scale = row % scale, col % scale, scale // side
        letter = rules[letter][row // scale][col // scale]
    return letter


def least_level(rules, grid, word):
    """The word's first level however deep, or None for never. It searches forwards.

    Some levels up, the word lies within 2×2 cells. Each such square is grown and searched when it
    first turns up, and there are only so many.
    """
    side = len(next(iter(rules.values())))
    depth = next(n for n in count() if side**n >= len(word) - 1)
    for number in range(1, depth + 1):
        if copies(level(rules, grid, number), word):
            return number
    new, seen, number = _squares(grid), set(), depth
    while new:
        number += 1
        grown = (level(rules, square, depth + 1) for square in new)
        if any(set(word) <= set().union(*rows) and copies(rows, word) for rows in grown):
            return number
        seen |= new
        new = set().union(*(_squares(expand(rules, square)) for square in new)) - seen
    return None


def _squares(grid):
    corners = product(range(len(grid)), range(len(grid[0])))
    return {tuple(tuple(row[c : c + 2]) for row in grid[r : r + 2]) for r, c in corners}


def blocks_can_spell(rules, word):
    """Whether the word stands in some arrangement of blocks, as it must if it is below level 1."""
    side = len(next(iter(rules.values())))
    for (down, across), top, left in product(twin.COMPASS.values(), range(side), range(side)):
        needs = {}
        for n, letter in enumerate(word):
            (row, line), (col, place) = (
                divmod(top + n * down, side),
                divmod(left + n * across, side),
            )
            fitting = {x for x, block in rules.items() if block[line][place] == letter}
            needs[row, col] = needs.get((row, col), fitting) & fitting
        if all(needs.values()):
            return True
    return False


def two_cycles(left, right):
    """Two cells whose touching descendants go round these letters, in a sea of Z.

    On level n + 1 they are the middle of the top row, and read left[n] and right[n], cyclically.
    """
    rules = {"Z": ["ZZ", "ZZ"]}
    rules |= {left[n - 1]: [f"Z{letter}", "ZZ"] for n, letter in enumerate(left)}
    rules |= {right[n - 1]: [f"{letter}Z", "ZZ"] for n, letter in enumerate(right)}
    return {"rules": rules, "grid": [left[0] + right[0]]}


def leftover(rules, grid, words):
    """The letters of level 1 from which no word's first copies descend. Every word must appear."""
    side, ancestors = len(next(iter(rules.values()))), set()
    for word in words:
        number = least_level(rules, grid, word)
        scale = side ** (number - 1)
        for path in copies(level(rules, grid, number), word):
            ancestors |= {(row // scale, col // scale) for row, col in path}
    cells = product(range(len(grid)), range(len(grid[0])))
    return "".join(grid[row][col] for row, col in cells if (row, col) not in ancestors)
