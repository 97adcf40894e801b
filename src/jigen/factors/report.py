"""因子分析の結果を、論文の文と表にします。"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from ..core.errors import quote
from ..core.inputs import pick
from ..core.naming import item_names
from ..core.paper import chi_square_test, coefficient, pattern_order, salient_loadings, span
from ..core.types import Array
from ..core.workbook import Block, Sheet
from ..correlations.sample import describe_sample, describe_test_size
from .methods import METHODS, ROTATIONS

if TYPE_CHECKING:
    from .result import FactorResult

NOT_CONVERGED = "推定は収束しなかった。"
UNTESTABLE = "自由度が0のため、適合度は評価できなかった。"


def sentences(fa: FactorResult, salient: float) -> dict[str, str]:
    """結果の段落を、話題ごとに返します。"""
    share = fa.communalities.mean()
    heywood = f"{_named(fa, fa.heywood)}の独自性が下限に達した（ヘイウッドケース）。"
    parts = {
        "sample": describe_sample(fa.sample),
        "method": _method(fa),
        "problems": ("" if fa.converged else NOT_CONVERGED) + (heywood if fa.heywood else ""),
        "variance": f"{fa.n_factors}因子で全分散の{share:.1%}を説明し、"
        f"共通性は {span(fa.communalities)} であった。",
        "items": "".join(_items(fa, salient)),
        "correlations": describe_correlations(fa.factor_correlations) if fa.oblique else "",
        "fit": _fit(fa),
    }
    return {topic: text for topic, text in parts.items() if text}


def _named(fa: FactorResult, items: Iterable[Hashable]) -> str:
    return quote(map(item_names(fa.columns).get, items))


def _method(fa: FactorResult) -> str:
    matrix = "のポリコリック相関行列" if fa.sample.correlation == "polychoric" else ""
    analysis = (
        f"{len(fa.columns)}項目{matrix}について、因子数を{fa.n_factors}として、"
        f"{METHODS[fa.method].title}による因子分析を"
    )
    if fa.n_factors == 1:
        return f"{analysis}行った。"
    if fa.rotation is None:
        return f"{analysis}行った（回転なし）。"
    rotator = ROTATIONS[fa.rotation]
    return f"{analysis}行い、{rotator.title}（{rotator.detail}）を施した。"


def _items(fa: FactorResult, salient: float) -> Iterator[str]:
    counts, least = salient_loadings(fa.loadings, salient).sum(axis=1), coefficient(salient)
    home = np.where(counts > 0, np.abs(fa.loadings).argmax(axis=1), -1)
    yield f"負荷量の絶対値が {least} 以上の項目を、最も強く負荷する因子に割り当てた。"
    for j, items in enumerate(fa.items_by_factor(salient).values()):
        if not items:
            yield f"第{j + 1}因子に割り当てられた項目はなかった。"
            continue
        loadings = fa.loadings[home == j, j]
        names = f"{_named(fa, items[:3])}{'など' if len(items) > 3 else 'の'}{len(items)}項目"
        negative = f"、うち{(loadings < 0).sum()}項目は負" if (loadings < 0).any() else ""
        negative = "、符号は負" if len(items) == 1 and negative else negative
        yield f"第{j + 1}因子には{names}が負荷した（絶対値 {span(np.abs(loadings))}{negative}）。"
    if weak := pick(fa.columns, counts == 0):
        yield f"{_named(fa, weak)}は、どの因子への負荷量も {least} に満たなかった。"
    if crossing := pick(fa.columns, counts > 1):
        yield f"{_named(fa, crossing)}は、複数の因子に {least} 以上の負荷を示した。"


def describe_correlations(correlations: Array) -> str:
    """因子間相関の範囲を述べる文。因子が1つなら空です。"""
    pairs = correlations[np.triu_indices(len(correlations), 1)]
    return f"因子間相関は {span(pairs)} であった。" if pairs.size else ""


def describe_rmsea(rmsea: float, interval: tuple[float, float]) -> str:
    """RMSEA とその信頼区間。"""
    low, high = (coefficient(limit, 3) for limit in interval)
    return f"RMSEA = {coefficient(rmsea, 3)}（90%信頼区間 [{low}, {high}]）"


def _fit(fa: FactorResult) -> str:
    if fa.df == 0:
        return UNTESTABLE
    if math.isnan(fa.chi_square):
        return (
            "ポリコリック相関には正規分布に基づく χ² 検定を適用できないため、"
            f"当てはまりは残差で評価した（RMSR = {coefficient(fa.rmsr, 3)}）。"
        )
    test = chi_square_test(fa.chi_square, fa.df, fa.p_value)
    rmsea = describe_rmsea(fa.rmsea, fa.rmsea_interval)
    return f"適合度は {test}、{rmsea}であった。{describe_test_size(fa.sample)}"


def sheets(fa: FactorResult, salient: float) -> list[Sheet]:
    """論文の表、因子得点、結果の段落のシートを返します。"""
    order = pattern_order(fa.loadings)
    bold = np.pad(salient_loadings(fa.loadings[order], salient), [(0, 0), (0, 1)])
    pattern: list[Block | str] = [Block(fa.loadings_table(sort=True, as_frame=False), bold)]
    others = [Sheet("因子寄与", [Block(fa.summary(as_frame=False), decimals=3)])]
    if fa.oblique and fa.n_factors > 1:
        pattern += ["因子間相関", Block(fa.factor_correlations_table(as_frame=False))]
        others.append(Sheet("因子構造", [Block(fa.structure_table(as_frame=False).take(order))]))
    if fa._standardized is not None:
        scores = Block(fa.scores_table(as_frame=False), decimals=3)
        others.append(Sheet("因子得点", [scores]))
    note = f"注：N = {fa.n_samples:,}。{_method(fa)}太字は絶対値が {coefficient(salient)} 以上。"
    return [Sheet("因子負荷量", [*pattern, note]), *others, Sheet("報告文", [fa.report(salient)])]
