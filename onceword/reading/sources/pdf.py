"""The text of a PDF, with the place of every run of it."""

import ctypes
import math
import unicodedata
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from onceword.core.errors import InputError
from onceword.core.letters import graphemes, is_leftward
from onceword.core.limits import check_count
from onceword.core.pdfium import opened_pdf
from onceword.reading.pages import TextPage, Token

MOST_PAGES = 2_000
MOST_CHARACTERS = 5_000_000

# Gaps, as parts of the height of a line.
_WITHIN_WORD = 0.09
_WITHIN_PHRASE = 0.38
_LEAST_PICTURE = 0.15  # Of the page's area. Less is an ornament.
_MOST_OBJECTS = 2_000  # Looked through for a picture.


@dataclass(slots=True)
class _Run:
    text: str
    left: float
    right: float
    baseline: float
    height: float
    turn: int
    """Quarter turns from upright. The other fields are as seen with the run turned upright."""


@contextmanager
def opened(data: bytes, name: str) -> Iterator[Any]:
    """The document. Any fault in reading it becomes an `InputError` that names the file."""
    try:
        with opened_pdf(data) as document:
            yield document
    except pdfium.PdfiumError as error:
        cause = (
            "it needs a password" if error.err_code == raw.FPDF_ERR_PASSWORD else "it is damaged"
        )
        raise InputError(f"{name} cannot be opened as a PDF: {cause}", kind="file") from error
    except InputError as error:
        raise error.within(name) from None


def pdf_pages(data: bytes, name: str) -> list[TextPage]:
    with opened(data, name) as document, closing(each_page(document)) as every:
        pages = [text_page(*each) for each in every]
    if not any(page.tokens for page in pages):
        raise InputError(
            f"{name} has no text: it is a scan, or its letters are drawn as shapes; "
            "use the file that it was made from, or run OCR on it"
        )
    return pages


def each_page(document: Any) -> Generator[tuple[int, Any, Any]]:
    """Each page's number, the page and its text. Both are closed when the next is asked for."""
    check_count(len(document), MOST_PAGES, "pages")
    count = 0
    for index in range(len(document)):
        with closing(_as_shown(document, index)) as page, closing(page.get_textpage()) as text:
            count += text.count_chars()
            check_count(count, MOST_CHARACTERS, "characters")
            yield index + 1, page, text


def _as_shown(document: Any, index: int) -> Any:
    """The page with its annotations drawn on it. PDFium shows that only once it is opened anew."""
    page = document[index]
    if not raw.FPDFPage_GetAnnotCount(page):
        return page
    with closing(page):
        raw.FPDFPage_Flatten(page, raw.FLAT_PRINT)
    return document[index]


def text_page(number: int, page: Any, text: Any) -> TextPage:
    """Text printed upside down, as keys are, comes upright below the rest."""
    return TextPage(number, _upright(_phrases(_words(text))), _has_picture(page))


def _has_picture(page: Any) -> bool:
    least = _LEAST_PICTURE * page.get_width() * page.get_height()
    for index in range(min(raw.FPDFPage_CountObjects(page), _MOST_OBJECTS)):
        part = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(part) in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM):
            left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
            raw.FPDFPageObj_GetBounds(part, *edges)
            if (right.value - left.value) * (top.value - bottom.value) >= least:
                return True
    return False


def characters(text: Any) -> str:
    """The page's characters, one for each of PDFium's indices."""
    count = text.count_chars()
    whole: str = text.get_text_range()
    if len(whole) == count:
        return whole
    codes = (raw.FPDFText_GetUnicode(text.raw, index) for index in range(count))
    return "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)


def _words(text: Any) -> list[_Run]:
    """Runs of touching characters, in the order in which they are read."""
    handle, box, x, y = text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    words: list[_Run] = []
    word, turn, spaced = None, 0, True
    for index, character in enumerate(characters(text)):
        if character.isspace():
            spaced = True
            continue
        if character in "\x02\ufffe":  # PDFium's mark for a hyphen that ends a line.
            character = "-"
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        if spaced:
            turn = round(raw.FPDFText_GetCharAngle(handle, index) / (math.pi / 2)) % 4
        left, right, baseline, height = _turned(box, x.value, y.value, turn)
        if word and not spaced and _gap(word, left, right, baseline) < _WITHIN_WORD:
            word.text += character
            word.left, word.right = min(word.left, left), max(word.right, right)
        elif height > 0:
            words.append(word := _Run(character, left, right, baseline, height, turn))
        spaced = False
    return words


def _turned(box: Any, x: float, y: float, turn: int) -> tuple[float, float, float, float]:
    """Left, right, baseline and height. PDFium's angles run clockwise, and its y upwards."""
    if turn == 0:
        return box.left, box.right, -y, box.top - box.bottom
    if turn == 1:
        return -box.top, -box.bottom, -x, box.right - box.left
    if turn == 2:
        return -box.right, -box.left, y, box.top - box.bottom
    return box.bottom, box.top, x, box.right - box.left


def _gap(run: _Run, left: float, right: float, baseline: float) -> float:
    """The space between a run and what follows it on either side, in heights of its line."""
    if abs(baseline - run.baseline) > 0.15 * run.height:
        return math.inf
    return max(left - run.right, run.left - right) / run.height


def _phrases(words: list[_Run]) -> list[_Run]:
    """Words that one space parts, joined. Two single letters may be cells, and stay apart."""
    phrases: list[_Run] = []
    for word in words:
        while phrases and _belong_together(last := phrases[-1], word):
            phrases.pop()
            pair = (last, word)
            if is_leftward(last.text[0]) and is_leftward(word.text[0]) and last.left < word.left:
                pair = (word, last)
            word.text = f"{pair[0].text} {pair[1].text}"
            word.left, word.right = min(last.left, word.left), max(last.right, word.right)
        phrases.append(word)
    return phrases


def _belong_together(last: _Run, word: _Run) -> bool:
    return (
        len(last.text) + len(word.text) > 2
        and last.turn == word.turn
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
    facing = [[run for run in runs if run.turn == turn] for turn in range(4)]
    facing.sort(key=len, reverse=True)
    tokens: list[Token] = []
    for group in filter(None, facing):
        across = down = 0.0
        if tokens:
            across = min(token.x for token in tokens) - min(run.left for run in group)
            down = max(token.y for token in tokens) + 100 - min(run.baseline for run in group)
        tokens += [
            Token(
                mended(run.text),
                run.left + across,
                run.baseline + down - run.height / 2,
                run.right - run.left,
                run.height,
            )
            for run in group
        ]
    return tuple(tokens)


def mended(text: str) -> str:
    if text.isascii():
        return text
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unicodedata.normalize("NFC", paired)
