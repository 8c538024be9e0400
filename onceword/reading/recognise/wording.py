"""What one piece of text is by its own wording: a heading, a remark, or perhaps an entry."""

import re
from functools import lru_cache
from typing import Literal

from onceword.wordlists.column_names import name_of, names_words
from onceword.wordlists.entries import BULLET, CLUE_MARKS, NUMBER, holds_list, most

Kind = Literal[
    "entry",
    "phrase",  # A caption or a short sentence. Only its place tells it from an entry.
    "remark",  # Prose, a count, a comment or a footer.
    "words",  # A heading that says that the words follow.
    "clues",  # A heading over lines that are not to be found.
    "heading",  # Any other.
]
Case = Literal["lower", "title", "upper"]

LONGEST_ENTRY = 5  # Words.

_LIST_HEADING = re.compile(
    r"(?:the |hidden )?(?:word ?(?:list|bank)|words(?: to find)?|list of words"
    r"|(?:find|search for|look for|circle) (?:all )?(?:the|these)(?: \w+)? words(?: below)?)"
    r"(?: \(\d+\))?"
)
_CLUES_HEADING = re.compile(r"(?:hints|clues|lengths):|hints|clues")
_FURNITURE = re.compile(
    r"\W*\d{1,3}\W*$|\W+$|<.*>$|#+ |// "  # Numbers, ornaments, tags and comments.
    r"|[^:=]+[:=] ?\d[\d\W]*(?:x ?\d+)?$|(?:\w+ )?\d+ (?:\w+ )?words\b"  # Counts.
    r"|(?:seed|grid|size|level) \d|\d{1,3},\d{1,2}$"
    r"|(?:puzzle|page|word search) #?\d+(?: of \d+|:.*| -.*)?$"
    r"|(?:name|date|class|teacher|score|time|seed|difficulty|level|theme|title|topic|author|size"
    r"|language|directions|instructions|rules|note|hint|tip|(?:\w+ )?message)\s*:(?!$)"
    r"|(?:name|date|class|teacher|score|time)\s*:"
    r"|(?:made|created|generated|powered|printed) (?:by|with|on|at|using) |copyright\b."
)
_CAPTION = re.compile(r"answer key|word ?search(?: puzzle)?|solutions|answers")
_SIGN_OF_FURNITURE = re.compile(r"___|©|https?:|www\.|\w\.(?:com|org|net)\b|\bon page \d")
_INSTRUCTION = re.compile(r"(?:find|circle|search for|look for|can you|words (?:can|may|are|run)) ")
_LITTLE_WORDS = frozenset(["the", "a", "of", "are", "can", "may", "is", "in", "and", "to", "will"])
_MAY_BE_LABELLED = re.compile("[-–—=:：]")
_TRIMMINGS = "#*_=~[] "  # What plain text puts round a heading.
_LONGEST_LABEL = 4  # Words before a colon or a dash.


def case_of(text: str) -> Case:
    first = next(filter(str.isalpha, text), "")
    return "upper" if text.isupper() else "title" if first.isupper() else "lower"


def is_joined(text: str) -> bool:
    """Whether a little word ties the others into a phrase, as in `bird of prey`."""
    return any(word in _LITTLE_WORDS for word in text.lower().split()[1:-1])


def unmarked(text: str) -> str:
    """The text without its bullet or number."""
    mark = BULLET.match(text) or NUMBER.match(text)
    return text[mark.end() :] if mark else text


def labelled(text: str) -> tuple[str, str] | None:
    """The two parts of a text such as `owl - it hoots`."""
    if not _MAY_BE_LABELLED.search(text):
        return None
    marks = filter(None, (mark.search(text) for mark in CLUE_MARKS.values()))
    mark = min(marks, key=re.Match.start, default=None)
    if mark and text.count(" ", 0, mark.start()) < _LONGEST_LABEL:
        return text[: mark.start()], text[mark.end() :]
    return None


def heading_and_rest(text: str) -> tuple[str, str] | None:
    """The two parts of a text such as `Words: cat, dog`."""
    label, _, rest = text.partition(":")
    if not (rest := rest.strip()) or not any(map(str.isalpha, rest)):
        return None
    kind = kind_of(f"{label}:")
    is_list = kind == "words" or (
        rest.count(",") > 1 and holds_list(rest, 3) and not _FURNITURE.match(f"{label}: ".lower())
    )
    return (f"{label}:", rest) if is_list or kind == "clues" else None


@lru_cache(maxsize=1 << 13)
def kind_of(text: str) -> Kind:
    small = text.lower()  # A search that ignores case is several times slower.
    label = small.strip(_TRIMMINGS + ":")
    if _CLUES_HEADING.fullmatch(small.strip("#* ")) and (text[-1] == ":" or text != small):
        return "clues"
    if _LIST_HEADING.fullmatch(label):
        return "words"
    if _FURNITURE.match(small) or _SIGN_OF_FURNITURE.search(small):
        return "remark"
    if _CAPTION.fullmatch(small):
        return "phrase"
    if text.rstrip("*").endswith((":", "：")):
        asks = _INSTRUCTION.match(f"{label} ") or "word" in label
        return "words" if asks or "word" in name_of(label).kinds else "heading"
    return _kind_of_phrase(unmarked(text)) if " " in text else "entry"


def may_head_words(text: str) -> bool:
    """Whether a first line says that words follow, in any of our languages."""
    text = text.strip(_TRIMMINGS)
    is_name = text[:1].isupper() and text.replace(" ", "").isalpha()
    return is_name and kind_of(text) == "entry" and names_words(text)  # That loads every language.


def _kind_of_phrase(text: str) -> Kind:
    if _INSTRUCTION.match(text.lower()) and text.count(" ") > 1:
        return "remark" if text == text.capitalize() else "phrase"
    if labelled(text) or (holds_list(text, 3) and text.partition(",")[0].count(" ") < 3):
        return "entry"
    words = max((clause.split() for clause in text.split(", ")), key=len)
    others = [word for word in words[1:] if word.lower() not in _LITTLE_WORDS]
    is_sentence = case_of(text) == "title" and most([word.islower() for word in others])
    if text.endswith((".", "!", "?", "。")):
        is_prose = len(words) > 3 or text[-1] != "." or (is_sentence and "," not in text)
    elif len(words) > LONGEST_ENTRY:
        is_prose = is_sentence or len(words) - len(others) > 2
    else:
        is_prose = is_sentence and len(words) > 3
    if not is_prose:
        return "entry"
    is_plain_prose = len(words) > LONGEST_ENTRY and (is_sentence or not text[-1].isalpha())
    return "remark" if is_plain_prose else "phrase"
