"""Blocks, stacked and poured into pages."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from onceword.render.blocks import Block, height_of, paginate, row, stack
from onceword.render.drawing import Box, Rect


def solid(height, keep_with_next=False):
    return Block(height, lambda box: [Rect(box)], keep_with_next)


def test_a_row_stands_in_the_middle_under_what_is_stacked_before_it():
    block = stack(solid(10), Block(5), row([(20, solid(7)), (10, Block(0)), (30, solid(3))]))
    boxes = [mark.box for mark in block.marks(Box(100, 200, 80, 500))]
    assert boxes == [Box(100, 200, 80, 10), Box(110, 215, 20, 7), Box(140, 215, 30, 3)]
    assert block.height == 22


@given(st.lists(st.builds(solid, st.integers(1, 30)) | st.builds(Block, st.integers(0, 30))))
def test_pages_keep_every_block_in_order_and_are_full(blocks):
    pages = paginate(blocks, 30)
    assert [block for page in pages for block in page] == blocks
    for page, following in pairwise(pages):
        assert following[0].draw and height_of([*page, following[0]]) > 30
    for page in pages:
        assert all(height_of(page[: i + 1]) <= 30 for i, block in enumerate(page) if block.draw)


def test_a_block_goes_over_the_page_with_the_one_that_it_keeps_with():
    first, kept, last = solid(10), solid(10, keep_with_next=True), solid(15)
    assert paginate([first, kept, last], 30) == [[first], [kept, last]]
