"""From the table as read to the data to analyse: rows, variables, numbers, names and blanks."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import jigen
from jigen.core.errors import quote
from jigen_site.browser.analyse import layout
from jigen_site.browser.analyse.columns import MOST_LEVELS, row_names
from jigen_site.browser.analyse.layout import Form, Json
from jigen_site.browser.analyse.script import Script, arguments
from jigen_site.browser.analyse.source import FILE_ROW, row_labels
from jigen_site.browser.analyse.variables import Variables

WARD = 0  # as a grouping; the others are columns' names
COMPLETE = "~np.isnan(data.values).any(axis=1)"
_MOST_GROUPS = 12  # more cannot be told apart in a figure


@dataclass
class Prepared:
    """What an analysis starts from. The script has `table` and `data` under those names."""

    script: Script
    form: Form
    variables: Variables
    table: jigen.Table
    positions: Any  # of the rows of `table`, in the table as read
    group: str | int | None
    dropped: list[tuple[int, str]]  # the position and name of each row that was taken out
    data: jigen.Table = field(init=False)
    missing: str | None = None
    notices: list[Json] = field(default_factory=list)
    report: str = ""  # what was done to the data, as sentences of a paper

    @property
    def analysed(self) -> Any:
        """Whether each row of `data` gets a score."""
        complete = ~np.isnan(self.data.values).any(axis=1)
        return complete | (self.missing != "listwise")

    @property
    def analysed_data(self) -> str:
        """The script's expression for those rows."""
        return f"data.take({COMPLETE})" if self.missing == "listwise" else "data"

    def options(self, **others: object) -> str:
        return arguments(missing=self.missing, **others)

    def column_of(self, label: object) -> str:
        return self.variables.names[self.data.columns.index(label)]


def choose_rows(table: jigen.Table, variables: Variables, form: Form, script: Script) -> Prepared:
    script.section("行と変数を選ぶ")
    columns, n = variables.columns, len(table)
    nameable = {c.name: c.name for c in columns if c.varies and (c.kind == "text" or c.is_code)}
    own = "元の名前" if isinstance(table.rows[0], str) else "行の番号"
    numbers = row_labels(table)
    names = form.choose("row_names", "行の名前", {None: own} | nameable, row_names(columns, n))
    if names is not None:
        table = script.let(
            "table", f"jigen.Table(table, rows=table[{names!r}], rows_name={names!r})"
        )

    groupings: dict[str | int | None, str] = {None: "分けない"}
    if form.settings.get("analysis") != "factors":
        groupings[WARD] = "似た行をまとめる（ウォード法）"
    few = [c.name for c in columns if 1 < len(c.distinct) <= min(_MOST_GROUPS, n - 1)]
    groupings |= {name: name for name in sorted(few, key=variables.names.__contains__)}
    group = form.choose("group", "グループ", groupings, None)

    gone = sorted({at for at in form.settings.get("dropped_rows", []) if at < n})
    labels = row_labels(table)
    dropped = [(at, labels[at] or numbers[at]) for at in gone]
    if gone:
        table = script.let("table", f"table.take(np.delete(np.arange(len(table)), {gone!r}))")
    prepared = Prepared(
        script, form, variables, table, np.delete(np.arange(n), gone), group, dropped
    )
    if gone:
        listed = quote(name for _, name in dropped)
        which = "" if table.rows_name == FILE_ROW else f"{listed}の"
        prepared.report += f"あらかじめ{which}{len(gone)}件を除外した。"
        text = f"{len(gone)}行を除いています：{listed}"
        prepared.notices.append(layout.notice(text, "note", {"すべて戻す": {"dropped_rows": []}}))
    return prepared


def make_numbers(prepared: Prepared) -> None:
    """Raises DataError where the choices leave nothing that can be analysed."""
    script, variables = prepared.script, prepared.variables
    _offer_points(prepared)
    if (p := len(variables.names)) < 2:
        raise jigen.DataError(f"使う変数が{p}個です。数値の列が2個以上必要です。")
    data = script.let("data", f"table[{variables.names!r}]")
    if codes := _no_answers(prepared):
        blanked = "np.where(np.isin(data[name], codes[name]), np.nan, data[name])"
        script.let("codes", repr(codes))
        data = script.let("data", f"data.assign({{name: {blanked} for name in codes}})")
    numbered = [column.name for column in variables.used if column.kind == "numbered"]
    worded = [(scale.columns, variables.levels.get(scale.key)) for scale in variables.scales]
    for columns, levels in [(numbered, None), *worded]:
        if names := [name for name in columns if name in variables.names]:
            scored = f"jigen.likert(data[{names!r}]{arguments(levels=levels)})"
            data = script.let("data", f"data.assign(dict({scored}.items()))")
            prepared.report += _scoring(levels or {})
    prepared.notices += layout.warned(script.take_warnings())
    if texts := [data.columns[j] for j in layout.text_columns(data)]:
        raise jigen.DataError(
            f"{quote(texts)}を点数にできません。点数を付け直すか、外してください。"
        )

    if variables.reversed:
        low, high = _answer_range(prepared, data)
        if low >= high:
            raise jigen.DataError("逆転する回答の最小は、最大より小さくしてください。")
        data = script.let("data", f"jigen.reverse(data, {variables.reversed!r}, {low!r}, {high!r})")
        turned = quote((variables.labels[n] for n in variables.reversed), len(variables.reversed))
        prepared.report += f"{turned}は逆転項目として、得点を反転した（{low + high:g} − 得点）。"
    labels = list(map(variables.label, variables.names))
    if twice := [label for label, count in Counter(labels).items() if count > 1]:
        raise jigen.DataError(
            f"{quote(twice)}という名前が2つ以上あります。別の名前にしてください。"
        )
    if labels != variables.names:
        data = script.let("data", f"data.with_values(data.values, {labels!r})")
    prepared.data = data


