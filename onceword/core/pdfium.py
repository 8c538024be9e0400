"""The one door to PDFium, which crashes if two threads use it at once, even on two documents."""

import ctypes
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2

_lock = threading.RLock()
if hasattr(os, "register_at_fork"):  # A child must not inherit another thread's work half done.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def unchecked(function: Any) -> Any:
    """One of PDFium's functions, without the checks that take most of the time of a short call.

    Give it only whole numbers, raw handles and the results of `ctypes.byref`.
    """
    address = ctypes.cast(function, ctypes.c_void_p).value
    assert address
    return ctypes.PYFUNCTYPE(function.restype)(address)  # This kind also keeps hold of the GIL.


@contextmanager
def opened_pdf(data: bytes) -> Iterator[Any]:
    """A `PdfDocument`, with PDFium locked. Only plain values may leave the block.

    Close each page, text page and bitmap within it: the collector would do so without the lock.
    """
    with _lock, closing(pypdfium2.PdfDocument(data)) as document:
        yield document
