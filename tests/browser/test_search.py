"""Search, as a Japanese reader types."""

import re

import pytest
from playwright.sync_api import expect
from support import ROOT

GLOSSARY = (ROOT / "docs/glossary.md").read_text(encoding="utf-8")
ENTRIES = re.findall(r"^### (.+?) \{#(.+?)\}\n\n(.+)", GLOSSARY, re.MULTILINE)
HITS = ".md-search-result__link"


def search(page, query):
    page.fill(".md-search__input", "")
    expect(page.locator(HITS)).to_have_count(0)
    page.fill(".md-search__input", query)
    return page.locator(HITS).first


def test_every_name_of_every_glossary_term_finds_its_entry_first(visit):
    page = visit("")
    assert len(ENTRIES) == GLOSSARY.count("\n### ") > 50
    for term, anchor, others in ENTRIES:
        for name in [term, *re.split("、|／別名：", others.removeprefix("英語："))]:
            assert search(page, name).get_attribute("href").endswith(f"glossary/#{anchor}"), name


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
    page = visit("basics/03-eigen/")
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
    search(page, "<img src=x> (.*")
    expect(page.locator(".md-search-result__meta")).to_have_text("見つかりませんでした")
    assert page.problems == []
