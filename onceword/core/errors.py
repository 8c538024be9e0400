"""The ways in which a job ends without a result, and the notes that may go with one.

Each has a kind, and the key of the option that it concerns. Logic reads those, never the English.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, Literal, NamedTuple, Self

NoteKind = Literal[
    "read-as",  # How a file was read, or which language was chosen. It is no warning.
    "reading",  # Something in a file that was passed over, or may have been misread.
    "entry",  # An entry that was merged or changed, or that looks like a slip.
    "nested",  # A word that can also be read inside another.
    "left-out",  # A word or a list that is not used.
    "score",  # The difficulty that was reached. It is no warning.
    "proved",  # That a size is the least. Nor is this.
    "search",  # What a search did not find or prove.
    "fault",  # A fault in a puzzle that was read.
    "file",  # A file that was set aside, copied or deleted.
    "option",  # A config's key, or a rule for reading, that has no effect here.
    "print",  # Something that will print less well than was asked.
]
ErrorKind = Literal[
    "input",  # Words or a file's content that cannot be used.
    "option",  # An unknown option, a bad value, or options that contradict each other.
    "question",  # A file that can be read in several ways.
    "file",  # A file that cannot be opened or written.
    "limit",  # Input past a stated limit.
    "no-list",  # A grid with no words to look for.
    "no-room",  # Something that does not fit its page.
    "impossible",
    "unknown",
    "bug",
]


class Note(str):
    """A warning or a remark. It is a string, so that it can be printed as it is."""

    kind: NoteKind
    option: str | None

    def __new__(cls, kind: NoteKind, text: str, option: str | None = None) -> Self:
        note = super().__new__(cls, text)
        note.kind, note.option = kind, option
        return note

    def __reduce__(self) -> tuple[type[Self], tuple[NoteKind, str, str | None]]:
        return type(self), (self.kind, str(self), self.option)

    @property
    def is_warning(self) -> bool:
        return self.kind not in ("read-as", "score", "proved")

    @property
    def line(self) -> str:
        return f"Warning: {self}" if self.is_warning else self

    def within(self, place: str) -> "Note":
        """The same note, led by the name of the file or list that it is about."""
        return Note(self.kind, f"{place}: {self}", self.option) if place else self


class OncewordError(Exception):
    """The base of every error that Onceword raises on purpose."""

    kind: ErrorKind = "bug"
    changes: tuple["Change", ...] = ()

    def __init__(
        self, message: str, *, kind: ErrorKind | None = None, option: str | None = None
    ) -> None:
        super().__init__(message)
        self.kind, self.option = kind or self.kind, option

    def within(self, place: str) -> Self:
        """The same error, led by the name of the file, list or puzzle that it is about."""
        return self._saying(f"{place}: {self}")

    def followed_by(self, advice: str) -> Self:
        return self._saying(f"{self}{advice}")

    def _saying(self, message: str) -> Self:
        error = copy(self)
        error.args = (message,)
        return error


class InputError(OncewordError, ValueError):
    """Bad usage, unreadable input, or input past a limit."""

    kind: ErrorKind = "input"


class Change(NamedTuple):
    """A change with which a refused request has been solved, or an answer to a question."""

    text: str
    options: Mapping[str, Any]
    """Keyword arguments of `generate` that replace the request's own. None unsets one."""
    leave_out: tuple[str, ...] = ()
    """The words to take off the list."""


class Question(InputError):
    """A file can be read in several ways. Each of `changes` holds the options for one of them."""

    kind = "question"

    def __init__(self, message: str, changes: tuple[Change, ...] = ()) -> None:
        super().__init__(message, option=next((key for c in changes for key in c.options), None))
        self.changes = changes


class Impossible(OncewordError):
    """The request is proved to have no puzzle.

    `conflict` names words and constraints that cannot all hold; if `minimal`, they can without
    any one of them. Each of `changes` is enough by itself. Either may be empty.
    `named_words` and `named_options` hold the entries and the keys that the reason speaks of.
    """

    kind = "impossible"

    def __init__(
        self,
        message: str,
        *,
        named_words: Iterable[str] = (),
        named_options: Iterable[str] = (),
        conflict: tuple[str, ...] = (),
        minimal: bool = False,
        changes: tuple[Change, ...] = (),
    ) -> None:
        super().__init__(message)
        self.named_words = frozenset(named_words)
        self.named_options = frozenset(named_options)
        self.conflict = conflict
        self.minimal = minimal
        self.changes = changes


class Unknown(OncewordError):
    """The budget ended with neither a puzzle nor a proof that there is none."""

    kind = "unknown"


class VerificationError(OncewordError):
    """A finished puzzle broke a promise. That is a bug in Onceword, and nothing is written."""
