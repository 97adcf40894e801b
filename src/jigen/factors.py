"""最尤法による因子分析。"""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from .errors import ConvergenceWarning, DataError, HeywoodWarning, quote
from .inputs import (
    Array,
    Data,
    Labels,
    Names,
    as_covariance,
    as_table,
    center,
    check_count,
    invertible_correlation,
    pick,
)
from .likelihood import MIN_UNIQUENESS, chi_square_p_value, maximum_likelihood
from .results import Result, describe_test, factor_names, frame, frame_of, from_data, html
from .rotation import RotationResult, promax, unrotated, varimax

if TYPE_CHECKING:
    import pandas as pd

Rotation: TypeAlias = Literal["varimax", "promax"] | None
ScoreMethod: TypeAlias = Literal["regression", "bartlett"]

ROTATIONS: dict[Rotation, tuple[Callable[[Array], RotationResult], str]] = {
    "varimax": (varimax, "バリマックス回転"),
    "promax": (promax, "プロマックス回転"),
    None: (unrotated, "回転なし"),
}


def factor_analysis(
    data: Data, n_factors: int, rotation: Rotation = "varimax", *, columns: Names = None
) -> FactorResult:
    """データの相関行列を、最尤法で因子分析します。

    - `data`：行が個体、列が変数の DataFrame か2次元配列。
    - `n_factors`：因子の数。
    - `rotation`：`"varimax"`（直交回転）、`"promax"`（斜交回転）、`None`（回転なし）。
    - `columns`：変数の名前。省くと DataFrame の列名か、x1, x2, … です。

    独自性が下限の `0.005` に達すると `HeywoodWarning`、
    計算が収束しないと `ConvergenceWarning` で知らせます。

    >>> import jigen
    >>> fa = jigen.factor_analysis(jigen.datasets.survey(), 3, rotation="promax")
    >>> print(fa.loadings[:4].round(2))
    [[ 0.77 -0.03  0.05]
     [ 0.79 -0.01 -0.02]
     [ 0.77 -0.05 -0.01]
     [-0.63 -0.1   0.02]]
    """
    table = as_table(data, columns)
    z, _, _ = center(table, standardize=True)
    return _fit(z.T @ z, table.columns, len(z), n_factors, rotation, z, table.rows)


def factor_analysis_from_matrix(
    matrix: Data,
    n_factors: int,
    n_samples: int,
    rotation: Rotation = "varimax",
    *,
    columns: Names = None,
) -> FactorResult:
    """相関行列（または共分散行列）から因子分析をします。因子得点は求まりません。

    - `matrix`：対称で正定値の行列（DataFrame か2次元配列）。
    - `n_samples`：行列の元になったデータの行の数。適合度の検定に使います。
    - `n_factors`、`rotation`、`columns`：`factor_analysis` と同じです。

    >>> import jigen
    >>> R = jigen.datasets.holzinger_swineford()
    >>> fa = jigen.factor_analysis_from_matrix(R, 3, n_samples=301)
    >>> print(f"{fa.chi_square:.2f} {fa.df} {fa.p_value:.3f}")
    22.38 12 0.034
    """
    covariance, names, _ = as_covariance(matrix, columns)
    return _fit(covariance, names, n_samples, n_factors, rotation)


def _degrees_of_freedom(p: int, k: int) -> int:
    return ((p - k) ** 2 - (p + k)) // 2


