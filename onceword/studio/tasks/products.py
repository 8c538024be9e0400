"""Building the project's book, and what there then is to download."""

from collections.abc import Iterable
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from onceword.books.build import Book, build
from onceword.books.folder import BookFolder, format_of
from onceword.books.plan import Plan
from onceword.core.files import read_bytes, write_atomically
from onceword.spec.book import BookSpec
from onceword.studio.project import DOWNLOADS
from onceword.studio.tasks.context import PROGRESS, here, opened

_ARCHIVES = {"pptx": "slides.zip", "assets": "assets.zip"}


def book(format: str) -> dict[str, Any]:
    spec, folder = opened(format)
    built = _built(spec, folder)
    names = [name for name in BookFolder(built.folder).checksums if format_of(name) == format]
    if format in _ARCHIVES:
        files = [offer(_ARCHIVES[format], zipped(built.folder, names))]
    else:
        stem = "worksheets" if spec.worksheets else "book"
        files = [offer(n.replace("book", stem), read_bytes(built.folder / n)) for n in names]
    return {
        "files": files,
        "pages": built.pages,
        "preflight": built.preflight,
        "notes": [note for note in built.notes if note.kind == "file" or note.option == "format"],
    }


def keep() -> dict[str, Any]:
    """Have the folder hold the grids that the preview shows."""
    spec, folder = opened()
    plan = Plan(spec, folder)
    is_in_place = all(int(each.file.stem) == at for at, each in plan.kept.items())
    if not (is_in_place and len(plan.kept) == len(plan) == len(folder.stored)):
        _built(spec, folder)
    return {}


def another_grid(number: int) -> dict[str, Any]:
    keep()  # It is the folder that remembers a new grid.
    spec, folder = opened()
    _built(replace(spec, redo=(number,)), folder)
    return {}


def offer(name: str, content: bytes) -> str:
    """Put a file where the page can download it."""
    here(DOWNLOADS).mkdir(parents=True, exist_ok=True)
    write_atomically(here(f"{DOWNLOADS}/{name}"), content)
    return name


def zipped(folder: Path, names: Iterable[str]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in names:
            archive.writestr(name, read_bytes(folder / name))
    return content.getvalue()


def _built(spec: BookSpec, folder: BookFolder) -> Book:
    for path in folder.path.glob("**/*"):  # A link in it must not lead a write out of the project.
        if path.is_symlink():
            here(str(path))
    return build(spec, folder.path, None, PROGRESS.get())
