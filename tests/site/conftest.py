import pytest
from support import Sandbox


@pytest.fixture
def box(tmp_path, fork_server):
    return Sandbox(tmp_path / "course")