def _offer_points(prepared: Prepared) -> None:
    """Words become numbers only after the reader has seen the order that is proposed."""
    levels = prepared.form.settings.get("levels", {})
    for scale in prepared.variables.unscored:
        proposal, actions = scale.proposal(), {}
        text = f"{len(scale.columns)}列の回答が言葉なので、まだ使っていません。"
        if scale.is_ordered:
            points = (f"「{a}」{'は欠損値' if n is None else f'{n}点'}" for a, n in proposal)
            text += f"{'、'.join(points)}でよいですか。点数は「変数を整える」で変えられます。"
            actions = {"この点数で分析する": {"levels": levels | {scale.key: proposal}}}
        else:
            text += f"{quote(scale.labels)}に順序があるなら、「変数を整える」で点数を付けます。"
        prepared.notices.append(layout.notice(text, "note", actions))


def _scoring(levels: dict[str, float | None]) -> str:
    points = sorted((point, label) for label, point in levels.items() if point is not None)
    ends = "、".join(f"「{label}」を{point:g}点" for point, label in points[:1] + points[-1:])
    blanks = quote(label for label, point in levels.items() if point is None)
    text = f"回答は、{ends}とする{len(points)}段階で得点化した。" if points else ""
    return text + (f"{blanks}は欠損値とした。" if blanks else "")


def _no_answers(prepared: Prepared) -> dict[str, tuple[int, ...]]:
    """The columns whose 9 or 99 is to become a blank, once the reader has agreed."""
    variables = prepared.variables
    codes = {c.name: c.no_answers for c in variables.used if c.no_answers}
    if not codes:
        return {}
    values = quote(sorted(set().union(*codes.values())))
    names = quote(variables.labels[name] for name in codes)
    options = {False: "数値のまま使う", True: "欠損値にする"}
    if prepared.form.choose("no_answers", f"ほかから離れた値{values}", options, False):
        prepared.report += f"{names}の値{values}は欠損値とした。"
        return codes
    text = f"{names}に、ほかから離れた値{values}があります。無回答や欠測の印なら、欠損値にします。"
    prepared.notices.append(layout.notice(text, actions={options[True]: {"no_answers": True}}))
    return {}


def _answer_range(prepared: Prepared, data: jigen.Table) -> tuple[float, float]:
    """An item may not have drawn every answer, so the range is at least that of most items."""
    variables = prepared.variables
    items = [column for column in variables.used if column.is_answer]
    answers = [np.where(np.isin(data[c.name], c.no_answers), np.nan, data[c.name]) for c in items]
    lows, highs = np.fmin.reduce(answers, axis=1), np.fmax.reduce(answers, axis=1)
    own = [column.name in variables.reversed for column in items]
    low = np.nanmin([np.nanquantile(lows, 0.5, method="lower"), *lows[own]])
    high = np.nanmax([np.nanquantile(highs, 0.5, method="higher"), *highs[own]])
    return (
        prepared.form.number("low", "逆転する回答の最小", int(low)),
        prepared.form.number("high", "逆転する回答の最大", int(high)),
    )


def treat_blanks(prepared: Prepared, methods: list[str]) -> None:
    """`methods` are those of the analysis that keep incomplete rows."""
    blank = np.isnan(prepared.data.values)
    if not blank.any():
        return
    n, complete, some = len(blank), int((~blank.any(axis=1)).sum()), int((~blank.all(axis=1)).sum())
    titles = {"em": "EM 法で推定する", "pairwise": "ペアごとに除く"}
    options = {"listwise": f"その行を除く（{complete:,}行が残る）"}
    options |= {method: f"{titles[method]}（{some:,}行が残る）" for method in methods}
    # A reader who chose to keep the rows still does under an analysis that has another way.
    default = methods[0] if prepared.form.settings.get("missing") in titles else "listwise"
    prepared.missing = prepared.form.choose(
        "missing", f"空欄（{blank.sum():,}個）", options, default
    )
    if prepared.missing == "listwise" and complete < 0.9 * n:
        text = f"空欄のある行を除くと、{n:,}行のうち{n - complete:,}行が失われます。"
        keep = {titles[methods[0]]: {"missing": methods[0]}}
        prepared.notices.append(layout.notice(text, actions=keep))
    if prepared.missing != "listwise" and some < n:
        _drop_empty_rows(prepared, n - some)


def _drop_empty_rows(prepared: Prepared, count: int) -> None:
    """They would be given the mean score, and so a point on the map and a place in a group."""
    answered = prepared.script.let("answered", "~np.isnan(data.values).all(axis=1)")
    prepared.table = prepared.script.let("table", "table.take(answered)")
    prepared.data = prepared.script.let("data", "data.take(answered)")
    prepared.positions = prepared.positions[answered]
    prepared.report += f"すべての値が欠けた{count}件を除外した。"
    prepared.notices.append(layout.notice(f"値が1つもない{count}行を除いています。", "note"))


def is_ordinal(data: jigen.Table) -> bool:
    answers = (np.unique(column[~np.isnan(column)]) for _, column in data.items())
    return all(len(each) <= MOST_LEVELS and not (each % 1).any() for each in answers)
