"""The PCA: how many components, what they mean, the map of the rows, and who sways it."""

from typing import Any

import numpy as np

import jigen
from jigen.core.display import format_amounts
from jigen.core.errors import quote
from jigen.core.paper import SALIENT, pattern_order
from jigen.core.results import component_names
from jigen.core.workbook import Block, Sheet
from jigen.plot.planes import ALL_ARROWS, STRONGEST_ARROWS, arrow_stretch
from jigen_site.browser.analyse import groups as grouping
from jigen_site.browser.analyse import layout, shared
from jigen_site.browser.analyse.layout import Json
from jigen_site.browser.analyse.prepare import Prepared, treat_blanks
from jigen_site.browser.analyse.shared import Outcome
from jigen_site.browser.analyse.source import row_labels

_MOST_COMPONENTS = 30
_FEW_VARIABLES = 25
_NAMED_POINTS, _LEADING, _SWAYING = 60, 6, 3
# Columns × the square of the shorter side, at which parallel analysis takes about five seconds.
_SLOW = 10_000_000


def analyse(prepared: Prepared, outcome: Outcome) -> None:
    script, form = prepared.script, prepared.form
    matrices = {True: "相関行列（標準化する）", False: "共分散行列（単位のまま）"}
    standardize = form.choose("standardize", "使う行列", matrices, True)
    outcome.controls += form.take_controls()

    script.section("主成分の数を決める")
    options = f"data, standardize={standardize}{prepared.options()}"
    fit = script.let("fit", f"jigen.pca({options})")
    k, parallel, card = _how_many(prepared, fit, options)
    outcome.controls += form.take_controls()
    outcome.cards.append(card)

    script.section("主成分負荷量と主成分得点")
    names = component_names(k)
    loadings = script.let("loadings", f"fit.loadings_table(as_frame=False)[{names!r}]")
    script.show("loadings")
    scores = script.let("scores", f"fit.scores_table(as_frame=False)[{names!r}]")
    script.show("scores")
    outcome.cards.append(_loadings(loadings))

    groups = grouping.find(prepared, scores)
    if fit.n_components > 1:
        outcome.cards.append(_map(prepared, fit, k, groups))
    outcome.cards += [groups.card, _influence(prepared, fit, k)]

    script.section("報告の文章")
    text = prepared.report + script.let("report", f"fit.report({k})")
    if parallel and parallel.n_components:
        text += f"平行分析は{parallel.n_components}個の主成分を示唆した。"
    elif parallel:
        text += "平行分析では、乱数の基準値を上回る主成分はなかった。"
    text += groups.report
    shared.show_report(prepared, "report")
    outcome.cards.append(shared.report_card("pca-report", text, prepared))

    def sheets() -> list[Sheet]:
        shares = fit.contributions_table(as_frame=False)[names]
        added = [Sheet("行の寄与", [Block(shares, decimals=4)]), *groups.sheets]
        if parallel:
            added.insert(
                0, Sheet("平行分析", [Block(parallel.summary(as_frame=False), decimals=3)])
            )
        return shared.with_sheets(fit.sheets(k), [*added, Sheet("報告文", [text])])

    outcome.sheets = sheets


def blanks(prepared: Prepared) -> None:
    treat_blanks(prepared, ["em"])


def _how_many(prepared: Prepared, fit: Any, options: str) -> tuple[int, Any, Json]:
    script, form, parallel = prepared.script, prepared.form, None
    n, p = fit.n_samples, len(fit.columns)
    notices = [*layout.warned(script.take_warnings()), *_cautions(fit)]
    most = min(fit.n_components, _MOST_COMPONENTS)
    if p * min(n, p) ** 2 < _SLOW or form.settings.get("parallel"):
        parallel = script.let("parallel", f"jigen.parallel_analysis({options})")
        script.take_warnings()  # those of `fit` once more
        found = parallel.n_components
        k = form.count("n_components", "主成分の数", most, found, "平行分析" if found else "最小")
        if not found:
            text = "乱数の基準値を上回る主成分がありません。この結果は偶然の産物かもしれません。"
            notices.append(layout.notice(text))
    else:
        k = form.count("n_components", "主成分の数", most, 2, "仮の数")
        text = "データが大きく時間がかかるので、平行分析はまだ行っていません。"
        notices.append(layout.notice(text, "note", {"平行分析を行う": {"parallel": True}}))
    script.show("fit.summary()")
    script.show(f"jigen.plot.scree(fit{', parallel' if parallel else ''});")

    shown = min(fit.n_components, max(k + 2, 5))
    cells = {
        "固有値": format_amounts(fit.eigenvalues[:shown]),
        "寄与率": [f"{ratio:.1%}" for ratio in fit.ratios[:shown]],
        "累積寄与率": [f"{ratio:.1%}" for ratio in fit.cumulative_ratios[:shown]],
    }
    summary = jigen.Table(cells, rows=component_names(shown))
    table: Json = layout.table("固有値と寄与率", summary) | {"texts": []}
    thresholds = parallel.thresholds if parallel else np.empty(0)
    parts = [
        *notices,
        layout.facts(
            ("データ", f"{n:,}行", f"{p}変数"),
            ("平行分析", f"{parallel.n_components}個" if parallel else "—", ""),
            ("累積寄与率", f"{fit.cumulative_ratios[k - 1]:.1%}", f"第{k}主成分まで"),
        ),
        layout.beside(
            shared.scree(fit.eigenvalues, thresholds, k, "主成分"),
            layout.with_rows(table, look=["kept" if j < k else "" for j in range(shown)]),
        ),
    ]
    return k, parallel, layout.card("scree", parts)


