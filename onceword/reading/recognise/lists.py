"""The word list among the text that stands near a grid."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from onceword.core.geometry import Shape, board_for
from onceword.core.puzzle import Grid
from onceword.core.rules import Rules
from onceword.reading.pages import Token
from onceword.reading.recognise.rows import Line, lines_of, middle
from onceword.solvers.search.searcher import Searcher
from onceword.wordlists.entries import BULLET

Shows = Callable[[str], bool]
"""Whether a grid shows a text. That only settles how a list is read, and judges nothing."""

_LIST_HEADING = re.compile(
    r"(?:the |hidden )?(?:word ?(?:list|bank)|words(?: to find)?|list of words"
    r"|(?:find|search for|look for|circle) (?:all )?(?:the|these)(?: \w+)? words(?: below)?)"
    r"(?: \(\d+\))?",
    re.IGNORECASE,
)
_OTHER_HEADING = re.compile(
    r"answer key|(?:puzzle|page|word search) #?\d+(?: of \d+|:.*)?|word ?search(?: puzzle)?",
    re.IGNORECASE,
)
_NO_WORDS_FOLLOW = re.compile(r"(?:hints|clues|lengths):", re.IGNORECASE)
_FURNITURE = re.compile(r"\W*\d{1,3}\W*$|\W+$|<.*>$|(?:name|date|seed|difficulty|level)\s*:")
_SIGN_OF_FURNITURE = re.compile(r"___|©|https?:|www\.|on page \d(?<=\bon page \d)")
_BULLET_OR_NUMBER = re.compile(rf"^(?:{BULLET.pattern}|\d{{1,3}}[.)]\s+)")
_COMMAS = re.compile(r"[,;、，•]")
_AND = re.compile(r"(?:^| )and ")
_CLUE_MARK = re.compile(r" [-–—=] |: ")
_LENGTH = re.compile(r"\d+ \w+|.+ .+ \(\d+\)")
_LITTLE_WORDS = frozenset(["the", "are", "can", "may", "is", "in", "and", "to", "will"])


@dataclass
class _Block:
    headed: bool
    lines: list[Line] = field(default_factory=list)


def shown_in(grid: Grid) -> Shows:
    """Looks for a text's letters in a straight line, whatever their case and accents."""
    searcher = None

    def shows(text: str) -> bool:
        nonlocal searcher
        searcher = searcher or Searcher(
            board_for(Shape.of(grid), Rules()),
            [cell and _plain(cell[0])[:1] for row in grid for cell in row],
        )
        letters = [_plain(letter) for letter in text if letter.isalnum()]
        # A grid may hold ß in two cells or in one.
        spellings = {"".join(letters), "".join([letter[:1] for letter in letters])}
        return any(searcher.tally(spelling for spelling in spellings if len(spelling) > 1))

    return shows


@lru_cache(maxsize=1024)
def _plain(letter: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFD", letter) if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", bare).casefold()


def word_list(lines: list[Line], shows: Shows, *, certain: bool = True) -> list[str]:
    """The entries as typed. Unless a list is `certain` to be here, the grid must bear it out."""
    blocks = [(block, _entries(block.lines, shows)) for block in _blocks(lines)]
    blocks = [(block, entries) for block, entries in blocks if entries]
    if not blocks:
        return []

    def borne_out(entries: list[str]) -> bool:
        return 2 * sum(map(shows, entries)) >= len(entries)

    main, words = blocks[0]
    if len(blocks) > 1:
        main, words = max(
            blocks, key=lambda b: (len(b[1]) > 1 and borne_out(b[1]), b[0].headed, len(b[1]))
        )
    doubtful = not main.headed and (len(words) < 2 or not certain)
    if (doubtful and not borne_out(words)) or all(map(_LENGTH.fullmatch, words)):
        return []
    listed: list[str] = []
    for block, entries in blocks:
        if block is main:
            listed += entries
        elif _is_alike(block.lines[0][0], main.lines[0][0]):
            plain = listed and not block.headed and not any(" " in entry for entry in entries)
            if (plain and len(entries) > 1) or (
                (listed or len(entries) > 1) and borne_out(entries)
            ):
                listed += [entry for entry in entries if entry not in words]
    return listed


