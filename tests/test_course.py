"""The real course: each page is a test of its own."""

import ast
import builtins
import re
import symtable

import pytest
from support import ROOT, real_pages

import jigen
from jigen_site.browser.matching import Expectation
from jigen_site.course import Course
from jigen_site.lesson.faults import report
from jigen_site.lesson.model import BoxStart
from jigen_site.project import Project
from jigen_site.render.markup import anchors, plain_html

PROJECT = Project(ROOT)
PAGES = real_pages()
LESSONS = [name for name in PAGES if name.startswith("lessons/")]


@pytest.fixture
def told(request, page):
    """The page's check. If other tests need the site anyway, the build has made it."""
    if any("site" in item.fixturenames for item in request.session.items):
        _, log = request.getfixturevalue("site_build")
        assert f"Ran {len(PAGES)}/{len(PAGES)} pages" in log, log
        return log
    request.getfixturevalue("fork_server")
    with Course(PROJECT) as course:
        course.start([ROOT / page])
        return report(course.faults(course.runs()))


@pytest.mark.parametrize("page", PAGES)
def test_page(told, page):
    own = rf"^(?:{re.escape(page)}|{re.escape(PAGES[page].records_name)}|src/\S+):.*(?:\n .*)*"
    if faults := re.findall(own, told, re.MULTILINE):
        pytest.fail("\n".join(faults), pytrace=False)


def test_the_navigation_matches_the_pages():
    assert list(PROJECT.layout_faults()) == []


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_exercises(name):
    lesson = PAGES[name]
    boxes = [block.name for block in lesson.blocks if isinstance(block, BoxStart)]
    assert boxes.count("solution") >= boxes.count("exercise") >= (12 if "/exam/" in name else 3)
    if name.startswith(("lessons/basics/", "lessons/factor/")):
        assert any(cell.exercise for cell in lesson.cells)


def test_the_api_page_describes_every_public_function_and_class():
    modules = (jigen, jigen.plot, jigen.datasets)
    public = {
        f"{m.__name__}.{name}" for m in modules for name in m.__all__ if callable(getattr(m, name))
    }
    assert public <= anchors(plain_html(PAGES["docs/api.md"]))


def exercises():
    for name, lesson in PAGES.items():
        for cell in lesson.cells:
            if cell.exercise:
                yield pytest.param(cell, id=f"{name}#{cell.exercise.id}")


@pytest.mark.parametrize("cell", list(exercises()))
def test_checks_do_not_trust_data_that_the_reader_may_change(cell):
    given = {
        target.id
        for statement in ast.parse(cell.code).body
        if isinstance(statement, ast.Assign) and ast.unparse(statement.value) != "None"
        for target in ast.walk(statement.targets[0])
        if isinstance(target, ast.Name)
    }
    used = set().union(
        *(
            free_names(symtable.symtable(Expectation.parse(code).expression, kind, "eval"))
            for kind, code, _ in cell.exercise.checks
            if kind != "wrong"
        )
    )
    assert used - {"np", "jigen", *dir(builtins)}, "no check looks at the reader's answer"
    assert not given & used


@pytest.mark.parametrize("cell", list(exercises()))
def test_an_exercise_knows_typical_wrong_answers_and_imports_what_its_solution_does(cell):
    assert [kind for kind, _, _ in cell.exercise.checks].count("wrong") >= 2
    assert imports(cell.exercise.solution.code) <= imports(cell.code)


def imports(code):
    nodes = ast.walk(ast.parse(code))
    return {ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)}


def free_names(table):
    own = {s.get_name() for s in table.get_symbols() if s.is_global() and not s.is_assigned()}
    return own.union(*map(free_names, table.get_children()))
