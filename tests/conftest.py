import os
import subprocess

import pytest
from filelock import FileLock
from support import BIN, ROOT, SITE_URL, real_pages

from jigen_site.run.runner import warm_up

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the cores are busy with other tests
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command compiles the tools anew


@pytest.fixture(scope="session")
def fork_server():
    """A process has only one, so it must suit the real course whichever test needs it first."""
    warm_up(len(real_pages()))


@pytest.fixture(scope="session")
def site_build(tmp_path_factory, worker_id):
    """The real course, built once for all workers: its folder, and what the build printed."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, log = shared / "www" / "course", shared / "build.log"
    with FileLock(shared / "build.lock"):
        if not log.exists():
            command = [BIN / "mkdocs", "build", "--strict", "-d", folder]
            env = os.environ | {"SITE_URL": SITE_URL}
            with log.open("wb") as output:
                subprocess.run(command, cwd=ROOT, env=env, stdout=output, stderr=output)
    return folder, log.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def site(site_build):
    """The built course, in a folder that stands for a sub-path."""
    folder, log = site_build
    if not folder.exists():  # a build that fails publishes nothing
        pytest.fail(log, pytrace=False)
    return folder