def _fit(
    covariance: Array,
    columns: Labels,
    n: int,
    n_factors: int,
    rotation: Rotation,
    z: Array | None = None,
    rows: Any = None,
) -> FactorResult:
    p = len(columns)
    if rotation not in list(ROTATIONS):
        raise DataError(
            f'rotation={rotation!r} は使えません。"varimax"、"promax"、None から選びます。'
        )
    if p < 3:
        raise DataError(f"変数が{p}個しかありません。因子分析には3個以上の変数が必要です。")
    k = check_count("n_factors", n_factors)
    if k > (most := max(m for m in range(1, p) if _degrees_of_freedom(p, m) >= 0)):
        raise DataError(
            f"n_factors={k} は、{p}個の変数には多すぎます。自由度が負になり、解が決まりません。"
            f"因子を{most}個以下にするか、変数を増やしてください。"
        )
    correlation = invertible_correlation(covariance, columns, n)

    best = maximum_likelihood(correlation, k)
    if best.unsettled().any():
        message = (
            f"{quote(pick(columns, best.unsettled()))}の独自性の推定が収束しませんでした。"
            "因子の数を減らすか、変数を見直してください。"
        )
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
    if best.at_bound().any():
        message = (
            f"ヘイウッドケースです。{quote(pick(columns, best.at_bound()))}の独自性が"
            f"下限の {MIN_UNIQUENESS} に達しました。因子の数や変数の選び方を見直してください。"
        )
        warnings.warn(message, HeywoodWarning, stacklevel=3)

    rotated = ROTATIONS[rotation][0](unrotated(best.loadings(k)).loadings)
    uniquenesses = np.exp(best.log_psi)
    objective, df = max(best.objective, 0.0), _degrees_of_freedom(p, k)
    chi_square = (n - 1 - (2 * p + 5) / 6 - 2 * k / 3) * objective
    return FactorResult(
        loadings=rotated.loadings,
        structure=rotated.structure,
        factor_correlations=rotated.factor_correlations,
        uniquenesses=uniquenesses,
        communalities=1 - uniquenesses,
        correlation=correlation,
        objective=objective,
        chi_square=chi_square,
        df=df,
        p_value=chi_square_p_value(chi_square, df),
        rmsea=math.sqrt(max(chi_square / (df * n) - 1 / (n - 1), 0)) if df else math.nan,
        columns=columns,
        rotation=rotation,
        n_samples=int(n),
        n_factors=k,
        _standardized=z,
        _rows=rows,
    )


