"""The vowels of the alphabets that write them as letters."""

import unicodedata

_VOWELS = frozenset("AEIOUÆØŒĲƏΑΕΗΙΟΥΩАЕИОУЫЭЮЯІЄ")
_GLIDES = frozenset("ЙЎ")  # Each is written as a vowel with a mark.


def is_vowel(letter: str) -> bool:
    """Of a grid's letter, with any accent. Y is none."""
    return unicodedata.normalize("NFD", letter)[0] in _VOWELS and letter not in _GLIDES
