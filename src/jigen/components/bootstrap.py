"""ブートストラップ：主成分の軸と固有値の確かさを調べます。"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..core.errors import DataError
from ..core.inputs import (
    as_table,
    check_count,
    check_share,
    generator,
)
from ..core.progress import progress
from ..core.results import (
    Result,
    brief,
    component_names,
    present,
)
from ..core.table import Table
from ..core.types import Array, Data, Tabular
from .analysis import pca
from .intervals import REASONS, doubts, interval
from .result import PCAResult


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
    values = np.ascontiguousarray(as_table(data).values)  # so that a row is one piece of memory
    fit = pca(data, standardize, n_components)
    random, n = generator(seed), len(values)
    k = fit.n_components
    with_next = min(k + 1, n - 1, len(fit.columns))  # to see how close the next eigenvalue is
    tries = iter(range(20 * n_resamples + 100))

    def resample() -> tuple[Array, Array]:
        for _ in tries:
            with suppress(DataError):  # a column came out constant
                draw = pca(values.take(random.randint(n, size=n), axis=0), standardize, with_next)
                if draw.eigenvalues[k - 1] > 1e-8 * fit.eigenvalues[-1] > 0:
                    return draw.eigenvalues, draw.eigenvectors[:, :k]
        raise DataError("ほとんどの復元抽出で軸が決まりません。n_components を減らしてください。")

    draws = [resample() for _ in progress(range(n_resamples), "ブートストラップ")]
    eigenvalues, vectors = map(np.array, zip(*draws, strict=True))
    cosines = np.einsum("bpk,pk->bk", vectors, fit.eigenvectors)
    vectors *= np.where(cosines < 0, -1, 1)[:, None, :]
    angles = np.degrees(np.arccos(np.minimum(np.abs(cosines), 1)))
    reasons = doubts(pca(values, standardize, with_next).eigenvalues, eigenvalues, fit.scores)
    return BootstrapResult(fit, eigenvalues[:, :k], vectors, angles, reasons)


@dataclass(frozen=True, eq=False, repr=False)
class BootstrapResult(Result):
    """ブートストラップの結果です。B は復元抽出の回数です。

    - `fit`：元のデータの主成分分析の結果。
    - `eigenvalues`：各回の固有値。形は (B, k)。
    - `eigenvectors`：各回の固有ベクトル。元の軸と向きをそろえてあり、形は (B, p, k)。
    - `angles`：各回の軸と元の軸のなす角。形は (B, k)。
      向きが `180°` 違っても同じ軸なので、`0°` から `90°` の値です。
    - `doubts`：主成分ごとの、固有値の区間を示さない理由。示せるときは空の文字列です。
    """

    fit: PCAResult
    eigenvalues: Array
    eigenvectors: Array
    angles: Array
    doubts: tuple[str, ...]

    def summary(self, level: float = 0.95, *, as_frame: bool = True) -> Tabular:
        """固有値の信頼区間と、軸のぶれの角度（中央値と `level` 分位点）の表を返します。

        区間は、固有値の対数のぶれと偏りから求めます。区間が信頼できない主成分では、
        下限と上限を `nan` にして、「注意」の列に次の理由を示します。
        そのときは、角度も実際のぶれより小さく出ることがあります。

        - 回数が少ない、行が少ない：復元抽出が `100` 回未満か、データが `30` 行未満です。
        - 偏りが大きい：固有値の偏りが標準誤差を超えています。変数に比べて行が少ないと起こります。
        - 裾が重い：少数の極端な行が固有値を決めています。
        - 固有値が近い：隣の固有値との差が誤差に埋もれています。

        >>> import jigen
        >>> print(jigen.bootstrap_axes(jigen.datasets.employees()).summary().round(1))
              固有値   下限    上限  角度の中央値  角度の95%点
        PC1  12.1  8.3  18.2     3.2      9.2
        PC2   2.1  1.5   3.3     3.2      9.2
        """
        check_share("level", level)
        ends = interval(self.fit.eigenvalues, self.eigenvalues, len(self.fit.scores), level)
        most = len(self.fit.columns) if self.fit.standardized else np.inf
        low, high = np.where(list(map(bool, self.doubts)), np.nan, np.minimum(ends, most))
        typical, worst = np.quantile(self.angles, [0.5, level], axis=0)
        eigenvalues = {"固有値": self.fit.eigenvalues, "下限": low, "上限": high}
        angles = {"角度の中央値": typical, f"角度の{100 * level:g}%点": worst}
        notes = {"注意": self.doubts} if any(self.doubts) else {}
        names = component_names(self.fit.n_components)
        return present(Table({**eigenvalues, **angles, **notes}, rows=names), as_frame)

    def __repr__(self) -> str:
        median = brief(np.median(self.angles, axis=0))
        return f"BootstrapResult(n_resamples={len(self.angles)}, median_angles={median})"

    def _display(self) -> list[str | Table]:
        return [
            f"ブートストラップ（{len(self.angles)}回、区間は95%）",
            self.summary(as_frame=False),
            *(f"{name}：{text}" for name, text in REASONS.items() if name in self.doubts),
        ]
