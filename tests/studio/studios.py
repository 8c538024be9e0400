"""A studio of the tests' own, started as a user starts it."""

import json
import signal
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

PATIENCE = 60  # In seconds. Only a failing test waits this long.
SLOW = 'seed = 1\ntheme = "animals"\npreset = "torus"\nhardest = 5000\n'
"""A config whose one puzzle takes minutes."""


class Studio:
    def __init__(self, folder, *flags):
        self.folder = folder
        command = [sys.executable, "-m", "onceword", "studio", folder, "--no-browser", *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        url = urlsplit(self.address)
        self.port, self.token = url.port, url.query.removeprefix("token=")
        self.cookie = self.request(f"/?{url.query}", {}).getheader("Set-Cookie").split(";")[0]
        self.headers = {"Cookie": self.cookie, "Onceword-Token": self.token}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT if sys.platform != "win32" else signal.SIGTERM)
        self.process.communicate(timeout=PATIENCE)

    def request(self, path, headers=None, body=None):
        """With no headers, it carries those of the page."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = self.headers if headers is None else headers
        if isinstance(body, dict):
            body, headers = json.dumps(body), headers | {"Content-Type": "application/json"}
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response

    def call(self, path, body=None):
        response = self.request(f"/api/{path}", body=body)
        assert response.status == 200, response.data
        return json.loads(response.data)

    def edit(self, *edits, section=None, **options):
        edits = [*edits, *([{"section": section, "options": options}] if options else [])]
        return self.call("edit", {"revision": self.call("state")["revision"], "edits": edits})

    def finished(self):
        """The last job, once it has ended."""
        end = time.monotonic() + PATIENCE
        while (job := self.call("state")["job"]) and job["state"] == "running":
            assert time.monotonic() < end
            time.sleep(0.03)
        return job

    def job(self, path, **body):
        self.call(path, body)
        return self.finished()

    def write(self, text, name="book.toml"):
        (self.folder / name).write_text(text, "utf-8")

    def read(self, name="book.toml"):
        return (self.folder / name).read_text("utf-8")
