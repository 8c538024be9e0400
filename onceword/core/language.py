"""A language's rules for turning typed words into grid letters, and its fill in any script."""

import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from onceword.core.letters import DIGITS, Letters, graphemes, is_mark, letters_and_digits, script_of

Pairs = tuple[tuple[str, str], ...]

# In percent of the table: a letter much rarer than this would seldom reach a small grid's fill.
_LEAST_WEIGHT = 1.0
_ASCII_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())

# Everyday letters, model-written. Scripts with vowel signs list consonants, which can carry them.
# Arabic leaves out yeh, kaf and heh, which Urdu and others write with look-alikes of their own.
_EVERYDAY = {
    "ARABIC": "المونرتبعدسفقحجشخز",
    "ARMENIAN": "ԱԲԳԴԵԻԼԿՀՄՅՆՈՍՎՏՐՒ",
    "BENGALI": "কগচজটতদনপবমযরলশসহ",
    "CJK": "一人大中上下小山水火木日月天生年手口心子白石田力文本金土",
    "CYRILLIC": "АБВГДЕЗИКЛМНОПРСТУ",
    "DEVANAGARI": "कगचजटतदनपबमयरलवशसह",
    "GEORGIAN": "აბგდევთიკლმნორსტუშ",
    "GREEK": "ΑΓΔΕΗΙΚΛΜΝΟΠΡΣΤΥΩ",
    "GUJARATI": "કગચજટડતદનપબમયરલવશસહ",
    "GURMUKHI": "ਕਖਗਚਜਟਡਤਦਨਪਬਮਰਲਵਸਹ",
    "HANGUL": "가고구기나다도리마무바보사수시아어오이자지하한",
    "HEBREW": "אבדהוחיכלמנעפקרשת",
    "HIRAGANA": "あいうおかきくこさしすたつとなにのはまみもらりるん",
    "KANNADA": "ಕಗಚಜಟಡತದನಪಬಮಯರಲವಶಸಹಳ",
    "KATAKANA": "アイウオカキクコサシスタツトナニノハマミモラリルン",
    "KHMER": "កខគងចជដតទនបពមយរលវសហ",
    "LAO": "ກຂຄງຈຊດຕທນບປພມລວສຫອ",
    "LATIN": "ABCDEFGHILMNOPRSTU",
    "MALAYALAM": "കഗചജടണതദനപബമയരലവസളറ",
    "MYANMAR": "ကခဂငစဆတထဒနပဖဘမယရလဝသဟ",
    "ORIYA": "କଗଚଜଟଡତଦନପବମଯରଲଶସହ",
    "SINHALA": "කගචජටඩතදනපබමයරලවසහ",
    "TAMIL": "கசடணதநபமயரலவளறன",
    "TELUGU": "కగచజటడతదనపబమయరలవశసహ",
    "THAI": "กขคงจชดตทนบปพมยรลวสหอ",
}
_NEIGHBOURS = 16
# Unicode's Indic syllabic categories. In a script without syllables, every character is "Other".
_CARRIES_MARKS = r"[\p{InSC=Consonant}\p{InSC=Other}]"
# A dot, a subjoined consonant or a silencer goes with only some consonants, and so is left out.
_SUITS_ANY_CARRIER = (
    r"(?:(?=\p{M})[\p{InSC=Vowel_Dependent}\p{InSC=Bindu}\p{InSC=Visarga}\p{InSC=Tone_Mark}"
    r"\p{InSC=Virama}\p{InSC=Gemination_Mark}\p{InSC=Other}])+"
)


