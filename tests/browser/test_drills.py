"""The drill page and the exam pages, as a candidate uses them."""

import json
import re

import pytest
from browsing import watched
from playwright.sync_api import expect

DRILLS = "exam/drills/"
MARKS = "①②③④⑤"
STORED = "Object.keys(localStorage).filter((key) => key.startsWith('jigen:drills:'))"


@pytest.fixture
def data(site):
    def data(name):
        return json.loads((site / f"assets/drills/data/{name}.json").read_text(encoding="utf-8"))

    return data


@pytest.fixture
def answer(data):
    """Picks the key of a problem on the page, or the choice after it, and gives its variant."""

    def answer(page, right, index=0):
        card = page.locator(".drill").nth(index)
        kind, name = card.get_attribute("data-problem").split("/")
        (variant,) = (each for each in data(kind)["variants"] if each["id"] == name)
        card.locator("label").nth((variant["key"] + (not right)) % 5).click()
        return variant

    return answer


def press(page, name):
    page.get_by_role("button", name=name).click()


def move_on(page, name="次の問題"):
    before = page.locator(".drill").element_handle()
    press(page, name)
    before.wait_for_element_state("hidden")


def second_tab(page, base, path=DRILLS):
    other = watched(page.context.new_page(), base)
    other.goto(base + path)
    return other


def test_a_wrong_pick_names_its_mistake_and_leads_to_the_lesson(visit, answer):
    page = visit(f"{DRILLS}?topic=communality", 375)
    variant = answer(page, right=False)
    expect(page.locator(".verdict")).to_contain_text(variant["reasons"][(variant["key"] + 1) % 5])
    expect(page.locator(".verdict")).to_be_in_viewport()
    page.locator(".drill label").nth(variant["key"]).click()  # too late
    expect(page.locator(".verdict")).to_contain_text("不正解")
    assert len(page.evaluate(STORED)) == 1
    assert not [url for url in page.loaded if "python" in url]
    page.locator(".drill .source a").click()
    expect(page.locator("#communality")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".drill")).to_have_attribute("data-problem", f"communality/{variant['id']}")
    assert not [url for url in page.loaded if "assets/python/" in url]


def test_a_formula_copies_as_tex(visit):
    page = visit(f"{DRILLS}?topic=mahalanobis", permissions=["clipboard-read", "clipboard-write"])
    page.wait_for_load_state("networkidle")
    formula = page.locator(".drill .math:not(.display)").first
    formula.click()
    page.keyboard.press("Control+c")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"${formula.get_attribute('data-tex')}$"


def test_arrow_keys_pass_over_choices_and_enter_answers(visit):
    page = visit(DRILLS)
    page.locator(".drill input").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".verdict")).to_be_empty()
    page.keyboard.press("Enter")
    expect(page.locator(".verdict strong")).to_contain_text("③")


def test_a_kind_repeats_no_variant_until_all_are_answered(visit, answer):
    page, seen = visit(f"{DRILLS}?topic=triad"), set()
    for _ in range(20):
        seen.add(answer(page, right=True)["id"])
        move_on(page)
    assert len(seen) == 20


def test_the_next_problem_needs_no_network(visit):
    page = visit(DRILLS)
    fetched = "performance.getEntriesByType('resource').filter((e) => /data.*json/.test(e.name))"
    page.wait_for_function(f"{fetched}.length === 3")  # the list, this kind and the next
    page.context.set_offline(True)
    move_on(page)
    expect(page.locator(".drill")).to_be_visible()
    move_on(page)
    expect(page.locator("#drills")).to_contain_text("読み込めませんでした")
    page.context.set_offline(False)
    press(page, "もう一度読み込む")
    expect(page.locator(".drill")).to_be_visible()


def test_every_kind_fits_a_phone_with_its_formulas_typeset(visit, data, answer):
    page = visit(DRILLS, 360)
    for kind in data("index"):
        page.get_by_label("分野").select_option(kind["id"])
        expect(page.locator(".drill h2")).to_have_text(kind["title"])
        answer(page, right=True)
        assert not re.search(r"\$|undefined", page.locator("#drills").text_content())
        assert page.evaluate("document.documentElement.scrollWidth") == 360, kind["id"]
    assert page.problems == []


def test_a_mistake_waits_for_review_until_it_is_put_right(visit, answer):
    page = visit(DRILLS)
    missed = answer(page, right=False)
    page.reload()
    move_on(page, "復習 1")
    assert answer(page, right=True) == missed
    press(page, "次の問題")
    expect(page.locator("#drills")).to_contain_text("復習する問題はありません")


def test_two_tabs_share_one_record_which_can_be_cleared(visit, base, answer):
    page = visit(DRILLS)
    other = second_tab(page, base)
    page.evaluate("localStorage.setItem('jigen:exercise:/a/#b', 'x = 1')")
    answer(page, right=True)
    answer(other, right=False)
    press(page, "記録")
    expect(page.locator("#drills")).to_contain_text("2問に答え、1問に正解")
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "記録を消す")
    expect(other.get_by_role("button", name="復習", exact=True)).to_be_visible()
    assert other.evaluate(STORED) == []
    assert page.evaluate("localStorage.getItem('jigen:exercise:/a/#b')") == "x = 1"


