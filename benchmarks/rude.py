"""How often a language's puzzles hold a word from someone else's list of rude words."""

import argparse
import json
import sys
from pathlib import Path

from measure import print_header, print_row

import onceword
from onceword.catalog.languages import load_language

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
import twin

WORDS = {
    "nl": "fiets molen tulp kaas water huis",
    "pt": "cavalo praia livro janela amigo escola",
}


def share_with_one(rude: list[str], code: str, count: int, *, no_blocklist: bool) -> str:
    spoilt = 0
    for seed in range(count):
        puzzle = onceword.generate(
            WORDS[code].split(), size=20, language=code, seed=seed, no_blocklist=no_blocklist
        )
        faults = twin.faults(json.loads(onceword.dumps(puzzle, format="json")), rude)
        spoilt += any(kind == "blocked" for kind, _ in faults)
    return f"{spoilt / count:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, help="a folder of lists, each named by its language")
    parser.add_argument("--puzzles", type=int, default=300)
    arguments = parser.parse_args()
    print_header("Language", "With `--no-blocklist`", "By default")
    for code in WORDS:
        language = load_language(code)
        lines = filter(str.isalpha, (arguments.lists / code).read_text("utf-8").splitlines())
        rude = ["".join(language.letters(line)) for line in lines if len(line) >= 3]
        shares = [
            share_with_one(rude, code, arguments.puzzles, no_blocklist=off) for off in (True, False)
        ]
        print_row([language.name, *shares])


if __name__ == "__main__":
    main()