def down_the_columns(lines: list[Line]) -> list[str]:
    """The text of each token, column by column; an entry that runs on to a second line, joined."""
    columns: list[list[Token]] = []
    edge = float("-inf")
    for token in sorted((token for line in lines for token in line), key=lambda token: token.x):
        if token.x >= edge:
            columns.append([])
        columns[-1].append(token)
        edge = max(edge, token.x + token.width)
    stacks = [lines_of(column) for column in columns]
    pitch = max((b[0].y - a[0].y for stack in stacks for a, b in pairwise(stack)), default=0)
    texts: list[str] = []
    for stack in stacks:
        texts += [token.text for token in stack[0]]
        for above, line in pairwise(stack):
            if (
                len(line) == 1
                and line[0].height > 1
                and 0.8 < (middle(line[0]) - middle(above[0])) / pitch < 0.86
            ):
                texts[-1] += ("" if texts[-1].endswith("-") else " ") + line[0].text
            else:
                texts += [token.text for token in line]
    return texts


def _is_alike(token: Token, other: Token) -> bool:
    return abs(token.height - other.height) < 0.08 * other.height


def _blocks(lines: list[Line]) -> list[_Block]:
    """Lines that may be entries, in groups that headings, sentences or space keep apart."""
    blocks, skipping = [_Block(False)], False
    for line in lines:
        first, listing = line[0], blocks[-1].lines
        label, colon, rest = first.text.partition(":")
        heads_list = bool(_LIST_HEADING.fullmatch(label)) and bool(colon or not listing)
        if heads_list or first.text.endswith(":"):
            skipping = bool(_NO_WORDS_FOLLOW.fullmatch(first.text))
            only_counts = rest.strip().isdecimal()
            blocks.append(_Block(not only_counts and (heads_list or "word" in label.lower())))
            line = [first._replace(text=rest.strip()), *line[1:]] if rest.strip() else line[1:]
        elif colon and rest.count(",") > 1 and not listing:
            line = [first._replace(text=rest.strip()), *line[1:]]
        line = [token for token in line if not _is_furniture(token.text)]
        if skipping or not line:
            continue
        if len(line) == 1 and _is_prose(line[0], listing):
            _drop_open_sentence(blocks[-1].lines, line[0])
            blocks.append(_Block(blocks[-1].headed and not blocks[-1].lines))
            continue
        if _starts_anew(blocks[-1].lines, line[0]):
            blocks.append(_Block(False))
        blocks[-1].lines.append(line)
    return [block for block in blocks if block.lines]


def _is_furniture(text: str) -> bool:
    text = text.lower()  # A search that ignores case is several times slower.
    return bool(_FURNITURE.match(text) or _SIGN_OF_FURNITURE.search(text))


def _is_prose(token: Token, above: list[Line]) -> bool:
    ends_sentence = token.text.endswith(".") and bool(above) and _is_long(above[-1], token)
    return ends_sentence or _is_sentence(token.text) or bool(_OTHER_HEADING.fullmatch(token.text))


def _is_long(line: Line, below: Token) -> bool:
    """Whether a line may be a sentence that has run on to the token below it."""
    text = line[0].text
    close = 0 < below.y - line[0].y < 1.5 * below.height and _is_alike(line[0], below)
    return len(line) == 1 and close and not text.isupper() and _longest_clause(text) > 5


def _drop_open_sentence(lines: list[Line], end: Token) -> None:
    while lines and end.height > 1 and _is_long(lines[-1], end):
        end = lines.pop()[0]


def _longest_clause(text: str) -> int:
    return max(part.count(" ") for part in text.split(", ")) + 1


