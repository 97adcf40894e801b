"""The Python of analyse/, called as the browser calls it."""

import io
import subprocess
import sys

import numpy as np
import pytest
from analysing import (
    AS_READ,
    ITEMS,
    as_csv,
    book,
    control,
    first_table,
    hostile_csv,
    parts,
    simulated,
    view,
)
from support import ROOT

import jigen
from jigen_site.browser.analyse import layout, source

FACTORS = {"analysis": "factors"}
AGREEMENT = [
    "全くそう思わない",
    "あまりそう思わない",
    "どちらでもない",
    "ややそう思う",
    "とてもそう思う",
]


def variables(n=30, p=4):
    return dict(zip("abcdefgh"[:p], simulated(n, p, 1).T, strict=True))


def test_both_analyses_and_their_files_need_only_what_the_browser_has():
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib", "openpyxl", "nbformat"]))
from jigen_site.browser import analyse
analyse.warm_up()
sources = [dict(content=open({str(ITEMS)!r}, "rb").read())]
for source in sources + [dict(sample=name) for name in {source.SAMPLES!r}]:
    for settings in (dict(group=0), dict(analysis="factors")):
        assert analyse.view(settings, name="a", **source)["complete"]
        analyse.workbook(settings, name="a", **source)
        analyse.notebook(settings, "https://a/jigen-1.0-py3-none-any.whl", name="a", **source)
tools = [name for name in sys.modules if name.startswith("jigen_site.")]
assert all(name.startswith("jigen_site.browser") for name in tools), tools
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_page_explains_every_card_and_offers_every_sample():
    page = (ROOT / "docs/analyse.md").read_text(encoding="utf-8")
    shown = [view(ITEMS.read_bytes(), group="Q1", **kind) for kind in ({}, FACTORS)]
    cards = [card["id"] for each in shown for card in each["cards"]]
    assert len(cards) == page.count('id="guide-')
    assert all(f'id="guide-{name}"' in page for name in cards)
    assert all(f'data-sample="{name}"' in page for name in source.SAMPLES)
    assert f"{source.COLUMNS:,}" in page


def test_codes_constants_and_texts_start_left_out_with_the_reason():
    columns = {
        "通し": np.random.default_rng(0).permutation(30) + 101,
        "学籍番号": np.arange(30) * 7,
        "氏名": [chr(0x4E00 + i) for i in range(30)],
        "版": [2] * 30,
        "部署": ["1：営業", "2：総務", "3：開発"] * 10,
        "任意": [1.5, 2.5] + [""] * 28,
        "humid": np.arange(30) % 7,
    }
    shown = view(as_csv(columns | variables()))
    assert {v["name"]: v["note"] for v in shown["variables"] if not v["used"]} == {
        "通し": "番号や日付の列のようです",
        "学籍番号": "番号や日付の列のようです",
        "氏名": "文字の列です",
        "版": "値がすべて同じです",
        "部署": "番号つきの分類のようです",
        "任意": "半分以上が空欄です",
    }
    assert control(shown, "row_names")["value"] == "氏名"
    assert "通し" in first_table(book(as_csv(columns), use={"通し": True})["主成分負荷量"])


def test_worded_answers_wait_for_the_reader_and_then_equal_their_numbers():
    answers = np.clip(simulated(60, 4, 1).round() + 2, 0, 4).astype(int)
    worded = {name: [AGREEMENT[a] for a in answers[:, j]] for j, name in enumerate("abcd")}
    worded["a"][0] = "わからない"
    waiting = view(as_csv(worded))
    (scale,) = waiting["scales"]
    assert not waiting["complete"]
    assert (scale["labels"], scale["values"]) == ([*AGREEMENT, "わからない"], [1, 2, 3, 4, 5, None])

    levels = waiting["notices"][-1]["actions"][0]["set"]["levels"]
    scores = first_table(book(as_csv(worded), levels=levels, n_components=1)["主成分得点"])
    assert list(scores) == list(range(3, 62))  # rows of the file; the second had no answer
    assert np.allclose(list(scores.values()), jigen.pca(answers[1:], True, 1).scores)