def _cautions(fit: Any) -> list[Json]:
    n, p, doubts = fit.n_samples, len(fit.columns), []
    if n <= p or n < 10:
        text = f"{p}変数に対して{n}行しかなく、主成分の向きは、行が少し違うだけで変わります。"
        doubts.append(layout.notice(text))
    share = fit.variances / fit.variances.sum()
    if not fit.standardized and p > 2 and share.max() > 0.8:
        text = (
            f"{quote([fit.columns[share.argmax()]])}だけで、分散の{share.max():.0%}を占めています。"
            "単位の違う変数があるなら、相関行列を使います。"
        )
        doubts.append(layout.notice(text, actions={"相関行列にする": {"standardize": True}}))
    return doubts


def _loadings(table: jigen.Table) -> Json:
    k = table.shape[1]
    if len(table) <= _FEW_VARIABLES:  # easiest in the file's own order: maturities, school subjects
        part = layout.with_rows(shared.loadings("主成分負荷量", table, k), look=[""] * len(table))
        return layout.card("loadings", shared.with_bars(part, table, k))

    def leading(column: Any) -> str:
        return shared.leading(table.rows, column, SALIENT, _LEADING)

    ends = {
        "正に強く負荷する変数": list(map(leading, table.values.T)),
        "負に強く負荷する変数": list(map(leading, -table.values.T)),
    }
    note = f"絶対値が {SALIENT:.2f} 以上の変数を、大きい順に{_LEADING}個まで挙げました。"
    overview = layout.table(
        "主成分ごとの主な変数", jigen.Table(ends, rows=table.columns), note=note
    )
    ordered = table.take(pattern_order(table.values))
    whole = shared.with_bars(shared.loadings("主成分負荷量", ordered, k), ordered, k)
    return layout.card("loadings", [overview, *whole])


def _outermost(points: Any) -> list[int]:
    """Every point of a small map, the farthest first; of a crowd, the farthest each way."""
    if len(points) <= _NAMED_POINTS:
        return list(np.argsort(-np.hypot(*points.T), kind="stable").tolist())
    angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    scaled = points / np.where(points.any(axis=0), np.abs(points).max(axis=0), 1)
    return list(dict.fromkeys((scaled @ [np.cos(angles), np.sin(angles)]).argmax(axis=0).tolist()))


def _map(prepared: Prepared, fit: Any, k: int, groups: grouping.Groups) -> Json:
    form = prepared.form
    axes = {j: f"PC{j + 1}" for j in range(min(fit.n_components, max(k, 4)))}
    x = form.choose("x", "横軸", axes, 0)
    del axes[x]
    y = form.choose("y", "縦軸", axes, min(axes))
    points, loadings = fit.scores[:, [x, y]], fit.loadings[:, [x, y]]
    coloured = ", groups=groups.tolist()" if groups.legend else ""
    prepared.script.section("図")
    for chart in ("scores", "biplot"):
        prepared.script.show(f"jigen.plot.{chart}(fit, ({x + 1}, {y + 1}){coloured});")

    common: Json = {
        "points": points.tolist(),
        "names": row_labels(fit.scores_table(as_frame=False)),
        "groups": groups.numbers,
        "legend": groups.legend,
        "xLabel": f"PC{x + 1}（{fit.ratios[x]:.1%}）",
        "yLabel": f"PC{y + 1}（{fit.ratios[y]:.1%}）",
    }
    named, few = _outermost(points), len(points) <= _NAMED_POINTS
    note = "名前は重ならない範囲で書きます。" if few else "端の点にだけ名前を書きます。"
    note += "点を指すと名前が出ます。"
    scatter = layout.figure("map", "主成分得点の散布図", note, named=named, arrows=[], **common)

    longest = np.argsort(-np.hypot(*loadings.T), kind="stable")
    longest = longest if len(longest) <= ALL_ARROWS else longest[:STRONGEST_ARROWS]
    stretch = arrow_stretch(points, loadings[longest])
    names = layout.short(fit.columns)
    arrows = [{"name": names[j], "tip": (stretch * loadings[j]).tolist()} for j in longest]
    common["xLabel"] += f"　矢印は主成分負荷量の{stretch:g}倍"
    note = f"矢印は、長い{len(arrows)}本だけを描いています。" if len(arrows) < len(loadings) else ""
    biplot = layout.figure("map", "バイプロット", note, named=[], arrows=arrows, **common)
    return layout.card("map", [scatter, biplot], form.take_controls())


def _influence(prepared: Prepared, fit: Any, k: int) -> Json:
    prepared.script.section("主成分を左右している行")
    shares = prepared.script.let("shares", "fit.contributions_table(as_frame=False)")
    prepared.script.show("shares.take(np.argsort(-shares['PC1'])).head()")
    values, n = shares.values[:, : min(k, 5)], len(shares)
    top = np.argsort(-values, axis=0, kind="stable")[: max(_SWAYING, 6 // k)]
    rows = list(dict.fromkeys(top.T.ravel().tolist()))
    names = row_labels(shares)
    cells = {f"PC{j + 1}": [f"{v:.1%}" for v in column] for j, column in enumerate(values[rows].T)}
    note = f"どの行も同じだけ寄与するなら、1行あたり{100 / n:.2g}%です。"
    table = layout.table("行の寄与", jigen.Table(cells, rows=[names[i] for i in rows]), note=note)
    keys = prepared.positions[prepared.analysed][rows]
    parts = [layout.with_rows(table, key=keys, tints=values[rows]) | {"ticks": "row", "texts": []}]
    i, j = np.unravel_index(values.argmax(), values.shape)
    # Among fewer rows, one may well hold half of a component by chance.
    if values[i, j] > 0.5 and n >= 20:
        text = f"{quote([names[i]])}の1行だけで、PC{j + 1} の{values[i, j]:.0%}が決まっています。"
        parts.insert(0, layout.notice(text))
    return layout.card("influence", parts)
