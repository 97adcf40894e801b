"""Exercises, run in the page by Pyodide."""

import pytest
from browsing import watched
from playwright.sync_api import expect
from spoilers import SPOILERS, UNSPOILED
from support import real_pages

from jigen_site.run.worker.browser_limits import STANDARD_LIBRARY

LESSONS = real_pages().values()
WITH_EXERCISES = [lesson for lesson in LESSONS if any(cell.exercise for cell in lesson.cells)]
PAGE = "basics/03-eigen/"
(SOLUTION,) = (
    cell.exercise.solution.code
    for lesson in LESSONS
    for cell in lesson.cells
    if cell.exercise and cell.exercise.id == "first-eigenvector"
)
PATIENCE = 90_000
LEND_WORKER = """if (window !== top) {
  window.Worker = function (url, options) {
    const worker = (top.lent ??= new top.Worker(url, options));
    worker.terminate = () => (delete top.lent, top.Worker.prototype.terminate.call(worker));
    return worker;
  };
}"""


def write(runner, code):
    runner.get_by_role("textbox").focus()
    runner.locator(".cm-content").fill(code)


def run(runner, code=None):
    """Runs the code, and returns what the reader is told."""
    if code is not None:
        write(runner, code)
    runner.locator("button.run").evaluate("(button) => button.onclick()")
    return runner.get_by_role("status").inner_text()


@pytest.fixture(scope="module")
def host(browser, base):
    """A page that opens lessons in a frame and lends them one worker, so Python starts once."""
    with browser.new_context() as context:
        context.add_init_script(LEND_WORKER)
        page = watched(context.new_page(), base)
        page.goto(base)
        page.set_content('<iframe width="1200" height="700"></iframe>')
        yield page


@pytest.fixture
def runner(host, base):
    host.evaluate("localStorage.clear()")
    page = host.main_frame.child_frames[0]
    page.goto(base + PAGE)
    return page.locator(".runner").first


@pytest.mark.parametrize("lesson", WITH_EXERCISES, ids=lambda lesson: lesson.uri)
def test_each_starter_and_wrong_answer_gets_its_hint_and_each_solution_passes(host, base, lesson):
    host.evaluate("localStorage.clear()")
    page = host.main_frame.child_frames[0]
    host.problems.clear()
    page.goto(f"{base}{lesson.uri.rpartition('.')[0]}/")
    for cell in (cell for cell in lesson.cells if cell.exercise):
        runner = page.locator(f"[data-exercise={cell.exercise.id}]")
        checks, solution = cell.exercise.checks, cell.exercise.solution.code
        expect(runner.locator("textarea")).to_have_value(cell.code)
        assert run(runner).endswith(tuple(hint for *_, hint in checks))
        assert run(runner, solution) == "正解です。"
        for code, hint in [(code, hint) for kind, code, hint in checks if kind == "wrong"][:2]:
            assert run(runner, f"import numpy as np, jigen\n{solution}\n{code}").endswith(hint)
    assert host.problems == []


def test_python_waits_for_the_first_focus_and_then_needs_no_click(visit):
    page = visit(PAGE)
    runner = page.locator(".runner").first
    runner.hover()
    page.wait_for_load_state("networkidle")
    assert not any("python/" in url or "codemirror" in url for url in page.loaded)
    with page.expect_response("**/*.whl", timeout=PATIENCE):
        runner.get_by_role("textbox").focus()
    expect(runner.get_by_role("status")).to_be_empty()
    code = "import jigen\nfit = jigen.pca(jigen.datasets.employees(as_frame=False))\n"
    write(runner, code + "print(f'{fit.eigenvalues[0]:.3f}')")
    page.keyboard.press("Control+Enter")
    expect(runner.locator(".output pre")).to_have_text("12.118", timeout=PATIENCE)
    expect(runner.locator(".cm-line")).to_have_count(3)
    assert sum(url.endswith(".whl") for url in page.loaded) == 1


