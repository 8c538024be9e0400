"""What DOCX and PPTX share: the same content gives the same bytes."""

from collections.abc import Callable
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

EPOCH = datetime(1980, 1, 1)
"""The earliest time that a ZIP file can state."""


def timeless(save: Callable[[BytesIO], object]) -> bytes:
    """The archive that is saved, with no trace of the time or the system."""
    stamped, plain = BytesIO(), BytesIO()
    save(stamped)
    with ZipFile(stamped) as parts, ZipFile(plain, "w") as archive:
        for name in parts.namelist():
            entry = ZipInfo(name, EPOCH.timetuple()[:6])
            entry.create_system = 0
            archive.writestr(entry, parts.read(name), ZIP_DEFLATED)
    return plain.getvalue()
