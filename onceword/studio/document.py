"""A config as tomlkit edits it, with what tomlkit would lose of a file that was written by hand."""

import re
from collections.abc import Iterator, MutableMapping
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Array, Comment, Item, Null, Table, Trivia

from onceword.spec.config import LINE_END

_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|#.*""")


class Document:
    """`top` is to be edited. A comment right above a table stays with that table."""

    def __init__(self, text: str) -> None:
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        # Without the last line's end, tomlkit would put the next table on that line.
        self.top = tomlkit.parse(re.sub(LINE_END, "\n", text).removesuffix("\n") + "\n")
        self._captions = list(_taken_captions(self.top, []))

    def finished(self) -> str:
        """The text, once all edits are made."""
        while self._captions:
            table, caption = self._captions.pop()
            before, line_end, indent = table.trivia.indent.rpartition("\n")
            table.trivia.indent = before + line_end + caption + indent
        return re.sub(LINE_END, self._line_end, tomlkit.dumps(self.top))


def remove(table: MutableMapping[str, Any], key: str) -> None:
    """Any comments of the key stay, in its place."""
    place = _place_of(table, key)
    table.pop(key, None)
    if place:
        container, index, item = place
        if comments := [*_comments_in(item), *filter(None, [item.trivia.comment])]:
            container.body[index] = None, Comment(Trivia(comment="\n".join(comments)))


def put(table: MutableMapping[str, Any], key: str, value: object) -> None:
    """The comments inside an array that this replaces go above the key."""
    place = _place_of(table, key)
    table[key] = value
    if place:
        container, index, item = place
        container.body[index][1].trivia.indent += "".join(f"{c}\n" for c in _comments_in(item))


def _place_of(table: object, key: str) -> tuple[Container, int, Item] | None:
    container = table.value if isinstance(table, Table) else table
    if not isinstance(container, Container):
        return None
    named = enumerate(container.body)
    return next(
        (
            (container, index, item)
            for index, (name, item) in named
            if name and name.key == key and not isinstance(item, AoT | Table)
        ),
        None,
    )


def _comments_in(item: Item) -> list[str]:
    text = item.as_string() if isinstance(item, Array) else ""
    return [found for found in _STRING_OR_COMMENT.findall(text) if found[0] == "#"]


def _taken_captions(
    container: Container, comments: list[tuple[Container, int]]
) -> Iterator[tuple[Table, str]]:
    """Take out the comments above each table, which tomlkit counts to the table before it."""
    for index, (_, item) in enumerate(container.body):
        if isinstance(item, Comment):
            comments.append((container, index))
        elif isinstance(item, AoT | Table):
            for table in item.body if isinstance(item, AoT) else [item]:
                if not table.is_super_table():  # That has no line of its own.
                    yield table, "".join(owner.body[at][1].as_string() for owner, at in comments)
                    for owner, at in comments:
                        owner.body[at] = None, Null()
                    comments.clear()
                yield from _taken_captions(table.value, comments)
        else:
            comments.clear()