def test_a_code_for_no_answer_is_pointed_out_and_blanked_only_among_ratings():
    answers = np.clip(simulated(40, 3, 1).round() + 3, 1, 5).astype(int)
    columns = {"a": [99, *answers[1:, 0]], "b": answers[:, 1], "点": [50, 99, *range(38)]}
    (notice,) = view(as_csv(columns))["notices"]
    assert notice["text"].startswith("「a」に、ほかから離れた値「99」")
    scores = first_table(book(as_csv(columns), **notice["actions"][0]["set"])["主成分得点"])
    assert list(scores) == list(range(3, 42))


def test_a_grid_question_is_named_by_its_row_unless_that_is_ambiguous():
    happy, weighty = (
        f"次の点について、あなたの{what}を教えてください" for what in ("満足度", "重要度")
    )
    grid = [f"{happy} [接客]", f"{happy} [価格]", f"{weighty} [価格]", f"{weighty} [立地]"]
    names = [*grid, "体重 [前]", "体重 [後]"]
    shown = view(as_csv(dict(zip(names, simulated(30, 6).T, strict=True))))
    assert [v["label"] for v in shown["variables"]] == ["接客", *names[1:3], "立地", *names[4:]]


def test_shortening_the_names_keeps_those_that_the_reader_typed():
    columns = {
        f"{j}番目の質問は、とても長くて表には収まりません": range(j, 30 + j) for j in range(3)
    }
    shown = view(as_csv(columns), names={next(iter(columns)): "給与"})
    assert shown["variables"][0]["short"] == "給与"
    assert all("…" in variable["short"] for variable in shown["variables"][1:])


def test_the_record_says_how_the_file_was_read():
    file = io.BytesIO()
    jigen.datasets.shops().to_excel(file, sheet_name="店舗")
    options = {"cell_range": "A:D", "na_values": ["-1", "不明"], "header": 1, "keep_totals": False}
    record = first_table(book(file.getvalue(), options=options)["記録"])
    assert list(record.items())[1:5] == [
        ("シート", ["店舗"]),
        ("見出しの行", ["1"]),
        ("表の範囲", ["A:D"]),
        ("欠損値とみなす値", ["-1、不明"]),
    ]
    assert "合計の行" not in record


def test_each_way_with_blanks_says_how_many_rows_it_keeps():
    table = jigen.read_table(ITEMS)
    options = dict(control(view(ITEMS.read_bytes(), **FACTORS), "missing")["options"])
    assert f"{len(table.dropna())}行" in options["listwise"]
    for missing in ("em", "pairwise"):
        assert f"{len(table)}行" in options[missing]
        sheets = book(ITEMS.read_bytes(), missing=missing, **FACTORS)
        fa = jigen.factor_analysis(table, 3, "promax", missing=missing)
        assert np.allclose(list(first_table(sheets["因子得点"]).values()), fa.scores(), atol=5e-4)
    polychoric = view(ITEMS.read_bytes(), missing="em", correlation="polychoric", **FACTORS)
    assert polychoric["complete"]
    assert control(polychoric, "missing")["value"] == "pairwise"


def test_items_against_their_scale_are_named_and_one_button_reverses_them():
    (notice,) = parts(view(ITEMS.read_bytes(), **FACTORS), "reliability", "notice")
    (action,) = notice["actions"]
    assert action["set"] == {"reversed": ["Q14", "Q4", "Q9"]}
    sheets = book(ITEMS.read_bytes(), **FACTORS, **action["set"])
    answers = jigen.reverse(jigen.read_table(ITEMS).dropna(), ["Q4"], 1, 5)
    expected = jigen.reliability(answers.loc[:, "Q1":"Q5"])
    assert first_table(sheets["信頼性"])["因子1"] == pytest.approx(
        [5, expected.alpha, expected.omega]
    )
    assert "「Q4」「Q9」「Q14」は逆転項目" in sheets["報告文"]["A1"].value


