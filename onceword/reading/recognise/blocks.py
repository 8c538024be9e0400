"""The text round a grid, as blocks of lines that may be entries, and the remarks between them."""

from dataclasses import dataclass, field
from itertools import chain, pairwise

from onceword.reading.pages import Token
from onceword.reading.recognise.rows import SINGLE_SPACED, Line, middle
from onceword.reading.recognise.wording import (
    Kind,
    heading_and_rest,
    kind_of,
    labelled,
    may_head_words,
    unmarked,
)
from onceword.wordlists.column_names import name_of
from onceword.wordlists.entries import holds_list, most

_WIDEST_SPACED = 4.5  # From one line to the next, in heights of a line.
_HEADINGS = ("words", "clues", "heading")


@dataclass
class Block:
    heading: Kind | None = None
    lines: list[Line] = field(default_factory=list)
    remarks: list[Token] = field(default_factory=list)
    """Those that are set as closely as its own lines."""
    has_clues: bool = False
    """Whether its heading names a column of clues."""

    @property
    def tokens(self) -> list[Token]:
        return list(chain.from_iterable(self.lines))


def are_one_size(token: Token, other: Token) -> bool:
    return abs(token.height - other.height) < 0.08 * other.height


def blocks_of(lines: list[Line]) -> tuple[list[Block], list[Token]]:
    """The blocks, and the remarks. A heading that says that the words follow is neither."""
    blocks: list[Block] = []
    remarks: list[Token] = []
    heading: Kind | None = None
    for paragraph in _paragraphs(lines):
        blocks.append(block := Block(heading))
        above: Line = []
        for line in paragraph:
            whole = [_without_blank(t) if "__" in t.text else t for t in line]
            before, head, line = _headed(whole, is_first=not (block.lines or block.heading))
            if head:
                kind = kind_of(head.text) if kind_of(head.text) in _HEADINGS else "words"
                blocks += [Block(None, [before])] * bool(before)
                has_clues = any(name_of(token.text).kind == "clue" for token in whole[1:])
                blocks.append(block := Block(kind, has_clues=has_clues))
                remarks += [head] * (kind != "words")
            entries = []
            for token in line:
                kind = _kind_in(token, line, above)
                if kind in ("remark", "phrase") or block.heading == "clues":
                    remarks.append(token)
                    block.remarks.append(token)
                else:
                    entries.append(token)
            block.lines += [entries] * bool(entries)
            above = [] if entries else line
        heading = None if block.lines or (above and block.heading == "clues") else block.heading
    return [part for block in blocks if block.lines for part in _beheaded(block)], remarks


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """The lines, parted wherever there is more space than between the closest two."""
    firsts = [line[0] for line in lines]
    gaps = [
        middle(lower) - middle(upper)
        for upper, lower in pairwise(firsts)
        if kind_of(upper.text) == kind_of(lower.text) == "entry"
    ]
    usual = 1.4 * min(gaps) if len(gaps) > 1 else 0
    paragraphs = [lines[:1]]
    for above, line in pairwise(lines):
        upper, lower = above[0], line[0]
        gap, height = middle(lower) - middle(upper), min(upper.height, lower.height)
        is_wide = gap > SINGLE_SPACED * height
        if _are_askew(above, line) or (
            is_wide and (gap > min(usual, _WIDEST_SPACED * height) or _differ(above, line))
        ):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _are_askew(above: Line, line: Line) -> bool:
    """Whether two lone texts lie far to the side of each other, as a title and a list may."""
    upper, lower = above[0], line[0]
    aside = max(lower.x - upper.x - upper.width, upper.x - lower.x - lower.width)
    return len(above) == len(line) == 1 and aside > 2 * upper.height


def _differ(above: Line, line: Line) -> bool:
    upper, lower = above[0], line[0]
    return (
        not are_one_size(upper, lower)
        or upper.style != lower.style
        or _holds_several(above) != _holds_several(line)
    )


def _holds_several(line: Line) -> bool:
    return len(line) > 1 or holds_list(line[0].text, 2)


def _without_blank(token: Token) -> Token:
    """An entry less the blank for its tick. A form's `Name ____` is left as it is."""
    text = token.text.strip("_ ")
    is_entry = text and kind_of(text) == "entry" and kind_of(f"{text}:") == "heading"
    return token._replace(text=text) if is_entry else token


def _headed(line: Line, *, is_first: bool) -> tuple[Line, Token | None, Line]:
    """What stands before a heading on its line, the heading, and the rest."""
    for at, token in enumerate(line):
        text, after = token.text, line[at + 1 :]
        if ":" in text and (parts := heading_and_rest(text)):
            head, rest = (token._replace(text=part) for part in parts)
            return line[:at], head, [rest, *after]
        is_heading = kind_of(text) in _HEADINGS and (is_first or not text[-1].isalpha() or not at)
        if is_heading and text.lower() in ("words", "hints", "clues") and not is_first:
            is_heading = len(line) == 1 and text.istitle()
        may_head = is_first and (len(line) <= 2 or (at and token.whole))
        if is_heading or (may_head and may_head_words(text)):
            after = [each for each in after if not _names_a_column(each.text)]
            before = [each for each in line[:at] if kind_of(each.text) == "entry"]
            return before, token, after
    return [], None, line


def _names_a_column(text: str) -> bool:
    return text[0].isupper() and name_of(text).whole


def _kind_in(token: Token, line: Line, remark_above: Line) -> Kind:
    """A token's kind, now that its neighbours are known."""
    kind = kind_of(token.text)
    if token.style == "aside":
        return "remark"
    if len(line) > 1:  # In columns, a short sentence is judged with its column.
        return "entry" if kind == "phrase" and token.text[-1].isalpha() else kind
    last = remark_above[-1].text if remark_above else "."
    runs_on = token.text.endswith((".", "!", "?")) and last[-1] not in ".!?" and " " in last
    return "remark" if runs_on and not holds_list(token.text, 3) else kind


def _beheaded(block: Block) -> list[Block]:
    """The block, with each top line that is set off from the rest as a block of its own."""
    parts = []
    while len(block.lines) > 1 and _is_set_off(block.lines[0], block.lines[1:]):
        parts.append(Block(None, [block.lines.pop(0)]))
    return [*parts, block]


def _is_set_off(top: Line, others: list[Line]) -> bool:
    """Whether a line is larger or bolder than those under it, or lacks their form."""
    first, below = top[0], [line[0] for line in others]
    if all(first.height > 1.1 * token.height for line in others for token in line):
        return True
    if all(token.style == "bold" for token in top) and not any(token.style for token in below):
        return True
    if len(top) > 1 or holds_list(first.text, 2) or unmarked(first.text) != first.text:
        return False
    if all(unmarked(token.text) != token.text for token in below):
        return True
    is_clued = most([labelled(token.text) for token in below])
    return not is_clued and (len(others[0]) > 1 or holds_list(below[0].text, 3))
