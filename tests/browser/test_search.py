"""Search, as a Japanese reader types."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from browsing import CHROMIUM
from playwright.sync_api import expect
from support import ROOT

GLOSSARY = (ROOT / "docs/glossary.md").read_text(encoding="utf-8")
ENTRIES = re.findall(r"^### (.+?) \{#(.+?)\}\n\n(.+)", GLOSSARY, re.MULTILINE)
HITS = ".md-search-result__link"
STATUS = ".md-search-result__meta"
TYPE_EACH = """async ([hits, queries]) => {
  const input = document.querySelector(".md-search__input"), found = [];
  for (const query of queries) {
    input.value = query;
    input.dispatchEvent(new Event("input"));
    for (let turn = 0; turn < 9; turn++) await null; // the list is filled before any frame is drawn
    found.push([...document.querySelectorAll(hits)].slice(0, 3).map((link) => link.href));
  }
  return found;
}"""
# Each line is a query, and a pattern for the sections that teach what it asks.
QUERIES = Path(__file__).with_name("queries.tsv").read_text(encoding="utf-8").splitlines()


def search(page, query):
    page.fill(".md-search__input", "")
    expect(page.locator(HITS)).to_have_count(0)
    page.fill(".md-search__input", query)
    return page.locator(HITS).first


def best_hits(page, rows):
    """The first three links for each row's query, all typed within one visit to the page."""
    search(page, "固有値").wait_for()
    return page.evaluate(TYPE_EACH, [HITS, [query for query, _ in rows]])


def test_markup_in_a_query_stays_text(visit):
    page = visit("")
    search(page, "<img src=x> こゆうち").wait_for()
    expect(page.locator(STATUS)).to_contain_text("<img src=x> 固有値")
    assert page.problems == []


def test_every_name_of_every_glossary_term_finds_its_entry_first(visit):
    page = visit("")
    assert len(ENTRIES) == GLOSSARY.count("\n### ") > 50
    wanted = [
        (name, f"glossary/#{anchor}")
        for term, anchor, others in ENTRIES
        for name in [term, *re.split("、|／別名：", others.removeprefix("英語："))]
    ]
    for (name, entry), hits in zip(wanted, best_hits(page, wanted), strict=True):
        assert hits[0].endswith(entry), name


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("固有ベクトル", ["固有ベクトル"]),
        ("固有ﾍﾞｸﾄﾙ", ["固有ベクトル"]),
        ("第1主成分", ["第1主成分"]),
        ("第１主成分", ["第1主成分"]),
        ("第一主成分", ["第1主成分"]),
        ("eigh", ["eigh"]),
        ("ｐｃａ", ["主成分分析"]),
        ("ばりまっくす", ["バリマックス"]),
        ("寄与率\u3000固有値", ["寄与率", "固有値"]),
    ],
)
def test_the_first_hit_holds_the_words(visit, query, words):
    page = visit("books/")
    search(page, query).click()
    page.wait_for_load_state()
    section = page.evaluate("""() => {
      let node = document.querySelector(":target") ?? document.querySelector("h1"), text = "";
      do text += node.textContent;
      while ((node = node.nextElementSibling) && !/^H\\d/.test(node.tagName));
      return text;
    }""")
    assert all(word in section for word in words)


def test_a_synonym_also_finds_the_lesson(visit):
    page = visit("")
    search(page, "分散共分散行列").wait_for()
    assert any(
        "basics/02-covariance/" in link.get_attribute("href")
        for link in page.locator(HITS).all()[:5]
    )


def test_an_ime_commit_searches_with_no_key_event(visit):
    page = visit("", 375)
    page.click(".md-header__button[for=__search]")
    expect(page.locator(".md-search__input")).to_be_focused()
    ime = page.context.new_cdp_session(page)
    ime.send(
        "Input.imeSetComposition", {"text": "こゆうち", "selectionStart": 4, "selectionEnd": 4}
    )
    ime.send("Input.insertText", {"text": "固有値"})
    expect(page.locator(HITS).first).to_have_attribute("href", re.compile("#eigenvalue$"))
    expect(page.locator(HITS).first).to_be_in_viewport()


