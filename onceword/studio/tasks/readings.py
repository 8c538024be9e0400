"""Pictures as they were read, and as the user has corrected them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from onceword.checking.report import Report
from onceword.checking.report_page import named_puzzles
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.core.puzzle import Entry
from onceword.reading.pictured import AsRead
from onceword.reading.reader import Reader, read_puzzles, sighting_of
from onceword.reading.sighting import Reading, Sighting
from onceword.studio.tasks.products import offer

Corrections = Mapping[str, Mapping[str, Any]]
"""By the key of a reading, its `grid` and the words that are `listed`."""

_scanned: dict[Path, Reading] = {}
"""Those of the last upload, so that a correction does not wait for a whole book."""


def reader_with(corrections: Corrections) -> Reader:
    def read(source: Source, *arguments: Any, **options: Any) -> Reading:
        file = Path(source).resolve()
        for stale in [each for each in _scanned if each.parent != file.parent]:
            del _scanned[stale]
        reading = _scanned.get(file) or read_puzzles(source, *arguments, **options)
        if any(each.picture for each in reading.sightings):
            _scanned[file] = reading
        sightings = (_corrected(each, corrections) for each in reading.sightings)
        return replace(reading, sightings=tuple(sightings))

    return read


def offered_readings(report: Report) -> Iterator[dict[str, Any]]:
    """Each in brief. The rest is a file, as a job's result is sent with every look at the state."""
    for number, (name, puzzle) in enumerate(named_puzzles(report)):
        if read := puzzle.as_read:
            whole = {
                "key": _key(read),
                "picture": read.address,
                "grid": puzzle.grid,
                "doubtful": read.doubtful,
                "listed": read.listed,
                "doubtfulWords": read.doubtful_words,
            }
            file = offer(f"reading-{number}.json", json.dumps(whole).encode())
            doubts = len(read.doubtful) + len(read.doubtful_words)
            yield {"name": name, "file": file, "doubts": doubts, "isSound": puzzle.ok}


def _corrected(seen: Sighting, corrections: Corrections) -> Sighting:
    if not (seen.as_read and (given := corrections.get(_key(seen.as_read)))):
        return seen
    grid, listed = sighting_of(given["grid"]).grid, tuple(given["listed"])
    if (len(grid), len(grid[0])) != (len(seen.grid), len(seen.grid[0])):
        raise InputError("a corrected grid has the size of its picture")
    read = replace(seen.as_read, confidences={}, listed=listed, doubtful_words=(), shaky_words=())
    return replace(seen, grid=grid, words=tuple(map(Entry, listed)), doubtful=(), as_read=read)


def _key(read: AsRead) -> str:
    return sha256(read.view).hexdigest()[:16]
