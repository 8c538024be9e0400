"""Entries as people type them: with a bullet or a number, and with a clue after some mark.

Whether a mark is part of an entry is decided for a whole list, so `T-rex` and `John 3:16` are safe.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from onceword.core.letters import script_of
from onceword.core.puzzle import Entry
from onceword.tables.sheet import SEPARATORS, Row, sniff, split_fields
from onceword.wordlists.named_lists import Account, choice, question, quoted

# Shapes, ticks and arrowheads; then the private characters of Word's symbol fonts.
_DOT = r"[•‣·■-◿☐-☒★✅✓✔❖➔-➿\uf000-\uf0ff]\ufe0f?"
BULLET = re.compile(rf"(?:[-*+–—>]\s+(?:\[[ xX]?\]\s+)?|\[ ?\]\s*|{_DOT}\s*)(?=[^\s=])")
NUMBER = re.compile(r"[(#\[]?(\d{1,6})(?:\s*[.):\]–-]+\s+|[.):\]](?=[^\W\d]))")
_TIGHT_BULLET = re.compile(r"[-*](?=\w[^*]*$)")
_PLAIN_NUMBER = re.compile(r"#?(\d{1,3})(?:\s+|-)(?=\S)")
_LETTER = re.compile(r"\(?([a-zA-Z])[.)]\s+")
_MARK_ALONE = re.compile(rf"[-*]|{_DOT}|\(?\d{{1,6}}[.)]")
_DRESSED = re.compile(
    r"\*\*(.+)\*\*|\*\*(.+)|\*(.+)\*|`(.+)`"  # Emphasis, which a colon may have cut short.
    r"|['‘“](.+)['’”]|\[([^\]]+)\]\(\S+\)"  # Quotes, or a link.
    r"|([^_]*[^_\s])\s*_{3,}"  # A line to copy the word on.
)

CLUE_MARKS = {
    "=": re.compile(r"(?<=\S)(?:\s+=>?\s*|=(?!.* = )\s*)"),
    "-": re.compile(
        r"(?<=\S)(?:\s+[-–—]+>?\s+|\s+[-–](?=\w)"  # With a space before it.
        r"|\s*[→⇒]\s*|\s*(?<!\.)\.{4,}+\s*(?=\S)"  # An arrow, or a row of dots.
        r"|(?:[-–]\s+|—\s*|--|–(?=\S{1,99} ))(?!\d))"  # With none: but not in 1914–18.
    ),
    ":": re.compile(r"(?<=\S)(?:\s*[:：](?:\*\*)?\s+|(?<!\d)[:：](?=\w))"),
}
"""In order of trust."""
_LATIN = r"a-zA-Z\u00c0-\u024f\u1e00-\u1eff"
_CELLS_TO_SAMPLE = 50
_NAMES = {"=": "an equals sign", "-": "a dash", ":": "a colon"}
FEWEST_IN_A_ROW = 3  # Two words with a space between them are one entry: "guinea pig".
_BETWEEN_ENTRIES = re.compile(r"[,;|\t\n、，]")
_HYPHEN = re.compile(r"(?<=\S\S)-(?=\S{1,99} )")
_ASIDE = re.compile(r"(.*\S)\s*\((\D[^()]*)\)")


def parse_entry(text: str, origin: str = "") -> Entry:
    """The entry typed as `word` or as `word = clue`."""
    return _parted(text.strip(), [CLUE_MARKS["="]], origin)


def cell_entries(cells: Row, account: Account) -> list[Entry]:
    """An entry for each cell of a list. If they are numbered, they come in that order."""
    texts = [cell.line.strip(",; ") or cell.line for cell in cells]
    mark = list_mark(texts)
    if mark in (NUMBER, _PLAIN_NUMBER) and _are_shuffled(numbers := _numbers(texts, mark)):
        order = sorted(range(len(cells)), key=numbers.__getitem__)
        cells, texts = [cells[at] for at in order], [texts[at] for at in order]
    texts = _cut(texts, mark) if mark else texts
    marks = _clue_marks(texts, cells, account)
    entries = [_parted(text, marks, cell.origin) for text, cell in zip(texts, cells, strict=True)]
    return entries if account.stated.separator == "none" else _settled(entries, account)


def packed_entries(text: str, origin: str, *, spaced: bool = False) -> list[Entry]:
    """The entries of a whole list that is typed into one cell or string."""
    mark = " " if spaced else sniff([text], str.count, SEPARATORS + "|、，") or ","
    fields = text.split("\n") if "\n" in text else split_fields(text, mark)
    items = [item for field in fields if (item := field.strip(SEPARATORS + " "))]
    items = _cut(items, leader) if (leader := list_mark(items)) else items
    return [parse_entry(item, origin) for item in items]


def is_packed(cells: Row) -> bool:
    """Whether most cells hold a whole list, and not a word or a sentence."""
    return most([holds_list(cell.text, 3) for cell in cells])


def are_spaced(texts: Sequence[str]) -> bool:
    """Whether texts that should each be a whole list have only spaces to part them."""
    is_marked = any(_BETWEEN_ENTRIES.search(text) for text in texts)
    return not is_marked and most([len(text.split()) >= FEWEST_IN_A_ROW for text in texts])


def holds_list(text: str, fewest: int) -> bool:
    parts = _BETWEEN_ENTRIES.split(text)
    return len(parts) >= fewest and len(text.split()) <= 2 * len(parts)


def most(votes: Sequence[object]) -> bool:
    return 2 * sum(map(bool, votes)) > len(votes)


def are_clues(texts: Sequence[str], words: Sequence[str]) -> bool:
    """Whether texts are phrases that are much longer than the words beside them."""

    def length(some: Sequence[str]) -> float:
        return sum(len(text.split()) for text in some) / len(some)

    return length(texts) >= 1.5 + length(words) or (length(words) == 1 and length(texts) > 2)


def main_script(texts: Sequence[str]) -> str:
    """The script of most letters in the first texts, such as "LATIN"; none if they have none."""
    letters = filter(str.isalpha, "".join(texts[:_CELLS_TO_SAMPLE]))
    scripts = Counter(map(script_of, letters))
    scripts["CJK"] += scripts.pop("HIRAGANA", 0) + scripts.pop("KATAKANA", 0)
    return max(+scripts, key=scripts.__getitem__, default="")


def undressed(texts: Sequence[str]) -> list[str]:
    """The texts without the emphasis, quotes or links that most of them have."""
    found = list(map(_DRESSED.fullmatch, texts))
    if not most(found):
        return list(texts)
    return [m[m.lastindex or 0] if m else text for m, text in zip(found, texts, strict=True)]


def list_mark(items: Sequence[str]) -> re.Pattern[str] | None:
    """What leads the items: bullets, or numbers that count up."""
    bullets = sum(bool(BULLET.match(item)) for item in items)
    if bullets and bullets >= sum(bool(NUMBER.match(item)) for item in items):
        return BULLET
    if all(map(_TIGHT_BULLET.match, items)):
        return _TIGHT_BULLET
    for pattern in (NUMBER, _PLAIN_NUMBER, _LETTER):
        numbers = [number for number in _numbers(items, pattern) if number]
        # "7 Dwarfs" and "A. Lincoln" are words, so such marks must run from the start with no gap.
        unbroken = sorted(numbers) == list(range(1, max(2, len(items) - 1, len(numbers)) + 1))
        if unbroken or (pattern is NUMBER and numbers and _count_up(numbers)):
            return pattern
    return None


def without_mark_cells(rows: list[Row]) -> list[Row]:
    """The rows, less the cells that are only a bullet or the number of the next cell."""
    leaders = [cell for row in rows for cell, _ in pairwise(row) if _is_short_number(cell.text)]
    numbers = [int(cell.text) for cell in leaders]
    others = sum(not cell.text.isdecimal() for row in rows for cell in row)
    numbered = 2 * len(numbers) > len(rows) > 1 and others >= len(numbers) and _count_up(numbers)
    counters = set(leaders if numbered else ())
    return [
        [c for c in row[:-1] if not (c in counters or _MARK_ALONE.fullmatch(c.text))] + row[-1:]
        for row in rows
    ]


def _is_short_number(text: str) -> bool:
    """Years rise as row numbers do, but they have four digits."""
    return text.isdecimal() and len(text) < 4


def _clue_marks(texts: list[str], cells: Row, account: Account) -> list[re.Pattern[str]]:
    """The marks that part a word from its clue in this list, in the order in which to try them."""
    stated, equals = account.stated.separator, CLUE_MARKS["="]
    if stated in CLUE_MARKS:
        return [CLUE_MARKS[stated], re.compile(rf"(?<=\S)\s*{stated}\s*")]
    if stated:
        return [] if stated == "none" else [equals]
    tails = {
        mark: {
            at: text[found.end() :] for at, text in enumerate(texts) if (found := p.search(text))
        }
        for mark, p in CLUE_MARKS.items()
    }
    marked = {at for each in tails.values() for at in each}
    if not most([at in marked for at in range(len(texts))]) and have_unmarked_clues(texts):
        account.how.append("a clue follows each word (--separator none keeps each line whole)")
        return [_unmarked_clue()]
    # A title such as "Mission: Impossible" goes on with a capital, and a clue seldom does.
    chosen = [
        mark
        for mark, each in tails.items()
        if each
        and (mark == "=" or 2 * len(marked) > len(texts) or all(map(_is_prose, each.values())))
    ]
    chosen.sort(key=lambda mark: (mark != "=", -len(tails[mark])))
    doubtful = [] if "-" in chosen else [at for at in tails["-"] if at not in tails["="]]
    if not marked and len(texts) > 1 and most(hyphens := list(map(_HYPHEN.search, texts))):
        doubtful = [at for at, hyphen in enumerate(hyphens) if hyphen]
    for at in doubtful[:1]:
        raise question(
            cells[at].origin,
            f"{texts[at]!r} could be one entry, or a word and its clue",
            choice("a dash stands before each clue", separator="-"),
            choice("each line is one entry", separator="none"),
        )
    account.how += [f"clues stand after {_NAMES[mark]}" for mark in chosen[:1] if mark != "="]
    return [CLUE_MARKS[mark] for mark in chosen]


@cache  # It is slow to compile, and most runs do not need it.
def _unmarked_clue() -> re.Pattern[str]:
    """Where a clue starts with no mark: at a part of speech, or where the script changes."""
    return re.compile(
        r"(?<=\S)\s+(?=(?:\((?:n|v|adj|adv|noun|verb|adjective|adverb)\.?\)|(?:n|adj|adv)\.)\s*\w)"
        rf"|(?<=[{_LATIN}])\s+(?=(?:[a-z]{{1,4}}\. ?)?[^\W\d_{_LATIN}]{{2}})"
        rf"|(?<=[^\W\d_{_LATIN}]{{2}})\s+(?=[{_LATIN}])"
    )


def have_unmarked_clues(texts: Sequence[str]) -> bool:
    return len(texts) > 1 and most(list(map(_unmarked_clue().search, texts)))


def _is_prose(text: str) -> bool:
    words = text.split()
    return text[:1].islower() or most([word.islower() and len(word) > 3 for word in words[1:]])


def _parted(text: str, marks: Sequence[re.Pattern[str]], origin: str) -> Entry:
    found = next(filter(None, (mark.search(text) for mark in marks)), None)
    word, clue = (text[: found.start()], text[found.end() :]) if found else (text, "")
    return Entry(word.strip(), clue.strip() or None, origin)


def _settled(entries: list[Entry], account: Account) -> list[Entry]:
    """The entries, once it is known what most of them share: clue first, emphasis or an aside."""
    clued = [entry for entry in entries if entry.clue]
    words, clues = [entry.text for entry in clued], [entry.clue or "" for entry in clued]
    if len(clued) == len(entries) > 1 and are_clues(words, clues):
        account.how.append("each clue stands before its word")
        entries = [Entry(entry.clue or "", entry.text, entry.origin) for entry in entries]
    elif 2 * len(clued) > len(entries):
        longest = max(FEWEST_IN_A_ROW, *(len(word.split()) for word in words))
        for entry in entries:
            if not entry.clue and len(entry.text.split()) > longest:
                account.warn(entry.origin, f"{quoted([entry.text])} has no clue, and is one entry")
    texts = undressed([entry.text for entry in entries])
    entries = [
        entry if text == entry.text else replace(entry, text=text)
        for entry, text in zip(entries, texts, strict=True)
    ]
    if len(entries) > 1 and most(list(map(_ASIDE.fullmatch, texts))):
        account.how.append("what stands in brackets is a clue")
        return list(map(_with_its_aside_as_clue, entries))
    return entries


def _with_its_aside_as_clue(entry: Entry) -> Entry:
    if not (found := _ASIDE.fullmatch(entry.text)):
        return entry
    word, aside = found.groups()
    return Entry(word, f"({aside}) {entry.clue}" if entry.clue else aside, entry.origin)


def _numbers(items: Sequence[str], pattern: re.Pattern[str]) -> list[int]:
    """Each item's number, or its letter's place in the alphabet; 0 where it has none."""
    labels = [mark[1].lower() if mark else "0" for mark in map(pattern.match, items)]
    return [int(label) if label.isdecimal() else ord(label) - ord("a") + 1 for label in labels]


def _are_shuffled(numbers: list[int]) -> bool:
    """Whether each number of a run is there once, as when columns are read across."""
    return bool(numbers) and sorted(numbers) == list(range(min(numbers) or 1, max(numbers) + 1))


def _count_up(numbers: list[int]) -> bool:
    """Whether numbers rise, perhaps anew in each group, or would if read down the columns."""
    if len(set(numbers)) == 1:
        return numbers[0] == 1
    return all(a <= b or b == 1 for a, b in pairwise(numbers)) or len(set(numbers)) == len(numbers)


def _cut(items: list[str], pattern: re.Pattern[str]) -> list[str]:
    return [item[mark.end() :] if (mark := pattern.match(item)) else item for item in items]
