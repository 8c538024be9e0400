"""Hold this checkout against an earlier release: compare.py OTHER_ONCEWORD [TEXT ...]

OTHER_ONCEWORD is that release's `onceword` program. Both run the same seeded commands, and every
message, status, file and page picture must agree. Any TEXT picks the commands that hold it.
"""

import json
import os
import shlex
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pypdfium2

ROOT = Path(__file__).resolve().parents[1]
PRESETS = sorted(path.stem for path in ROOT.glob("configs/presets/*.toml"))
SPACE = "generate --theme space --seed 3"
FRACTAL = "fractal generate otter:1 heron:2 badger:86 --seed 1"
PETS = "cat dog 'guinea pig = It squeaks' hamster rabbit"
COMMANDS = [
    *(f"generate --preset {preset} --seed {seed} -o p.json" for preset in PRESETS for seed in "12"),
    *(f"{SPACE} --preset {preset} --solution -o p.pdf" for preset in PRESETS),
    *(f"{SPACE} --solution -o p.{kind}" for kind in ("txt", "csv", "svg", "png", "docx", "html")),
    f"{SPACE} --preset wrap --tiled --hints --paper a4 --large-print --solution -o p.pdf",
    f"{SPACE} --shape heart --size 15 --hide-fill --lowercase --solution -o p.pdf",
    f"{SPACE} --size 10 --message 'Time for lunch' -o p.json",
    f"{SPACE} --fill decoy --hardest 3 --secret zebra --absent rat -o p.json",
    f"{SPACE} --preset torus --min-wrapped 10 --min-skewed 8 -o p.json",
    f"generate {PETS} --size 5 --fit --seed 1 -o p.json",
    f"generate {PETS} --size smallest --seed 1 -o p.json",
    f"generate {PETS} --pin cat@1,1,0,1 --list clues --seed 1 --paper letter -o p.pdf",
    "generate שלום חתול כלב --title 'חיות (3) abc' --seed 1 --solution -o p.pdf",
    "generate قطة كلب حصان --title 'حيوانات 12' --seed 1 --solution -o p.pdf",
    "generate cat dog owl --size 3 --min-crossings 3 --seed 1",
    "export cat dog --size 4 --seed 1 -o p.cnf",
    f"{SPACE} -o p.txt; check p.txt --absent se --json; repair p.txt --absent se; find p.txt",
    f"{FRACTAL} -o f.json; fractal solve f.json; fractal show f.json --solution -o f.pdf",
    f"{FRACTAL} -o f.json; fractal show f.json --word badger -o f.png; fractal show f.json",
    "init; book book.toml --seed 1 --dry-run; book book.toml --seed 1 -o b; check b",
    "book --theme pets,farm --puzzles 6 --seed 1 --trim 6x9 --puzzles-per-page 2 --hints -o b",
    "book --theme pets --puzzles 4 --seed 1 --order difficulty --show-difficulty -o b",
    f"book {PETS} --worksheets --puzzles 3 --seed 1 -o b",
]


def content(path: Path) -> object:
    """What a user sees of a file."""
    if path.suffix == ".pdf":
        pages = pypdfium2.PdfDocument(path)
        return [sha256(page.render(scale=1.5).buffer).digest() for page in pages]
    if path.suffix == ".docx":
        return ZipFile(path).read("word/document.xml")
    if path.suffix == ".svg":  # Marks that do not overlap may come in any order.
        return sorted(path.read_bytes().splitlines())
    if path.name == "manifest.json":  # A book's own bookkeeping may be migrated.
        return json.loads(path.read_bytes())["seed"]
    if path.suffix == ".json":
        data = json.loads(path.read_bytes())
        return {key: value for key, value in data.items() if key != "book"}
    return path.read_bytes()


def results(program: list[str], commands: str, path: str) -> dict[str, object]:
    with TemporaryDirectory() as folder:
        found: dict[str, object] = {}
        for command in commands.split("; "):
            run = subprocess.run(
                [*program, *shlex.split(command)],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": path},
                capture_output=True,
            )
            found[f"the output of `{command}`"] = run.returncode, run.stdout, run.stderr
        files = filter(Path.is_file, Path(folder).rglob("[!.]*"))
        return found | {str(file.relative_to(folder)): content(file) for file in files}


def main(other: str, *texts: str) -> int:
    chosen = [each for each in COMMANDS if not texts or any(text in each for text in texts)]
    differing = 0
    for commands in chosen:
        theirs = results([str(Path(other).absolute())], commands, "")
        ours = results([sys.executable, "-m", "onceword"], commands, str(ROOT))
        if names := [name for name in theirs | ours if theirs.get(name) != ours.get(name)]:
            differing += 1
            print(f"{commands}\n  differs in {', '.join(names)}")
    print(f"{len(chosen) - differing} of {len(chosen)} agree.")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
