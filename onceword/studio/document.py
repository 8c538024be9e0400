"""A config as tomlkit edits it, with what tomlkit would lose of a file that was written by hand."""

import re
from collections.abc import Iterator

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Comment, Null, Table

from onceword.spec.config import LINE_END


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
