"""PDFium is not thread-safe. A crash would take pytest along, so these run in a process."""

import os
import subprocess
import sys

import pytest

import onceword

THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
import onceword

puzzle = onceword.generate(["cat", "dog", "owl"], seed=1)
picture = onceword.dumps(puzzle, format="png")
sys.setswitchinterval(1e-5)

def work(turn):
    if turn % 30:
        return onceword.check("p.pdf").ok
    return onceword.dumps(puzzle, format="png") == picture

with ThreadPoolExecutor(8) as threads:
    assert all(threads.map(work, range(120)))
"""
FORK = """
import os, signal, threading, time
from pathlib import Path
import onceword
from onceword.core.pdfium import opened_pdf

assert onceword.check("p.pdf").ok
inside = threading.Event()

def hold():
    with opened_pdf(Path("p.pdf").read_bytes()):
        inside.set()
        time.sleep(0.3)

threading.Thread(target=hold).start()
inside.wait()
if not os.fork():
    signal.alarm(30)
    os._exit(not onceword.check("p.pdf").ok)
assert os.wait()[1] == 0 and onceword.check("p.pdf").ok
"""


def status_of(script, folder):
    puzzle = onceword.generate(theme="space", seed=1)
    (folder / "p.pdf").write_bytes(onceword.dumps(puzzle, format="pdf"))
    return subprocess.run([sys.executable, "-c", script], cwd=folder, timeout=120).returncode


def test_eight_threads_read_and_draw_at_once(tmp_path):
    assert status_of(THREADS, tmp_path) == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_while_another_thread_reads_can_read(tmp_path):
    assert status_of(FORK, tmp_path) == 0
