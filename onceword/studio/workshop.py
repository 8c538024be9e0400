"""The studio's workers, and the one long job that may run beside the preview."""

from threading import Lock, Thread
from typing import Any

from onceword.core.errors import InputError, OncewordError
from onceword.studio.lanes import Lane, Stopped
from onceword.studio.problems import problem_of
from onceword.studio.project import Project


class Workshop:
    """`sketches` draws one page at once, while `proofs` makes the whole book. `tools` reads."""

    def __init__(self, project: Project) -> None:
        self.sketches, self.proofs, self.tools, self._jobs = (Lane(project.path) for _ in range(4))
        self._job: dict[str, Any] | None = None
        self._starting = Lock()

    @property
    def job(self) -> dict[str, Any] | None:
        """The last one. Its `state` is "running", "done", "failed" or "cancelled"."""
        return self._job and self._job | {"progress": self._jobs.progress}

    def start(self, task: str, *arguments: object, **about: object) -> None:
        with self._starting:
            if self._job and self._job["state"] == "running":
                raise InputError("another job is still running; wait for it, or cancel it")
            job = {**about, "id": self._job["id"] + 1 if self._job else 1, "state": "running"}
            self._job = job
        Thread(target=self._run, args=(job, task, arguments), daemon=True).start()

    def cancel_job(self) -> None:
        self._jobs.cancel()

    def close(self) -> None:
        for lane in self.sketches, self.proofs, self.tools, self._jobs:
            lane.close()

    def _run(self, job: dict[str, Any], task: str, arguments: tuple[object, ...]) -> None:
        try:
            self._job = job | {"state": "done", "result": self._jobs.call(task, *arguments)}
        except Stopped:
            self._job = job | {"state": "cancelled"}
        except Exception as error:  # Or the job would run for ever.
            known = error if isinstance(error, OncewordError) else OncewordError(repr(error))
            self._job = job | {"state": "failed", "problem": problem_of(known)}
