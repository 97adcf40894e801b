"""The analyse/ page, from a file to what the reader downloads."""

import io
import json
import re
from contextlib import contextmanager
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from analysing import AS_READ, ITEMS, as_csv, first_table, hostile_csv, numbers_csv, opened
from browsing import audit, watched
from PIL import Image
from playwright.sync_api import expect

import jigen
from jigen_site.publish.archive import wheel_uri

PATIENCE = 90_000
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
STOP_AT_ONCE = """async () => {
  const [first, second] = document.querySelectorAll(".variables li > [type=checkbox]");
  first.click();
  await new Promise((resolve) => setTimeout(resolve));
  second.click();
  document.querySelector(".status-bar button").click();
}"""
STORED = """async () => ({
  local: { ...localStorage }, session: { ...sessionStorage }, cookies: document.cookie,
  databases: await indexedDB.databases(), address: location.href,
  files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
  cached: (await Promise.all((await caches.keys()).map(async (name) =>
    (await (await caches.open(name)).keys()).map(({ url }) => url)))).flat(),
})"""


@pytest.fixture(scope="module")
def started(browser, base):
    """One page for most tests, so that Python starts once."""
    with browser.new_context() as context:
        page = watched(context.new_page(), base)
        page.on("dialog", lambda dialog: page.problems.append(dialog.message))
        page.goto(f"{base}analyse/")
        expect(status(page)).to_contain_text("準備ができました", timeout=PATIENCE)
        yield page


@pytest.fixture
def page(started):
    started.set_viewport_size({"width": 1280, "height": 800})
    started.problems.clear()
    yield started
    assert started.problems == []


def status(page):
    return page.locator(".status-bar [role=status]")


def finished(page):
    expect(page.locator(".analyse.opened:not(.stale)")).to_be_attached(timeout=PATIENCE)


def send(page, content, name="表.csv"):
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "", "buffer": content})
    expect(page.locator("input[type=file]")).to_have_value("")  # it has been taken