def test_a_row_is_taken_out_by_its_place_whatever_its_name_and_the_blanks_before_it():
    columns = {"名前": ["同じ名前", *(f"行{i // 2}" for i in range(29))]} | variables()
    columns["a"] = ["", *columns["a"][1:]]
    columns["b"][20] = 500
    settings = {"row_names": "名前", "standardize": False, "dropped_rows": [3], "group": 0}
    shown = view(as_csv(columns), **settings)
    assert parts(shown, "influence", "table")[0]["rows"][0]["key"] == 20
    assert "「行9」の1行だけで" in parts(shown, "influence", "notice")[0]["text"]
    sheets = book(as_csv(columns), **settings | {"dropped_rows": [3, 20]})
    kept = np.delete(simulated(30, 4, 1), [0, 3, 20], axis=0)
    assert np.allclose(
        [row[0] for row in first_table(sheets["固有値"]).values()], jigen.pca(kept).eigenvalues
    )


def test_groups_follow_their_rows_past_dropped_and_incomplete_ones():
    columns = {"組": ["甲", "乙", ""] * 10} | variables()
    columns["a"] = ["", *columns["a"][1:]]
    sheets = book(as_csv(columns), group="組", dropped_rows=[1], n_components=1)
    scores = jigen.pca(simulated(30, 4, 1)[2:], True).scores[:, 0]
    means = first_table(sheets["グループ"])
    assert means["（空欄）"] == pytest.approx([10, scores[::3].mean()])
    assert means["甲"] == pytest.approx([9, scores[1::3].mean()])


def test_warnings_stand_beside_their_result_in_plain_words_every_time():
    columns = variables(p=5)
    columns["e"] = columns["a"] + 0.01 * simulated(30, 1, 1, seed=1)[:, 0]
    for _ in range(2):  # the second time, from memory
        shown = view(as_csv(columns), **FACTORS)
        assert "30行" in parts(shown, "adequacy", "notice")[0]["text"]
        assert "ヘイウッドケース" in parts(shown, "pattern", "notice")[0]["text"]
    assert (
        layout.plain('「a=1。」がありません。missing="em" を試します。')
        == "「a=1。」がありません。"
    )


@pytest.mark.parametrize(
    ("settings", "phrase"),
    [
        ({"use": dict.fromkeys("abc", False)}, "2個以上"),
        ({"names": {"a": "b"}}, "「b」という名前が2つ以上"),
        ({"dropped_rows": list(range(29))}, "1行"),
        ({"dropped_rows": list(range(30))}, "0行"),
        ({"dropped_rows": list(range(27)), **FACTORS}, "特異"),
    ],
)
def test_what_cannot_be_analysed_is_explained_and_the_controls_stay(settings, phrase):
    shown = view(as_csv(variables()), **settings)
    assert not shown["complete"]
    assert phrase in shown["notices"][0]["text"]
    assert len(shown["variables"]) == 4


def test_a_question_about_the_file_becomes_buttons_that_settle_it():
    content = b"a,b,c\n" + b"1,2,3\n4,1,7\n2,9,5\n" * 3 + "8,不明です,1\n".encode()
    (notice,) = view(content)["reading"]["notices"]
    assert "不明です" in notice["text"]
    assert notice["actions"]
    assert all(view(content, **action["set"])["complete"] for action in notice["actions"])


def test_a_wrong_way_to_read_is_named_as_the_page_names_it():
    (notice,) = view(as_csv(variables()), options={"header": [99]})["reading"]["notices"]
    assert notice["text"].startswith("「見出しの行」の 99 は")


def test_names_stay_text_in_the_workbook():
    for kind in ({}, FACTORS):
        sheets = book(hostile_csv(), group="+組", row_names="@名前", **kind)
        cells = [cell for sheet in sheets for row in sheet.iter_rows() for cell in row]
        assert {cell.data_type for cell in cells} <= {"s", "n"}
        assert set(AS_READ) <= {cell.value for cell in cells}
