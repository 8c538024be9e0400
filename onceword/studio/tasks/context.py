"""What every task starts from: the project's spec and folder, and a way to tell of progress."""

from base64 import b64encode
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from onceword.books.folder import BookFolder
from onceword.books.plan import Plan
from onceword.books.sizes import Trials
from onceword.core.files import within
from onceword.core.processes import Progress
from onceword.render.drawing import Page
from onceword.render.formats.svg import write_svg
from onceword.spec.book import BookSpec, book_spec
from onceword.studio.project import BOOK, CONFIG

PROGRESS: ContextVar[Progress] = ContextVar("progress")

_DPI_ON_A_SCREEN = 110
_TRIALS: Trials = {}
_MOST_TRIALS = 200_000


def here(name: str) -> Path:
    """A path of the project, as a message should name it."""
    within(Path.cwd(), name)
    return Path(name)


def opened(format: str = "pdf") -> tuple[BookSpec, BookFolder]:
    """A project that has no seed yet gets the same one each time, so that its preview holds."""
    spec = book_spec({"config": here(CONFIG), "format": format})
    for source in spec.inputs():
        within(Path.cwd(), source)
    folder = BookFolder(here(BOOK))
    is_seeded = spec.seed is not None or folder.seed is not None
    seed = spec.seed if is_seeded else crc32(bytes(Path.cwd())) % 1_000_000
    return replace(spec, seed=seed, scheduler=None), folder


def seed() -> int | None:
    spec, folder = opened()
    return folder.seed if spec.seed is None else spec.seed


def plan_of(spec: BookSpec, folder: BookFolder) -> Plan:
    if len(_TRIALS) > _MOST_TRIALS:
        _TRIALS.clear()
    return Plan(spec, folder, lenient=True, trials=_TRIALS)


def picture_of(page: Page) -> str:
    """The page as an address that holds it."""
    if page.own:
        from onceword.render.formats.png import write_png

        return _address("png", write_png([page], dpi=_DPI_ON_A_SCREEN))
    return _address("svg+xml", write_svg([page]))


def _address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(content).decode()}"