@dataclass(frozen=True)
class Language:
    """Letter rules and frequencies. The table's letters are the alphabet, and never fold."""

    code: str
    name: str
    script: str = ""
    right_to_left: bool = False
    frequencies: tuple[tuple[str, float], ...] = ()
    capitals: Pairs = ()  # small letter and capital, where Unicode's default is wrong
    final_forms: Pairs = ()  # always replaced
    folds: Pairs = ()  # capitals that dropping the marks does not fold rightly
    keeps: str = ""  # capitals outside the table that do not fold
    accents: tuple[tuple[str, float], ...] = ()  # letters that its words have and its grids fold
    borrowed: frozenset[str] = frozenset()  # its words with other languages' letters
    common: frozenset[str] = frozenset()  # words too common to hide from a passage

    def __hash__(self) -> int:
        return hash(self.code)  # It keys caches on hot paths, and its tables are long.

    def letters(self, text: str, *, keep_accents: bool = False) -> Letters:
        """The grid letters of a typed entry."""
        if text.isascii() and not self.capitals:
            if not text.isalnum():
                text = text.encode().translate(None, _ASCII_PUNCTUATION).decode()
            return tuple(text.upper())
        convert = self._capital if keep_accents else self._folded
        return graphemes("".join(map(convert, graphemes(letters_and_digits(text)))))

    def lower(self, letter: str) -> str:
        """One cell as a small letter."""
        for small, capital in self.capitals:
            letter = letter.replace(capital, small)
        return unicodedata.normalize("NFC", letter.lower())

    def in_capitals(self, text: str, *, keep_accents: bool = False) -> str:
        """An entry as a list in capitals shows it; or as typed, if that would change a letter."""
        raised = text
        for small, capital in self.capitals:
            raised = raised.replace(small, capital)
        raised = unicodedata.normalize("NFD", raised.upper())
        if self.script == "GREEK" and not keep_accents:  # Its capitals carry no stress mark.
            raised = raised.replace("\N{COMBINING ACUTE ACCENT}", "")
        raised = unicodedata.normalize("NFC", raised)
        spelt = {self.letters(each, keep_accents=keep_accents) for each in (text, raised)}
        return raised if len(spelt) == 1 else text

    def cell(self, letter: str, *, keep_accents: bool = False) -> str:
        """One cell of someone else's grid, in the form used for matching."""
        if letter.upper() == "IJ":
            return "Ĳ"
        letters = self.letters(letter, keep_accents=keep_accents)
        if len(letters) == 1:
            return letters[0]
        capital = graphemes(letter.replace("ß", "ẞ").upper())
        return capital[0] if len(capital) == 1 else unicodedata.normalize("NFC", letter)

    def spellings(self, text: str, *, keep_accents: bool = False) -> tuple[Letters, ...]:
        """The ways a word may stand in someone else's grid: ß as SS, then as one cell."""
        usual = self.letters(text, keep_accents=keep_accents)
        if text.isascii():
            return (usual,)
        typed = filter(self.letters, graphemes(text))
        compact = tuple(self.cell(letter, keep_accents=keep_accents) for letter in typed)
        return (usual, compact) if len(compact) < len(usual) else (usual,)

    def fill_weights(self, words: Sequence[Letters]) -> dict[str, float]:
        """The weight of each fill letter: the table, and whatever else these words hold."""
        weights = dict(self.frequencies)
        counts = Counter(chain.from_iterable(words))
        strangers = sorted(counts.keys() - weights.keys())
        if not strangers:
            return weights
        scripts: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for letter in sorted(counts):
            scripts[script_of(letter)][letter] = counts[letter]
        native = scripts.pop(self.script, {}) if weights else {}
        if not native:
            return _foreign_weights(list(scripts.values()), 100 / counts.total())
        per_letter = 100 / sum(native.values())
        weights |= _foreign_weights(list(scripts.values()), per_letter)
        for letter in strangers:
            weights[letter] = max(counts[letter] * per_letter, _LEAST_WEIGHT)
        return weights

    @cached_property
    def _alphabet(self) -> frozenset[str]:
        return frozenset(self.keeps).union(letter for letter, _ in self.frequencies)

    def _capital(self, letter: str) -> str:
        """The letter as a capital, which may be several letters."""
        if script_of(letter) == "GEORGIAN":
            return letter.lower()  # Unicode gives it capitals, but they are for headings only.
        for old, new in self.capitals + self.final_forms:
            letter = letter.replace(old, new)
        return unicodedata.normalize("NFC", letter.replace("ẞ", "ß").upper())

    def _folded(self, letter: str) -> str:
        """The capital, less the marks that make no letter of this alphabet."""
        if script_of(letter) != self.script:
            return self._capital(letter)
        parts = unicodedata.normalize("NFD", letter)
        base = "".join(part for part in parts if not is_mark(part))
        folds = dict(self.folds)
        for mark in filter(is_mark, parts):
            marked = self._capital(unicodedata.normalize("NFC", base + mark))
            if marked in self._alphabet or marked in folds:
                return folds.get(marked, marked)
        capital = self._capital(base)
        return folds.get(capital, capital)


def _foreign_weights(scripts: list[dict[str, int]], per_letter: float) -> dict[str, float]:
    """Weights that give each script the share of the fill that it has of the words."""
    weights: dict[str, float] = {}
    for counts in scripts:
        total = per_letter * sum(counts.values())
        weights |= {letter: share * total for letter, share in _script_shares(counts).items()}
    return weights


def _script_shares(counts: Mapping[str, int]) -> dict[str, float]:
    """Fill shares, summing to 1, for words of one script: half their letters, half others."""
    total = sum(counts.values())
    others = _companions(sorted(counts))
    shares = dict.fromkeys(others, 0.5 / len(others))
    for letter in sorted(counts):
        shares[letter] = shares.get(letter, 0) + 0.5 * counts[letter] / total
    return shares


def _companions(letters: list[str]) -> list[str]:
    """Letters that look at home beside these."""
    script = script_of(letters[0])
    if script == DIGITS:
        return _digits(letters[0][0])
    bases = list(_EVERYDAY.get(script) or _neighbours(letters[0][0]))
    return bases + _marked_alike(bases, letters)


def _digits(number: str) -> list[str]:
    """The ten digits of the number's own system."""
    zero = ord(number) - unicodedata.decimal(number) if number.isdecimal() else ord("0")
    return [chr(zero + value) for value in range(10)]


def _neighbours(letter: str) -> list[str]:
    """The nearest letters in Unicode of the same script and case."""
    kind = script_of(letter), unicodedata.category(letter)
    points = range(max(ord(letter) - 128, 0), min(ord(letter) + 128, sys.maxunicode))
    nearby = map(chr, sorted(points, key=lambda point: abs(point - ord(letter))))
    alike = [
        other
        for other in nearby
        if (script_of(other), unicodedata.category(other)) == kind and graphemes(other) == (other,)
    ]
    return alike[:_NEIGHBOURS]


def _marked_alike(bases: list[str], letters: Iterable[str]) -> list[str]:
    """The bases with the marks that the letters carry, so that a vowel sign is no clue."""
    import regex

    marks = {letter[1:] for letter in letters if regex.fullmatch(_SUITS_ANY_CARRIER, letter[1:])}
    carriers = [base for base in bases if regex.match(_CARRIES_MARKS, base)]
    marked = (base + mark for mark in sorted(marks) for base in carriers)
    return [letter for letter in marked if graphemes(letter) == (letter,)]
