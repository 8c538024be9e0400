"""What only a real process shows: hash seeds, signals, imports, pipes and locales."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "onceword"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(arguments, stdin=None, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [*COMMAND, *arguments.split()],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
        timeout=60,
    )


@pytest.mark.parametrize(
    "order", ["--preset torus --absent tea", "привет мир ривет 2024 --secret кот --size 6"]
)
def test_the_hash_seed_changes_nothing(order):
    first, second = (run(f"generate {order} --seed 5", PYTHONHASHSEED=n) for n in "12")
    assert first.returncode == 0
    assert (first.stdout, first.stderr) == (second.stdout, second.stderr)


@pytest.mark.parametrize("arguments", ["--help", "generate --help", "find grid.txt cat"])
def test_no_solver_is_imported_without_need(arguments):
    Path("grid.txt").write_text("CAT\nXYZ\n")
    result = run(arguments, PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0 and b"onceword.cli" in result.stderr
    assert b"ortools" not in result.stderr and b"pysat" not in result.stderr


def test_output_is_utf_8_in_an_ascii_locale():
    Path("list.txt").write_text("привет\n", "utf-8")
    result = run("generate --words list.txt", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "привет" in result.stdout.decode()


@posix
def test_ctrl_c_ends_a_long_solve_and_leaves_no_file():
    os.mkfifo("config")
    order = "generate --theme food --count 70 --size 14 --seed 1 --time-limit 600"
    with subprocess.Popen(
        [*COMMAND, *order.split(), "--config", "config", "-o", "p.json"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            Path("config").write_text("")  # This waits until the command is under way.
            time.sleep(2.5)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=20)[1]
        finally:
            process.kill()
    assert (process.returncode, errors.strip()) == (130, b"Interrupted.")
    assert list(Path().iterdir()) == [Path("config")]


@posix
def test_a_closed_pipe_is_met_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert run("themes", stdout=pipe).stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported():
    with Path("/dev/full").open("wb") as full:
        result = run("themes", stdout=full)
    assert result.returncode == 2
    assert result.stderr.startswith(b"Error: cannot write") and result.stderr.count(b"\n") == 1


def test_the_output_never_replaces_the_file_on_standard_input():
    source = Path("list.txt")
    source.write_text("cat\n")
    with source.open() as words:
        assert run("generate - -o list.txt", stdin=words).returncode == 2
    assert source.read_text() == "cat\n"
