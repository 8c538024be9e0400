"""Checking and repairing the files that were dropped on the page, or the project's own book."""

from collections.abc import Mapping, Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from onceword.checking.repairing import RepairRun
from onceword.checking.report import totals
from onceword.checking.report_page import report_html
from onceword.checking.sources import check_all
from onceword.core.errors import InputError
from onceword.core.files import read_bytes, within
from onceword.reading.reader import Reader
from onceword.spec.edge import spec_from
from onceword.spec.look import LookSpec
from onceword.spec.puzzle import CheckSpec, RepairSpec
from onceword.studio.project import BOOK
from onceword.studio.tasks.context import PROGRESS, here
from onceword.studio.tasks.products import offer, zipped
from onceword.studio.tasks.readings import Corrections, offered_readings, reader_with

Options = Mapping[str, Any]


def check(
    folder: str | None, names: Sequence[str], options: Options, corrections: Corrections, _: object
) -> dict[str, Any]:
    with chdir(here(folder or ".")):
        spec = replace(_spec(options), jobs=1)  # The readings of pictures stay in this process.
        sources = [here(name) for name in names] if folder else [here(BOOK)]
        report = check_all(sources, spec, None, PROGRESS.get(), reader_with(corrections))
    offer("report.html", report_html(report).encode(errors="replace"))
    return {
        "status": report.status,
        "summary": totals(report),
        "hasErrors": any(puzzle.has_errors for puzzle in report.puzzles),
        "readings": list(offered_readings(report)),
        "notes": report.notes,
    }


def repair(
    folder: str | None,
    names: Sequence[str],
    options: Options,
    corrections: Corrections,
    format: str | None,
) -> dict[str, Any]:
    """Each mended puzzle is a file of its own, with its solution."""
    if not folder:
        raise InputError("build the book again to mend its files")
    look, told = spec_from(LookSpec, {"format": format, "solution": True}), list[list[str]]()
    with TemporaryDirectory(dir=here(folder).parent.resolve()) as scratch:
        out = Path(scratch)
        with chdir(here(folder)):
            spec = _spec(options).part(RepairSpec)
            for name in names:
                told += _repaired(here(name), spec, look, out, reader_with(corrections))
        made = sorted(
            file.relative_to(out).as_posix() for file in out.rglob("*.*") if file.is_file()
        )
        if len(made) == 1:
            files = [offer(f"repaired{Path(made[0]).suffix}", read_bytes(out / made[0]))]
        else:
            files = [offer("repaired.zip", zipped(out, made))] if made else []
    return {"files": files, "accounts": told}


def _repaired(
    file: Path, spec: RepairSpec, look: LookSpec, out: Path, read: Reader
) -> list[list[str]]:
    """For each puzzle that was mended or failed, its name and then what was done."""
    try:
        run, told = RepairRun(file, spec, look, out / file.name, read), []
        for done, (path, result) in enumerate(run.into_folder(), 1):
            name = f"{file.name}, {path.stem}" if path and run.has_several else file.name
            if result.error or result.mended:
                told.append([name, *([str(result.error)] if result.error else result.account())])
            PROGRESS.get()(done, run.count)
    except InputError as error:
        return [[file.name, str(error)]]
    return told


def _spec(options: Options) -> CheckSpec:
    spec = spec_from(CheckSpec, options)
    for source in spec.inputs():
        within(Path.cwd(), source)
    return spec
