#!/usr/bin/env bash
# Run the tests on the lowest version of each dependency that pyproject.toml allows.
# Use the oldest Python that Onceword supports. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH

mkdir "$scratch/onceword"
git ls-files -z --cached --others --exclude-standard |
    tar --null --ignore-failed-read -T - -cf - | tar -xf - -C "$scratch/onceword"
if [ -d ../shared ]; then ln -s "$PWD/../shared" "$scratch/shared"; fi
cd "$scratch/onceword"

# Each floor becomes a pin, so a floor that names no release, or has no wheel, fails here.
python3 - >"$scratch/floors.txt" <<'END'
import re, tomllib

with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["cluster"]:
    name, floor = requirement.split(">=")
    print(re.sub(r"\[.*\]", "", name) + "==" + floor)
END
python3 -m venv .venv
.venv/bin/pip install -q --only-binary :all: --no-compile -c "$scratch/floors.txt" -e '.[test]'
PATH=$PWD/.venv/bin:$PATH pytest "$@"
