"""The parts that a PCA and a factor analysis have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import jigen
from jigen.core.paper import SALIENT, salient_loadings
from jigen.core.workbook import Sheet
from jigen_site.browser.analyse import layout
from jigen_site.browser.analyse.layout import Json
from jigen_site.browser.analyse.prepare import COMPLETE, Prepared

_BLANK_GROUP = "（空欄）"
_SCREE_POINTS = 20
_BAR_ROWS, _BAR_PANELS = 40, 8
_TABLE_CELLS = 4000  # more would stall the page; the workbook has them all


@dataclass
class Outcome:
    """Filled as an analysis goes, so that what came before a refusal can still be shown."""

    controls: list[Json] = field(default_factory=list)
    cards: list[Json] = field(default_factory=list)
    records: list[tuple[str, str]] = field(default_factory=list)  # for the log, by column
    sheets: Callable[[], list[Sheet]] | None = None  # set last of all


def scree(values: Any, thresholds: Any, kept: int, axis: str) -> Json:
    shown = max(_SCREE_POINTS, kept + 2)
    return layout.figure(
        "scree",
        "スクリープロット",
        f"最初の{shown}個を表示しています。" if len(values) > shown else "",
        values=values[:shown].tolist(),
        thresholds=thresholds[:shown].tolist(),
        kept=kept,
        xLabel=axis,
        legend=["データの固有値", "乱数の基準値"][: 2 if len(thresholds) else 1],
    )


def loadings(title: str, table: jigen.Table, k: int) -> Json:
    """A table whose first k columns are loadings: tinted by size, and the salient ones bold."""
    most = _TABLE_CELLS // table.shape[1]
    cut = f"{most}行目までを表示しています。Excel にはすべて入ります。" if len(table) > most else ""
    table = table.head(most)
    values = table.values[:, :k].astype(float)
    part = layout.table(title, table, note=f"太字は絶対値が {SALIENT:.2f} 以上です。{cut}")
    home = np.abs(values).argmax(axis=1)
    return layout.with_rows(
        part,
        tints=values.clip(-1, 1).round(2),
        strong=salient_loadings(values, SALIENT),
        look=np.where(np.diff(home, prepend=home[0]) > 0, "divide", ""),
    )


def leading(names: Sequence[object], values: Any, least: float, most: int) -> str:
    """The names of the largest values that reach `least`, as a table would round them."""
    ranked = np.argsort(-values, kind="stable")[:most]
    return "、".join(str(names[i]) for i in ranked if values[i].round(2) >= least) or "—"


def with_bars(part: Json, table: jigen.Table, k: int) -> list[Json]:
    """Adds a chart of the variables that load most on some component, in the table's order."""
    values = table.values[:, : min(k, _BAR_PANELS)]
    rank = np.argsort(np.argsort(-np.abs(values), axis=0), axis=0).min(axis=1)
    chosen = np.sort(np.argsort(rank, kind="stable")[:_BAR_ROWS])
    figure = layout.figure(
        "bars",
        part["title"],
        f"負荷量の大きい{_BAR_ROWS}変数を表示しています。" if len(table) > _BAR_ROWS else "",
        names=layout.short(table.rows[i] for i in chosen),
        columns=table.columns[: values.shape[1]],
        values=values[chosen].tolist(),
        strong=salient_loadings(values[chosen], SALIENT).tolist(),
    )
    narrow = len(part["columns"]) <= 4 and max(len(str(name)) for name in table.rows) <= 6
    if narrow and len(table) <= _BAR_ROWS:
        return [layout.beside(part, figure)]
    return [part, layout.folded(figure, "負荷量を図で見る")]


def given_groups(prepared: Prepared) -> tuple[list[str], jigen.Table]:
    """Each analysed row's group by the reader's column, and the groups' mean `scores`."""
    script, kept = prepared.script, f"[{COMPLETE}]" if prepared.missing == "listwise" else ""
    text = f"str(cell).removesuffix('.0') if cell == cell else {_BLANK_GROUP!r}"
    cells = f"table[{prepared.group!r}]{kept}.tolist()"
    groups = script.let("groups", f"np.array([{text} for cell in {cells}])")
    script.let("kinds", "sorted(set(groups.tolist()), key=lambda kind: (len(kind), kind))")
    rows = (
        "[[(groups == kind).sum(), *scores.values[groups == kind].mean(axis=0)] for kind in kinds]"
    )
    names = f"['個体数', *scores.columns], kinds, {prepared.group!r}"
    means = script.let("means", f"jigen.Table({rows}, {names})")
    script.show("means")
    return groups.tolist(), means.assign({"個体数": means["個体数"].astype(int)})


def show_report(prepared: Prepared, expression: str) -> None:
    """The notebook's paragraph, too, opens with what was done to the data."""
    opening = f"{prepared.report!r} + " if prepared.report else ""
    prepared.script.show(f"print({opening}{expression})")


def report_card(name: str, text: str, prepared: Prepared) -> Json:
    code = {"kind": "code", "text": prepared.script.text()}
    parts = [{"kind": "paragraph", "text": text}, layout.folded(code, "この結果を出したコード")]
    return layout.card(name, parts)


def with_sheets(own: list[Sheet], others: list[Sheet]) -> list[Sheet]:
    """One of `others` replaces the sheet of its name. The paragraph comes last."""
    by_name = {sheet.name: sheet for sheet in [*own, *others]}
    return sorted(by_name.values(), key=lambda sheet: sheet.name == "報告文")