def _starts_anew(lines: list[Line], token: Token) -> bool:
    """Whether a change of size, or more space than is usual in a list, comes before the token."""
    if not lines:
        return False
    last = lines[-1][0]
    gap = middle(token) - middle(last)
    if not 0.8 < token.height / last.height < 1.25:
        return True
    usual = middle(last) - middle(lines[-2][0]) if len(lines) > 1 else 0
    if gap <= max(1.9 * last.height, 1.5 * usual):
        return False
    # A list may be double spaced, or come in groups.
    one_style = _case(token.text) == _case(last.text) and _is_alike(token, last)
    return not (one_style and gap <= 3 * last.height and (not usual or " " not in token.text))


def _case(text: str) -> tuple[bool, bool]:
    return text.isupper(), text[0].isupper()


def _is_sentence(text: str) -> bool:
    if " " not in text or (text.isupper() and text[-1].isalpha()):
        return False
    if text.endswith((".", "!", "?")):
        plain = "," not in text and not text.isupper() and not text.istitle()
        return _longest_clause(text) >= (3 if plain else 4)
    reads_on = ". " in text or len(_LITTLE_WORDS.intersection(text.split())) > 1
    return reads_on and _longest_clause(text) >= 7


def _entries(lines: list[Line], shows: Shows) -> list[str]:
    in_columns = any(len(line) > 1 for line in lines)
    typeset = in_columns or lines[0][0].height > 1
    texts = down_the_columns(lines) if typeset else [line[0].text for line in lines]
    texts = _without_clues([_BULLET_OR_NUMBER.sub("", text) for text in texts], shows)
    with_commas = [text for text in texts if _COMMAS.search(text)]
    if 2 * len(with_commas) >= len(texts) and not any(map(shows, with_commas[:1] * in_columns)):
        *entries, last = _between_commas(texts) or [""]
        pair = _AND.split(last)
        joined = len(pair) != 2 or shows(last) or not any(map(shows, pair))
        return [*entries, *filter(None, [last] if joined else pair)]
    if not in_columns and _is_flowing(texts, shows):
        return [entry for text in texts for entry in _between_spaces(text, shows)]
    return [text for text in texts if text]


def _without_clues(texts: list[str], shows: Shows) -> list[str]:
    """Lines such as `cat - it purrs`, cut to their words if the grid bears those out."""
    parts = [_CLUE_MARK.split(text) for text in texts] if len(texts) > 1 else []
    clued = [part for part in parts if len(part) == 2]
    shown = sum(shows(word) and not shows(clue) for word, clue in clued)
    if not (clued and 2 * shown > len(texts)):
        return texts
    return [part[0] if len(part) == 2 else text for part, text in zip(parts, texts, strict=True)]


def _between_commas(texts: list[str]) -> list[str]:
    # Where lines end in commas, one that does not has been broken inside a phrase.
    wrapped = any(text.endswith(",") for text in texts)
    text = (" " if wrapped else ",").join(texts).removesuffix(".")
    return [entry for part in _COMMAS.split(text) if (entry := part.strip().strip('"'))]


def _is_flowing(texts: list[str], shows: Shows) -> bool:
    """Whether single spaces part the entries, rather than the words of a phrase."""
    votes = 0
    for text in texts:
        if " " in text:
            parts = text.split()
            if shows(text):
                votes -= 1
            elif len(parts) > 4 or (
                2 * sum(map(shows, parts)) >= len(parts) and parts[-1][0] != "("
            ):
                votes += 1
    return votes > 0 and 2 * sum(" " in text for text in texts) >= len(texts)


def _between_spaces(text: str, shows: Shows) -> list[str]:
    entries: list[str] = []
    for part in text.split():
        if entries and (part[0] == "(" or shows(entries[-1] + part)):
            entries[-1] += " " + part
        else:
            entries.append(part)
    return entries
