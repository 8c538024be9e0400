"""Clues that would give their answers away."""

import re
from collections.abc import Iterable, Iterator

from onceword.core.errors import Note
from onceword.core.puzzle import PlacedWord
from onceword.core.request import Word
from onceword.wordlists.named_lists import quoted


def notes_on_clues(words: Iterable[Word | PlacedWord]) -> Iterator[Note]:
    listed = [word for word in words if not word.secret]
    if bare := [word.text for word in listed if not word.clue]:
        yield Note("entry", f"with no clue, the answer itself is listed: {quoted(bare)}", "list")
    for word in listed:
        if re.search(rf"(?i)\b{re.escape(word.text)}\b", word.clue or ""):
            yield Note("entry", f"the clue for {word.text!r} holds its answer", "list")
