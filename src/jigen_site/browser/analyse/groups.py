"""Groups of rows for a PCA: by Ward's method on the scores, or by one of the reader's columns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

import jigen
from jigen.core.workbook import Block, Sheet
from jigen_site.browser.analyse import layout, shared
from jigen_site.browser.analyse.layout import Json
from jigen_site.browser.analyse.prepare import WARD, Prepared
from jigen_site.browser.analyse.source import row_labels

_MOST_ROWS = 5000  # their distances take 200 MB
_MOST_GROUPS, _LEAVES, _TRAITS, _MEMBERS = 10, 50, 3, 5


@dataclass
class Groups:
    card: Json
    legend: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # each row's place in the legend
    sheets: list[Sheet] = field(default_factory=list)
    report: str = ""


def find(prepared: Prepared, scores: jigen.Table) -> Groups:
    prepared.script.section("グループ")
    if isinstance(prepared.group, str):
        labels, means = shared.given_groups(prepared)
        legend = list(map(str, means.rows))
        table = layout.table("グループごとの平均", means, note="主成分得点の平均です。")
        sheet = Sheet("グループ", [Block(means), Block(scores.with_values({"グループ": labels}))])
        return Groups(
            layout.card("groups", [table]), legend, list(map(legend.index, labels)), [sheet]
        )
    if not 3 <= len(scores) <= _MOST_ROWS:
        text = f"このページのウォード法は、3行から{_MOST_ROWS:,}行までのデータに使えます。"
        return Groups(layout.card("groups", [layout.notice(text, "note")]))
    if prepared.group is None:
        action = {"ウォード法で分ける": {"group": WARD}}
        text = "似た行をグループにまとめ、上の図を色分けできます。"
        return Groups(layout.card("groups", [layout.notice(text, "note", action)]))
    return _ward(prepared, scores)


def _ward(prepared: Prepared, scores: jigen.Table) -> Groups:
    script, form = prepared.script, prepared.form
    counts = {k: str(k) for k in range(2, min(_MOST_GROUPS, len(scores) - 1) + 1)}
    k = form.choose("n_groups", "グループの数", counts, min(3, max(counts)))
    tree = script.let("tree", "jigen.ward(scores)")
    numbers = script.let("groups", f"tree.cut({k})")
    script.show(f"jigen.plot.dendrogram(tree, {k});")
    # Means are taken over complete rows, so with blanks left in, the scores describe the groups.
    described = "scores" if prepared.missing == "em" else prepared.analysed_data
    call = f"tree.profiles_table({k}, {described}, as_frame=False"
    standardized = script.let("standardized", f"{call}, standardize=True)")
    means = script.let("means", f"{call})")
    script.show("means")

    legend = [f"グループ{j + 1}" for j in range(k)]
    names, sizes = row_labels(scores), means.values[:, 0].astype(int)
    z, variables = standardized.values[:, 1:], means.columns[1:]

    def traits(row: Any) -> str:
        return shared.leading(variables, row, 0.3, _TRAITS)

    def members(group: int) -> str:
        rows = np.flatnonzero(numbers == group)
        return "、".join(names[i] for i in rows[:_MEMBERS]) + (
            " ほか" if len(rows) > _MEMBERS else ""
        )

    cells = {"行の数": sizes, "高い変数": list(map(traits, z)), "低い変数": list(map(traits, -z))}
    note = "平均が、全体より標準偏差の0.3倍以上離れている変数を、離れている順に挙げました。"
    overview = jigen.Table(cells | {"含まれる行": [members(j + 1) for j in range(k)]}, rows=legend)
    profile = layout.table(
        "グループごとの平均",
        jigen.Table(means.values[:, 1:].T, legend, variables),
        note="青は全体の平均より高く、赤は低いことを表します。",
    )
    parts = [
        layout.table("グループの特徴", overview, note=note),
        layout.folded(
            layout.with_rows(profile, tints=(z.T / 2).clip(-1, 1)), "変数ごとの平均を見る"
        ),
        layout.folded(_dendrogram(tree, numbers - 1, names), "デンドログラムを見る"),
    ]
    sheets = [
        Sheet("グループ", [Block(tree.groups_table(k, as_frame=False))]),
        Sheet("グループの平均", ["平均", Block(means), "標準化した値の平均", Block(standardized)]),
    ]
    report = (
        f"第{scores.shape[1]}主成分までの得点にウォード法（ユークリッド距離）を適用し、"
        f"{k}グループ（{'、'.join(f'{size}件' for size in sizes)}）に分けた。"
    )
    card = layout.card("groups", parts, form.take_controls())
    return Groups(card, legend, (numbers - 1).tolist(), sheets, report)


def _dendrogram(tree: Any, groups: Any, names: list[str]) -> Json:
    """The top of the tree. A leaf is one row or, in a large table, a cluster of them."""
    n, k = len(names), groups.max() + 1
    members = tree.cut(min(n, _LEAVES))
    leaves = list(dict.fromkeys(members[tree.order].tolist()))
    rows = [np.flatnonzero(members == leaf) for leaf in leaves]
    nodes = [(0.0, leaves.index(members[i]), int(groups[i])) for i in range(n)]
    links = []
    for step, (height, pair) in enumerate(zip(tree.heights.tolist(), tree.merges, strict=True)):
        (left, top, group), (right, bottom, _) = nodes[pair[0]], nodes[pair[1]]
        drawn = step >= n - len(leaves)
        nodes.append((height if drawn else 0, (top + bottom) / 2, group))
        if drawn:
            points = [[left, top], [height, top], [height, bottom], [right, bottom]]
            links.append({"points": points, "group": group if step < n - k else None})
    return layout.figure(
        "dendrogram",
        "デンドログラム",
        "破線の位置で切って、グループに分けています。",
        names=[names[own[0]] if len(own) == 1 else f"（{len(own)}行）" for own in rows],
        groups=[int(groups[own[0]]) for own in rows],
        links=links,
        cut=float(tree.heights[n - k - 1 : n - k + 1].mean()),
    )
