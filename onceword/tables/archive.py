"""The ZIP archives that XLSX and DOCX files are."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from onceword.core.errors import InputError
from onceword.core.files import MOST_MEGABYTES

_ZIP = b"PK\x03\x04"


def is_xlsx(data: bytes) -> bool:
    return data.startswith(_ZIP) and b"xl/workbook.xml" in data


def is_docx(data: bytes) -> bool:
    return data.startswith(_ZIP) and b"word/document" in data


@contextmanager
def office_file(data: bytes, name: str, kind: str) -> Iterator[zipfile.ZipFile]:
    """Refuse an archive that unpacks past the limit, or that its library then fails to read."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(part.file_size for part in archive.infolist()) > MOST_MEGABYTES << 20:
                limit = f"the limit of {MOST_MEGABYTES} MB"
                raise InputError(f"{name} unpacks to more than {limit}", kind="limit")
            # openpyxl warns of each style and extension that it does not keep.
            warnings.simplefilter("ignore")
            yield archive
    except InputError:
        raise
    except Exception as error:  # Neither library has an error class for a damaged file.
        raise InputError(f"{name} is not a readable {kind} file ({error}); save it anew") from error
