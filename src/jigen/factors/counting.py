"""因子の数を決める手がかり：平行分析、MAP、BIC、適合度。"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.distributions import chi_square_p_value
from ..core.inputs import check_count, check_share, generator
from ..core.linalg import descending_eigh, random_scatter, to_correlation
from ..core.progress import progress
from ..core.results import Result, if_known, present
from ..core.table import Table
from ..core.types import Array, Data, Mask, Names, Tabular
from ..correlations.estimate import Correlations, correlate, given_matrix
from ..correlations.sample import Kind, Missing, Sample
from .analysis import check_enough_variables
from .extraction import extract
from .fit import bartlett_chi_square, degrees_of_freedom, discrepancy, most_factors, rmsea

AT_ONCE = 10  # random matrices; all of them together would fill the memory for a wide table


def count_factors(
    data: Data,
    max_factors: int = 8,
    *,
    missing: Missing = None,
    correlation: Kind = "pearson",
    n_draws: int = 200,
    quantile: float = 0.95,
    seed: int = 0,
    columns: Names = None,
) -> FactorCountResult:
    """因子の数の手がかりとして、平行分析、MAP、BIC、適合度を並べます。

    この平行分析は、対角成分を SMC（重相関係数の2乗）に替えた相関行列の固有値を使います。
    主成分分析の固有値を使う `parallel_analysis` は、相関の強い因子を見落とします。
    psych の `fa.parallel` では `SMC=TRUE` に当たり、その既定とは答えが違うことがあります。
    行が多いと、ごく弱い因子も数えます。MAP や負荷量と見比べて決めてください。

    - `max_factors`：MAP、BIC、適合度を調べる因子の数の上限。変数の数 − 1 までに切り詰めます。
    - `data`、`missing`、`correlation`、`columns`：`factor_analysis` と同じです。
    - `n_draws`、`quantile`、`seed`：`parallel_analysis` と同じです。

    >>> import jigen
    >>> counts = jigen.count_factors(jigen.datasets.survey(), max_factors=4)
    >>> print(counts.n_factors, counts.n_factors_map, counts.n_factors_bic)
    3 3 3
    """
    given = correlate(data, columns, missing, correlation)
    return _count(given, max_factors, n_draws, quantile, seed)


def count_factors_from_matrix(
    matrix: Data,
    n_samples: int,
    max_factors: int = 8,
    *,
    n_draws: int = 200,
    quantile: float = 0.95,
    seed: int = 0,
) -> FactorCountResult:
    """相関行列（または共分散行列）と行の数 `n_samples` から、`count_factors` と同じ計算をします。

    >>> import jigen
    >>> R = jigen.datasets.holzinger_swineford()
    >>> print(jigen.count_factors_from_matrix(R, n_samples=301).n_factors)
    3
    """
    return _count(given_matrix(matrix, n_samples), max_factors, n_draws, quantile, seed)


def _count(
    given: Correlations, max_factors: int, n_draws: int, quantile: float, seed: int
) -> FactorCountResult:
    p, n = len(given.columns), given.sample.n_effective
    check_enough_variables(p)
    check_share("quantile", quantile)
    most = min(check_count("max_factors", max_factors), p - 1)
    correlation, random = given.invertible(), generator(seed)

    draws = range(check_count("n_draws", n_draws))
    noise = [
        _reduced_eigenvalues(np.array([random_scatter(random, n, p) for _ in some]))
        for some in progress([draws[at : at + AT_ONCE] for at in draws[::AT_ONCE]], "平行分析")
    ]
    eigenvalues = _reduced_eigenvalues(correlation)
    thresholds = np.quantile(np.vstack(noise), quantile, axis=0)
    leading_wins = np.cumprod(eigenvalues > np.maximum(thresholds, 0))

    # Each of these starts with the model of no factors, so that it too can be the best.
    partials = _mean_squared_partials(correlation, most)
    counts = progress(range(most + 1), "因子の数ごとの適合度")
    chi_square, df, p_value, error, improper = np.array([_fit(given, k) for k in counts]).T
    bic = chi_square - df * math.log(n)
    return FactorCountResult(
        n_factors=min(int(leading_wins.sum()), most_factors(p)),
        n_factors_map=int(np.argmin(partials)),
        n_factors_bic=None if np.isnan(bic).all() else int(np.nanargmin(bic)),
        eigenvalues=eigenvalues,
        thresholds=thresholds,
        quantile=quantile,
        map=partials[1:],
        bic=bic[1:],
        chi_square=chi_square[1:],
        df=df[1:].astype(int),
        p_value=p_value[1:],
        rmsea=error[1:],
        improper=improper[1:].astype(bool),
        sample=given.sample,
    )


def _reduced_eigenvalues(scatter: Array) -> Array:
    """対角成分を SMC に替えた相関行列の固有値を、大きい順に返します。行列は重ねて渡せます。"""
    reduced = to_correlation(scatter)
    at = np.arange(reduced.shape[-1])
    reduced[..., at, at] -= 1 / np.linalg.diagonal(np.linalg.inv(reduced))
    return np.linalg.eigvalsh(reduced)[..., ::-1]


def _mean_squared_partials(correlation: Array, most: int) -> Array:
    """主成分を 0 個から most 個まで取り除いた後の、偏相関係数の2乗の平均。"""
    values, vectors = descending_eigh(correlation)
    loadings, pairs = vectors * np.sqrt(values), np.triu_indices(len(values), 1)
    partials = (to_correlation(loadings[:, k:] @ loadings[:, k:].T) for k in range(most + 1))
    return np.array([np.mean(partial[pairs] ** 2) for partial in partials])


def _fit(given: Correlations, k: int) -> tuple[float, int, float, float, bool]:
    """k 因子の最尤解の χ²、自由度、p 値、RMSEA と、不適解かどうか。"""
    p = len(given.columns)
    df = degrees_of_freedom(p, k)
    if df < 0 or given.sample.correlation == "polychoric":
        return math.nan, df, math.nan, math.nan, False
    found = extract(given.matrix, k) if k else None
    objective = discrepancy(given.matrix, found.implied() if found else np.eye(p))
    chi_square = bartlett_chi_square(objective, given.sample, p, k)
    improper = found is not None and bool((found.at_bound | found.unsettled).any())
    error = rmsea(chi_square, df, given.sample.n_effective)
    return chi_square, df, chi_square_p_value(chi_square, df), error, improper


@dataclass(frozen=True, eq=False, repr=False)
class FactorCountResult(Result):
    """因子の数の手がかりです。どの基準も、共通因子が見当たらなければ 0 と答えます。

    - `n_factors`：平行分析の答え。最初から続けて基準値を上回った固有値の数です。
    - `n_factors_map`、`n_factors_bic`：MAP と BIC が最小になる因子の数。
    - `eigenvalues`、`thresholds`：対角成分を SMC にした相関行列の固有値と、乱数から決めた基準値。
    - `quantile`：基準値にした分位点。
    - `sample`：行の数と、欠損値の扱いの記録。

    次の配列には、因子の数が 1 から `max_factors` までの値が順に入ります。

    - `map`：その数だけ主成分を取り除いた後の、偏相関係数の2乗の平均。
    - `chi_square`、`df`、`p_value`、`rmsea`：最尤法の適合度。自由度が負なら `nan` です。
    - `bic`：`chi_square - df log(n)`。
    - `improper`：最尤解がヘイウッドケースか、収束しなかったときに `True`。

    ポリコリック相関では検定が成り立たないので、適合度と BIC は `nan`、
    `n_factors_bic` は `None` です。
    """

    n_factors: int
    n_factors_map: int
    n_factors_bic: int | None
    eigenvalues: Array
    thresholds: Array
    quantile: float
    map: Array
    bic: Array
    chi_square: Array
    df: NDArray[np.int_]
    p_value: Array
    rmsea: Array
    improper: Mask
    sample: Sample

    def summary(self, *, as_frame: bool = True) -> Tabular:
        """因子の数ごとに、それぞれの基準の値を並べた表を返します。

        >>> import jigen
        >>> counts = jigen.count_factors(jigen.datasets.survey(), max_factors=4)
        >>> print(*counts.summary().columns)
        固有値 基準値 MAP BIC χ² 自由度 RMSEA 不適解
        """
        k = len(self.map)
        columns: dict[str, ArrayLike] = {
            "固有値": self.eigenvalues[:k],
            "基準値": self.thresholds[:k],
            "MAP": self.map,
        }
        if self.n_factors_bic is not None:
            columns |= {"BIC": self.bic, "χ²": self.chi_square, "自由度": self.df}
            columns |= {"RMSEA": self.rmsea, "不適解": np.where(self.improper, "あり", "")}
        return present(Table(columns, rows=range(1, k + 1), rows_name="因子の数"), as_frame)

    def report(self) -> str:
        """それぞれの基準の答えを、論文の文にします。

        >>> import jigen
        >>> print(jigen.count_factors(jigen.datasets.survey(), max_factors=4).report())
        対角成分を SMC とした平行分析は3因子、MAP は3因子、BIC は3因子を示唆した。
        """
        answers = {
            "対角成分を SMC とした平行分析": self.n_factors,
            "MAP ": self.n_factors_map,
            "BIC ": self.n_factors_bic,
        }
        if not any(answers.values()):
            return "どの基準からも、共通因子は見いだされなかった。"
        found = "、".join(f"{name}は{k}因子" for name, k in answers.items() if k is not None)
        most = len(self.map)
        cut_short = most < most_factors(len(self.eigenvalues))
        if cut_short and most in (self.n_factors_map, self.n_factors_bic):
            return f"{found}を示唆した。ただし、平行分析のほかは{most}因子までしか調べていない。"
        return f"{found}を示唆した。"

    def __repr__(self) -> str:
        return (
            f"FactorCountResult(n_factors={self.n_factors}, n_factors_map={self.n_factors_map}"
            f"{if_known('n_factors_bic', self.n_factors_bic)})"
        )

    def _display(self) -> list[str | Table]:
        return [self.report(), self.summary(as_frame=False)]
