"""The words on the back: paragraphs, bullets, and what is true of this book."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import floor

from onceword.books.pages.edition import Edition
from onceword.catalog.languages import ENGLISH
from onceword.core.nesting import nested_pairs
from onceword.render.blocks import Block, stack
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Box, Circle, Colour, Mark
from onceword.render.lettering import Lettering
from onceword.render.typeface import reads_right_to_left

_BULLET = re.compile(r"\s*(?:[-*]\s+|•\s*)(?=\S)")
_MOST_EVEN_LINES, _NARROWER = 4, (0.6, 0.7, 0.8, 0.9)
_INDENT = 1.1  # In type sizes.


def facts(edition: Edition, puzzles: Sequence[BookPuzzle], letter_size: float) -> list[str]:
    """There are none if the blurb has bullets, and no English ones under a foreign blurb."""
    if any(map(_BULLET.match, _blurb(edition).splitlines())):
        return []
    holds = {
        "book_fact_puzzles": len(puzzles) > 1,
        "book_fact_large_print": edition.view.large_print,
        "book_fact_once": not any(nested_pairs(entry.puzzle) for entry in puzzles),
        "book_fact_solutions": True,
    }
    reworded = edition.view.wording.replaced
    is_own = bool(edition.blurb) or "book_blurb" in reworded
    is_foreign = (language := edition.view.wording.own_language) != edition.view.language.code
    is_foreign = (is_own and is_foreign) or ("book_subtitle" in reworded and language == ENGLISH)
    keys = [key for key in holds if holds[key] and (key in reworded or not is_foreign)]
    said = (edition.say(key, count=len(puzzles), size=floor(letter_size)) for key in keys)
    return list(filter(None, said))


def blurb_blocks(
    edition: Edition, added: Sequence[str], lettering: Lettering, width: float, dots: Colour
) -> Iterator[Block]:
    """The blurb, and then the added bullets."""
    lines = [*_blurb(edition).splitlines(), *(f"• {each}" for each in added)]
    for index, (is_list, run) in enumerate(groupby(_joined(lines), _is_bullet)):
        if index:
            yield Block(0.45 * lettering.leading * lettering.size)
        if is_list:
            yield _bullets([_BULLET.sub("", line, 1) for line in run], lettering, width, dots)
        else:
            yield from _evened("\n".join(run), lettering, width)


def _evened(text: str, lettering: Lettering, width: float) -> list[Block]:
    """A few lines are made even, so that no word is left alone on the last."""
    lines = lettering.prose(text, width)
    if 1 < len(lines) <= _MOST_EVEN_LINES:
        widest = max(map(lettering.width, text.split()), default=0)
        for narrow in (share * width for share in _NARROWER):
            if narrow >= widest and len(even := lettering.prose(text, narrow)) == len(lines):
                return even
    return lines


def _blurb(edition: Edition) -> str:
    return (edition.blurb or edition.say("book_blurb")).strip()


def _is_bullet(line: str) -> bool:
    return bool(_BULLET.match(line))


def _joined(lines: Sequence[str]) -> list[str]:
    """A bullet takes in what an editor broke from it, and the empty lines before the next."""
    joined: list[str] = []
    for line in lines:
        while _is_bullet(line) and joined and not joined[-1].strip():
            joined.pop()
        if joined and _is_bullet(joined[-1]) and line.strip()[:1].islower():
            joined[-1] += f" {line.strip()}"
        else:
            joined.append(line)
    return joined


def _bullets(items: Sequence[str], lettering: Lettering, width: float, dots: Colour) -> Block:
    """They share one edge. Under centred text, the list as a whole is centred."""
    indent, is_leftward = _INDENT * lettering.size, reads_right_to_left(" ".join(items))
    line = replace(lettering, align="right" if is_leftward else "left")
    wrapped = [line.wrap(item, width - indent) for item in items]
    widest = indent + max(line.width(text) for texts in wrapped for text in texts)
    margin = (width - widest) / 2 if lettering.align == "center" else 0

    def block(text: str, is_first: bool) -> Block:
        def draw(box: Box) -> Iterator[Mark]:
            if is_first:
                radius = 0.2 * line.size
                x = box.right - margin - radius if is_leftward else box.x + margin + radius
                yield Circle(x, box.centre[1], radius, dots, None)
            inset = margin + indent
            yield line.text(text, replace(box, x=box.x + inset, width=box.width - 2 * inset))

        return Block(line.size * line.leading, draw)

    return stack(*(block(text, not n) for texts in wrapped for n, text in enumerate(texts)))
