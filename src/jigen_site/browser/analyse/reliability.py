"""α and ω of the items that belong to each factor."""

import math
from typing import Any

import jigen
from jigen.core.errors import quote
from jigen.core.paper import coefficient
from jigen.core.workbook import Block, Sheet
from jigen_site.browser.analyse import layout
from jigen_site.browser.analyse.layout import Json, fixed
from jigen_site.browser.analyse.prepare import Prepared


def by_factor(prepared: Prepared, fa: Any) -> tuple[Json, str, list[Sheet]]:
    """The card, the sentence for the report, and the sheet."""
    script = prepared.script
    script.section("因子ごとの信頼性")
    script.let("answers", prepared.analysed_data)  # the same people as in the factor analysis
    options = "" if prepared.missing == "listwise" else prepared.options()
    notices, results = [], {}
    for factor, items in fa.items_by_factor().items():
        if len(items) < 2:
            text = f"{factor}の項目は{len(items)}個で、尺度になりません。因子の数を見直します。"
            notices.append(layout.notice(text))
            continue
        try:
            result = script.let("scale", f"jigen.reliability(answers[{items!r}]{options})")
        except jigen.DataError as error:
            notices.append(layout.notice(f"{factor}：{layout.plain(error)}"))
            continue
        script.show("scale")
        results[factor] = result
        messages = script.take_warnings()
        notices += layout.warned(f"{factor}：{each}" for each in messages if "逆向き" not in each)
    if not results:
        return layout.card("reliability", notices), "", []

    found = results.values()
    if against := [name for result in found for name in result.reversed_items]:
        notices.insert(0, _running_against(prepared, against))
    columns = {
        "項目の数": [len(result.columns) for result in found],
        "α": [result.alpha for result in found],
        "ω": [result.omega for result in found],
    }
    overall = jigen.Table(columns, rows=list(results))
    columns = {
        "因子": [factor for factor, result in results.items() for _ in result.columns],
        "I-T相関": [value for result in found for value in result.item_total],
        "削除時のα": [value for result in found for value in result.alpha_if_deleted],
    }
    items = jigen.Table(columns, rows=[name for result in found for name in result.columns])
    note = "I-T相関は、その項目と、同じ因子の残りの項目の合計との相関係数です。"
    figures = [
        (
            f"{factor}（{len(each.columns)}項目）",
            f"α = {fixed(each.alpha)}",
            f"ω = {fixed(each.omega)}",
        )
        for factor, each in results.items()
    ]
    details = layout.folded(
        layout.table("項目ごとの信頼性", items, note=note), "項目ごとの値を見る"
    )
    card = layout.card("reliability", [*notices, layout.facts(*figures), details])
    return card, _report(results), [Sheet("信頼性", [Block(overall), Block(items), note])]


def _running_against(prepared: Prepared, labels: list[str]) -> Json:
    names, variables = {prepared.column_of(label) for label in labels}, prepared.variables
    text = f"{quote(labels)}は、同じ因子のほかの項目と逆向きで、α と ω を下げています。"
    if not all(column.is_answer for column in variables.used if column.name in names):
        return layout.notice(text)
    turned = sorted(names ^ set(variables.reversed))
    return layout.notice(text, actions={"点数の向きをそろえる": {"reversed": turned}})


def _report(results: dict[str, Any]) -> str:
    def one(factor: str, result: Any) -> str:
        omega = " " if math.isnan(result.omega) else f"（ω = {coefficient(result.omega)}）"
        return f"第{factor.removeprefix('因子')}因子で α = {coefficient(result.alpha)}{omega}"

    listed = "、".join(one(*each) for each in results.items()).replace(" 、", "、")
    text = f"信頼性係数は、{listed}であった。"
    if against := [name for result in results.values() for name in result.reversed_items]:
        text += f"ただし、{quote(against)}はほかの項目と逆向きのままである。"
    return text