def choose(page, content, name="表.csv"):
    send(page, content, name)
    finished(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    finished(page)


def pick(page, key, label):
    option = page.locator(f"select[name={key}] option", has_text=label).first
    page.select_option(f"select[name={key}]", label=option.text_content())
    finished(page)


def download(page, name):
    with page.expect_download(timeout=PATIENCE) as saved:
        page.get_by_role("button", name=name).click()
    return saved.value.path().read_bytes()


def on_page(page, title):
    rows = page.get_by_role("table", name=title, exact=True).locator("tbody tr").all_inner_texts()
    return {
        name.strip(): cells for name, *cells in (row.replace("−", "-").rsplit("\t") for row in rows)
    }


def test_a_pca_from_an_excel_file_to_the_workbook(page):
    shops, file = jigen.datasets.shops(), io.BytesIO()
    shops.to_excel(file, startrow=2, startcol=1)
    choose(page, file.getvalue(), "店舗.xlsx")
    fit = jigen.pca(shops, standardize=True)
    expect(page.locator(".summary")).to_contain_text("60行 × 8列")
    assert on_page(page, "固有値と寄与率")["PC1"][0] == f"{fit.eigenvalues[0]:.3f}"
    expect(page.get_by_role("img", name="主成分得点の散布図")).to_contain_text("店29")

    press(page, "ウォード法で分ける")
    sheets = opened(download(page, "表と得点"))
    scores, loadings = first_table(sheets["主成分得点"]), first_table(sheets["主成分負荷量"])
    assert list(scores) == list(shops.index)
    assert np.allclose(list(scores.values()), fit.scores[:, :2])
    assert np.allclose([loadings[name][:2] for name in shops], fit.loadings[:, :2])
    groups = [group for (group,) in first_table(sheets["グループ"]).values()]
    assert groups == list(jigen.ward(fit.scores[:, :2]).cut(3))


def test_a_factor_analysis_follows_each_choice_and_records_the_removals(page, base):
    choose(page, ITEMS.read_bytes())
    press(page, "因子分析")
    pick(page, "missing", "EM")
    pick(page, "method", "最小残差法")
    pick(page, "rotation", "オブリミン")
    press(page, "点数の向きをそろえる")
    for place, item in [("[data-card=pattern]", "Q15"), (".variables", "Q10")]:
        page.locator(place).get_by_label(f"{item}を使う").click()
        finished(page)
    assert list(on_page(page, "除いた項目")) == ["Q15", "Q10"]

    answers = jigen.reverse(jigen.read_table(ITEMS), ["Q4", "Q9", "Q14"], 1, 5)
    answers = answers.drop(columns=["Q10", "Q15"])
    fa = jigen.factor_analysis(answers, 3, "oblimin", "minres", "em")
    sheets = opened(download(page, "表と得点"))
    pattern = first_table(sheets["因子負荷量"])
    expected = fa.loadings_table(sort=True)
    assert [name.removesuffix("（逆）") for name in pattern] == list(expected.index)
    assert np.allclose(list(pattern.values()), expected, atol=0.005)
    assert np.allclose(
        np.array(list(on_page(page, "因子負荷量").values()))[:, :4].astype(float),
        expected,
        atol=0.006,
    )
    assert np.allclose(list(first_table(sheets["因子得点"]).values()), fa.scores(), atol=5e-4)
    alphas = [
        jigen.reliability(answers[items], missing="em").alpha
        for items in fa.items_by_factor().values()
    ]
    assert np.allclose([row[1] for row in first_table(sheets["信頼性"]).values()], alphas)
    report = sheets["報告文"]["A1"].value
    assert "「Q15」「Q10」の2項目をこの順に除外" in report
    expect(page.locator(".report")).to_have_text(report)
    assert base + wheel_uri() in json.loads(download(page, "ノートブック"))["cells"][1]["source"]


def test_cells_can_be_pasted_and_a_file_dropped(page):
    give = """([kind, text]) => {
      const data = new DataTransfer();
      if (kind === "drop") data.items.add(new File([text], "落とした.csv"));
      else data.setData("text/plain", text);
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      const Kind = kind === "drop" ? DragEvent : ClipboardEvent;
      document.querySelector(".analyse textarea").dispatchEvent(new Kind(kind, options));
    }"""
    for kind, name in [("paste", "貼り付けた表"), ("drop", "落とした")]:
        page.evaluate(give, [kind, numbers_csv(20, 4).decode().replace(",", "\t")])
        expect(page.locator(".summary")).to_have_text(re.compile(f"{name}.*20行 × 4列"))


def test_a_workbook_of_two_sheets_asks_which(page):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        jigen.datasets.shops().to_excel(writer, sheet_name="店舗")
        jigen.datasets.students().to_excel(writer, sheet_name="生徒")
    choose(page, file.getvalue(), "二枚.xlsx")
    expect(page.locator(".workspace")).to_be_hidden()
    page.locator(".reading .notice").get_by_role("button", name="生徒").click()
    expect(page.locator(".summary")).to_contain_text("6行 × 5列")
    pick(page, "sheet", "店舗")
    expect(page.locator(".summary")).to_contain_text("60行 × 8列")


def test_the_reader_can_say_how_to_read_the_file(page):
    choose(page, b"a,b,c\n1,2,3\n4,1,7\n2,-1,5\n8,3,1\n5,5,9\n")
    page.get_by_text("読み込み方を変える").click()
    page.get_by_label("欠損値とみなす値").fill("-1")
    page.get_by_label("表の範囲").fill("Ａ：Ｂ")
    page.keyboard.press("Tab")
    expect(page.locator(".summary")).to_contain_text("5行 × 2列")
    expect(page.locator("select[name=missing]")).to_contain_text("4行が残る")


def test_names_stay_text_in_the_page_and_the_figures(page):
    choose(page, hostile_csv(), "<b>名前.csv")
    pick(page, "row_names", "@名前")
    pick(page, "group", "+組")
    for name in AS_READ:
        page.locator(".variables").get_by_label(f"{name}を使う").click()
        finished(page)
        assert name not in on_page(page, "主成分負荷量")
        page.locator(".variables").get_by_label(f"{name}を使う").click()
    finished(page)
    assert set(on_page(page, "主成分負荷量")) == set(AS_READ)
    svg = ElementTree.fromstring(download(page, "バイプロットを SVG"))
    assert {node.tag.partition("}")[2] for node in svg} <= {"path", "polyline", "circle", "text"}
    assert {"=1+1", AS_READ[1], AS_READ[2]} <= {node.text for node in svg}
    press(page, "因子分析")
    assert page.locator(".analyse :is(img, script, .summary b *)").count() == 0


def test_shortening_is_offered_only_while_a_name_is_long(page):
    shorten = page.get_by_role("button", name="名前を短く")
    question = "次のそれぞれの点に、どのくらい満足していますか"
    items = {"接客": 3, "価格": 4, "立地": 5}
    choose(page, as_csv({f"{question} [{item}]": np.arange(30) % n for item, n in items.items()}))
    expect(shorten).to_be_hidden()  # a grid's question is left out from the start

    name = page.get_by_label("[接客]の表示名")
    name.fill(f"{question}（お店に入ったときの接客）")
    name.press("Enter")
    press(page, "名前を短く")
    expect(name).to_have_value(re.compile("…"))
    expect(shorten).to_be_hidden()


def test_figures_are_saved_on_white_even_in_dark_mode(page):
    press(page, "店舗の指標")
    with scheme(page, "slate"):
        image = Image.open(io.BytesIO(download(page, "スクリープロットを PNG"))).convert("RGBA")
    colours = {colour for _, colour in image.getcolors(1 << 20)}
    assert image.width >= 2000
    assert image.getpixel((0, 0)) == (255, 255, 255, 255)
    assert (0x1B, 0x4F, 0x86, 255) in colours  # the light scheme's blue


def test_the_data_is_neither_sent_nor_stored(page, base):
    before, requests = page.evaluate(STORED), []
    note = lambda request: requests.append(request.url)  # noqa: E731
    page.context.on("request", note)
    choose(page, numbers_csv(50, 6))
    press(page, "因子分析")
    for name in ("表と得点", "ノートブック", "スクリープロットを PNG", "スクリープロットを SVG"):
        download(page, name)
    page.context.remove_listener("request", note)
    assert [url for url in requests if not url.startswith("blob:")] == []
    assert page.evaluate(STORED) == before
    assert all(url.startswith(f"{base}assets/python/") for url in before["cached"])


def test_a_result_leaves_with_its_settings_and_the_last_change_wins(page):
    press(page, "店舗の指標")
    seen = page.evaluate("""() => {
      document.querySelector(".variables [type=checkbox]").click();
      const results = [...document.querySelectorAll(".card :is(table, svg, .facts, .report)")];
      const seen = results.filter((node) => node.checkVisibility({ visibilityProperty: true }));
      const saving = [...document.querySelectorAll(".downloads button:enabled")];
      document.querySelectorAll(".variables li > [type=checkbox]")[1].click();
      return [results.length > 0, seen.length, saving.length];
    }""")
    assert seen == [True, 0, 0]
    finished(page)
    assert list(on_page(page, "主成分負荷量")) == list(jigen.datasets.shops().columns[2:])


def test_a_file_past_the_limit_is_refused_before_python_is_there(visit):
    page = visit("")
    page.context.route("**/files.json", lambda route: None)  # never answered
    page.goto(f"{page.url}analyse/")
    send(page, b"1,2\n" * 2_500_001)
    expect(status(page)).to_have_text(re.compile("10.1 MB.*10 MB まで"))


def test_long_work_leaves_the_page_free_and_can_be_stopped(page):
    choose(page, numbers_csv(600, 400))
    page.get_by_role("button", name="平行分析を行う").click()
    page.get_by_role("button", name="停止").click()
    expect(status(page)).to_contain_text("停止しました")
    expect(page.locator(".card .body > *")).to_have_count(0)
    expect(page.get_by_role("button", name="表と得点")).to_be_disabled()
    press(page, "店舗の指標")
    expect(status(page)).to_have_text("主成分分析ができました。")


def test_another_file_does_not_wait_for_long_work_that_has_just_begun(page):
    choose(page, numbers_csv(600, 400))
    with page.expect_worker(timeout=PATIENCE):  # Python starts afresh
        page.get_by_role("button", name="平行分析を行う").click()
        press(page, "店舗の指標")
    expect(page.locator(".summary")).to_contain_text("店舗の指標")


def test_a_stopped_change_can_be_taken_back(page):
    choose(page, numbers_csv(1000, 30))
    page.evaluate(STOP_AT_ONCE)
    expect(status(page)).to_contain_text("停止しました")
    press(page, "元に戻す")
    expect(page.locator("[data-card=scree]")).to_contain_text("30変数")
    expect(page.locator(".variables li > :checked")).to_have_count(30)


def test_another_sheet_starts_without_the_choices_made_for_the_last(page):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for sheet in ("春", "秋"):
            jigen.read_table(ITEMS).iloc[:, :10].to_excel(writer, sheet_name=sheet, index=False)
    choose(page, file.getvalue(), "調査.xlsx")
    page.locator(".reading .notice button").first.click()
    finished(page)
    press(page, "因子分析")
    page.locator("[data-card=pattern]").get_by_label("Q3を使う").click()
    finished(page)
    expect(page.locator(".report")).to_contain_text("除外")
    pick(page, "sheet", "秋")
    expect(page.locator(".report")).to_contain_text("10項目について")


def test_a_phone_is_taken_to_the_question_that_holds_up_the_result(page):
    page.set_viewport_size({"width": 375, "height": 667})
    choose(page, as_csv({"甲": ["はい", "いいえ"] * 12, "乙": ["はい", "はい", "いいえ"] * 8}))
    expect(page.get_by_role("button", name="この点数で分析する")).to_be_in_viewport()
    press(page, "この点数で分析する")
    expect(page.locator(".results > .notices")).to_be_focused()


def test_a_failed_download_is_retried_without_choosing_the_file_again(visit):
    page = visit("")
    page.context.route("**/python_calamine*", lambda route: route.abort())
    page.goto(f"{page.url}analyse/")
    send(page, numbers_csv(20, 4))
    expect(status(page)).to_contain_text("読み込めませんでした", timeout=PATIENCE)
    page.context.unroute("**/python_calamine*")
    press(page, "もう一度試す")
    expect(status(page)).to_have_text("主成分分析ができました。")


def test_the_keyboard_keeps_its_place_when_results_are_redrawn(page):
    press(page, "職場のアンケート")
    page.locator("[data-card=pattern]").get_by_label("成長を使う").focus()
    page.keyboard.press("Space")
    finished(page)
    expect(page.locator("[data-card=pattern] :focus")).to_have_count(1)
    page.locator("select[name=rotation]").focus()
    page.keyboard.press("ArrowDown")
    finished(page)
    expect(page.locator("select[name=rotation]")).to_be_focused()
    press(page, "主成分分析")
    press(page, "ウォード法で分ける")  # the button is gone afterwards
    expect(page.locator("[data-card=groups]")).to_be_focused()


@contextmanager
def scheme(page, name):
    paint = "(name) => (document.body.dataset.mdColorScheme = name)"
    page.evaluate(paint, name)
    yield
    page.evaluate(paint, "default")


@pytest.mark.parametrize(("width", "colours"), [(375, "slate"), (1280, "default")])
def test_results_are_accessible_and_fit_the_screen(page, width, colours):
    page.set_viewport_size({"width": width, "height": 800})
    table = jigen.read_table(ITEMS).add_prefix("仕事についての、とても長くて1行に収まらない質問文 ")
    worded = {"性別": ["男性", "女性"] * 200}
    choose(page, as_csv(worded | table.astype(object).where(table.notna(), "").to_dict("list")))
    with scheme(page, colours):
        for button in ("ウォード法で分ける", "因子分析"):
            press(page, button)
            page.locator(".analyse details").evaluate_all(
                "(all) => all.map((e) => (e.open = true))"
            )
            assert page.evaluate(SIDEWAYS) == 0
            assert audit(page) == []
