"""The lines of an answer key, in the ways that generators write them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from onceword.core.files import plain_name
from onceword.core.rules import COMPASS, Step
from onceword.reading.pages import Token
from onceword.reading.recognise.columns import down_the_columns
from onceword.reading.recognise.rows import Line, lines_of
from onceword.reading.sighting import KeyLine
from onceword.wordlists.entries import BULLET, NUMBER

_COMPASS = r"(?:[NS][EW]?|[EW])\b"
_COUNTED = r"\d{1,4} (?:down|up|left|right)(?:,? \d{1,4} (?:left|right))?"
# Only at a line's end, since "down" may go on as "down to the left".
_DIRECTION = r"(?:(?:down|up)(?:-left|-right)?|left|right)(?=(?: \(secret\))? *(?:\n|$))"
MOVES = f"{_COUNTED}|{_DIRECTION}"
_PAIR = r"[(\[] ?(\d{1,4}) ?, ?(\d{1,4}) ?[)\]]"
_BRACKETED = re.compile(
    rf"{_PAIR}(?: ?(?:to|-+>?|–|→) ?{_PAIR})?(?:[ ,]+({_COMPASS})(?= ?(?:[,;\n]|$)))?"
)
_SPELT_OUT = re.compile(
    r"\b[Rr]ow:? (\d{1,4}),? [Cc]ol(?:umn)?:? (\d{1,4})"
    rf"(?:[,;]? ({_COMPASS}|{MOVES}))?( \(secret\))?"
)
_SIGN = re.compile(r"[(\[] ?\d+ ?,|@ ?(?:\(|$)|[Rr]ow:? \d+,? [Cc]ol")
_ENDS_A_PLACE = re.compile(r"\d[)\]],?$")
_LEFTWARDS = re.compile("[\u0590-\u08ff]")
_LEADER = re.compile(rf"^(?:{NUMBER.pattern}|{BULLET.pattern})")
_WAY = re.compile(r"[ ,:=-]*([^\W\d][\w -]*?) ?(?:[,;\n]|$)")
_AXES = ("horizontal", "vertical", "diagonal")  # In text, these often mean either way along.
_HEADINGS = {
    (-1, 0): "north|up|top",
    (1, 0): "south|down|bottom",
    (0, 1): "east|right|across",
    (0, -1): "west|left",
}
_ARROWS = dict(zip("↑↗→↘↓↙←↖", COMPASS.values(), strict=True))


def split_off_key(lines: list[Line]) -> tuple[tuple[KeyLine, ...], list[Line]]:
    """The key in some lines, and the lines that are no part of it."""
    key, rest = _split(lines)
    # Where both directions of writing share a line, a PDF does not keep the order of its words.
    if key and lines[0][0].height > 1 and any(_LEFTWARDS.search(line.text) for line in key):
        return (), rest
    return key, rest


def _split(lines: list[Line]) -> tuple[tuple[KeyLine, ...], list[Line]]:
    if listed := _set_as_list(lines):
        texts = down_the_columns(lines_of(listed))
        key = _key("\n".join(texts))
        return key, lines_of(t for line in lines for t in line if t not in listed)
    rest: list[Line] = []
    text, open_ended = "", False
    for line in lines:
        joined = line[0].text if len(line) == 1 else " ".join(token.text for token in line)
        if (not joined.isalpha() and _SIGN.search(joined)) or (
            open_ended and _ENDS_A_PLACE.search(joined)
        ):
            # A key that is set as a paragraph breaks its lines anywhere.
            text += (" " if open_ended else "\n") + joined
            open_ended = (open_ended or "@" in joined) and not joined.endswith(")")
        else:
            rest.append(line)
    key = _key(text) if text else ()
    return key, rest if key else lines


def _set_as_list(lines: list[Line]) -> set[Token]:
    """The tokens of a key that is typeset in columns, whose entries may take two lines."""
    tokens = [token for line in lines for token in line if token.height > 1]
    first = next((token for token in tokens if ": row " in token.text), None)
    if not first:
        return set()
    return {
        t
        for t in tokens
        if t.y >= first.y - 1 and abs(t.height / first.height - 1) < 0.1 and not t.text.isdecimal()
    }


def _key(text: str) -> tuple[KeyLine, ...]:
    spelt_out = ("ow " in text or "ow:" in text) and _SPELT_OUT.search(text)
    key = tuple(_spelt_out(text) if spelt_out else _bracketed(text))
    # A small word that ends every label leads to the place, in whatever language: "owl at (1, 1)".
    while len(key) > 1 and len(ends := {line.text.rpartition(" ")[1:] for line in key}) == 1:
        space, end = ends.pop()
        if not (space and end.islower()):
            break
        key = tuple(replace(line, text=line.text.rpartition(" ")[0]) for line in key)
    return key


def _label(text: str) -> tuple[str, bool]:
    """The word in the text before a place, and whether it is marked as secret."""
    label = text.strip(" ,;:@-–\n").rpartition("\n")[2].rpartition(": ")[2].removesuffix(" at")
    label = _LEADER.sub("", label)
    word = label.lstrip("*").removesuffix(" (secret)")
    return word, word != label


def _bracketed(text: str) -> Iterator[KeyLine]:
    start = 0
    for place in _BRACKETED.finditer(text):
        (word, secret), start = _label(text[start : place.start()]), place.end()
        a, b, c, d, direction = place.groups()
        name, _, last = word.rpartition(" ")
        if name and not direction and last in COMPASS:
            word, direction = name.rstrip(" :,"), last
        points = ((int(a), int(b)), (int(c), int(d))) if c else ((int(a), int(b)),)
        step = COMPASS.get(direction)
        if not step and (way := _WAY.match(text, start)) and way[1].lower() not in _AXES:
            step = step_named(way[1])
        if word:
            yield KeyLine(text=word, points=points, step=step, secret=secret)


def _spelt_out(text: str) -> Iterator[KeyLine]:
    start = 0
    for place in _SPELT_OUT.finditer(text):
        before, start = text[start : place.start()], place.end()
        word, secret = _label(before)
        row, column, step, marked = place.groups()
        # With no step it is a hint, which may stand beside a clue rather than a word.
        if word and (step or not before.endswith(": ")):
            yield KeyLine(
                text=word,
                points=((int(row), int(column)),),
                step=step_of(step),
                order="row first",
                secret=secret or bool(marked),
            )


def step_of(text: str | None) -> Step | None:
    """The step meant by a point of the compass, or by one of the `MOVES`."""
    if not text or not text[0].isdecimal():
        return step_named(text) if text else None
    parts = text.replace(",", "").split()
    moves = dict(zip(parts[1::2], map(int, parts[::2]), strict=True))
    return moves.get("down", 0) - moves.get("up", 0), moves.get("right", 0) - moves.get("left", 0)


def step_named(text: str) -> Step | None:
    """The step meant by "NE", "↗", "up-right", "left to right" or "diagonalUpBack"."""
    if step := COMPASS.get(text.upper()) or _ARROWS.get(text):
        return step
    name = re.sub(r"^(\w*?)(left|right|top|bottom)+to(?=[lrtb])", r"\1", plain_name(text[:40]))
    known = "|".join([*_HEADINGS.values(), "horizontal|vertical|diagonal|back|reversed?|wards?"])
    if not re.fullmatch(f"({known})+", name):
        return None
    steps = [step for step, words in _HEADINGS.items() if re.search(words, name)]
    down, across = sum(step[0] for step in steps), sum(step[1] for step in steps)
    sign = -1 if re.search("back|reverse", name) else 1
    if "diagonal" in name:
        return down or 1, across or sign
    if steps:
        return down, across
    return (sign, 0) if "vertical" in name else (0, sign) if "horizontal" in name else None