def test_the_keyboard_alone_reaches_a_result_and_the_index_loads_on_demand(visit):
    page = visit("")
    assert "assets/search.json" not in page.loaded
    page.keyboard.press("/")
    page.keyboard.type("varimax")
    expect(page.locator(HITS).first).to_have_attribute("href", re.compile("#varimax$"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/glossary/#varimax")


def test_a_query_that_matches_nothing_says_so(visit):
    page = visit("")
    search(page, "<zzqq> (.*")
    expect(page.locator(STATUS)).to_have_text("見つかりませんでした")
    page.locator(".ways-on").get_by_role("link", name="用語集").click()
    page.wait_for_url("**/glossary/")
    assert page.problems == []


def test_an_everyday_question_finds_the_section_that_teaches_it(visit):
    page, missed = visit(""), {}
    assert len(QUERIES) >= 60
    asked = [line.split("\t") for line in QUERIES]
    for (query, wanted), hits in zip(asked, best_hits(page, asked), strict=True):
        if not any(re.search(wanted, unquote(hit)) for hit in hits):
            missed[query] = hits
    assert missed == {}


def test_every_term_of_the_glossary_can_be_typed_as_it_is_read(visit):
    readings = visit("").evaluate(
        "async () => [...(await import('./assets/search/words.js')).READINGS.values()]"
    )
    spelt = re.compile(f"(?:{'|'.join(map(re.escape, readings))}|[^一-龯])+")
    assert [term for term, *_ in ENTRIES if len(term) > 3 and not spelt.fullmatch(term)] == []


def test_the_count_is_of_what_is_listed(visit):
    page = visit("")
    search(page, "主成分").wait_for()
    for count in (30, 60):
        expect(page.locator(HITS)).to_have_count(count)
        expect(page.locator(STATUS)).to_contain_text(f"{count} 件")
        page.get_by_role("button", name="続きを表示").click()
    search(page, "コレスキー").wait_for()
    expect(page.locator(STATUS)).to_have_text(f"{page.locator(HITS).count()} 件見つかりました")


def test_an_excerpt_keeps_roots_and_squares(visit):
    page = visit("")
    search(page, "主成分負荷量").wait_for()
    assert "√" in page.locator(HITS).first.inner_text()
    search(page, "ホテリング").wait_for()
    assert "T²" in page.locator(HITS).first.locator("p").last.inner_text()


def open_search(page):
    button = page.locator(".md-header__button[for=__search]")
    (button if button.is_visible() else page.locator(".md-search__input")).click()
    page.wait_for_timeout(600)  # Material would pin the page after 400 ms


def assert_scrolls(page):
    before = page.evaluate("scrollY")
    page.mouse.move(150, 400)
    for _ in range(20):  # the first turn may come before the frame in which the search closed
        page.mouse.wheel(0, -200)
        page.wait_for_timeout(150)
        if page.evaluate("scrollY") < before:
            return
    pytest.fail("the page does not scroll")


def test_escape_leaves_the_page_where_it_was_and_scrolling(visit):
    page = visit("basics/03-eigen/", 900)
    page.evaluate("scrollTo(0, 3000)")
    open_search(page)
    page.keyboard.press("Escape")
    page.wait_for_timeout(300)
    assert page.evaluate("scrollY") == 3000
    assert_scrolls(page)


def test_safaris_last_key_of_a_conversion_does_not_close_the_search(visit):
    page = visit("", 375)
    open_search(page)
    page.dispatch_event(".md-search__input", "keydown", {"key": "Escape", "keyCode": 229})
    expect(page.locator("#__search")).to_be_checked()


@pytest.fixture(scope="module")
def caching_browser(browser):
    """Playwright turns the back/forward cache off."""
    cached = {"ignore_default_args": ["--disable-back-forward-cache"]}
    with browser.browser_type.launch(executable_path=CHROMIUM, **cached) as other:
        yield other


@pytest.mark.parametrize("cache", [False, True])
@pytest.mark.parametrize(
    ("query", "hit"), [("固有方程式", "03-eigen/#"), ("バリマックス", "03-rot")]
)
def test_back_from_a_hit_restores_the_place_the_boxes_and_the_query(
    browser, caching_browser, base, cache, query, hit
):
    phone = {"width": 375, "height": 800}
    with (caching_browser if cache else browser).new_context(viewport=phone) as context:
        page = context.new_page()
        page.goto(f"{base}basics/03-eigen/")
        for summary in page.locator("details.solution > summary").all()[:2]:
            summary.click()
        view = """() => ({
          top: Math.round(document.querySelector("details.solution").getBoundingClientRect().top),
          open: document.querySelectorAll("details.solution[open]").length,
          query: document.querySelector(".md-search__input").value,
        })"""
        before = page.evaluate(view) | {"query": query}
        open_search(page)
        search(page, query)
        page.locator(f'{HITS}[href*="{hit}"]').first.click()
        expect(page.locator("mark.found").first).to_be_in_viewport()
        assert_scrolls(page)

        page.evaluate("setTimeout(() => history.back())")
        page.wait_for_url("**/03-eigen/", wait_until="commit")
        expect(page.locator("details.solution").nth(1)).to_be_in_viewport()
        page.wait_for_timeout(500)  # for any late scrolling by the browser
        after = page.evaluate(view)
        assert after == before | {"top": pytest.approx(before["top"], abs=2)}
        assert_scrolls(page)


@pytest.mark.parametrize("start", ["", "theory/02-symmetric/"])
def test_a_match_in_a_folded_box_is_opened_and_shown(visit, start):
    page = visit("theory/02-symmetric/", 375)
    folded = page.evaluate("""() => {
      const seen = document.querySelector("article").innerText;
      const proofs = [...document.querySelectorAll("details.proof")].map((box) => box.textContent);
      return proofs.join(" ").match(/[一-龯]{3,}/g).find((word) => !seen.includes(word));
    }""")
    page = visit(start, 375)
    open_search(page)
    search(page, folded)
    page.locator(f'{HITS}[href*="02-symmetric"]').first.click()
    expect(page.locator("details[open] mark.found")).to_be_in_viewport()
    expect(page.locator("mark.found")).to_have_text(folded)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_the_keyboard_opens_the_search_from_its_icon(visit, key):
    page = visit("basics/03-eigen/", 900)
    icon = page.locator(".md-header").get_by_role("button", name="検索", exact=True)
    icon.focus()
    page.keyboard.press(key)
    expect(page.locator(".md-search__input")).to_be_focused()
    expect(page.locator(".md-search__input")).to_have_value("")
    page.keyboard.press("Escape")
    expect(icon).to_be_focused()
    expect(page.locator("#__search")).not_to_be_checked()


def test_the_results_are_as_wide_as_a_phone(visit):
    page = visit("basics/01-why-reduce/", 375, is_mobile=True, has_touch=True)
    open_search(page)
    assert search(page, "天井効果").bounding_box()["width"] <= 375
    assert page.evaluate("innerWidth") == 375


def test_a_half_converted_word_is_completed_and_grammar_is_left_alone(visit):
    page = visit("")
    search(page, "主せい分と点の向きは別 固有ち 解きたい").wait_for()
    expect(page.locator(STATUS)).to_contain_text(
        "「主成分と点の向きは別 固有値 解きたい」で探しました"
    )
