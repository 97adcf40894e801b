"""`mkdocs serve` in an open browser, which is never reloaded by hand."""

import os

import pytest
from playwright.sync_api import expect
from support import Sandbox, cell, serving

PATIENCE = 90_000


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    box = Sandbox(tmp_path_factory.mktemp("preview") / "course")
    (box.root / "elsewhere").mkdir()
    box.write("value = 1\n", "elsewhere/helper.py", listed=False)
    box.write("1\n", "lessons/data/a.csv", listed=False)
    box.env["PYTHONPATH"] += f"{os.pathsep}{box.root / 'elsewhere'}"
    code = "import helper\nprint(helper.value, open('data/a.csv').read())"
    box.write("# 題\n\n" + cell(code, "1 1") + "長い文です。\n\n" * 200)
    with serving(box) as wait_for:
        wait_for("長い文です")
        yield box, wait_for.address


@pytest.fixture
def opened(preview, browser):
    box, address = preview
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{address}/a/")
    yield box, page
    expect(page.locator("h1")).to_contain_text("題", timeout=PATIENCE)
    expect(page.locator(".faults")).to_have_count(0, timeout=PATIENCE)
    page.close()


def shows(page, text):
    expect(page.locator(".faults")).to_contain_text(text, timeout=PATIENCE)
    expect(page.locator(".faults")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("plugins:", "plugins: [", "mkdocs.yml"),
        ("name: material", "name: nothing", "Unrecognised theme name"),
        ("  - mkdocs-jupyter\n", "  # gone\n", "needs mkdocs-jupyter"),
    ],
)
def test_a_broken_configuration_is_shown_until_it_is_mended(opened, old, new, told):
    box, page = opened
    box.replace(old, new, "mkdocs.yml")
    shows(page, told)
    box.replace(new, old, "mkdocs.yml")


def test_a_dangling_link_stops_nothing(opened):
    box, page = opened
    (box.root / "lessons/data/.#a.csv").symlink_to("someone@somewhere.1")
    box.write("2\n", "lessons/data/a.csv")
    shows(page, "actual:   1 2")
    box.write("1\n", "lessons/data/a.csv")


def test_the_page_of_a_renamed_lesson_says_why_and_comes_back(opened):
    box, page = opened
    (box.root / "lessons/a.md").rename(box.root / "lessons/b.md")
    expect(page.locator("h1")).to_have_text("ページが見つかりません", timeout=PATIENCE)
    shows(page, "the navigation lists a.md")
    (box.root / "lessons/b.md").rename(box.root / "lessons/a.md")


def test_an_edit_to_a_module_is_shown_wherever_the_page_is_scrolled_to(opened):
    box, page = opened
    page.evaluate("scrollTo(0, 3000)")
    helper = box.root / "elsewhere/helper.py"
    second = helper.stat().st_mtime_ns // 10**9 * 10**9
    helper.write_text("value = 2\n")
    os.utime(helper, ns=(second, second))  # which fools bytecode
    shows(page, "actual:   2 1")
    assert page.evaluate("scrollY") > 2000
    helper.write_text("value = (\n")
    shows(page, "SyntaxError")
    helper.write_text("value = 1\n")
