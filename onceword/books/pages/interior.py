"""The order of a bound book's pages.

A new kind of page is a function from the `Draft` to its `Leaf`s, and a line in `_front` or `_body`.
Its number, its foot and its line in the contents follow from the leaf.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from onceword.books.pages.contents import contents
from onceword.books.pages.edition import Edition
from onceword.books.pages.grid_pages import (
    hint_pages,
    puzzle_pages,
    sections,
    solution_pages,
    with_panels,
)
from onceword.books.pages.how_to_play import how_to_play, rule_sentences
from onceword.books.pages.leaves import Draft, Leaf, Pages
from onceword.books.pages.text_pages import (
    copyright_page,
    notes_page,
    own_pages,
    part_title,
    title_page,
)
from onceword.core.puzzle import BookPuzzle


def interior(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Pages:
    """The book with the gutter that its page count needs, or `DoesNotFit` naming every page."""
    gutter = edition.press.gutter(len(puzzles) // edition.puzzles_per_page)
    while True:
        draft = _numbered(Draft(edition, puzzles, gutter))
        gutter = edition.press.gutter(len(draft.leaves))
        if gutter <= draft.gutter:
            return replace(draft, leaves=with_panels(draft)).pages


def _front(draft: Draft) -> list[Leaf]:
    """These pages may name others, by `draft.page_of`."""
    return [
        title_page(draft),
        copyright_page(draft),
        *contents(draft),
        *own_pages(draft, at_back=False),
        *how_to_play(draft),
    ]


def _body(draft: Draft) -> list[Leaf]:
    """These pages are made before any has a number."""
    return [
        *_sections(draft),
        *hint_pages(draft),
        part_title(draft, "solutions-title", draft.edition.say("book_solutions")),
        *solution_pages(draft),
        *own_pages(draft, at_back=True),
    ]


def _numbered(draft: Draft) -> Draft:
    """The front names later pages, whose numbers depend on its length: set it until it settles."""
    body = _body(draft)
    draft = replace(draft, leaves=body)
    while len(leaves := _front(draft) + body) > len(draft.leaves):
        draft = replace(draft, leaves=leaves)
    return replace(draft, leaves=[*leaves, notes_page(draft)] if len(leaves) % 2 else leaves)


def _sections(draft: Draft) -> Iterator[Leaf]:
    """Each section's puzzles, after a title page if the book has several."""
    edition, groups = draft.edition, sections(draft.puzzles)
    for members in groups:
        name, leaves = members[0].section, puzzle_pages(draft, members)
        if name and len(groups) > 1:
            rules = {entry.puzzle.rules for entry in members}
            notes = rule_sentences(edition, *rules) if len(rules) == 1 else []
            yield part_title(draft, "section-title", name, notes)
        else:
            leaves[0] = replace(leaves[0], listed_as=name or edition.say("book_puzzles"))
        yield from leaves
