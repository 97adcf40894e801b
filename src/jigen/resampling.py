"""乱数を使って、主成分の数と軸の確かさを調べます。

乱数には、numpy の版が変わっても同じ列を返す RandomState を使います。
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .components import PCAResult, pca, pca_from_matrix
from .errors import DataError
from .inputs import Array, Data, as_table, check_count
from .results import Result, brief, component_names, frame_of, html

if TYPE_CHECKING:
    import pandas as pd


def parallel_analysis(
    data: Data,
    standardize: bool = True,
    *,
    n_draws: int = 200,
    quantile: float = 0.95,
    seed: int = 0,
) -> ParallelResult:
    """平行分析をします。固有値を、同じ大きさの無相関な正規乱数の固有値と比べます。

    - `data`：行が個体、列が変数の DataFrame か2次元配列。
    - `standardize`：`True` なら相関行列で比べます。
      `False` なら、乱数の分散を各列にそろえ、共分散行列で比べます。
    - `n_draws`：乱数のデータを作る回数。
    - `quantile`：乱数の固有値のどの分位点を基準にするか。
    - `seed`：乱数の種。同じ種なら同じ結果になります。

    >>> import jigen
    >>> print(jigen.parallel_analysis(jigen.datasets.survey()).n_components)
    3
    """
    fit = pca(data, standardize)
    return _compare_with_noise(fit, len(fit.scores), n_draws, quantile, seed)


def parallel_analysis_from_matrix(
    matrix: Data, n_samples: int, *, n_draws: int = 200, quantile: float = 0.95, seed: int = 0
) -> ParallelResult:
    """相関行列と行の数 `n_samples` から平行分析をします。共分散行列は相関行列に直します。

    >>> import jigen
    >>> R = jigen.datasets.holzinger_swineford()
    >>> print(jigen.parallel_analysis_from_matrix(R, n_samples=301).n_components)
    3
    """
    n = check_count("n_samples", n_samples, least=2)
    return _compare_with_noise(pca_from_matrix(matrix, True), n, n_draws, quantile, seed)


def _compare_with_noise(
    fit: PCAResult, n: int, n_draws: int, quantile: float, seed: int
) -> ParallelResult:
    _check_share("quantile", quantile)
    random, sd = _generator(seed), np.sqrt(fit.variances)
    draws = range(check_count("n_draws", n_draws))
    simulated = np.array([_noise(random, n, sd, fit.standardized).eigenvalues for _ in draws])
    thresholds = np.quantile(simulated, quantile, axis=0)
    eigenvalues = fit.eigenvalues[: len(thresholds)]
    leading_wins = np.cumprod(eigenvalues > thresholds * (1 + 1e-12))
    return ParallelResult(eigenvalues, thresholds, simulated, int(leading_wins.sum()), quantile)


def _noise(random: np.random.RandomState, n: int, sd: Array, standardize: bool) -> PCAResult:
    """n 行の無相関な正規乱数を主成分分析します。"""
    p = len(sd)
    if n <= max(p, 5000):
        return pca(random.standard_normal((n, p)) * sd, standardize)
    # Bartlett's decomposition draws the covariance matrix itself, at a cost free of n.
    root = np.tril(random.standard_normal((p, p)), -1)
    root += np.diag(np.sqrt(random.chisquare(n - 1 - np.arange(p))))
    return pca_from_matrix(root @ root.T * np.outer(sd, sd) / (n - 1), standardize)


def _generator(seed: int) -> np.random.RandomState:
    return np.random.RandomState(check_count("seed", seed, 2**32 - 1, least=0))


def _check_share(name: str, value: float) -> None:
    if not (isinstance(value, float | np.floating) and 0 < value < 1):
        raise DataError(f"{name}={value!r} は指定できません。0 と 1 の間の数にしてください。")


@dataclass(frozen=True, eq=False, repr=False)
class ParallelResult(Result):
    """平行分析の結果です。

    - `eigenvalues`：データの固有値。形は (k,)。
    - `thresholds`：基準値、つまり乱数の固有値の分位点。形は (k,)。
    - `simulated`：乱数の固有値のすべて。形は (n_draws, k)。
    - `n_components`：第1主成分から続けて基準値を上回った主成分の数。
    - `quantile`：基準にした分位点。
    """

    eigenvalues: Array
    thresholds: Array
    simulated: Array
    n_components: int
    quantile: float

    def summary(self) -> pd.DataFrame:
        """固有値と基準値を並べた表を返します。

        >>> import jigen
        >>> print(jigen.parallel_analysis(jigen.datasets.survey()).summary().head(4).round(2))
              固有値   基準値
        PC1  3.79  1.42
        PC2  1.88  1.31
        PC3  1.64  1.23
        PC4  0.68  1.17
        """
        names = component_names(len(self.eigenvalues))
        return frame_of(names, {"固有値": self.eigenvalues, "基準値": self.thresholds})

    def __repr__(self) -> str:
        return (
            f"ParallelResult(n_components={self.n_components}, "
            f"eigenvalues={brief(self.eigenvalues)}, thresholds={brief(self.thresholds)})"
        )

    def _repr_html_(self) -> str:
        return html(f"平行分析：残す主成分は{self.n_components}個", self.summary())


def bootstrap_axes(
    data: Data,
    standardize: bool = False,
    n_components: int = 2,
    *,
    n_resamples: int = 1000,
    seed: int = 0,
) -> BootstrapResult:
    """行を復元抽出しては主成分分析をやり直し、軸と固有値のぶれを調べます。

    - `data`、`standardize`：`pca` と同じです。
    - `n_components`：調べる主成分の数。
    - `n_resamples`：復元抽出の回数。同じ行ばかりで軸が決まらない標本は引き直します。
    - `seed`：乱数の種。同じ種なら同じ結果になります。

    >>> import jigen
    >>> boot = jigen.bootstrap_axes(jigen.datasets.employees())
    >>> print(f"{boot.angles[:, 0].mean():.1f}")
    3.8
    """
    check_count("n_resamples", n_resamples)
    fit = pca(data, standardize, n_components)
    values = np.ascontiguousarray(as_table(data).values)  # so that a row is one piece of memory
    random, n = _generator(seed), len(values)
    draws = []
    for _ in range(20 * n_resamples + 100):
        try:
            draw = pca(values.take(random.randint(n, size=n), axis=0), standardize, n_components)
        except DataError:  # a column came out constant
            continue
        if draw.eigenvalues[-1] > 1e-8 * fit.eigenvalues[-1] > 0:
            draws.append((draw.eigenvalues, draw.eigenvectors))
        if len(draws) == n_resamples:
            break
    else:
        raise DataError("ほとんどの復元抽出で軸が決まりません。n_components を減らしてください。")
    eigenvalues, vectors = map(np.array, zip(*draws, strict=True))
    cosines = np.einsum("bpk,pk->bk", vectors, fit.eigenvectors)
    vectors *= np.where(cosines < 0, -1, 1)[:, None, :]
    angles = np.degrees(np.arccos(np.minimum(np.abs(cosines), 1)))
    return BootstrapResult(fit, eigenvalues, vectors, angles)


@dataclass(frozen=True, eq=False, repr=False)
class BootstrapResult(Result):
    """ブートストラップの結果です。B は復元抽出の回数です。

    - `fit`：元のデータの主成分分析の結果。
    - `eigenvalues`：各回の固有値。形は (B, k)。
    - `eigenvectors`：各回の固有ベクトル。元の軸と向きをそろえてあり、形は (B, p, k)。
    - `angles`：各回の軸と元の軸のなす角。形は (B, k)。
      向きが `180°` 違っても同じ軸なので、`0°` から `90°` の値です。
    """

    fit: PCAResult
    eigenvalues: Array
    eigenvectors: Array
    angles: Array

    def summary(self, level: float = 0.95) -> pd.DataFrame:
        """固有値のパーセンタイル区間と、軸のぶれの角度（中央値と `level` 分位点）の表を返します。

        >>> import jigen
        >>> print(jigen.bootstrap_axes(jigen.datasets.employees()).summary().round(1))
              固有値   下限    上限  角度の中央値  角度の95%点
        PC1  12.1  8.0  16.2     3.2      9.2
        PC2   2.1  1.4   2.8     3.2      9.2
        """
        _check_share("level", level)
        low, high = np.quantile(self.eigenvalues, [(1 - level) / 2, (1 + level) / 2], axis=0)
        typical, worst = np.quantile(self.angles, [0.5, level], axis=0)
        eigenvalues = {"固有値": self.fit.eigenvalues, "下限": low, "上限": high}
        angles = {"角度の中央値": typical, f"角度の{100 * level:g}%点": worst}
        return frame_of(component_names(self.fit.n_components), eigenvalues | angles)

    def __repr__(self) -> str:
        median = brief(np.median(self.angles, axis=0))
        return f"BootstrapResult(n_resamples={len(self.angles)}, median_angles={median})"

    def _repr_html_(self) -> str:
        return html(f"ブートストラップ（{len(self.angles)}回、区間は95%）", self.summary())
