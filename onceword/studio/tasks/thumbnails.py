"""Small pictures of what is built in, by the drawing code of the pages."""

from itertools import cycle
from string import ascii_uppercase

from onceword.catalog.shapes import load_outline
from onceword.core.puzzle import Puzzle
from onceword.render.art import builtin_art
from onceword.render.drawing import BLACK, Box, Page
from onceword.render.formats.svg import write_svg
from onceword.render.panel import puzzle_plan
from onceword.render.sheet import sheet_pages
from onceword.render.view import view_for
from onceword.spec.look import LookSpec

_CELL, _SIDE, _MARGIN = 10, 48, 4


def style(name: str) -> bytes:
    from onceword.books.samples import sample_pages

    _, puzzle, _ = sample_pages(name)
    return write_svg([puzzle])


def sample(_name: str) -> bytes:
    """The solution of a hard puzzle."""
    from onceword.api import generate

    puzzle = generate(theme="space", preset="wrap", seed=1)
    _, solution = sheet_pages(puzzle, view_for(LookSpec(paper="letter", solution=True), "en"))
    return write_svg([solution])


def shape(name: str) -> bytes:
    outline, letters = load_outline(name), cycle(ascii_uppercase)
    cut = outline.shape(outline.least_side, outline.least_side)
    cells = [None if cell in cut.holes else next(letters) for cell in range(cut.rows * cut.cols)]
    plan = puzzle_plan(Puzzle(grid=cut.grid(cells), words=()), view_for(LookSpec(), "en"))
    block, width = plan.block(_CELL, 0.6 * _CELL), plan.extent(_CELL)[0]
    marks = block.marks(Box(_MARGIN, _MARGIN, width, block.height))
    return write_svg([Page(width + 2 * _MARGIN, block.height + 2 * _MARGIN, marks)], on_white=False)


def picture(name: str) -> bytes:
    marks = builtin_art(name).marks(Box(0, 0, _SIDE, _SIDE).inset(_MARGIN), BLACK)
    return write_svg([Page(_SIDE, _SIDE, marks)], on_white=False)
