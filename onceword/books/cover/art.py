"""The art of the front: the publisher's picture, or a piece of a puzzle with its words marked."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from onceword.books.cover.decor import card
from onceword.books.cover.excerpt import Cell, Excerpt, Wanted, best_excerpt
from onceword.books.cover.jacket import Jacket
from onceword.books.cover.palette import mixed, stands_out
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Box, Capsule, Circle, Colour, Letters, Mark, Picture

_PUZZLES_TRIED = 6
_LEAST_ROWS = 3
_RIM = 0.8  # What a card adds to the letters' width, in cells.
_MOST_GROWTH = 1.7  # Of the cells, where the excerpt is smaller than was wanted.
_LETTER = 0.58  # The type size, in cells.
_MARKER, _SLANTING = 0.42, 0.37  # A marker's radius. One that slants comes nearer other letters.


def framed_picture(jacket: Jacket, room: Box, image: bytes) -> list[Mark]:
    height = min(room.width, room.height)
    box = Box(room.x, room.centre[1] - height / 2, room.width, height)
    return [*card(jacket, box, jacket.style.light, 0), Picture(box.inset(jacket.unit / 4), image)]


def puzzle_art(jacket: Jacket, room: Box) -> list[Mark]:
    """In the middle of the room."""
    style = jacket.style
    rim = _RIM if style.art_on == "card" else 0
    excerpt, cell = _excerpt_for(jacket, room, rim)
    rows, cols = map(len, excerpt.frame)
    cell = min(_MOST_GROWTH * cell, room.width / (cols + rim), room.height / (rows + rim))
    x, y = room.centre
    box = Box(x - cols * cell / 2, y - rows * cell / 2, cols * cell, rows * cell)
    if not rim:
        return list(_marked_letters(jacket, excerpt, box, jacket.palette.ground))
    behind = card(jacket, box.inset(-rim * cell / 2), style.light, style.corners * jacket.breadth)
    return [*behind, *_marked_letters(jacket, excerpt, box, style.light)]


def _excerpt_for(jacket: Jacket, room: Box, rim: float) -> tuple[Excerpt, float]:
    """It comes with the size of cell that it was chosen for."""
    edition, cols = jacket.edition, jacket.style.cells
    cell = min(room.width / (cols + rim), room.height / (_LEAST_ROWS + rim))
    rows = min(cols, round(room.height / cell - rim))
    cols = max(cols, int(room.width / min(cell, room.height / (rows + rim)) - rim))
    wanted = Wanted(rows, cols, len(jacket.style.markers), edition.bound_on_right)
    chosen = [each for each in jacket.puzzles if each.number == edition.cover_puzzle]
    return best_excerpt(chosen or spread(jacket.puzzles, _PUZZLES_TRIED), wanted), cell


def spread(puzzles: Sequence[BookPuzzle], most: int) -> Sequence[BookPuzzle]:
    """Some from all through the book."""
    return puzzles[:: max(1, len(puzzles) // most)][:most]


def _marked_letters(jacket: Jacket, excerpt: Excerpt, box: Box, ground: Colour) -> Iterator[Mark]:
    (rows, cols), grid = excerpt.frame, excerpt.entry.puzzle.grid
    view, cell = jacket.edition.view_of(excerpt.entry), box.width / len(cols)

    def point(at: Cell) -> tuple[float, float]:
        return box.x + (at[1] - cols[0] + 0.5) * cell, box.y + (at[0] - rows[0] + 0.5) * cell

    plain = jacket.on(ground).text
    inks = {(r, c): plain for r in rows for c in cols}
    colours = [each for each in jacket.style.markers if stands_out(each, ground)]
    for word, colour in zip(excerpt.words, cycle(colours or [mixed(ground, plain, 0.2)])):
        if max(map(abs, word.step)) == 1:
            ends = *point(word.cells[0]), *point(word.cells[-1])
            yield Capsule(*ends, (_SLANTING if all(word.step) else _MARKER) * cell, colour, None)
        else:  # A capsule would take in the letters that the word jumps over.
            yield from (Circle(*point(at), _MARKER * cell, colour, None) for at in word.cells)
        inks |= dict.fromkeys(word.cells, jacket.on(colour).text)
    letters = {(r, c): view.letter(grid[r][c] or "") for r, c in inks}
    face = view.typefaces.grid.for_letters(letters.values())
    for ink in dict.fromkeys(inks.values()):
        shown = [[letters[r, c] if inks[r, c] == ink else None for c in cols] for r in rows]
        size = _LETTER * cell
        yield Letters(box.x, box.y, cell, shown, size, True, ink, face.cap_middle, typeface=face)
