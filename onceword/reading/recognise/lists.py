"""The word list among the text round a grid, and an account of all the rest.

What a text is follows from its place, its looks and its wording. The grid's letters have no say,
or a word that the grid lacks could be taken for something else.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from onceword.reading.pages import Token
from onceword.reading.recognise.blocks import Block, are_one_size, blocks_of
from onceword.reading.recognise.items import Items, is_indented, items_of
from onceword.reading.recognise.rows import Line, are_in_line, middle
from onceword.reading.recognise.wording import (
    LONGEST_ENTRY,
    Case,
    case_of,
    kind_of,
    labelled,
    unmarked,
)
from onceword.wordlists.entries import FEWEST_IN_A_ROW, most

_NO_GRID = float("-inf")
_TITLE_LINES = 2
_LARGEST_ENTRY = 30  # Points. Taller lines are those of a cover.


@dataclass
class Listing:
    words: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    """What is ignored, but looks like entries."""
    lines: list[Line] = field(default_factory=list)
    """Those that the words stand on."""

    def ignore(self, texts: list[str], *, doubtful: bool = False) -> None:
        self.ignored += texts
        self.doubtful += texts * doubtful


class _Candidate(NamedTuple):
    block: Block
    items: Items
    is_above: bool

    @property
    def first(self) -> Token:
        return self.block.lines[0][0]

    @property
    def texts(self) -> list[str]:
        return [token.text for token in self.block.tokens]

    @property
    def is_title(self) -> bool:
        """Whether it could be the lines of a title."""
        entries, texts = self.items.entries, self.texts
        if not self.is_above or self.block.heading or len(texts) > _TITLE_LINES:
            return False
        if self.items.is_spaced:
            return case_of(texts[0]) != "lower" and len(entries) <= LONGEST_ENTRY
        is_plain = len(entries) <= len(texts) and unmarked(texts[0]) == texts[0]
        return is_plain and (len(texts) == 1 or case_of(texts[0]) != "lower")

    @property
    def is_list(self) -> bool:
        """Whether it would be the word list, were it alone on its page."""
        fewest = 1 if self.block.heading == "words" else 2
        return len(self.items.entries) >= fewest and not self.is_title

    @property
    def rank(self) -> tuple[bool, bool, int]:
        is_one_line = self.items.is_spaced and len(self.block.lines) == 1
        return self.block.heading == "words", not is_one_line, len(self.items.entries)


def listing_of(lines: list[Line], grid_top: float = _NO_GRID) -> Listing:
    """The list that the lines hold, and what is left of them."""
    candidates, listing = _candidates(lines, grid_top)
    main = max((each for each in candidates if each.is_list), key=lambda c: c.rank, default=None)
    if main is None:
        return _shortest_list(candidates, listing, grid_top)
    if len(candidates) == len(main.items.entries) == 1 and "(" not in main.first.text:
        pair = main.items.entries[0].split()  # "Words: cat dog" is no list of one.
        candidates = [main := main._replace(items=main.items._replace(entries=pair))]
    cases = _usual_cases(main.items.entries) if len(candidates) > 1 else set()
    for at, each in enumerate(candidates):
        if each is main or _continues(each, main, cases):
            _take(each, listing)
        elif _may_be_entries(each, main, cases, candidates[:at], candidates[at + 1 :]):
            _doubt(each, cases, listing)
        else:
            listing.ignore(each.texts)
    return listing


def _shortest_list(candidates: list[_Candidate], listing: Listing, grid_top: float) -> Listing:
    """The account of a page with no plain list, where a line of one or two words may be it."""
    for each in candidates:
        words, first = " ".join(each.texts).split(), each.first
        is_bare = len(each.block.lines) == 1 and len(words) <= 2 and "".join(words).isalpha()
        is_placed = len(each.texts) == 2 or not each.is_above  # One text above is a title.
        if grid_top == _NO_GRID or first.style or not (is_bare and is_placed):
            listing.ignore(each.texts)
        elif first.height == 1 and set(map(case_of, words)) in ({"lower"}, {"upper"}):
            listing.words += words
            listing.lines += each.block.lines
        else:
            listing.ignore(each.texts, doubtful=len(words) == 1)
    return listing


def besides(lines: list[Line], words: list[str]) -> Listing:
    """The account of lines that stand apart from a list which is known already."""
    candidates, listing = _candidates(lines, _NO_GRID)
    cases = _usual_cases(words)
    for each in candidates:
        is_list = each.is_list and (_has(each, cases) or not each.items.is_spaced)
        if is_list or _is_stray_entry(each, cases):
            _doubt(each, cases, listing)
        else:
            listing.ignore(each.texts)
    return listing


def overflow(lines: list[Line], words: list[str], last: Token) -> list[str]:
    """The entries at the very top of a page that look like a list which ended in `last`."""
    cases = _usual_cases(words)
    for each in _candidates(lines, _NO_GRID)[0][:1]:
        is_alike = are_one_size(each.first, last) and each.first.style == last.style
        before = [line for line in lines if middle(line[0]) < each.first.y]
        is_on_top = all(kind_of(line[0].text) in ("remark", "words") for line in before)
        is_last = len(lines) == len(before) + 1
        is_entries = each.is_list or (is_last and case_of(each.first.text) == "lower")
        if is_alike and is_on_top and is_entries and _has(each, cases) and not each.block.heading:
            return each.items.entries
    return []


def has_word_list(lines: list[Line]) -> bool:
    """Whether a page with no grid has a list, and not just a cover's lines or a book's contents."""
    numbered = {line[0] for line in lines if line[-1].text.split()[-1].isdecimal()}
    for each in _candidates(lines, _NO_GRID)[0]:
        entries = each.items.entries
        if each.block.heading == "words" and len(entries) > 1:
            return True
        is_wording = each.items.is_spaced and len(entries) <= LONGEST_ENTRY * len(each.texts)
        if (
            len(entries) >= FEWEST_IN_A_ROW
            and each.first.height < _LARGEST_ENTRY
            and not (is_wording and case_of(each.first.text) != "lower")
            and not most([" " in entry for entry in entries])
            and not most([line[0] in numbered for line in each.block.lines])
        ):
            return True
    return False


def _candidates(lines: list[Line], grid_top: float) -> tuple[list[_Candidate], Listing]:
    blocks, remarks = blocks_of(lines) if lines else ([], [])
    candidates = [
        _Candidate(block, items_of(block), middle(block.lines[-1][0]) < grid_top)
        for block in blocks
    ]
    return candidates, Listing(ignored=[token.text for token in remarks])


def _usual_cases(entries: list[str]) -> set[Case]:
    """The cases of letters that more than a few of the entries are in."""
    if "".join(entries).islower():
        return {"lower"}
    counts = Counter(map(case_of, entries))
    return {case for case, count in counts.items() if 4 * count >= len(entries)}


def _has(candidate: _Candidate, cases: set[Case]) -> bool:
    entries = candidate.items.entries
    return 2 * sum(case_of(entry) in cases for entry in entries) >= max(1, len(entries))


def _continues(other: _Candidate, main: _Candidate, cases: set[Case]) -> bool:
    """Whether a block is plainly a further part of the list."""
    if other.block.heading == "words":
        return not (other.items.is_spaced and not _has(other, cases))
    return (
        other.is_list
        and other.is_above == main.is_above
        and other.items.is_spaced == main.items.is_spaced
        and not (other.block.heading and main.block.heading == "words")
        and are_one_size(other.first, main.first)
        and other.first.style == main.first.style
        and _has(other, cases)
        and (case_of(other.first.text) == "lower" or not _are_phrases(other, main))
    )


def _are_phrases(other: _Candidate, main: _Candidate) -> bool:
    """Whether every entry has several words, in a list where most have one."""
    spaced = [[" " in entry for entry in each.items.entries] for each in (other, main)]
    return all(spaced[0]) and not most(spaced[1])


def _take(candidate: _Candidate, listing: Listing) -> None:
    block, (entries, clues, unsure, _) = candidate.block, candidate.items
    lines = block.lines
    if not block.heading and len(entries) > 2 and entries[0] == candidate.first.text:
        # A first line in a case of its own may be a name, or a heading.
        case, others = case_of(entries[0]), set(map(case_of, entries[1:]))
        if case != "lower" and case not in others and len(block.lines[0]) == 1:
            listing.ignore(entries[:1], doubtful=others != {"upper"})
            entries, lines = entries[1:], lines[1:]
    known = set(listing.words)
    listing.words += [entry for entry in entries if entry not in known]
    listing.lines += lines
    listing.ignore(clues)
    listing.ignore(unsure, doubtful=True)
    listing.doubtful += [each.text for each in block.remarks if _may_be_listed(each, candidate)]


def _doubt(candidate: _Candidate, cases: set[Case], listing: Listing) -> None:
    entries, unsure = candidate.items.entries, candidate.items.unsure
    parts = labelled(candidate.first.text) if len(candidate.texts) == 1 else None
    if parts and case_of(parts[0]) not in cases:  # "Bonus: zebra"
        entries = [parts[1]]
    listing.ignore(candidate.texts)
    listing.doubtful += entries + unsure


def _may_be_listed(remark: Token, candidate: _Candidate) -> bool:
    """Whether what reads as a remark stands amid a list, or at its end and in its form."""
    text, first, tokens = remark.text, candidate.first, candidate.block.tokens
    is_in_line = any(are_in_line(token, remark) for token in tokens)
    if text.isdecimal():  # Before a list or an entry, a number only counts.
        ends_its_line = len(candidate.block.lines) == 1 < len(tokens) and remark.x > tokens[-1].x
        is_placed = (is_in_line and remark.y > first.y) or (ends_its_line and remark.y == first.y)
        return is_placed and len(text) > 1 and are_one_size(remark, first)
    if " " in text and all(is_indented(remark, token) for token in tokens):
        return False  # A clue under its word.
    if not (is_in_line and any(map(str.isalpha, text)) and are_one_size(remark, first)):
        return False
    if remark.style == "aside":
        return len(text) == 1
    if first.y <= remark.y <= tokens[-1].y:
        return True
    if remark.style != first.style or case_of(text) not in _usual_cases(candidate.items.entries):
        return False
    if parts := labelled(text):
        return bool(labelled(first.text)) and parts[1][:1].isalpha()
    return kind_of(text) == "phrase" and (text[-1].isalpha() or text.istitle())


def _may_be_entries(
    other: _Candidate,
    main: _Candidate,
    cases: set[Case],
    earlier: list[_Candidate],
    later: list[_Candidate],
) -> bool:
    """Whether a block that is no part of the list still looks like entries."""
    is_alike = are_one_size(other.first, main.first) and other.first.style == main.first.style
    is_before = any(each is main for each in later)
    if other.is_title and (is_before or not _has(other, cases)):
        return is_alike and _has(other, cases) and _may_start_the_list(other, main, earlier)
    if len(other.block.lines) == 1 and other.items.is_spaced:
        return is_alike and _has(other, cases)
    if len(other.items.entries) > 1:
        stands_out = other.first.style == "bold" or other.first.height > 1.8 * main.first.height
        is_header = is_before and len(other.block.lines) == 1 and stands_out
        return not is_header and (is_alike or not _are_phrases(other, main))
    heads_a_block = bool(later) and later[0].is_list and not later[0].block.heading
    if heads_a_block or other.first.style == "bold":
        return is_alike and _has(other, cases)
    return bool(other.block.heading) or (is_alike and _is_stray_entry(other, cases))


def _may_start_the_list(title: _Candidate, main: _Candidate, earlier: list[_Candidate]) -> bool:
    """Whether what could be a title has the form of the list's own lines."""
    if title.items.is_spaced:
        return main.is_above and main.items.is_spaced
    leads = main.is_above and not main.block.heading
    if len(title.texts) > 1:
        return leads or not any(" " in text for text in title.texts)
    are_clued = bool(labelled(title.first.text) and labelled(main.first.text))
    # As in any word list, an empty line alone does not make a title of one word.
    is_in_its_form = " " not in title.first.text and main.texts == main.items.entries
    is_like_an_entry = are_clued or is_in_its_form or case_of(title.first.text) == "lower"
    return leads and (is_like_an_entry or bool(earlier))


def _is_stray_entry(candidate: _Candidate, cases: set[Case]) -> bool:
    """Whether a line on its own looks like one entry, perhaps with a label or a clue."""
    text = candidate.first.text
    if parts := labelled(text):
        return case_of(parts[0]) in cases or " " not in parts[1]
    if len(candidate.items.entries) != 1 or any(map(str.isdecimal, unmarked(text))):
        return False
    return text.isalpha() or case_of(text) in cases
