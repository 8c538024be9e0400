"""The text of anyone's PDF as tokens: words and phrases, each with its place."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from onceword.core.letters import graphemes, is_leftward
from onceword.reading.pages import TextPage, Token
from onceword.reading.sources.pdf_file import pixels_of, read_pages
from onceword.reading.sources.pdf_marks import WITHIN_WORD, Glyph, Mark, Point, Writing, mended
from onceword.reading.sources.pdf_page import LEAST_SCAN, ShownPage

_WITHIN_PHRASE = 0.38  # A gap, as a part of the height of a line.
_LEAST_PLATE = 0.1  # Of the page's area.
_ASCENT = 0.8  # Of the height of a line.
_FEWEST_UNNAMED = 6  # Different glyphs. Fewer may be bullets or ornaments.
_FEWEST_SHAPES = 16  # So many may be the letters of a grid, drawn as outlines.


@dataclass(slots=True)
class _Run:
    text: str
    left: float
    right: float
    baseline: float
    height: float
    turn: int
    """Quarter turns from upright. The other fields are as seen with the run turned upright."""
    mark: Mark


def text_page(page: ShownPage) -> TextPage:
    tokens = tokens_of([*page.writings, *page.transcript])
    is_drawn = sum(not figure.is_line for figure in page.figures) >= _FEWEST_SHAPES
    is_filled = any(each.area >= LEAST_SCAN * page.bounds.area for each in page.pictures)
    is_scan = is_filled and all(token.text.isdecimal() for token in tokens)
    is_unsure = bool(is_filled and page.transcript) or _is_garbled(page)
    has_pictures = bool(page.pictures) or is_drawn
    has_a_plate = any(
        not any(each.holds(writing.x, writing.y) for writing in page.writings)
        for each in page.pictures
        if each.area > _LEAST_PLATE * page.bounds.area
    )
    return TextPage(
        page.number,
        tokens,
        has_pictures,
        is_scan=is_scan,
        has_a_plate=has_a_plate,
        is_unsure=is_unsure,
    )


def _is_garbled(page: ShownPage) -> bool:
    unnamed = {g.text for each in page.writings if not each.is_mapped for g in each.glyphs}
    return len(unnamed) >= _FEWEST_UNNAMED


def typed_on(data: bytes, name: str, number: int) -> list[Token]:
    """The text of a page that can be trusted, each token with its box in the page's picture."""

    def boxed(page: ShownPage) -> list[tuple[Token, list[Point]]]:
        runs = _phrases(_words(each for each in page.writings if each.is_mapped))
        return [(_token(run), _corners(run)) for run in runs]

    (boxes,) = read_pages(data, name, boxed, only=number)
    pixels = iter(pixels_of(data, name, number, (end for _, ends in boxes for end in ends)))
    tokens = []
    for (token, _), one, other in zip(boxes, pixels, pixels, strict=True):
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        tokens.append(token._replace(x=left, y=top, width=right - left, height=bottom - top))
    return tokens


def _corners(run: _Run) -> list[Point]:
    ends = (run.left, -_ASCENT), (run.right, 1 - _ASCENT)
    turned = (complex(x, run.baseline + up * run.height) * 1j**run.turn for x, up in ends)
    return [(end.real, end.imag) for end in turned]


def tokens_of(writings: Iterable[Writing]) -> tuple[Token, ...]:
    """Text printed upside down, as keys are, comes upright below the rest."""
    return _upright(_phrases(_words(writings)))


def _words(writings: Iterable[Writing]) -> list[_Run]:
    """Runs of touching characters, in the order in which they are read."""
    words: list[_Run] = []
    word = None
    for writing in writings:
        for glyph in writing.glyphs:
            if writing.turn:
                left, right, baseline, height = _turned(glyph, writing)
            else:
                left, right, baseline = glyph.left, glyph.right, writing.y
                height = glyph.bottom - glyph.top
            if word and not glyph.spaced and _gap(word, left, right, baseline) < WITHIN_WORD:
                word.text += glyph.text
                word.left, word.right = min(word.left, left), max(word.right, right)
            elif height > 0:
                word = _Run(glyph.text, left, right, baseline, height, writing.turn, writing.mark)
                words.append(word)
    return words


def _turned(glyph: Glyph, writing: Writing) -> tuple[float, float, float, float]:
    """Left, right, baseline and height, with the writing turned upright."""
    if writing.turn == 1:
        return glyph.top, glyph.bottom, -writing.x, glyph.right - glyph.left
    if writing.turn == 2:
        return -glyph.right, -glyph.left, -writing.y, glyph.bottom - glyph.top
    return -glyph.bottom, -glyph.top, writing.x, glyph.right - glyph.left


def _gap(run: _Run, left: float, right: float, baseline: float) -> float:
    """The space between a run and what follows it on either side, in heights of its line."""
    if abs(baseline - run.baseline) > 0.15 * run.height:
        return math.inf
    return max(left - run.right, run.left - right) / run.height


def _phrases(words: list[_Run]) -> list[_Run]:
    """Words that one space parts, joined. Two single letters may be cells, and stay apart."""
    phrases: list[_Run] = []
    for word in words:
        while (
            phrases
            and len(phrases[-1].text) + len(word.text) > 2
            and _belong_together(phrases[-1], word)
        ):
            last = phrases.pop()
            pair = (last, word)
            if is_leftward(last.text[0]) and is_leftward(word.text[0]) and last.left < word.left:
                pair = (word, last)
            word.text = f"{pair[0].text} {pair[1].text}"
            word.left, word.right = min(last.left, word.left), max(last.right, word.right)
        phrases.append(word)
    return phrases


def _belong_together(last: _Run, word: _Run) -> bool:
    return (
        last.turn == word.turn
        and 0.75 < last.height / word.height < 1.33
        and _gap(last, word.left, word.right, word.baseline) < _WITHIN_PHRASE
        and max(len(graphemes(run.text[:12])) for run in (last, word)) > 1
        and not any(
            run.text.isdigit() and len(other.text) == 1
            for run, other in ((last, word), (word, last))
        )
    )


def _upright(runs: list[_Run]) -> tuple[Token, ...]:
    """The runs as tokens: those that face as most do, and then the others below them."""
    turns = sorted({run.turn for run in runs})
    facing = [[run for run in runs if run.turn == turn] for turn in turns]
    facing.sort(key=len, reverse=True)
    tokens: list[Token] = []
    for group in facing:
        across = down = 0.0
        if tokens:
            across = min(token.x for token in tokens) - min(run.left for run in group)
            down = max(token.y for token in tokens) + 100 - min(run.baseline for run in group)
        tokens += [_token(run, across, down) for run in group]
    return tuple(tokens)


def _token(run: _Run, across: float = 0, down: float = 0) -> Token:
    return Token(
        run.text if run.text.isascii() else mended(run.text),
        run.left + across,
        run.baseline + down - run.height / 2,
        run.right - run.left,
        run.height,
        False,
        "bold" if len(run.text) > 1 and run.mark.is_bold else "",
    )
