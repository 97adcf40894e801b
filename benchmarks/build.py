"""Times builds, rebuilds and the author's commands, each beside its baseline.

python benchmarks/build.py [cold] [serve] [commands]
"""

import json
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from jigen_site.project import Project
from jigen_site.read.reader import read
from jigen_site.render.notebooks import Site, export

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
EDITED = "basics/03-eigen"
REPEATS = 3

STOCK_CONFIG = """site_name: Stock
theme: {name: material, language: ja}
plugins:
  - search
  - mkdocs-jupyter: {execute: true, allow_errors: false}
"""
CODE_ALONE = """
import contextlib, io, json, pathlib, warnings
import matplotlib
matplotlib.use("agg")
import matplotlib.pyplot as plt
warnings.simplefilter("ignore")
for path in sorted(pathlib.Path("docs").rglob("*.ipynb")):
    namespace = {"display": print}
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            announced = [Exception] if "raises-exception" in str(cell["metadata"]) else []
            with contextlib.suppress(*announced):
                exec(cell["source"], namespace)
            for number in plt.get_fignums():
                plt.figure(number).savefig(io.StringIO(), format="svg")
            plt.close("all")
"""


def our_course(folder: Path) -> Path:
    for name in ("docs", "lessons"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    return folder


def stock_course(folder: Path) -> Path:
    """The lessons' exported notebooks, without the home and reference pages that ours builds."""
    project = Project(ROOT)
    for path in project.pages():
        if project.name(path).startswith("lessons/"):
            target = (folder / "docs" / project.uri(path)).with_suffix(".ipynb")
            target.parent.mkdir(parents=True, exist_ok=True)
            notebook = export(read(path, project.name(path)), Site(root="", pages={}, wheel=""))
            target.write_text(notebook, encoding="utf-8")
    (folder / "mkdocs.yml").write_text(STOCK_CONFIG, encoding="utf-8")
    return folder


def seconds(folder: Path, *command: str | Path) -> float:
    shutil.rmtree(folder / ".cache", ignore_errors=True)
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, **QUIET)
    return time.perf_counter() - start


def row(work: str, ours: float, baseline: float) -> None:
    print(f"{work:<54} {ours:7.2f} s {baseline:7.2f} s {baseline / ours:6.2f}x", flush=True)


def cold(scratch: Path) -> None:
    ours, stock = our_course(scratch / "ours"), stock_course(scratch / "stock")
    rounds = []
    for _ in range(REPEATS):
        psutil.cpu_percent()
        build, busy = seconds(ours, BIN / "mkdocs", "build"), psutil.cpu_percent()
        alone = seconds(stock, sys.executable, "-c", CODE_ALONE)
        rounds.append((build, busy, alone, seconds(stock, BIN / "mkdocs", "build")))
    build, busy, alone, theirs = map(statistics.median, zip(*rounds, strict=True))
    row("cold build / stock mkdocs-jupyter", build, theirs)
    row("cold build / the lessons' code alone", build, alone)
    print(f"  the build keeps {psutil.cpu_count()} cores {busy:.0f}% busy")


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with subprocess.Popen([BIN / "mkdocs", "serve", "-a", address], cwd=folder, **QUIET) as server:
        try:
            yield f"http://{address}/{EDITED}/"
        finally:
            server.send_signal(signal.SIGINT)


def wait_for(url: str, text: str) -> None:
    deadline = time.monotonic() + 600
    while time.monotonic() < deadline:
        with suppress(OSError), urllib.request.urlopen(url) as response:
            if text in response.read().decode():
                return
        time.sleep(0.03)
    raise TimeoutError(f"{text} never appeared at {url}")


def rebuilds(folder: Path, lesson: Path) -> list[float]:
    """Median seconds from saving a sentence, and then a line of code, until the page shows it."""
    marks = (f"mark{number}x" for number in count())
    newline = json.dumps("\n")[1:-1] if lesson.suffix == ".ipynb" else "\n"

    def edit(url: str, old: str, new: str) -> float:
        mark, text = next(marks), lesson.read_text(encoding="utf-8")
        time.sleep(1)
        start = time.perf_counter()
        lesson.write_text(text.replace(old, new.format(mark), 1), encoding="utf-8")
        wait_for(url, mark)
        return time.perf_counter() - start

    edits = [("ます。", "ます。{}"), ("jigen.plot.setup()", f"{{}} = 1{newline}jigen.plot.setup()")]
    with serving(folder) as url:
        wait_for(url, "12.118")
        return [statistics.median(edit(url, *each) for _ in range(REPEATS)) for each in edits]


def serve(scratch: Path) -> None:
    ours, stock = our_course(scratch / "ours"), stock_course(scratch / "stock")
    mine = rebuilds(ours, ours / f"lessons/{EDITED}.md")
    theirs = rebuilds(stock, stock / f"docs/{EDITED}.ipynb")
    for what, a, b in zip(("sentence", "code"), mine, theirs, strict=True):
        row(f"rebuild after a {what} edit / stock with its cache", a, b)


def commands(scratch: Path) -> None:
    ours = our_course(scratch)
    for command in ("check", "update"):
        for files in ([f"lessons/{EDITED}.md"], []):
            took = seconds(ours, BIN / "jigen-site", command, *files)
            print(f"jigen-site {command} {files[0] if files else '(every page)'}: {took:.2f} s")


if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (cold, serve, commands)}
    print(f"{'':<54} {'ours':>9} {'baseline':>9} {'faster':>7}")
    for name in sys.argv[1:] or benchmarks:
        with tempfile.TemporaryDirectory() as scratch:
            benchmarks[name](Path(scratch))
