"""Letters as a reader sees them, whatever the language."""

import re
import unicodedata

Letters = tuple[str, ...]

DIGITS = "DIGIT"

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
# Unicode calls these letters or marks, but they only shape or join their neighbours.
_UNSEEN = r"[\p{Default_Ignorable_Code_Point}\p{Enclosing_Mark}\N{ARABIC TATWEEL}]"
_INKLESS = r"\p{Default_Ignorable_Code_Point}"
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
# Apostrophes, primes and stress marks that Unicode files under "modifier letter".
_APOSTROPHES = r"\u02b9-\u02df\u02ec\u02ee\u0374\ua78b\ua78c"
_WRITTEN = rf"(?:(?![{_APOSTROPHES}])[\p{{L}}\p{{N}}]\p{{M}}*)+"
# NFKC would take Thai and Lao vowels apart, join Korean jamo, and turn ½ into 1 and 2.
_COMPATIBLE = r"[^\p{Thai}\p{Lao}\p{Hangul}\p{Decomposition_Type=Fraction}]+"


def graphemes(text: str) -> Letters:
    """The grapheme clusters of the text, in NFC."""
    if text.isascii() and "\r\n" not in text:
        return tuple(text)
    import regex

    return tuple(regex.findall(r"\X", unicodedata.normalize("NFC", text)))


def letters_and_digits(text: str) -> str:
    """The text's letters and digits with their marks; ligatures and shaped forms are undone."""
    import regex

    # Symbols go before NFKC, which would spell out ™ and ℃, and again after it, which adds some.
    text = "".join(regex.findall(_WRITTEN, regex.sub(_UNSEEN, "", text)))
    text = regex.sub(_COMPATIBLE, lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return "".join(regex.findall(_WRITTEN, regex.sub(_UNSEEN, "", text)))


def visible(text: str) -> str:
    """The characters that take ink, in one form whichever way a PDF has encoded them.

    Quotes are made straight, since pages curl those that were typed so.
    """
    if not text.isascii():
        import regex

        paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = regex.sub(_INKLESS, "", unicodedata.normalize("NFKD", paired)).translate(_STRAIGHT)
    return "".join(text.split())


def unaccented(text: str) -> str:
    """The text in a form that is the same whatever its case and accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not is_mark(c))


def script_of(letter: str) -> str:
    """The first word of the letter's Unicode name, such as LATIN or THAI; DIGITS for a number."""
    if not letter[0].isalpha():
        return DIGITS
    return unicodedata.name(letter[0], "UNNAMED").replace("-", " ").split()[0]


def is_mark(character: str) -> bool:
    """Whether the character is an accent, a vowel sign or another combining mark."""
    return unicodedata.category(character).startswith("M")


def why_not_text(text: str) -> str | None:
    """What keeps a string from being printed, if anything does."""
    if _UNPRINTABLE.search(text):
        return f"{text!r} holds a control character, or bytes that are not text in this locale"
    return None


def is_leftward(character: str) -> bool:
    """Whether the character belongs to a script that runs from right to left."""
    return unicodedata.bidirectional(character) in ("R", "AL")
