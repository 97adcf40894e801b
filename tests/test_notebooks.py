"""The published notebooks, run as a teacher would: from the archive, in a real kernel."""

import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from urllib.parse import unquote, urldefrag

import kernels
import nbformat
import pytest
from browsing import served
from support import BIN, SITE_URL, real_pages

from jigen_site.lesson.outputs import from_saved, text_of, tokens

LESSONS = {page.path: page for name, page in real_pages().items() if name.startswith("lessons/")}
each_lesson = pytest.mark.parametrize(
    "path", LESSONS, ids=lambda path: f"{path.parent.name}/{path.stem}"
)


@pytest.fixture(scope="module")
def unpacked(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    zipfile.ZipFile(site / "notebooks/jigen-notebooks.zip").extractall(folder)
    assert (folder / "requirements.txt").read_text().startswith("./library\n")
    install = [
        "pip",
        "install",
        "--quiet",
        "--python",
        sys.executable,
        "--no-deps",
        "--target",
        "installed",
    ]
    subprocess.run([BIN / "uv", *install, "./library"], cwd=folder, check=True)
    return folder


def notebook(folder, path):
    return nbformat.read(folder / path.parent.name / f"{path.stem}.ipynb", 4)


def code(notebook):
    """The lesson's own cells, after the one that sets up."""
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source][1:]


@each_lesson
def test_a_notebook_is_clean(site, unpacked, path):
    lesson = LESSONS[path]
    full = notebook(site / "notebooks", path)
    bare = notebook(unpacked / "without-solutions", path)
    assert full == notebook(unpacked / "with-solutions", path)
    assert [cell.source for cell in code(full)] == [cell.code for cell in lesson.cells]
    is_sheet = path.parent.name == "exam"  # whose other code gives the answers away
    assert [cell.source for cell in code(bare)] == [
        cell.code for cell in lesson.cells if (cell.exercise if is_sheet else not cell.scope)
    ]
    for each in (full, bare):
        nbformat.validate(each)
        text = "\n".join(cell.source for cell in each.cells if cell.cell_type == "markdown")
        assert not re.findall(r"<!--|```text|^[> ]*///|\{#|\.md[)#]|\x00", text, re.MULTILINE)
    assert not any("<strong>解答" in cell.source for cell in bare.cells)


@each_lesson
def test_a_notebook_prints_in_jupyter_what_its_page_shows(unpacked, path):
    book = notebook(unpacked / "with-solutions", path)
    setup = "import jigen; assert 'installed' in jigen.__file__"
    book.cells[0].source += f"\n{setup}"
    kernels.execute(book, unpacked, modules=unpacked / "installed")
    for ran, cell in zip(code(book), LESSONS[path].cells, strict=True):
        assert tokens(text_of(from_saved(ran.outputs))) == tokens(cell.expected or ""), cell.place


@each_lesson
def test_a_notebook_speaks_of_nothing_that_only_the_page_has(site, path):
    cells = notebook(site / "notebooks", path).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert not re.findall(r".{0,20}(?:ドラッグ|スライダー|折りたた|折り畳)", text)
    for link in re.findall(r"\]\(([^()\s]*)\)", text):
        assert link.startswith(("https://", "http://")), link
        if link.startswith(SITE_URL):
            target = site / unquote(urldefrag(link).url.removeprefix(SITE_URL))
            assert target.is_file() or (target / "index.html").is_file(), link


def test_one_notebook_runs_alone_in_an_empty_jupyter(site, tmp_path):
    """Its first cell installs the library from the site, and only once."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    python = tmp_path / "env" / BIN.name / "python"
    # Every package but jigen is lent by this environment, so nothing else is downloaded.
    lent = tmp_path / "lent"
    lent.mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "jigen" not in entry.name:
            (lent / entry.name).symlink_to(entry)
    env = os.environ | {"PYTHONPATH": str(lent), "PIP_NO_INDEX": "1", "MPLBACKEND": "agg"}
    book = nbformat.read(site / "notebooks/basics/03-eigen.ipynb", 4)
    script = "\n".join(cell.source for cell in book.cells if cell.cell_type == "code")

    def run(script):
        options = {"cwd": tmp_path, "env": env, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run([python, "-c", script], **options)

    with served(site) as address:
        gone = run(script.replace(SITE_URL, f"{address}gone/"))
        assert "jigen を入れられませんでした" in gone.stderr
        script = script.replace(SITE_URL, address)
        first = run(script)
    assert first.returncode == 0, first.stderr
    assert "12.118" in first.stdout
    assert run(script).stdout == first.stdout  # with the site gone
