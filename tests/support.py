"""Small courses for tests to break, and ways to run the commands on them."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import jupytext
import psutil
import pytest

from jigen_site import cli
from jigen_site.course import Course
from jigen_site.project import Project
from jigen_site.read.reader import read

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
EMPTY_LIBRARY = ROOT / "tests/site/empty"
LESSON = "lessons/a.md"
SITE_URL = "https://example.com/course/"  # of the real course, as the tests build it


@cache
def real_pages():
    """The real course's pages, by their names in the project."""
    project = Project(ROOT)
    return {project.name(path): read(path, project.name(path)) for path in project.pages()}


def cell(code, output=None):
    return f"```python\n{code}\n```\n\n" + (
        f"```text\n{output}\n```\n\n" if output is not None else ""
    )


def caption(text="図の説明です。"):
    return f"/// figure-caption\n{text}\n///\n\n"


def solution(body):
    return f"/// details | 解答\n\n{body}///\n\n"


class Sandbox:
    """A course with the real configuration and assets, and whatever pages a test writes."""

    def __init__(self, root, library=False):
        """Without `library`, commands see an empty one, which has no doctests to wait for."""
        self.root = root
        self.env = os.environ | ({} if library else {"PYTHONPATH": str(EMPTY_LIBRARY)})
        (root / "lessons").mkdir(parents=True)
        settings = (ROOT / "mkdocs.yml").read_text(encoding="utf-8").partition("\nnav:")[0]
        (root / "mkdocs.yml").write_text(f"{settings}\nnav:\n", encoding="utf-8")
        self.write("# ホーム\n", "docs/index.md")

    def write(self, text, name=LESSON, listed=True):
        path = self.root / name
        if listed and not path.exists():
            with (self.root / "mkdocs.yml").open("a", encoding="utf-8") as config:
                config.write(f"  - {name.partition('/')[2]}\n")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def write_notebook(self, markdown, name="lessons/a.ipynb"):
        return self.write(jupytext.writes(jupytext.reads(markdown, "md"), "ipynb"), name)

    def read(self, name=LESSON):
        return (self.root / name).read_bytes().decode()

    def replace(self, old, new, name=LESSON):
        assert old in self.read(name)
        self.write(self.read(name).replace(old, new), name)

    def line_of(self, text, name=LESSON):
        return self.read(name).partition(text)[0].count("\n") + 1

    def faults(self, text=None, name=LESSON, **options):
        if text is not None:
            self.write(text, name)
        with Course(Project(self.root), **options) as course:
            course.start([self.root / name])
            return course.faults(course.runs())

    def update(self, name=LESSON):
        return cli.main(["update", str(self.root / name)])

    def add_assets(self):
        if not (self.root / "docs/assets").exists():
            shutil.copytree(ROOT / "docs/assets", self.root / "docs/assets")

    def command(self, program, *arguments):
        self.add_assets()
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.run([BIN / program, *arguments], cwd=self.root, env=self.env, **output)

    def build(self, *flags):
        return self.command("mkdocs", "build", *flags)


@contextmanager
def serving(box):
    box.add_assets()
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    server = subprocess.Popen([BIN / "mkdocs", "serve", "-a", address], cwd=box.root, env=box.env)

    def wait_for(text, page="a", present=True):
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and server.poll() is None:
            try:
                with urllib.request.urlopen(f"http://{address}/{page}/", timeout=90) as response:
                    if (text in response.read().decode()) == present:
                        return
            except OSError:
                pass
            time.sleep(0.2)
        pytest.fail(f"{text!r} never {'appeared' if present else 'went away'}")

    wait_for.address = f"http://{address}"
    try:
        yield wait_for
    finally:
        children = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(signal.SIGINT)
        server.wait(30)
    _, alive = psutil.wait_procs(children, timeout=5)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def assert_one_fault(faults, place, *phrases):
    assert [str(fault.place) for fault in faults] == [place], "\n".join(map(str, faults))
    for phrase in phrases:
        assert phrase in faults[0].message
