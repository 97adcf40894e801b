"""What only the build runs changes no cell, and a downloaded notebook agrees with its page."""

import kernels
import nbformat
import pytest
from support import assert_one_fault, caption, cell, solution

from jigen_site.lesson.outputs import from_saved, text_of
from jigen_site.lesson.steps import Run
from jigen_site.read.reader import read
from jigen_site.render.notebooks import Site, export, export_without_solutions

STATE = """import random
import numpy as np
random.seed(0)
np.random.seed(0)
rng = np.random.default_rng(0)
items, numbers = [1, 2, 3], (n for n in range(9))
file = open("data/digits", "rb", buffering=0)"""
SHOW = (
    "print(random.randrange(99), np.random.randint(99), rng.integers(99))\n"
    "print(items, next(numbers), file.read(1))"
)
SHOWN = "49 44 84\n[1, 2, 3] 0 b'0'"


def exercise(starter, answer):
    checks = "<!-- check answer == 1 :: 違います。 -->\n"
    return (
        f"/// exercise | 演習1\n<!-- exercise: a -->\n\n{cell(starter)}{checks}///\n\n"
        + solution(cell(answer))
    )


def notebooks_differ(box):
    """For the notebooks with and without solutions: whether Jupyter prints other than the page."""
    lesson = read(box.root / "lessons/a.md", "lessons/a.md")
    differ = []
    site = Site("", {}, "")
    full, bare = export(lesson, site), export_without_solutions(Run(lesson, {}), site)
    for solutions, text in ((True, full), (False, bare)):
        book = nbformat.reads(text, 4)
        kernels.execute(book, box.root / "lessons", allow_errors=True)
        ran = [c for c in book.cells if c.cell_type == "code" and c.source][1:]
        page = [c.expected or "" for c in lesson.cells if solutions or not c.scope]
        differ.append([text_of(from_saved(c.outputs)) for c in ran] != page)
    return differ


@pytest.fixture
def box(box):
    box.write("0123456789", "lessons/data/digits", listed=False)
    return box


@pytest.mark.parametrize("can_fork", [True, False])
def test_expressions_and_checks_change_no_cell(box, monkeypatch, can_fork):
    monkeypatch.setattr("jigen_site.run.runner.CAN_FORK", can_fork)
    drawing = "random.random() + np.random.rand() + rng.random()"
    graded = exercise("answer = 0", "answer = 1").replace("== 1", "== 1 + 0 * np.random.rand()")
    lesson = (
        cell(STATE)
        + f"和は2.03<!--= {drawing} -->で、末尾は3<!--= items.pop() -->です。\n\n"
        + "残りがあります<!-- assert len([*numbers, file.read(4)]) > 1 -->。\n\n"
        + graded
        + solution(
            cell("own = [1, 2]") + "末尾は2<!--= own.pop() -->。\n\n" + cell("own", "[1, 2]")
        )
        + cell(SHOW, SHOWN)
        + "先頭は1<!--= items[0] -->です。\n"
    )
    assert box.faults(lesson) == []
    if can_fork:
        assert notebooks_differ(box) == [False, False]


def test_no_expression_changes_the_next(box):
    state = """import collections, numpy as np, pandas as pd
class Counter:
    n = 0
    def sum(self):
        self.n += 1
        return self.n
items, lazy, counter = [1, 2, 3], {"a": iter([4, 5])}, Counter()
x, seen, column = np.array([4.0, 9]), collections.defaultdict(int), pd.Series([1, 2])
from sklearn.model_selection import KFold
folds = KFold(2, shuffle=True, random_state=np.random.RandomState(0))"""
    changing = {
        "items.pop()": 3,
        "sum(lazy['a'])": 9,
        "counter.sum()": 1,
        "np.sqrt(x, x)[0]": 2,
        "np.sqrt(x, out=x)[1]": 3,
        "len(seen) + seen['a']": 0,
        "column.pop(0)": 1,
        "list(folds.split(range(99)))[0][1].sum()": 2316,
    }
    text = "".join(f"値は{value}<!--= {code} -->です。\n\n" * 2 for code, value in changing.items())
    assert box.faults(cell(state) + text + cell("x", "array([4., 9.])")) == []


def test_an_interactive_figure_changes_no_cell(box):
    box.write(
        cell("import jigen\ndf = jigen.datasets.employees()")
        + cell(f"{STATE}\nimport matplotlib.pyplot as plt\nplt.plot(items);")
        + caption()
        + "<!-- interactive: turn_axis(df.sample(9, random_state=rng)) -->\n\n"
        + cell(SHOW, SHOWN)
    )
    before = box.read()
    assert box.update() == 0
    assert box.read() == before


@pytest.mark.parametrize(
    ("between", "culprit", "differ"),
    [
        (solution(cell("items = [3]")), "solution", [True, False]),
        (solution(cell("x = rng.random()")), "solution", [True, False]),
        (solution(cell("del numbers")), "NameError", [True, False]),
        (exercise("items = answer = 0", "items, answer = [1, 2, 3], 1"), "starter", [False, True]),
    ],
    ids=["variable", "generator", "deletion", "starter"],
)
def test_code_that_would_change_the_notebook_is_a_fault(box, between, culprit, differ):
    faults = box.faults(cell(STATE) + between + cell(SHOW, SHOWN))
    place = f"lessons/a.md:{box.line_of(SHOW)}"
    assert_one_fault(faults, place, "in the downloaded notebook", culprit, "own variable names")
    assert notebooks_differ(box) == differ


@pytest.mark.parametrize("can_fork", [True, False])
def test_one_solution_may_not_change_the_next(box, monkeypatch, can_fork):
    monkeypatch.setattr("jigen_site.run.runner.CAN_FORK", can_fork)
    faults = box.faults(cell("x = 2") + solution(cell("x = 3")) + solution(cell("print(x)", "2")))
    place = f"lessons/a.md:{box.line_of('print')}"
    assert_one_fault(faults, place, "page:     2\nnotebook: 3")


def test_a_solution_may_not_change_a_later_figure(box):
    drawing = cell("import matplotlib.pyplot as plt\nplt.plot(y);") + caption()
    box.write(cell("y = [1, 2]") + solution(cell("y.reverse()")) + drawing)
    assert box.update() == 1
    place = f"lessons/a.md:{box.line_of('import')}"
    assert_one_fault(box.faults(), place, "in the downloaded notebook", "Line2D y")


def test_starter_code_must_show_the_same_in_the_notebook(box):
    starter = "import numpy as np\nanswer = 0\nprint(np.array([0.125]))"
    shown = exercise(starter, "answer = 1").replace(
        "<!-- check", "```text\n[0.125]\n```\n<!-- check"
    )
    faults = box.faults(cell("import numpy as np\nnp.set_printoptions(precision=1)") + shown)
    place = f"lessons/a.md:{box.line_of(starter)}"
    assert_one_fault(faults, place, "this starter code", "page:     [0.125]\nnotebook: [0.1]")


def test_only_the_notebook_would_display_a_starters_last_expression(box):
    faults = box.faults(exercise("answer = 0\nanswer", "answer = 1"))
    assert_one_fault(faults, f"lessons/a.md:{box.line_of('answer = 0')}", "`print`", "notebook: 0")
    assert box.faults(exercise("answer = 0\nanswer;", "answer = 1")) == []
