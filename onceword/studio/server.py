"""The studio as a server on this computer alone."""

import logging
import socket
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Self

from waitress.server import create_server

from onceword.core.errors import InputError
from onceword.studio.guard import HOST, Guard
from onceword.studio.project import Project
from onceword.studio.routes import MOST_UPLOADED, create_app
from onceword.studio.workshop import Workshop

_THREADS = 16  # Most of them only wait for a worker.


class Studio:
    def __init__(self, folder: Path, port: int) -> None:
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            fault = f"cannot listen on port {port}: {error.strerror}; --port 0 takes a free one"
            raise InputError(fault, kind="option", option="port") from None
        project, self._guard = Project(folder), Guard(listener.getsockname()[1])
        self.folder, self.address = project.path, self._guard.address
        self._workshop = Workshop(project)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            create_app(project, self._workshop, self._guard),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=MOST_UPLOADED + 1,  # It refuses a body of just this size.
            ident="Onceword",
        )

    def open_with(self, browse: Callable[[str], object]) -> None:
        """In a thread, since some browsers return only when they are closed."""
        Thread(target=browse, args=(self._guard.address_for_one_use(),), daemon=True).start()

    def serve(self) -> None:
        self._server.run()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workshop.close()
