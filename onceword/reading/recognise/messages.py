"""The blanks and the answer of a hidden message, in Onceword's own text and CSV."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from onceword.reading.pages import Token
from onceword.reading.recognise.rows import Line, lines_of
from onceword.reading.recognise.stated import is_stated
from onceword.reading.sighting import Sighting

_BLANKS_HEADING = "Hidden message:"
_ANSWER_LABEL = "Message: "


class MessagePart(NamedTuple):
    """The blanks or the answer, and how far down its page it stands."""

    y: float
    blanks: int = 0
    answer: str | None = None

    def given_to(self, sighting: Sighting) -> Sighting:
        assert sighting.stated
        if self.answer is None:
            return replace(sighting, blanks=self.blanks)
        return replace(sighting, stated=replace(sighting.stated, message=self.answer))


def split_off_messages(tokens: Sequence[Token]) -> tuple[list[MessagePart], Sequence[Token]]:
    """The parts of messages, and the other tokens. Either might be taken for a grid or a list."""
    if not (is_stated(tokens) and any("essage:" in token.text for token in tokens)):
        return [], tokens
    parts, taken, previous = [], set[Token](), list[Line]()
    for block in _blocks(lines_of(tokens)):
        first, *rest = (" ".join(token.text for token in line) for line in block)
        y, part = block[0][0].y, None
        if first == _BLANKS_HEADING and any(map(is_stated, previous)):
            part = MessagePart(y, blanks=sum(line.count("_") for line in rest[1:]))
        elif first.startswith(_ANSWER_LABEL) and previous and previous[0][0].text == "Key:":
            part, block = MessagePart(y, answer=first.removeprefix(_ANSWER_LABEL)), block[:1]
        if part:
            parts.append(part)
            taken.update(*block)
        previous = block
    return parts, [token for token in tokens if token not in taken]


def give_messages(
    parts: list[MessagePart], seen: list[Sighting], tops: Mapping[int, float]
) -> None:
    """Give each part to the last puzzle above it. `tops` has the y of those that are our own."""
    for part in parts:
        if above := [index for index, top in tops.items() if top < part.y]:
            seen[above[-1]] = part.given_to(seen[above[-1]])


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The runs of lines that empty ones keep apart."""
    block: list[Line] = []
    for line in lines:
        if block and line[0].y - block[-1][0].y > line[0].height:
            yield block
            block = []
        block.append(line)
    yield block
