"""An option is declared once, and all else follows from that."""

import dataclasses
import inspect
import pickle
import pydoc
import subprocess
import sys
from pathlib import Path

import pytest

import onceword
from onceword import fractal
from onceword.spec.book import BookSpec
from onceword.spec.edge import spec_from
from onceword.spec.look import LookSpec
from onceword.spec.puzzle import GenerateSpec, GridSpec

ROOT = Path(__file__).resolve().parents[2]


def test_the_typed_keywords_and_the_manuals_tables_are_up_to_date():
    run = subprocess.run([sys.executable, ROOT / "scripts/options.py", "--check"], text=True)
    assert run.returncode == 0, "run scripts/options.py"


@pytest.mark.parametrize(
    ("function", "option"),
    [(onceword.generate, "min_crossings"), (onceword.book, "trim"), (fractal.show, "level")],
)
def test_help_lists_a_functions_options(function, option):
    assert f"    {option}: " in pydoc.plain(pydoc.render_doc(function))
    assert inspect.signature(function).parameters[option].kind is inspect.Parameter.KEYWORD_ONLY


def test_mypy_catches_a_misspelt_or_mistyped_option(tmp_path):
    api = pytest.importorskip("mypy.api")
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nmypy_path = {ROOT}\nfollow_imports = silent\n")
    (tmp_path / "user.py").write_text(
        "import onceword\n"
        "puzzle = onceword.generate(words=['cat'], size='9x9', directions=['E'], wrap=None)\n"
        "onceword.save(puzzle, path='p.pdf', wording={'name': 'Nom'}, solution=True)\n"
        "onceword.generate(['cat'], sise=9)\n"
        "onceword.book('b', puzzles='9')\n"
        "onceword.fractal.generate({'cat': 1}, blok=2)\n"
    )
    flags = ["--config-file", tmp_path / "mypy.ini", "--cache-dir", tmp_path / "cache"]
    printed, _, _ = api.run([*map(str, flags), "--no-site-packages", str(tmp_path / "user.py")])
    errors = [line for line in printed.splitlines() if ": error:" in line]
    assert [line.split(": error")[0][-1] for line in errors] == ["4", "5", "6"], printed


def test_keywords_and_a_config_give_one_frozen_spec(tmp_path):
    (tmp_path / "c.toml").write_text('Size = "6x7"\npreset = "EASY"\npin = "cat@1,2,0,1"\n')
    spec = spec_from(GenerateSpec, {"size": (6, 7), "preset": "easy", "pin": ["cat@1,2,0,1"]})
    from_config = spec_from(GenerateSpec, {"config": tmp_path / "c.toml"})
    assert dataclasses.replace(from_config, config=None) == spec == pickle.loads(pickle.dumps(spec))
    with pytest.raises(dataclasses.FrozenInstanceError):
        spec.size = 5


def test_each_edge_words_a_bad_option_in_its_own_way(cli):
    Path("c.toml").write_text("\nmax-step = 0\n")
    assert "Error: --max-step: 0 is below" in cli("generate", "--max-step", 0).stderr
    assert "c.toml, line 2: max_step: 0 is below" in cli("generate", "--config", "c.toml").stderr
    with pytest.raises(onceword.InputError, match=r"^max_step: 0 is below") as caught:
        onceword.generate(max_step=0)
    assert (caught.value.kind, caught.value.option) == ("option", "max_step")


def test_errors_and_notes_keep_their_kind_between_processes():
    [note] = pickle.loads(pickle.dumps(onceword.generate(["snow", "snowman"], seed=1))).notes
    with pytest.raises(onceword.InputError) as caught:
        onceword.generate(["cat"], size=999)
    assert (note.kind, pickle.loads(pickle.dumps(caught.value)).kind) == ("nested", "limit")


def test_a_recorded_option_has_no_default_that_a_release_could_change():
    recorded = {name for name, option in BookSpec.options.items() if option.recorded}
    assert all(not getattr(GridSpec(), name) for name in recorded)
    assert GridSpec.options.keys() - recorded - {"passage", "reference"} == {
        "words", "words_file", "encoding", "header", "separator", "columns", "layout",
        "seed", "title", "time_limit",
    }  # fmt: skip


@pytest.mark.parametrize("format", LookSpec.options["format"].choices)
def test_every_format_has_a_writer(format):
    assert onceword.dumps(onceword.generate(["cat"], seed=1), format=format)
