"""What starts in the analysis, what the page doubts, and what the paragraph tells of it."""

import json

import numpy as np
import pytest
from analysing import as_csv, book, control, first_table, parts, simulated, view

from jigen_site.browser import analyse

N = 120
ANSWERS = np.clip(simulated(N, 6, 2).round() + 3, 1, 5).astype(int)
ITEMS = {f"Q{j + 1}": ANSWERS[:, j] for j in range(6)}
MEASURES = dict(zip("abcd", simulated(N, 4, 1).T, strict=True))
AGES = np.random.default_rng(1).integers(18, 60, N)


def left_out(shown):
    return {v["name"]: v["note"] for v in shown["variables"] if not v["used"]}


def paragraph(shown):
    return parts(shown, shown["cards"][-1]["id"], "paragraph")[0]["text"]


def worded(labels):
    """Answers that first appear in the order opposite to that of `labels`."""
    answers = np.random.default_rng(0).integers(len(labels), size=(4, 40))
    return as_csv({f"問{j}": [*labels[::-1], *np.take(labels, answers[j])] for j in range(4)})


def test_a_questionnaire_starts_without_its_attributes_and_totals():
    others = {
        "Ｆ１．あなたの年齢を教えてください": AGES,
        "性別（1=男性、2=女性）": AGES % 2 + 1,
        "学年": AGES % 4 + 1,
        "平均": ANSWERS.mean(axis=1).round(2),
    }
    items = {"年齢を感じる": AGES % 5 + 1, "平均より働く": AGES // 3 % 5 + 1}
    assert list(left_out(view(as_csv(ITEMS | others | items)))) == list(others)
    assert "学年" not in left_out(view(as_csv(ITEMS | others), use={"学年": True}))
    assert left_out(view(as_csv(MEASURES | {"年齢": AGES, "平均気温": AGES % 17 / 2}))) == {}


@pytest.mark.parametrize("analysis", ["pca", "factors"])
@pytest.mark.parametrize(
    ("columns", "extra", "phrase"),
    [
        (ITEMS, AGES, "答え方が違う"),
        (ITEMS, AGES % 2, "答え方が違う"),
        (ITEMS, ANSWERS.sum(axis=1), "計算できます"),
        (ITEMS, 6 - ANSWERS[:, 0], "計算できます"),
        (MEASURES, MEASURES["a"] + MEASURES["c"] / 3, "計算できます"),
    ],
)
def test_a_column_that_does_not_belong_is_named_and_one_button_removes_it(
    analysis, columns, extra, phrase
):
    content = as_csv(columns | {"x": extra})
    (notice,) = (n for n in view(content, analysis=analysis)["notices"] if n["level"] == "warning")
    assert notice["text"].startswith("「x」は")
    assert phrase in notice["text"]
    after = view(content, analysis=analysis, **notice["actions"][0]["set"])
    assert (after["notices"], list(left_out(after))) == ([], ["x"])


def test_a_total_on_the_left_is_named_rather_than_the_last_of_its_parts():
    (notice,) = view(as_csv({"合計": sum(MEASURES.values())} | MEASURES))["notices"]
    assert notice["text"].startswith("「合計」は、ほかの列から計算できます。")


def test_a_row_for_the_whole_country_is_pointed_out():
    content = as_csv({"県": ["甲", "全　国", *(chr(0x5000 + i) for i in range(N - 2))]} | MEASURES)
    notice = view(content, dropped_rows=[0])["notices"][-1]
    assert notice["actions"][0]["set"] == {"dropped_rows": [0, 1]}


@pytest.mark.parametrize(
    ("form", "chosen"),
    [("2026/07/01 10:{:02}:00", None), ("a{}@example.com", None), ("{}年度 上期", "印")],
)
def test_timestamps_and_addresses_do_not_name_the_rows(form, chosen):
    columns = {name: values[:50] for name, values in MEASURES.items()}
    shown = view(as_csv({"印": [form.format(i) for i in range(50)]} | columns))
    assert control(shown, "row_names")["value"] == chosen


@pytest.mark.parametrize(
    "labels",
    [
        "なし あり",
        "× ○",
        "No Yes",
        "FALSE TRUE",
        "無 有",
        "全くない ほとんどない たまにある ときどきある よくある いつもある",
        "全くわからない あまりわからない 少しわかる かなりわかる 非常によくわかる",
        "できなかった あまりできなかった まあできた できた",
    ],
)
def test_worded_answers_are_proposed_in_order_as_a_question_and_not_an_error(labels):
    shown = view(worded(labels.split()))
    (notice,) = shown["notices"]
    assert (shown["state"], notice["level"]) == ("asking", "note")
    (proposal,) = notice["actions"][0]["set"]["levels"].values()
    assert proposal == [[label, j + 1] for j, label in enumerate(labels.split())]


@pytest.mark.parametrize(
    "labels",
    [
        "全くあてはまらない あまりあてはまらない ややあてはまる とてもあてはまる わかりません",
        "全くこだわらない あまりこだわらない ややこだわる とてもこだわる 回答しない",
        "全くわからない あまりわからない 少しわかる よくわかる 無回答",
    ],
)
def test_no_answer_is_proposed_no_points(labels):
    (notice,) = view(worded(labels.split()))["notices"]
    (proposal,) = notice["actions"][0]["set"]["levels"].values()
    assert proposal == list(map(list, zip(labels.split(), [1, 2, 3, 4, None], strict=True)))


def test_an_order_that_the_wording_does_not_settle_is_not_offered_for_one_click():
    shown = view(worded(["毎日", "週に数回", "月に数回", "年に数回"]))
    assert shown["notices"][0]["actions"] == []
    assert shown["scales"][0]["open"]


def test_codes_for_no_answer_are_found_among_measurements_and_beside_one_another():
    columns = MEASURES | {"a": [-999, *MEASURES["a"][1:]], "e": [3, 98, 99, *ANSWERS[3:, 0]]}
    (notice,) = view(as_csv(columns))["notices"]
    assert notice["text"].startswith("「a」「e」に、ほかから離れた値「-999」「98」「99」")
    scores = first_table(book(as_csv(columns), no_answers=True)["主成分得点"])
    assert list(scores) == list(range(5, N + 2))


@pytest.mark.parametrize("analysis", ["pca", "factors"])
def test_a_row_without_any_answer_joins_no_group(analysis):
    columns = {"組": ["甲", "乙"] * (N // 2)} | {k: ["", *v[1:]] for k, v in ITEMS.items()}
    sheets = book(as_csv(columns), analysis=analysis, missing="em", group="組")
    means = first_table(sheets["グループ"])
    assert (means["甲"][0], means["乙"][0]) == (N // 2 - 1, N // 2)
    assert f"1件を除外した。欠損値のない{N - 1}件" in sheets["報告文"]["A1"].value


def test_a_code_for_no_answer_is_never_the_top_of_the_scale_for_reversing():
    content = as_csv(ITEMS | {"Q1": [99, *ANSWERS[1:, 0]]})
    shown = view(content, reversed=["Q1"])
    assert not shown["complete"]
    assert "1〜5 の範囲の外の値「99」" in shown["notices"][0]["text"]
    settings = {"reversed": ["Q1"], "no_answers": True, "analysis": "factors"}
    items = first_table(book(content, **settings)["項目"])
    assert items["Q1（逆）"][:2] == pytest.approx([N - 1, 6 - ANSWERS[1:, 0].mean()])
    assert items["Q2"][:2] == pytest.approx([N - 1, ANSWERS[1:, 1].mean()])  # the analysed rows


@pytest.mark.parametrize("analysis", ["pca", "factors"])
def test_the_paragraph_and_the_notebook_tell_what_was_done_to_the_answers(analysis):
    content = worded(["反対", "どちらでもない", "賛成", "無回答"])
    settings = view(content)["notices"][0]["actions"][0]["set"]
    settings |= {"analysis": analysis, "reversed": ["問1"], "dropped_rows": [0], "missing": "em"}
    opening = (
        "あらかじめ1件を除外した。回答は、「反対」を1点、「賛成」を3点とする3段階で得点化した。"
        "「無回答」は欠損値とした。「問1」は逆転項目として、得点を反転した（4 − 得点）。"
    )
    shown = view(content, **settings)
    assert paragraph(shown).startswith(opening)
    assert shown["notices"][0]["text"] == "1行を除いています：「2行目」"
    wheel = "https://a/jigen-1.0-py3-none-any.whl"
    notebook = json.loads(analyse.notebook(settings, wheel, name="a", content=content))
    assert opening in notebook["cells"][-1]["source"]