@dataclass(frozen=True, eq=False, repr=False)
class FactorResult(Result):
    """因子分析の結果です。n は行の数、p は変数の数、k は因子の数です。

    因子は負荷量の2乗和が大きい順に並べ、負荷量の合計が正になる向きにします。

    - `loadings`：因子負荷量（斜交回転では因子パターン）。形は (p, k)。
    - `structure`：因子構造、つまり変数と因子の相関係数。直交回転では `loadings` と同じです。
    - `factor_correlations`：因子間相関。形は (k, k) で、直交回転では単位行列です。
    - `uniquenesses`、`communalities`：独自性と共通性。形は (p,) で、足すと 1 です。
    - `correlation`：分析した相関行列。
    - `objective`：最尤法が最小にした、モデルと相関行列の食い違い F。
    - `chi_square`、`df`、`p_value`：適合度の検定。
      統計量はバートレットの補正をした `(n - 1 - (2p + 5)/6 - 2k/3) F` です。
    - `rmsea`：R言語の `psych` と同じ `sqrt(max(chi_square/(df n) - 1/(n - 1), 0))`。
      自由度が 0 のとき、`p_value` と `rmsea` は `nan` です。
    - `columns`、`rotation`、`n_samples`、`n_factors`：変数の名前、回転の方法、n、k。
    """

    loadings: Array
    structure: Array
    factor_correlations: Array
    uniquenesses: Array
    communalities: Array
    correlation: Array
    objective: float
    chi_square: float
    df: int
    p_value: float
    rmsea: float
    columns: Labels
    rotation: Rotation
    n_samples: int
    n_factors: int
    _standardized: Array | None
    _rows: Any

    def scores(self, method: ScoreMethod = "regression") -> Array:
        """因子得点を推定します。形は (n, k) です。

        - `method`：`"regression"`（回帰法）か `"bartlett"`（バートレット法）。

        >>> import jigen
        >>> fa = jigen.factor_analysis(jigen.datasets.survey(), 3)
        >>> print(fa.scores("bartlett")[:2].round(2))
        [[ 2.11  0.24  0.05]
         [-0.99  1.19 -1.9 ]]
        """
        if method == "regression":
            weights = np.linalg.solve(self.correlation, self.structure)
        elif method == "bartlett":
            weighted = self.loadings / self.uniquenesses[:, None]
            weights = weighted @ np.linalg.pinv(self.loadings.T @ weighted)
        else:
            raise DataError(f'method={method!r} は使えません。"regression" か "bartlett" です。')
        return np.asarray(from_data(self._standardized) @ weights)

    def summary(self) -> pd.DataFrame:
        """因子ごとの因子寄与、寄与率、累積寄与率の表を返します。

        因子寄与は、因子パターンと因子構造の積を変数について足したものです。
        直交回転では負荷量の2乗和に等しく、どの回転でも合計は共通性の合計になります。

        >>> import jigen
        >>> print(jigen.factor_analysis(jigen.datasets.survey(), 3).summary().round(3))
              因子寄与    寄与率  累積寄与率
        因子1  2.193  0.183  0.183
        因子2  1.808  0.151  0.333
        因子3  1.760  0.147  0.480
        """
        explained = (self.loadings * self.structure).sum(axis=0)
        ratios = explained / len(self.columns)
        return frame_of(
            factor_names(self.n_factors),
            {"因子寄与": explained, "寄与率": ratios, "累積寄与率": ratios.cumsum()},
        )

    def loadings_table(self, sort: bool = False) -> pd.DataFrame:
        """因子負荷量に共通性の列を添えた、報告用の表を返します。

        - `sort`：`True` なら、変数を最も強く負荷する因子ごとにまとめ、絶対値の大きい順に並べます。

        >>> import jigen
        >>> fa = jigen.factor_analysis(jigen.datasets.survey(), 3)
        >>> print(fa.loadings_table(sort=True).head(2).round(2))
              因子1   因子2   因子3   共通性
        成長   0.76  0.15  0.09  0.60
        達成感  0.74  0.13  0.15  0.59
        """
        values = np.column_stack([self.loadings, self.communalities])
        table = frame(values, self.columns, [*factor_names(self.n_factors), "共通性"])
        size = np.abs(self.loadings)
        return table.iloc[np.lexsort([-size.max(axis=1), size.argmax(axis=1)])] if sort else table

    def structure_table(self) -> pd.DataFrame:
        """因子構造の表（行が変数、列が因子）を返します。

        >>> import jigen
        >>> fa = jigen.factor_analysis(jigen.datasets.survey(), 3, rotation="promax")
        >>> print(fa.structure_table().head(2).round(2))
              因子1   因子2   因子3
        達成感  0.77  0.31  0.26
        成長   0.78  0.31  0.20
        """
        return frame(self.structure, self.columns, factor_names(self.n_factors))

    def factor_correlations_table(self) -> pd.DataFrame:
        """因子間相関の表を返します。

        >>> import jigen
        >>> fa = jigen.factor_analysis(jigen.datasets.survey(), 3, rotation="promax")
        >>> print(fa.factor_correlations_table().round(2))
              因子1   因子2   因子3
        因子1  1.00  0.42  0.29
        因子2  0.42  1.00  0.32
        因子3  0.29  0.32  1.00
        """
        names = factor_names(self.n_factors)
        return frame(self.factor_correlations, names, names)

    def scores_table(self, method: ScoreMethod = "regression") -> pd.DataFrame:
        """因子得点の表を返します。行の名前は、元の DataFrame のものを引き継ぎます。

        >>> import jigen
        >>> fa = jigen.factor_analysis(jigen.datasets.survey(), 3)
        >>> print(fa.scores_table().head(2).round(2))
            因子1   因子2   因子3
        0  1.72  0.31  0.13
        1 -0.80  0.71 -1.37
        """
        return frame(self.scores(method), self._rows, factor_names(self.n_factors))

    def __repr__(self) -> str:
        return (
            f"FactorResult(n_samples={self.n_samples}, n_variables={len(self.columns)}, "
            f"n_factors={self.n_factors}, rotation={self.rotation!r}, "
            f"chi_square={self.chi_square:.2f}, df={self.df})"
        )

    def _repr_html_(self) -> str:
        title = f"最尤法の因子分析（{self.n_samples}行、{ROTATIONS[self.rotation][1]}）"
        parts: list[str | pd.DataFrame] = [title, self.loadings_table()]
        if self.rotation == "promax":
            parts += ["因子間相関", self.factor_correlations_table()]
        if self.df == 0:
            return html(*parts, "自由度が 0 なので、適合度は検定できません。")
        test = describe_test(self.chi_square, self.df, self.p_value)
        return html(*parts, f"適合度：{test}、RMSEA = {self.rmsea:.3f}")
