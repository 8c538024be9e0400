"""Fractal word searches by brute force: build each level and look. Nothing here is Onceword's."""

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
