"""ウォード法：似た行を順に併合して、グループに分けます。"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .core.align import row_positions
from .core.errors import DataError
from .core.inputs import as_table, center, check_count
from .core.progress import progress
from .core.results import Result, brief, present
from .core.table import Table
from .core.types import Array, Data, Labels, Names, Tabular

MAX_ROWS = 10_000  # the distances between so many rows take 800 MB


def ward(data: Data, standardize: bool = False, *, columns: Names = None) -> WardResult:
    """ウォード法で行をクラスター分析します。グループ内の平方和の増分が最小の2つを順に併合します。

    - `data`：行が個体、列が変数の表。主成分得点の表も渡せます。行は `10000` 行までです。
    - `standardize`、`columns`：`pca` と同じです。

    高さは、R言語の `hclust(dist(x), "ward.D2")` や SciPy と同じです。
    距離が同点の組があると、どちらを先に併合するかはソフトウェアによって違います。

    >>> import jigen
    >>> tree = jigen.ward([[0, 0], [0, 1], [4, 0], [4, 2], [9, 9]])
    >>> print(tree.heights.round(2), tree.cut(3))
    [ 1.    2.    5.7  13.69] [1 1 2 2 3]
    """
    table = as_table(data, columns)
    if len(table) > MAX_ROWS:
        raise DataError(
            f"データが{len(table)}行あります。ウォード法はすべての行の組の距離を使うので、"
            f"{MAX_ROWS}行までです。行を無作為に選んで減らすか、k-means 法を使ってください。"
        )
    scale = center(table, standardize)[2]
    # Unlike the mean, a row as the origin keeps whole numbers whole, and so ties exact.
    pairs, squares = _merge_nearest(_squared_distances((table.values - table.values[0]) / scale))
    order = np.argsort(squares, kind="stable")
    own = table.with_values(table.values.copy(), table.columns)
    return WardResult(np.sqrt(squares[order]), _numbered(pairs[order]), bool(standardize), own)


def _squared_distances(points: Array) -> Array:
    """‖x − y‖² = ‖x‖² + ‖y‖² − 2xᵀy を、すべての行の組について求めます。"""
    squares: Array = points @ points.T
    lengths = squares.diagonal().copy()
    for point, length, row in zip(points, lengths, squares, strict=True):
        both = length + lengths
        row[:] = both - 2 * row
        close = row < 1e-6 * both  # the subtraction has left these under ten digits
        row[close] = ((points[close] - point) ** 2).sum(axis=1)
    return squares


def _merge_nearest(squares: Array) -> tuple[NDArray[np.intp], Array]:
    """併合する組（それぞれを代表する行）と、高さの2乗を返します。squares は上書きします。

    最も近い相手を順にたどり、互いに最も近い2つに着いたら併合します（最近隣連鎖法）。
    毎回すべての組を調べるのと同じ木が、行の数の2乗に比例する時間で求まります。
    """
    n = len(squares)
    np.fill_diagonal(squares, np.inf)
    sizes, gone = np.ones(n), np.zeros(n)  # gone is infinite for a row that was merged away
    chain: list[int] = []
    pairs: list[tuple[int, int]] = []
    heights = []
    for _ in progress(range(n - 1), "ウォード法"):
        chain = chain or [int(gone.argmin())]
        while True:
            a = chain[-1]
            b = int((squares[a] + gone).argmin())
            if len(chain) > 1 and squares[a, b] >= squares[a, chain[-2]]:
                break
            chain.append(b)
        a, b = sorted([chain.pop(), chain.pop()])
        height = squares[a, b]
        # Lance and Williams' formula. Rounding must not put a merge below the ones that it joins.
        joined = (sizes[a] + sizes) * squares[a] + (sizes[b] + sizes) * squares[b] - sizes * height
        squares[b] = squares[:, b] = np.maximum(joined / (sizes[a] + sizes[b] + sizes), height)
        sizes[b] += sizes[a]
        gone[a] = np.inf
        pairs.append((a, b))
        heights.append(height)
    return np.array(pairs), np.array(heights)


def _numbered(pairs: NDArray[np.intp]) -> NDArray[np.intp]:
    """代表の行の組を、クラスターの番号の組にします。i 回目の併合でできるのが n + i 番です。"""
    n = len(pairs) + 1
    cluster, merges = list(range(n)), []
    for step, (a, b) in enumerate(pairs):
        merges.append(sorted([cluster[a], cluster[b]]))
        cluster[b] = n + step
    return np.array(merges)


@dataclass(frozen=True, eq=False, repr=False)
class WardResult(Result):
    """ウォード法の結果です。n は行の数です。

    - `heights`：併合の高さ。低い順で、形は (n−1,)。平方和の増分を Δ とすると √(2Δ) です。
    - `merges`：併合した2つのクラスターの番号。形は (n−1, 2)。SciPy と同じく、
      0 から n−1 は元の行で、n + i は `merges[i]` でできたクラスターです。
    - `order`：デンドログラムで枝が交わらないように並べた、行の位置。
    - `rows`、`columns`：行と変数の名前。
    - `standardized`：標準化してから距離を測ったなら `True`。
    """

    heights: Array
    merges: NDArray[np.intp]
    standardized: bool
    _data: Table

    @property
    def rows(self) -> Labels:
        return self._data.rows

    @property
    def columns(self) -> Labels:
        return self._data.columns

    @property
    def order(self) -> NDArray[np.intp]:
        n = len(self._data)
        leaves, waiting = [], [2 * n - 2]
        while waiting:
            if (cluster := waiting.pop()) < n:
                leaves.append(cluster)
            else:
                waiting.extend(self.merges[cluster - n, ::-1])
        return np.array(leaves)

    def cut(self, k: int) -> NDArray[np.intp]:
        """k 個のグループに分け、各行のグループの番号を返します。

        番号は、R言語の `cutree` と同じく、データに先に現れるグループから 1, 2, … です。
        """
        n = len(self._data)
        top = np.arange(2 * n - 1)
        for step in reversed(range(n - check_count("k", k, n))):
            top[self.merges[step]] = top[n + step]
        number = {cluster: j + 1 for j, cluster in enumerate(dict.fromkeys(top[:n]))}
        return np.array([number[cluster] for cluster in top[:n]])

    def groups_table(self, k: int, *, as_frame: bool = True) -> Tabular:
        """`cut(k)` に行の名前をつけた表を返します。列は「グループ」の1つです。"""
        return present(self._data.with_values({"グループ": self.cut(k)}), as_frame)

    def profiles_table(
        self, k: int, data: Data = None, *, standardize: bool = False, as_frame: bool = True
    ) -> Tabular:
        """k 個のグループごとに、個体数と各変数の平均を並べた表を返します。

        - `data`：平均を求める表。省くと、分析したデータです。主成分得点で分けたグループを
          元の変数で説明するときに渡します。行は名前で対応づけます。
        - `standardize`：`True` なら、標準化した値の平均にします。単位の違う変数を比べられます。

        >>> import jigen
        >>> tree = jigen.ward([[0, 0], [0, 1], [4, 0], [4, 2], [9, 9]])
        >>> print(tree.profiles_table(3, as_frame=False))
        グループ  個体数  x1   x2
        1              2   0  0.5
        2              2   4  1.0
        3              1   9  9.0
        """
        groups, table = self.cut(k), self._data
        if data is not None:
            table = as_table(data)
            names = table.rows if table.named_rows else None
            table = table.take(row_positions("data", names, len(table), self._data))
        values = table.values if standardize is False else center(table, standardize)[0]
        means = np.array([values[groups == j + 1].mean(axis=0) for j in range(k)])
        cells = dict(enumerate([np.bincount(groups)[1:], *means.T]))
        profiles = Table(cells, ["個体数", *table.columns], range(1, k + 1), "グループ")
        return present(profiles, as_frame)

    def summary(self, *, as_frame: bool = True) -> Tabular:
        """グループの数（`10` 個まで）ごとに、併合の高さと、グループ間の平方和の割合を返します。

        「高さ」は、グループをその数から1つ減らす併合の高さです。高いほど、離れたものを併合します。
        """
        last = self.heights[::-1][:9]
        explained = np.cumsum(last**2) / ((self.heights**2).sum() or 1)
        cells = {"高さ": last, "グループ間の割合": explained}
        return present(Table(cells, None, range(2, len(last) + 2), "グループの数"), as_frame)

    def __repr__(self) -> str:
        return (
            f"WardResult(n_samples={len(self._data)}, standardized={self.standardized}, "
            f"last_heights={brief(self.heights[::-1])})"
        )

    def _display(self) -> list[str | Table]:
        scaled = "、標準化" if self.standardized else ""
        return [
            f"ウォード法（{len(self._data)}行、{len(self.columns)}変数{scaled}）",
            self.summary(as_frame=False),
        ]