def test_format_1_opens_beside_damaged_entries_and_replaced_variants(visit):
    page = visit(DRILLS)
    stored = {
        "attempt:1": '{"problem": "triad/00000000", "right": false, "at": 1}',
        "attempt:2": '{"problem": "no-such-kind/00000000", "right": true, "at": 2}',
        "attempt:3": '{"problem": ',
        "paper": "7",
    }
    for key, value in stored.items():
        page.evaluate("([k, v]) => localStorage.setItem('jigen:drills:1:' + k, v)", [key, value])
    page.reload()
    move_on(page, "復習 1")
    expect(page.locator(".drill")).to_have_attribute("data-problem", re.compile("^triad/"))
    press(page, "記録")
    expect(page.locator("#drills")).to_contain_text("2問に答え、1問に正解")


def test_when_storage_is_full_it_says_so_and_goes_on(visit, answer):
    page = visit(DRILLS)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    answer(page, right=False)
    expect(page.locator("#drills .warning")).to_contain_text("保存できません")
    expect(page.get_by_role("button", name="復習 1")).to_be_visible()


def test_a_mock_paper_survives_a_reload_and_is_marked_once_when_time_is_up(
    visit, base, data, answer
):
    page = visit(f"{DRILLS}?mode=mock")
    page.context.clock.install()
    page.reload()
    press(page, "試験を始める")
    expect(page.locator(".drill")).to_have_count(10)
    answer(page, right=True)
    answer(page, right=False, index=1)
    expect(page.locator(".drill .worked")).to_have_count(0)
    page.reload()
    other = second_tab(page, base)
    answer(other, right=True, index=2)
    expect(page.locator(".clock")).to_contain_text(re.compile(r"残り (29:..|30:00)未解答 7問"))
    page.context.clock.fast_forward("30:01")
    for tab in (page, other):
        expect(tab.locator(".result h2")).to_have_text("時間になりました。10問中2問正解（20%）")
    expect(page.locator(".result li")).to_have_count(len({k["chapter"] for k in data("index")}))
    expect(page.locator(".drill .worked")).to_have_count(10)
    press(page, "記録")
    expect(page.locator("#drills")).to_contain_text("10問に答え、2問に正解")
    expect(page.get_by_role("button", name="復習 8")).to_be_visible()


def printed(page):
    """The problems and the answers of the printed sheet."""
    page.emulate_media(media="print")
    expect(page.locator(".answers")).to_be_visible()
    expect(page.locator("article :is(pre, button, input, textarea):visible")).to_have_count(0)
    problems, answers = page.locator("article").inner_text().split("\n解答\n")
    assert "正解は" not in problems and "不正解" not in problems + answers
    return problems, answers


def test_a_mock_paper_prints_with_its_answers_at_the_end(visit):
    page = visit(f"{DRILLS}?mode=mock")
    press(page, "試験を始める")
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "採点する")
    expect(page.locator(".result")).to_be_visible()
    problems, answers = printed(page)
    assert "問10" in problems and answers.count("正解は") == 10


@pytest.mark.parametrize("path", ["exam/01-pca/", "exam/02-factor/"])
def test_an_exam_page_judges_a_pick_and_prints_as_a_sheet(visit, path):
    page = visit(path)
    expect(page.locator(".verdict").first).to_be_attached()
    group = page.get_by_role("radiogroup").first
    key = group.get_attribute("data-key")
    group.locator("label").first.click()
    solution = page.locator("details.solution").first
    mistake = solution.locator("li").first.inner_text().removeprefix("① ")
    expect(page.locator(".verdict").first).to_have_text(
        f"①は不正解です。{mistake}正解は{key}です。"
    )
    expect(solution).to_have_attribute("open", "")
    group.locator("label").nth(MARKS.index(key)).click()
    expect(page.locator(".verdict").first).to_contain_text("正解です")

    count, figures = page.get_by_role("radiogroup").count(), page.locator("figure img").count()
    problems, answers = printed(page)
    assert "演習15" in problems and "演習15" in answers and answers.count("正解は") == count
    expect(page.locator("figure img:visible")).to_have_count(figures)
    page.emulate_media(media="screen")
    expect(page.locator(".answers")).to_have_count(0)


def there_and_back(page, link):
    """How far the link has moved on the screen after following it and going Back."""
    link.scroll_into_view_if_needed()
    before = link.bounding_box()["y"]
    link.click()
    page.wait_for_url(lambda url: DRILLS not in url)
    page.go_back()
    link.wait_for()
    page.wait_for_timeout(500)  # for any late scrolling by the browser
    return abs(link.bounding_box()["y"] - before)


@pytest.mark.parametrize("width", [375, 1280])
def test_back_from_a_lesson_returns_to_the_solution_on_a_marked_paper(visit, width):
    page = visit(f"{DRILLS}?mode=mock", width)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "試験を始める")
    press(page, "採点する")
    assert there_and_back(page, page.locator(".drill .source a").nth(6)) < 3


def test_back_from_a_lesson_keeps_the_answer_and_review_asks_afresh(visit, answer):
    page = visit(DRILLS, 375)
    answer(page, right=False)
    assert there_and_back(page, page.locator(".drill .source a")) < 3
    expect(page.locator(".verdict")).to_contain_text("不正解")
    assert len(page.evaluate(STORED)) == 1
    press(page, "復習")
    expect(page.locator(".verdict")).to_be_empty()
