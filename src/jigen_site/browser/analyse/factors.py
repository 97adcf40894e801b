"""The factor analysis: adequacy, the number of factors, the pattern, and each factor's scale."""

import math
from typing import Any

import numpy as np

import jigen
from jigen.core.errors import quote
from jigen.core.paper import SALIENT, chi_square_test, coefficient, salient_loadings
from jigen.core.workbook import Block, Sheet
from jigen.factors.fit import most_factors
from jigen.factors.methods import METHODS
from jigen_site.browser.analyse import layout, shared
from jigen_site.browser.analyse.layout import Json, fixed
from jigen_site.browser.analyse.prepare import Prepared, is_ordinal, treat_blanks
from jigen_site.browser.analyse.reliability import by_factor
from jigen_site.browser.analyse.script import arguments
from jigen_site.browser.analyse.shared import Outcome

_METHODS = {name: method.title for name, method in METHODS.items()}
_ROTATIONS = {
    "promax": "プロマックス（R言語と同じ）",
    "promax_spss": "プロマックス（SPSS と同じ）",
    "oblimin": "オブリミン",
    "varimax": "バリマックス（直交）",
    None: "回転しない",
}
_CORRELATIONS = {"pearson": "積率相関", "polychoric": "ポリコリック相関"}
_MOST_FACTORS = 20
_KMO = {0.8: "よく向いています", 0.6: "向いています", 0.5: "やや不十分です", 0: "向いていません"}


def blanks(prepared: Prepared) -> None:
    polychoric = prepared.form.settings.get("correlation") == "polychoric"
    ordinal = polychoric and is_ordinal(prepared.data)
    treat_blanks(prepared, ["pairwise"] if ordinal else ["em", "pairwise"])


def analyse(prepared: Prepared, outcome: Outcome) -> None:
    script, form = prepared.script, prepared.form
    correlation = None
    if is_ordinal(prepared.data):
        correlation = form.choose("correlation", "相関係数", _CORRELATIONS, "pearson")
    outcome.controls += form.take_controls()
    options = prepared.options(correlation=None if correlation == "pearson" else correlation)

    script.section("因子分析に向くデータか")
    adequacy = script.let("adequacy", f"jigen.adequacy(data{options})")
    script.show("adequacy")
    card, items = _adequacy(prepared, adequacy)
    outcome.cards.append(card)

    script.section("因子の数を決める")
    counts = script.let("counts", f"jigen.count_factors(data{options})")
    script.show("counts")
    most = min(most_factors(len(prepared.data.columns)), _MOST_FACTORS)
    reason = "平行分析" if counts.n_factors else "最小"
    k = form.count("n_factors", "因子の数", most, counts.n_factors, reason)
    method = form.choose("method", "抽出の方法", _METHODS, "ml")
    rotation = form.choose("rotation", "回転", _ROTATIONS, "promax")
    outcome.cards.append(_counts(prepared, counts, k))

    script.section("因子分析")
    chosen = f"rotation={rotation!r}{arguments(method=method)}"
    fa = script.let("fa", f"jigen.factor_analysis(data, {k}, {chosen}{options})")
    pattern = script.let("pattern", "fa.loadings_table(sort=True, as_frame=False)")
    script.show("pattern")
    script.show("jigen.plot.loadings(fa);")
    outcome.records = [
        (prepared.column_of(name), _record(fa, j)) for j, name in enumerate(fa.columns)
    ]
    outcome.cards.append(_pattern(prepared, fa, pattern, dict(outcome.records)))

    card, reliabilities, sheets = by_factor(prepared, fa)
    outcome.cards.append(card)

    script.section("因子得点")
    script.let("scores", "fa.scores_table(as_frame=False)")
    script.show("scores")
    if prepared.group is not None:
        means = shared.given_groups(prepared)[1]
        outcome.cards.append(layout.card("factor-groups", [layout.table("因子得点の平均", means)]))
        sheets.append(Sheet("グループ", ["因子得点の平均", Block(means)]))

    script.section("報告の文章")
    parts = fa.report_parts()
    prepared.report += _removals(prepared)
    shared.show_report(prepared, "fa.report()")
    text = prepared.report + parts["sample"] + _describe(adequacy)
    text += counts.report() + "".join(list(parts.values())[1:]) + reliabilities
    outcome.cards.append(shared.report_card("factor-report", text, prepared))

    sheets += [
        Sheet("因子の数", [Block(counts.summary(as_frame=False), decimals=3), counts.report()]),
        Sheet("項目", [Block(items), _describe(adequacy)]),
        Sheet("相関行列", [Block(jigen.Table(fa.correlation, fa.columns, fa.columns))]),
        Sheet("報告文", [text]),
    ]
    outcome.sheets = lambda: shared.with_sheets(fa.sheets(), sheets)


def _describe(adequacy: Any) -> str:
    text = f"KMO の標本妥当性は {coefficient(adequacy.kmo)}"
    if math.isnan(adequacy.chi_square):
        return f"{text} であった。"
    test = chi_square_test(adequacy.chi_square, adequacy.df, adequacy.p_value)
    return f"{text}、バートレットの球面性検定は {test} であった。"


