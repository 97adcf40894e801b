import os
import subprocess

import pytest
from support import BIN, ROOT


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real course, built once, in a folder that stands for a sub-path."""
    folder = tmp_path_factory.mktemp("www") / "course"
    command = [BIN / "mkdocs", "build", "--strict", "-d", folder]
    env = os.environ | {"SITE_URL": "https://example.com/course/"}
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    if result.returncode:
        pytest.fail(result.stdout + result.stderr, pytrace=False)
    return folder
