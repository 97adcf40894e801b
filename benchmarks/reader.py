"""Times what a reader waits for, in Chromium with the site on loopback."""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from browsing import Line, chromium, served  # noqa: E402

QUERIES = ["固有ベクトル", "の", "寄与率 固有値", "eigh", "ヘイウッド", "見つからない語"]
QUERIES += ["因子分析と主成分分析の違い", "こゆうちのもとめかた", "共分さん"]
MEGABITS = 10  # a second
TYPING = 15  # seconds
SEARCH = """(query) => new Promise((resolve) => {
  const input = document.querySelector(".md-search__input"), start = performance.now();
  new MutationObserver(() => resolve(performance.now() - start))
    .observe(document.querySelector(".md-search-result__meta"), { childList: true });
  input.value = query;
  input.dispatchEvent(new Event("input"));
})"""


def first_views(browser: Browser, base: str, site: Path) -> None:
    sizes = {}
    for index in site.glob("*/[0-9]*/index.html"):
        with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
            page.goto(base + index.relative_to(site).as_posix(), wait_until="networkidle")
            urls = page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
        files = {index, *(site / url.removeprefix(base) for url in urls)}
        sizes[index.parent.name] = sum(len(gzip.compress(f.read_bytes(), 6)) for f in files) / 1000
    heaviest = max(sizes, key=sizes.get)
    median = statistics.median(sizes.values())
    print(
        f"first view, gzipped: median {median:.0f} kB, most {sizes[heaviest]:.0f} kB ({heaviest})"
    )


def search(browser: Browser, base: str, site: Path) -> None:
    """The larger index is ten copies of each section, so its vocabulary is no larger."""
    index = site / "assets/search.json"
    sections = json.loads(index.read_bytes())
    for copies in (10, 1):  # which leaves the site as it was built
        index.write_text(json.dumps(sections * copies, ensure_ascii=False), encoding="utf-8")
        with browser.new_page() as page:
            page.goto(f"{base}basics/03-eigen/")
            first, *later = (page.evaluate(SEARCH, query) for query in QUERIES)
        print(
            f"search in {len(sections) * copies} sections: first {first:.0f} ms with the index, "
            f"then median {statistics.median(later):.0f} ms, at most {max(later):.0f} ms"
        )


def wait_after_run(page: Page) -> float:
    start = time.perf_counter()
    page.get_by_role("button", name="実行").first.evaluate("(button) => button.onclick()")
    took = time.perf_counter() - start
    expect(page.locator(".runner [role=status]").first).to_contain_text("ヒント")
    return took


def type_for(page: Page, seconds: float) -> None:
    """Types a comment at the end of the first exercise."""
    page.locator(".runner textarea").first.focus()
    until = time.perf_counter() + seconds
    page.keyboard.press("Control+End")
    while time.perf_counter() < until:
        page.keyboard.type("#", delay=200)


def exercises(browser: Browser, site: Path) -> None:
    line = Line(site, MEGABITS * 10**6)
    with served(site, line) as base:
        with browser.new_page() as page:
            page.goto(f"{base}basics/03-eigen/", wait_until="networkidle")
            at_once = wait_after_run(page)
        with browser.new_page() as page:
            page.goto(f"{base}basics/03-eigen/", wait_until="networkidle")
            line.carried = 0
            type_for(page, TYPING)
            typed, again = wait_after_run(page), wait_after_run(page)
            first = line.carried
            page.goto(f"{base}basics/04-scores/", wait_until="networkidle")
            page.locator(".runner").first.scroll_into_view_if_needed()
            page.wait_for_timeout(1000)  # for the figures that load on scrolling
            line.carried = 0
            type_for(page, 1)
            wait_after_run(page)
    print(
        f"exercise at {MEGABITS} Mbit/s: 実行 at once {at_once:.2f} s, after typing for {TYPING} s "
        f"{typed:.2f} s (ratio {typed / at_once:.2f}, at most 0.25), again {again:.2f} s"
    )
    print(
        f"exercise download, gzipped: first {first / 10**6:.2f} MB (at most 10), "
        f"on a later page {line.carried} bytes (none)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "course")
        subprocess.run(
            [sys.executable, "-m", "mkdocs", "build", "-q", "-d", site], cwd=ROOT, check=True
        )
        with served(site) as base, chromium() as browser:
            first_views(browser, base, site)
            search(browser, base, site)
            exercises(browser, site)