def _adequacy(prepared: Prepared, adequacy: Any) -> tuple[Json, jigen.Table]:
    script, data = prepared.script, prepared.data
    notices = layout.warned(script.take_warnings())
    n, p = int(prepared.analysed.sum()), data.shape[1]
    if n < max(100, 5 * p):
        text = f"{p}項目に{n}行では、負荷量が不安定です。目安は100行以上、項目の5倍以上です。"
        notices.append(layout.notice(text))
    if weak := [name for name, msa in zip(data.columns, adequacy.msa, strict=True) if msa < 0.5]:
        text = f"{quote(weak)}は MSA（項目ごとの KMO）が 0.5 未満で、因子分析に向きません。"
        notices.append(layout.notice(text))

    items = script.let("items", f"jigen.describe_items({prepared.analysed_data}, as_frame=False)")
    rated = all(column.is_answer for column in prepared.variables.used)
    effects = ["天井効果", "床効果"]
    marks = {name: np.where(items[name], "あり", "") for name in effects}
    items = items.assign(marks) if rated else items.drop(effects)
    items = items.assign({"MSA": adequacy.msa})
    verdict = next((words for least, words in _KMO.items() if adequacy.kmo >= least), "")
    figures = [("データ", f"{n:,}行", f"{p}項目"), ("KMO", fixed(adequacy.kmo), verdict)]
    if not math.isnan(adequacy.chi_square):
        test = chi_square_test(adequacy.chi_square, adequacy.df, adequacy.p_value)
        figures.append(("球面性検定", "有意" if adequacy.p_value < 0.05 else "有意でない", test))
    table = layout.folded(layout.table("項目ごとの統計量", items), "項目ごとの平均と MSA を見る")
    return layout.card("adequacy", [*notices, layout.facts(*figures), table]), items


def _counts(prepared: Prepared, counts: Any, k: int) -> Json:
    prepared.script.take_warnings()  # those of `adequacy` once more
    answers = {
        "平行分析": counts.n_factors,
        "MAP": counts.n_factors_map,
        "BIC": counts.n_factors_bic,
    }
    remark = f"{len(counts.map)}因子まで調べた中で"
    figures = [
        (name, f"{answer}因子", remark if answer == len(counts.map) and name != "平行分析" else "")
        for name, answer in answers.items()
        if answer is not None
    ]
    table = layout.table("因子の数の基準", counts.summary(as_frame=False), 3)
    parts = [
        layout.facts(*figures),
        shared.scree(
            counts.eigenvalues, counts.thresholds, k, "因子（対角成分を SMC にした相関行列）"
        ),
        layout.folded(table, "因子の数ごとの値を見る"),
    ]
    if not counts.n_factors:
        text = "乱数の基準値を上回る因子がありません。共通の因子はないかもしれません。"
        parts.insert(0, layout.notice(text))
    return layout.card("count", parts)


def _record(fa: Any, j: int) -> str:
    """An item's standing, to be noted if the reader removes it."""
    largest = sorted(fa.loadings[j], key=abs, reverse=True)[:2]
    loadings = " と ".join(map(coefficient, largest))
    return f"{fa.n_factors}因子解で負荷量 {loadings}、共通性 {coefficient(fa.communalities[j])}"


def removed(prepared: Prepared) -> list[tuple[str, str]]:
    """The log of items taken out, oldest first: each one's column and its standing then."""
    variables, log = prepared.variables, prepared.form.settings.get("removed", [])
    return [(n, record) for n, record in log if n in variables.labels and n not in variables.names]


def _removals(prepared: Prepared) -> str:
    names = [prepared.variables.labels[name] for name, _ in removed(prepared)]
    order = "この順に" if len(names) > 1 else ""
    return f"{quote(names, len(names))}の{len(names)}項目を{order}除外した。" if names else ""


def _pattern(prepared: Prepared, fa: Any, pattern: jigen.Table, records: dict[str, str]) -> Json:
    k = fa.n_factors
    counts = salient_loadings(pattern.values[:, :k], SALIENT).sum(axis=1)
    remarks = np.select([counts == 0, counts > 1], ["どの因子にも弱い", "複数の因子に負荷"], "")
    noted = pattern.assign({"注意": remarks}) if (counts != 1).any() else pattern
    table = shared.loadings("因子負荷量", noted, k)
    keys = [prepared.column_of(name) for name in pattern.rows][: len(table["rows"])]
    table = layout.with_rows(table, key=keys, record=[records[key] for key in keys])
    parts = layout.warned(prepared.script.take_warnings())
    parts += shared.with_bars(table | {"ticks": "item"}, pattern, k)

    if log := removed(prepared):
        names = [prepared.variables.labels[name] for name, _ in log]
        cells = {"順": np.arange(len(log)) + 1, "除いたときの値": [record for _, record in log]}
        note = "チェックを入れると、分析に戻します。"
        gone = layout.table("除いた項目", jigen.Table(cells, None, names, "除いた項目"), note=note)
        parts.append(layout.with_rows(gone, key=[name for name, _ in log]) | {"ticks": "removed"})
    if fa.oblique and k > 1:
        correlations = fa.factor_correlations_table(as_frame=False)
        parts.append(layout.table("因子間相関", correlations) | {"corner": "因子間相関"})
        prepared.script.show("fa.factor_correlations_table()")

    figures = [("説明した分散", f"{fa.communalities.mean():.1%}", f"{k}因子の合計")]
    if not math.isnan(fa.rmsea):
        test = chi_square_test(fa.chi_square, fa.df, fa.p_value)
        figures.append(("RMSEA", fixed(fa.rmsea, 3), test))
    figures.append(("RMSR", fixed(fa.rmsr, 3), "説明しきれない相関の大きさ"))
    return layout.card("pattern", [*parts, layout.facts(*figures)], prepared.form.take_controls())
