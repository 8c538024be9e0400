"""The JSON that `find --json` prints."""

import json

from onceword.checking.found import Found


def dump_found(found: Found) -> str:
    words = [
        {
            "text": word.text,
            "letters": word.letters,
            "occurrences": [place._asdict() for place in word.occurrences],
        }
        for word in found.words
    ]
    return json.dumps({"words": words}, ensure_ascii=False) + "\n"
