import shutil

import pytest
from studios import Studio


@pytest.fixture(scope="session")
def shared_studio(tmp_path_factory):
    """One server for most tests, because its workers take seconds to start."""
    with Studio(tmp_path_factory.mktemp("studio") / "project") as running:
        yield running


@pytest.fixture
def studio(shared_studio):
    """It starts with an empty project, and no job."""
    shared_studio.call("cancel/job", {})
    shared_studio.finished()
    for path in shared_studio.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    return shared_studio
