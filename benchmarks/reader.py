"""Times what a reader waits for, in Chromium with the site on loopback."""

import gzip
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, expect

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from browsing import chromium, served  # noqa: E402

QUERIES = ["固有ベクトル", "の", "寄与率 固有値", "eigh", "ヘイウッド", "見つからない語"]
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


def search_and_exercise(browser: Browser, base: str) -> None:
    page = browser.new_page()
    page.goto(f"{base}basics/03-eigen/")
    first, *later = (page.evaluate(SEARCH, query) for query in QUERIES)
    print(f"search: first {first:.0f} ms with the index, then at most {max(later):.0f} ms")
    run = page.get_by_role("button", name="実行").first
    for which in ("first", "second"):
        start = time.perf_counter()
        run.evaluate("(button) => button.onclick()")
        took = time.perf_counter() - start
        expect(page.locator(".runner [role=status]").first).to_contain_text("ヒント")
        print(f"exercise, {which} run: {1000 * took:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "course")
        subprocess.run(
            [sys.executable, "-m", "mkdocs", "build", "-q", "-d", site], cwd=ROOT, check=True
        )
        with served(site) as base, chromium() as browser:
            first_views(browser, base, site)
            search_and_exercise(browser, base)
