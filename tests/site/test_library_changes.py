"""A change to the library reaches every page, also while `mkdocs serve` is running."""

import os

import pytest
from support import cell, serving

# A stand-in with the library's name, so that the edits below are exact and of equal length.
LIBRARY = '''"""
>>> print(variance([0, 2]))
2.0
"""
from pathlib import Path

def scores():
    return [float(x) for x in Path(__file__).with_name("scores.txt").read_text().split()]

def variance(x):
    return sum((a - sum(x) / len(x)) ** 2 for a in x) / (len(x) - 1)
'''
LESSON = (
    "# 題\n\n"
    + cell("import jigen\nv = jigen.variance(jigen.scores())\nprint(v)", "4.0")
    + "分散は4.0<!--= v -->です。"
)
CODE, DATA = "src/jigen/__init__.py", "src/jigen/scores.txt"
EDITS = [(CODE, "(len(x) - 1)", "(len(x) - 0)"), (DATA, "5", "8")]


@pytest.fixture
def course(box):
    (box.root / "src").mkdir()
    box.write(LIBRARY, CODE, listed=False)
    box.write("1 3 5", DATA, listed=False)
    box.env["PYTHONPATH"] = str(box.root / "src")
    box.write(LESSON)
    return box


@pytest.mark.parametrize(("name", "old", "new"), EDITS)
def test_a_changed_library_fails_the_build(course, name, old, new):
    assert course.build().returncode == 0
    times = (course.root / name).stat()
    course.replace(old, new, name)
    os.utime(course.root / name, ns=(times.st_atime_ns, times.st_mtime_ns))  # fools bytecode
    result = course.build()
    assert result.returncode != 0
    assert "lessons/a.md:10: the output differs" in result.stdout
    assert "lessons/a.md:13: the text says 4.0" in result.stdout
    assert (f"{CODE}:2: the docstring example fails" in result.stdout) == (name == CODE)


def test_a_library_that_cannot_be_imported_is_named(course):
    course.replace("def scores():", "def scores(:", CODE)
    result = course.command("jigen-site", "check")
    assert result.returncode != 0
    assert f"{CODE}:7: SyntaxError" in result.stdout
    assert "Traceback" not in result.stdout


def test_serve_shows_each_fault_in_the_page_and_keeps_serving(course):
    course.replace("は4.0", "は4.1")
    course.write_notebook("# 帳面\n\n最初の文", "lessons/b.ipynb")
    with serving(course) as wait_for:
        wait_for("lessons/a.md:13: the text says 4.1")
        course.replace("は4.1", "は4.0")
        wait_for('class="faults"', present=False)
        for name, old, new in EDITS:
            course.replace(old, new, name)
            wait_for("lessons/a.md:10: the output differs")
            course.replace(new, old, name)
            wait_for('class="faults"', present=False)
        wait_for("最初の文", "b")
        course.replace("最初の文", "次の文", "lessons/b.ipynb")
        wait_for("次の文", "b")
        course.write("{", "lessons/b.ipynb")
        wait_for("malformed notebook", "b")
