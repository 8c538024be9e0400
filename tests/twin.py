"""The slow, obvious twin of the searcher and the pipeline. It imports nothing from onceword.

A grid is a list of rows, with None for a hole. A cell is (row, column), and a path is a tuple of
cells. A word is a string or a tuple of letters. A layout maps each word to its path.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, pairwise, permutations, product
from math import gcd

import regex

COMPASS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}


@cache
def letters_of(word):
    return tuple(regex.findall(r"\X", word)) if isinstance(word, str) else word


@cache
def steps(rows, cols, directions="all", wrap=False, max_step=None):
    """The shortest coprime pair for each way of walking the cells; the greater on a tie."""
    if directions == "any":
        reach = max_step or 3 * max(rows, cols)
        pairs = [pair for pair in product(range(-reach, reach + 1), repeat=2) if gcd(*pair) == 1]
    else:
        pairs = [COMPASS[name] for name in (COMPASS if directions == "all" else directions)]
    if not wrap:
        return tuple((r, c) for r, c in pairs if abs(r) < rows and abs(c) < cols)
    shortest = _shortest_pairs(rows, cols)
    return tuple(dict.fromkeys(shortest[r % rows, c % cols] for r, c in pairs))


@cache
def _shortest_pairs(rows, cols):
    reach = 3 * max(rows, cols)
    pairs = [pair for pair in product(range(-reach, reach + 1), repeat=2) if gcd(*pair) == 1]
    pairs.sort(key=lambda pair: (-(pair[0] ** 2) - pair[1] ** 2, pair))
    return {(r % rows, c % cols): (r, c) for r, c in pairs}


def walk(rows, cols, start, step, length, wrap):
    """The cells from `start` on, or None if they run off a grid that does not wrap."""
    path = [(start[0] + i * step[0], start[1] + i * step[1]) for i in range(length)]
    if wrap:
        return tuple((r % rows, c % cols) for r, c in path)
    return tuple(path) if all(0 <= r < rows and 0 <= c < cols for r, c in path) else None


def undirected(path):
    """One name for a path and its reverse."""
    return min(path, path[::-1])


class Sheet:
    """A grid that knows where each letter is."""

    def __init__(self, grid):
        self.rows, self.cols = len(grid), len(grid[0])
        self.at = {(r, c): each for r, row in enumerate(grid) for c, each in enumerate(row)}
        self.holding = defaultdict(list)
        for cell, letter in self.at.items():
            self.holding[letter].append(cell)

    def find(self, word, directions="all", wrap=False, max_step=None, counted=False):
        letters, rows, cols = letters_of(word), self.rows, self.cols
        directions = directions if isinstance(directions, str) else tuple(directions)
        tried = steps(rows, cols, directions, wrap, max_step)
        if counted:
            tried = set(tried + steps(rows, cols, "all", wrap))
        found = set()
        for (row, col), step in product(self.holding[letters[0]], tried):
            r, c = row, col
            for letter in letters[1:]:
                r, c = r + step[0], c + step[1]
                if self.at.get((r % rows, c % cols) if wrap else (r, c)) != letter:
                    break
            else:
                found.add(undirected(walk(rows, cols, (row, col), step, len(letters), wrap)))
        return found


def occurrences(grid, word, directions="all", wrap=False, max_step=None, counted=False):
    """The set of undirected paths that spell the word; if `counted`, on the compass as well."""
    return Sheet(grid).find(word, directions, wrap, max_step, counted)


def clashes(grid, layout, absent=(), blocked=(), **rules):
    """A (kind, word) pair for each "duplicate", "absent" or "blocked" copy in the grid."""
    sheet = Sheet(grid)
    covers = {word: set(path) for word, path in layout.items()}
    for word, own in layout.items():
        for copy in sheet.find(word, counted=True, **rules) - {undirected(own)}:
            if not any(cells >= set(copy) for other, cells in covers.items() if other != word):
                yield "duplicate", word
    for word in absent:
        for _ in sheet.find(word, counted=True, **rules):
            yield "absent", word
    for word in blocked:
        for copy in sheet.find(word):
            if not any(cells >= set(copy) for cells in covers.values()):
                yield "blocked", word


def nested(layout):
    """The words whose cells all belong to one other word."""
    return [a for a, b in permutations(layout, 2) if set(layout[a]) <= set(layout[b])]


def faults(puzzle, blocked=()):
    """The broken promises of a puzzle file, as sorted (kind, word) pairs.

    The kinds: "missing" (not where the key says, by the rules), "nested" (placed inside another
    word), "duplicate", "absent" and "blocked".
    """
    grid, sheet = puzzle["grid"], Sheet(puzzle["grid"])
    given = puzzle.get("rules", {})
    rules = {key: given[key] for key in ("directions", "wrap", "max_step") if key in given}
    found, layout = [], {}
    for answer in puzzle["words"]:
        word, start = answer["letters"], (answer["row"], answer["col"])
        letters = letters_of(word)
        path = walk(sheet.rows, sheet.cols, start, answer["step"], len(letters), rules.get("wrap"))
        spelt = path and tuple(sheet.at[cell] for cell in path) == letters
        if spelt and undirected(path) in sheet.find(word, **rules):
            layout[word] = path
        else:
            found.append(("missing", word))
    found += [("nested", word) for word in nested(layout)]
    found += clashes(grid, layout, puzzle.get("absent", ()), blocked, **rules)
    return sorted(set(found))


def camouflage(grid, words, directions="all", wrap=False, max_step=None):
    """The fewest places in which any letter, or any neighbouring pair, of these words stands."""
    sheet, counts = Sheet(grid), []
    for letters in map(letters_of, words):
        counts += [len(sheet.holding[letter]) for letter in letters]
        for pair in pairwise(letters):
            ways = (sheet.find(way, directions, wrap, max_step) for way in (pair, pair[::-1]))
            counts.append(sum(one != other for one, other in set().union(*ways)))
    return min(counts)


def placements(mask, word, reuse_cells=False, directions="all", wrap=False, max_step=None):
    """Every path on which the generator may lay the word, in a grid that gives the shape."""
    rows, cols, letters = len(mask), len(mask[0]), letters_of(word)
    for down, across in steps(rows, cols, directions, wrap, max_step):
        for start in product(range(rows), range(cols)):
            path = walk(rows, cols, start, (down, across), len(letters), wrap)
            exists = path and all(mask[r][c] is not None for r, c in path)
            if exists and (reuse_cells or len(set(path)) == len(path)):
                yield path


def has_gaps(rows, cols, step):
    """Whether a word that wraps on this step seems to skip cells."""
    down, across = step
    return gcd(min(down % rows, -down % rows), min(across % cols, -across % cols)) != 1


def spots(layout):
    """The (cell, letter) pairs that a layout lays."""
    return {
        spot for word, path in layout.items() for spot in zip(path, letters_of(word), strict=True)
    }


def crossings(layout):
    users = Counter(cell for path in layout.values() for cell in set(path))
    return sum(count > 1 for count in users.values())


def layouts(mask, words, optional=(), reuse_cells=False, **rules):
    """Every layout with one letter a cell and no word inside another."""
    if not words:
        yield {}
        return
    *others, word = words
    paths = list(placements(mask, word, reuse_cells, **rules))
    for rest in layouts(mask, others, optional, reuse_cells, **rules):
        if word in optional:
            yield rest
        for path in paths:
            layout = {**rest, word: path}
            laid = spots(layout)
            if len(dict(laid)) == len(laid) and not nested(layout):
                yield layout


def fills(mask, layout, alphabet, absent=(), blocked=(), **rules):
    """Every way to complete the layout without a clash."""
    laid = dict(spots(layout))
    grid = [[laid.get((r, c)) for c in range(len(row))] for r, row in enumerate(mask)]

    def complete(free):
        if any(clashes(grid, layout, absent, blocked, **rules)):
            return
        if not free:
            yield [list(row) for row in grid]
            return
        row, col = free[0]
        for letter in alphabet:
            grid[row][col] = letter
            yield from complete(free[1:])
        grid[row][col] = None

    cells = [cell for cell, mark in Sheet(mask).at.items() if mark is not None]
    yield from complete([cell for cell in cells if cell not in laid])


def paths_of(puzzle):
    """Each word's path, with its step."""
    return [
        (
            walk(
                puzzle.rows, puzzle.cols, (w.row, w.col), w.step, len(letters_of(w.letters)), True
            ),
            w.step,
        )
        for w in puzzle.words
    ]


def lone(paths):
    return sum(all(set(a).isdisjoint(b) for b, _ in paths if b is not a) for a, _ in paths)


def side_by_side(paths):
    def touching(one, other):
        return sum(any(abs(r - y) + abs(c - x) == 1 for y, x in other) for r, c in one)

    return sum(
        step in (way, (-way[0], -way[1])) and max(touching(one, other), touching(other, one)) >= 3
        for (one, step), (other, way) in combinations(paths, 2)
    )


def largest_patch(rows, cols, paths):
    """The side of the largest square with no word in it."""
    used, sides = {cell for path, _ in paths for cell in path}, defaultdict(int)
    for r, c in product(range(rows), range(cols)):
        if (r, c) not in used:
            sides[r, c] = 1 + min(sides[r - 1, c], sides[r, c - 1], sides[r - 1, c - 1])
    return max(sides.values(), default=0)
