"""Make one puzzle."""

from collections.abc import Iterable
from typing import Unpack

from onceword.core.errors import OncewordError
from onceword.core.option import checked, only
from onceword.core.options import ConfigOption, GenerateOptions
from onceword.core.puzzle import Puzzle
from onceword.gen.fulfil import fulfil
from onceword.resolve import order_for
from onceword.spec.settings import with_config
from onceword.words import as_arguments, given_words


def generate(words: Iterable[str] = (), **options: Unpack[GenerateOptions]) -> Puzzle:
    """A verified puzzle in which every word stands exactly once.

    The options are the flags of `onceword generate`. Raises `Impossible` if the request is
    proved to have no puzzle, `Unknown` if the budget ends first, and `InputError` on bad input.
    """
    given = checked(options, GenerateOptions) | as_arguments(words)
    settings = with_config(given)
    own = given_words(settings)
    try:
        if "proof" in settings:
            from onceword.formulas import puzzle_or_proof

            return puzzle_or_proof(settings | only(given, ConfigOption), own)
        return fulfil(order_for(settings, own))
    except OncewordError as error:
        for note in own.notes:
            error.add_note(note)
        raise
