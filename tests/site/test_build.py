"""Whole builds, through the commands that authors and CI type."""

import gzip
import re
import subprocess

import jupytext
import pytest
from bs4 import BeautifulSoup
from support import ROOT, Sandbox, caption, cell, contents, solution

HOSTILE = "<script>alert(1)</script> `a` $x$ **b** {{ c }} &amp; \\ue0000\\ue001"
LESSON = (
    "# 題\n\n**「語」**は\n続きます。$ A $と$ B $、\\$5。[先](../docs/index.md)\n\n\n"
    + "## 固有値\n\n説明:\n- a\n- b\n\n"
    + "表:\n| n |\n|---|\n| 2 |\n<!--= 1 + 1 -->\n続き\n\n> $$\n> a = b\n> $$\n\n"
    + cell(
        f"import jigen, pandas as pd\nprint('{HOSTILE}')\nprint('```')\nprint(f'{{-1e-17:.3f}}')"
    )
    + cell(f"pd.DataFrame({{'<b>': ['{HOSTILE[:25]}']}})")
    + cell("fit = jigen.pca(jigen.datasets.employees())\njigen.plot.scree(fit)")
    + caption('最初の固有値 $\\lambda_1$ は"12.118"<!--= fit.eigenvalues[0] -->です。')
    + solution(cell("import sympy\nsympy.sqrt(8)") + cell("jigen.plot.scree(fit)") + caption())
)


def article(box, name):
    """A page's own HTML, without what names the page."""
    soup = BeautifulSoup(box.read(f"site/{name}/index.html"), "html.parser").article
    soup.select_one(".lesson-bar").decompose()
    return re.sub(rf"figures/{name}-", "", str(soup))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    box = Sandbox(tmp_path_factory.mktemp("built"), library=True)
    box.write(LESSON)
    box.write_notebook(LESSON, "lessons/notebook.ipynb")
    assert box.update("lessons") == 0
    box.write("\ufeff" + box.read().replace("\n", "\r\n"), "lessons/windows.md")
    resaved = jupytext.reads(box.read().replace("````", "~~~"), "md")
    resaved.metadata["jupytext"].pop("notebook_metadata_filter")
    resaved.metadata["kernelspec"] = {
        "name": "python3",
        "language": "python",
        "display_name": "Python 3.12",
    }
    box.write(jupytext.writes(resaved, "md"), "lessons/resaved.md")
    for name in ("windows", "resaved"):
        box.write(box.read("lessons/a.figures.json"), f"lessons/{name}.figures.json", listed=False)
    box.write("古い版", "lessons/a.md~", listed=False)
    result = box.build("--strict")
    assert result.returncode == 0, result.stdout
    assert "Ran 5/5 pages" in result.stdout
    return box


@pytest.mark.parametrize("name", ["notebook", "windows", "resaved"])
def test_every_way_of_saving_builds_the_same_page(built, name):
    assert article(built, name) == article(built, "a")


def test_printed_text_stays_text(built):
    page = BeautifulSoup(article(built, "a"), "html.parser")
    printed = HOSTILE.encode().decode("unicode_escape")
    assert page.select_one(".output pre").text == f"{printed}\n```\n0.000"
    assert page.select(".output td")[-1].text == HOSTILE[:25]
    assert not page.select("script, b")


def test_japanese_typography_and_mathematics(built):
    page = BeautifulSoup(article(built, "a"), "html.parser")
    assert page.p.strong.text == "「語」"
    assert "は続きます。" in page.p.text
    assert "、$5。" in page.p.text
    assert [math.text for math in page.p("math")] == ["A", "B"]
    assert page.p.a["href"] == "../"
    assert page.h2["id"] == "固有値"
    assert page.select_one("details.solution .output msqrt").text == "2"
    assert [item.text for item in page("li")] == ["a", "b"]
    assert [entry.text for entry in page.table("td")] == ["2"]
    assert page.blockquote.math.text == "a=b"
    assert "<!--" not in str(page)


def test_figures_are_numbered_files_with_their_caption_as_alt_text(built):
    page = BeautifulSoup(built.read("site/a/index.html"), "html.parser")
    assert [prefix.text for prefix in page.select(".caption-prefix")] == ["図1", "図2"]
    image = page.select_one("figure img")
    assert image["alt"] == '最初の固有値 λ₁ は"12.118"です。'
    assert "IPAexGothic" in built.read(f"site/a/{image['src']}")


def test_two_builds_are_identical_and_hold_no_local_path(built):
    assert built.command("jigen-site", "build", "-d", "again").returncode == 0
    first, second = contents(built.root / "site"), contents(built.root / "again")
    for site in (first, second):
        site["sitemap.xml.gz"] = gzip.decompress(site["sitemap.xml.gz"])
    assert first == second
    for path in (built.root, ROOT):
        assert [name for name, data in first.items() if bytes(path) in data] == []
    assert [name for name in first if name.endswith((".figures.json", ".j2", ".md", "~"))] == []


def test_a_failed_build_reports_every_fault_and_leaves_the_last_site(built):
    before = contents(built.root)
    built.write(cell("1 + 1", "3") + "[先](nowhere.md)\n\n$\\nosuch$", "docs/index.md")
    built.write("{", "lessons/broken.ipynb", listed=False)
    try:
        result = built.build("-q")
    finally:
        built.write(before["docs/index.md"], "docs/index.md")
        (built.root / "lessons/broken.ipynb").unlink()
    assert result.returncode != 0
    places = re.findall(r"^(\S+:\d+): ", result.stdout, re.MULTILINE)
    assert places == [
        *(f"docs/index.md:{line}" for line in (6, 9, 11)),
        *["lessons/broken.ipynb:1"] * 2,
    ]
    assert "Traceback" not in result.stdout
    assert contents(built.root) == before


def test_a_build_that_only_strict_mode_stops_leaves_the_last_site(box):
    assert box.build().returncode == 0
    before = contents(box.root / "site")
    box.write("# 新しい題\n", "docs/index.md")
    box.replace("  - index.md\n", "  - index.md\n  - missing.html\n", "mkdocs.yml")
    assert "strict mode" in box.build("--strict").stdout
    assert contents(box.root / "site") == before


def test_a_folder_that_is_not_our_site_is_refused(box):
    box.env["SITE_URL"] = "http://127.0.0.1:8000/"  # which does not make this a preview
    box.write("大切", "mine/index.html", listed=False)
    result = box.command("jigen-site", "build", "-d", "mine")
    assert result.returncode != 0
    assert "left alone" in result.stdout
    assert contents(box.root / "mine") == {"index.html": "大切".encode()}


def test_gh_deploy_pushes_the_site(box, tmp_path):
    def git(*arguments):
        return subprocess.run(
            ["git", *arguments], cwd=box.root, check=True, capture_output=True, text=True
        ).stdout

    git("init", "--bare", tmp_path / "remote")
    git("init")
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.com")
    git("remote", "add", "origin", tmp_path / "remote")
    git("commit", "--allow-empty", "-m", "Start")
    result = box.command("mkdocs", "gh-deploy")
    assert result.returncode == 0, result.stdout
    assert "ホーム" in git("--git-dir", tmp_path / "remote", "show", "gh-pages:index.html")