def test_errors_are_readable_and_output_is_text(runner):
    run(runner, "print('<img src=x onerror=alert(1)>')\n1 / 0")
    assert runner.locator(".output pre").all_text_contents() == [
        "<img src=x onerror=alert(1)>\n",
        "2行目: 1 / 0\nZeroDivisionError: division by zero\n0で割っています。",
    ]
    # Pyodide's Python may word its messages otherwise than the build's.
    for code, message in [
        ("点 =\u30001", "2行目: 点 =【□】1\n4文字目が、全角の空白"),
        ("a = 1２", "1【２】"),
        ('print("あ”)', "あ【”】"),
        ("x.T * x", "行列の積は @"),
        ("x ^ 2", "累乗は **"),
        (" a = 1", "余分な字下げ"),
        ("if x:\n    a = 1\n  b = 1", "どの行とも合いません"),
        ("np.sqrt(2)", "import numpy as np"),
        ("input()", "input() は、ここでは使えません"),
        ("import pandas", "as_frame=False"),
    ]:
        run(runner, f"import numpy; x = numpy.ones((6, 4))\n{code}")
        assert message in runner.locator(".error").text_content()


def test_no_run_breaks_a_later_one(runner):
    run(runner, UNSPOILED)
    expect(runner.locator(".error")).to_have_count(0)
    before = runner.locator(".output").text_content()
    for spoiler in SPOILERS:
        assert run(runner, f"{SOLUTION}\n{spoiler}") == "正解です。", spoiler
    run(runner, UNSPOILED)
    assert runner.locator(".output").text_content() == before


def test_the_build_knows_which_modules_the_browser_has(runner):
    code = """import contextlib, sys
for name in sys.stdlib_module_names - {"antigravity", "this"}:
    with contextlib.suppress(ImportError):
        if name == "__future__" or not name.startswith("_"):
            print("has", __import__(name).__name__ and name)"""
    run(runner, code)
    lines = runner.locator(".output pre").text_content().splitlines()
    assert {line[4:] for line in lines if line.startswith("has ")} == STANDARD_LIBRARY


def test_a_verdict_goes_when_the_code_changes(runner):
    status, output = runner.get_by_role("status"), runner.locator(".output")
    assert run(runner, SOLUTION) == "正解です。"
    runner.get_by_role("textbox").press("x")
    expect(status).to_be_empty()
    expect(output).to_be_hidden()

    assert "ヒント" in run(runner, "answer = 1")
    runner.get_by_role("textbox").press("2")
    expect(status).to_be_empty()
    expect(output).to_contain_text("書き換える前のコードへのヒント")

    write(runner, f"{SOLUTION}\nimport time; time.sleep(1)")
    runner.locator("button.run").evaluate("""async (button) => {
      const running = button.onclick();
      await new Promise((resolve) => setTimeout(resolve));
      document.execCommand("insertText", false, "x");
      await running;
    }""")
    expect(status).to_contain_text("実行中にコードが変わりました")


def test_a_loop_can_be_stopped(runner):
    write(runner, "while True: print('x')")
    runner.get_by_role("button", name="実行").click()
    expect(runner.get_by_role("status")).to_have_text("実行しています…", timeout=PATIENCE)
    runner.get_by_role("button", name="停止").click()
    expect(runner.get_by_role("status")).to_have_text("停止しました。")
    run(runner, "print(1 + 1)")
    expect(runner.locator(".output pre")).to_have_text("2")


def test_a_failed_download_can_be_retried_with_progress(visit):
    page = visit(PAGE)
    runner = page.locator(".runner").first
    for file in ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "*.whl"]:
        page.evaluate("caches.keys().then((all) => Promise.all(all.map((n) => caches.delete(n))))")
        page.context.route(f"**/{file}", lambda route: route.abort())
        assert "読み込めませんでした" in run(runner, "print(3)")
        page.context.unroute(f"**/{file}")
    runner.get_by_role("button", name="実行").click()
    expect(runner.locator("progress")).to_be_visible()
    expect(runner.locator(".output pre")).to_have_text("3", timeout=PATIENCE)
