"""Rewrite the [frequencies] table of each language file: python scripts/letter_frequencies.py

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
HEADER = "[frequencies]\n"
CREDIT = "# Percent of running text, from wordfreq by Robyn Speer (data CC BY-SA 4.0).\n"
LEAST = 0.01
WORDFREQ_CODES = {"no": "nb"}


def percentages(language: Language) -> dict[str, float]:
    """Each letter's share of running text, after the language's own folding."""
    characters: defaultdict[str, float] = defaultdict(float)
    code = WORDFREQ_CODES.get(language.code, language.code)
    for word, frequency in get_frequency_dict(code, "small").items():
        for character in word:
            characters[character] += frequency
    totals = {letter: 0.0 for letter, _ in language.frequencies}
    for character, frequency in characters.items():
        for letter in language.letters(character):
            if letter in totals:
                totals[letter] += frequency
    whole = sum(totals.values())
    return {letter: max(100 * total / whole, LEAST) for letter, total in totals.items()}


def rewrite(code: str) -> None:
    """Replace the table, which ends the file."""
    path = FOLDER / f"{code}.toml"
    rules = path.read_text("utf-8").partition(HEADER)[0]
    shares = percentages(load_language(code))
    rows = "".join(f'"{letter}" = {share:.2f}\n' for letter, share in shares.items())
    path.write_text(rules + HEADER + CREDIT + rows, "utf-8")


if __name__ == "__main__":
    for code in language_codes():
        if code != "en":
            rewrite(code)
