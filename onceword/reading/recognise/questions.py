"""What Onceword's own pages give in place of a list of words: numbered questions, or a passage."""

import re
from collections.abc import Sequence
from dataclasses import replace

from onceword.core.passage import marked_words
from onceword.core.puzzle import Entry
from onceword.reading.recognise.columns import down_the_columns
from onceword.reading.recognise.rows import Line
from onceword.reading.sighting import Question, Sighting

CLUE = re.compile(r".* \((\d{1,4})\)")
ANSWERS = "Answers:"

_NUMBERED = re.compile(r"(\d{1,4})\. ?(.+)")
_ASKING = {"Clues:": False, "Scrambled:": True, "No vowels:": True}
"""The headings of questions in text and CSV, and whether those are disguised words."""
_BANK, _PASSAGE, _REFERENCE = "Word bank:", "Passage:", "Reference: "


def by_number(lines: Sequence[str]) -> dict[int, str]:
    """The lines that have a number, without it."""
    return {int(found[1]): found[2] for line in lines if (found := _NUMBERED.fullmatch(line))}


def unnumbered(line: str) -> str:
    return found[2] if (found := _NUMBERED.fullmatch(line)) else line


def questions_of(
    asked: dict[int, str], answers: dict[int, str], *, disguised: bool
) -> tuple[Question, ...]:
    """A word that has no clue is its own question."""
    return tuple(
        Question(number, text, int(clue[1]) if clue else None, answers.get(number))
        for number, text in asked.items()
        for clue in [None if disguised else CLUE.fullmatch(text)]
    )


def with_task(sighting: Sighting, listed: list[Line], after: list[Line]) -> Sighting:
    """A puzzle in text or CSV, with what the lines before its rules and after them ask."""
    texts = [_text(line) for line in listed]
    if texts[:1] == [_PASSAGE]:
        end = len(texts) - texts[-1].startswith(_REFERENCE)
        passage = "".join(
            "\n" * min(2, round(line[0].y - above[0].y)) + text
            for above, line, text in zip(listed, listed[1:end], texts[1:], strict=False)
        ).strip()
        return replace(
            sighting,
            words=tuple(map(Entry, marked_words(passage))),
            passage=passage,
            reference="".join(texts[end:]).removeprefix(_REFERENCE),
        )
    end = texts.index(_BANK) if _BANK in texts else len(texts)
    if bank := down_the_columns(listed[end + 1 :]):
        sighting = replace(sighting, words=tuple(map(Entry, bank)))
    if not (texts and texts[0] in _ASKING):
        return sighting
    asked = by_number([re.sub(r" _{4,}$", "", text) for text in texts[1:end]])
    keyed = [_text(line) for line in after]
    pairs = by_number(keyed[keyed.index(ANSWERS) :] if ANSWERS in keyed else [])
    answers = {n: text.removeprefix(f"{asked.get(n)} ") for n, text in pairs.items()}
    return replace(sighting, questions=questions_of(asked, answers, disguised=_ASKING[texts[0]]))


def _text(line: Line) -> str:
    return " ".join(token.text for token in line)
