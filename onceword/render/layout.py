"""The one way to lay out a page."""

from onceword.core.errors import InputError


class DoesNotFit(InputError):
    """Something has no room on its page, even in the least type that is allowed."""

    kind = "no-room"
