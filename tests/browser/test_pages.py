"""Every page, at phone and desktop widths, light and dark, under a sub-path."""

import gzip
import re
from functools import cache
from html import unescape
from itertools import product
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from browsing import audit, watched
from fontTools.ttLib import TTFont
from playwright.sync_api import expect
from support import real_pages

from jigen_site.check.cache import npm_install
from jigen_site.check.typeset import MATHJAX

PAGES = {
    f"{page.uri.rpartition('.')[0]}/".removeprefix("index/"): page for page in real_pages().values()
}
OF_EACH_KIND = ["", "basics/01-why-reduce/", "practice/01-your-data/"]

LAYOUT_SHIFT = """() => new Promise((resolve) => {
  let total = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((entry) => (total += entry.value)))
    .observe({ type: "layout-shift", buffered: true });
  document.fonts.ready.then(() => setTimeout(() => resolve(total), 250));
})"""
SHOW_EVERYTHING = """async () => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  for (const image of document.images) await Object.assign(image, { loading: "eager" }).decode();
}"""
PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  article.querySelectorAll("code, pre").forEach((literal) => literal.remove());
  return article.textContent;
}"""
COUNT = "(selector) => document.querySelectorAll(selector).length"
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@cache
def gzipped_size(file):
    return len(gzip.compress(file.read_bytes(), 6))


@pytest.fixture(scope="module")
def revisit(browser, base):
    """Opens page after page in one tab, with the cache off: half the time of `visit`."""

    @cache
    def tab(scripts):
        page = watched(browser.new_page(java_script_enabled=scripts), base)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
        return page

    def revisit(path, width, scheme="light", scripts=True):
        page = tab(scripts)
        page.goto(f"{base}assets/logo.svg")  # so that the last page is over, and no reload follows
        page.evaluate("localStorage.clear()")  # Material keeps the colour scheme there
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        page.problems.clear()
        page.loaded.clear()
        page.goto(base + path)
        return page

    return revisit


def views():
    """Each page on a dark phone, where axe reads it, and on a light desktop; a few four ways."""
    for path in PAGES:
        for width, scheme in product([375, 1280], ["light", "dark"]):
            audited = path in OF_EACH_KIND or (width, scheme) == (375, "dark")
            if audited or (width, scheme) == (1280, "light"):
                name = f"{path or 'home'}-{width}-{scheme}"
                yield pytest.param(path, width, scheme, audited, id=name)


@pytest.mark.parametrize(("path", "width", "scheme", "audited"), list(views()))
def test_a_page_is_light_steady_accessible_and_whole(revisit, site, path, width, scheme, audited):
    page = revisit(path, width, scheme)
    assert page.evaluate(LAYOUT_SHIFT) < 0.05
    python = ("assets/python/", "blob:") if path == "analyse/" else ()  # it is that page's purpose
    urls = {url for url in page.loaded if not url.startswith(python)}
    files = [site / url / "index.html" if url == path else site / url for url in urls]
    assert sum(map(gzipped_size, files)) <= 250_000
    expect(page.locator("body")).to_have_attribute(
        "data-md-color-scheme", "slate" if scheme == "dark" else "default"
    )

    page.evaluate(SHOW_EVERYTHING)
    for figure in page.locator(".interactive").all():
        figure.scroll_into_view_if_needed()
        expect(figure.locator(".live")).to_be_visible()
        if scheme == "dark":
            label = figure.locator("svg text:not([class*=tick])").first
            expect(label).to_have_css("fill", "rgb(226, 228, 232)")
    assert page.evaluate(SIDEWAYS) == 0
    if audited:
        assert audit(page) == []
    assert page.problems == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path or "home")
def test_a_page_without_javascript(revisit, site, path):
    page = revisit(path, 375, scripts=False)
    assert_formulas_and_figures_show(page, PAGES[path])
    assert_no_markup_is_left_over(page)
    assert_every_link_leads_somewhere(page, site, path)


def assert_formulas_and_figures_show(page, lesson):
    shown = "(all) => all.every((node) => node.closest('details') || node.offsetHeight > 4)"
    assert page.locator("mjx-container, figure img").evaluate_all(shown)
    formulas = sum(len(prose.formulas) for prose in lesson.proses())
    assert page.evaluate(COUNT, ".math:not(.output *)") == formulas
    assert page.evaluate(COUNT, ".math") == page.evaluate(COUNT, ".math mjx-container")
    assert page.evaluate(COUNT, "figure img") == sum(cell.captions for cell in lesson.cells)
    for figure in page.locator("[data-figure]").all():
        expect(figure.locator("img")).to_be_visible()
    assert page.evaluate(SIDEWAYS) == 0
    assert page.problems == []


def assert_every_link_leads_somewhere(page, site, path):
    links = page.locator("a[href]").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))")
    text_of = cache(lambda file: file.read_text(encoding="utf-8"))
    for url in {urljoin(f"/{path}", link) for link in links}:
        if url.startswith("/"):
            file, anchor = urldefrag(unquote(url))
            target = site / file[1:] / "index.html" if file.endswith("/") else site / file[1:]
            assert target.is_file(), url
            assert not anchor or f'id="{anchor}"' in text_of(target), url
    assert links


def assert_no_markup_is_left_over(page):
    prose = page.evaluate(PROSE)
    assert prose.strip()
    marks = ("$", "**", "///", "<!--", "\ue000", "](", "|--")
    assert [mark for mark in marks if mark in prose] == []


def test_the_eigenvalue_lesson_shows_its_computed_values(visit):
    printed = "\n".join(visit("basics/03-eigen/").locator(".output").all_inner_texts())
    for value in ("12.118", "33.0°", "0.0000000000"):
        assert value in printed


def test_the_home_page_fits_one_screen(visit):
    page = visit("")
    for part in ("figure .live", ".routes"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_figures_keep_a_light_ground_in_dark_mode(visit):
    image = visit("basics/03-eigen/", color_scheme="dark").locator("figure img").first
    expect(image).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_lesson_prints_its_still_figures_and_code_without_controls(visit):
    page = visit("basics/01-why-reduce/", 720, color_scheme="dark")
    page.locator(".interactive").scroll_into_view_if_needed()
    expect(page.locator(".live")).to_be_visible()
    expect(page.locator(".interactive img")).to_be_hidden()
    page.emulate_media(media="print")
    for hidden in (".live", ".md-header", ".lesson-bar", ".runner textarea", ".runner .run"):
        expect(page.locator(hidden).first).to_be_hidden()
    for shown in (".interactive img", ".highlight:has(+ .runner)"):
        expect(page.locator(shown).first).to_be_visible()
    expect(page.locator("h1")).to_have_css("color", "rgb(34, 38, 43)")
    assert page.locator("pre > code").evaluate_all(
        "(all) => all.every((e) => e.scrollWidth <= e.clientWidth)"
    )


def test_the_trimmed_font_keeps_every_character_that_formulas_take_from_it(site):
    (whole,) = npm_install(MATHJAX).glob(
        "node_modules/@mathjax/*newcm*/chtml/woff2/mjx-ncm-n.woff2"
    )
    kept, had = (
        set(map(chr, TTFont(f).getBestCmap()))
        for f in (site / "assets/math/fonts" / whole.name, whole)
    )
    pages = ((site / path / "index.html").read_text(encoding="utf-8") for path in PAGES)
    used = {c for html in pages for c in unescape("".join(re.findall(r">([^<]+)</mjx-c>", html)))}
    assert "𝜆" in used & had <= kept < had


def test_the_credits_lead_to_the_licence_of_all_that_the_site_passes_on(site):
    assert 'href="../licences.txt"' in (site / "credits/index.html").read_text(encoding="utf-8")
    text = (site / "licences.txt").read_text(encoding="utf-8")
    wheels = [path.name.partition("-")[0] for path in (site / "assets").rglob("*.whl")]
    assert "numpy" in wheels
    texts = ["Martin Donath", "Apache License", "Mozilla Public License", "PYTHON SOFTWARE FOUND"]
    assert [name for name in [*wheels, *texts] if name not in text] == []
