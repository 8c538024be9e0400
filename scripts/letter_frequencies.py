"""Rewrite the weights in each language file: python scripts/letter_frequencies.py

The figures come from wordfreq (Robyn Speer, https://github.com/rspeer/wordfreq; data under
CC BY-SA 4.0), which only this script needs. A table's keys are its alphabet, so a new language
starts with its letters at any weight. English keeps the classic published table.
"""

from collections import defaultdict
from pathlib import Path

from wordfreq import get_frequency_dict

from onceword.catalog.languages import language_codes, load_language
from onceword.core.language import Language

FOLDER = Path(__file__).resolve().parents[1] / "configs" / "languages"
ACCENTS = "[accents]\n"
HEADER = "[frequencies]\n"
CREDIT = "# Percent of running text, from wordfreq by Robyn Speer (data CC BY-SA 4.0).\n"
LEAST = 0.01
WORDFREQ_CODES = {"no": "nb"}


def characters_of(language: Language) -> dict[str, float]:
    """How often each character stands in running text."""
    characters: defaultdict[str, float] = defaultdict(float)
    code = WORDFREQ_CODES.get(language.code, language.code)
    for word, frequency in get_frequency_dict(code, "small").items():
        for character in word:
            characters[character] += frequency
    return characters


def tables(language: Language) -> str:
    """Each accented letter's share of running text, and each letter's after folding."""
    characters = characters_of(language)
    totals = {letter: 0.0 for letter, _ in language.frequencies}
    for character, frequency in characters.items():
        for letter in language.letters(character):
            if letter in totals:
                totals[letter] += frequency
    whole = sum(totals.values())

    def rows(amounts: dict[str, float]) -> str:
        shares = {letter: max(100 * each / whole, LEAST) for letter, each in amounts.items()}
        return CREDIT + "".join(f'"{letter}" = {share:.2f}\n' for letter, share in shares.items())

    accents = {letter: characters.get(language.lower(letter), 0) for letter, _ in language.accents}
    return (f"{ACCENTS}{rows(accents)}\n" if accents else "") + HEADER + rows(totals)


def rewrite(code: str) -> None:
    """Replace the tables, which end the file."""
    path = FOLDER / f"{code}.toml"
    rules = path.read_text("utf-8").partition(HEADER)[0].partition(ACCENTS)[0]
    path.write_text(rules + tables(load_language(code)), "utf-8")


if __name__ == "__main__":
    for code in language_codes():
        if code != "en":
            rewrite(code)
