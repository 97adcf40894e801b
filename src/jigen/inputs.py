"""渡されたデータを調べて、名前つきの数値の配列にします。"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .errors import DataError, quote

Array: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = tuple[Hashable, ...]
Names: TypeAlias = Iterable[Hashable] | None
Data: TypeAlias = Any  # a DataFrame, or anything that numpy reads as a 2-D array

EPSILON = float(np.finfo(np.float64).eps)


class Table(NamedTuple):
    """有限の数値だけの表。values は呼び出し元の配列のことがあるので、書き換えません。"""

    values: Array
    columns: Labels
    rows: Any  # the DataFrame's index, or None


def as_table(data: Data, columns: Names = None) -> Table:
    """DataFrame や2次元配列を Table にします。"""
    is_frame = hasattr(data, "iloc") and data.ndim == 2
    try:
        cells: Any = data if is_frame else np.asarray(data)
    except ValueError:
        raise DataError("行の長さがそろっていません。どの行も同じ列数にしてください。") from None
    if cells.ndim != 2 or cells.shape[1] == 0:
        raise DataError(
            f"データの形が {cells.shape} です。"
            "行が個体、列が変数の表（DataFrame か2次元配列）を渡してください。"
        )
    if len(cells) == 0:
        raise DataError("データが0行しかありません。絞り込みや dropna() を確かめてください。")
    if columns is None:
        columns = getattr(data, "columns", [f"x{j + 1}" for j in range(cells.shape[1])])
    names = tuple(columns)
    if len(names) != cells.shape[1]:
        raise DataError(f"列は{cells.shape[1]}個ですが、columns の名前は{len(names)}個です。")
    rows = data.index.copy() if is_frame else None

    if all(dtype.kind in "biuf" for dtype in (data.dtypes if is_frame else [cells.dtype])):
        values = np.asarray(cells.to_numpy(np.float64) if is_frame else cells, np.float64)
    else:
        values = _from_objects(data if is_frame else np.array(data, object), names)
    if isinstance(data, np.ma.MaskedArray):
        values = np.where(data.mask, np.nan, values)
    table = Table(values, names, rows)
    flat = values.ravel("K")
    if not math.isfinite(np.vdot(flat, flat)):
        _refuse(table, np.isnan(values), "欠損値", "dropna() でその行を除くか、値を補ってください")
        _refuse(table, np.isinf(values), "無限大", "0 での割り算や log(0) を確かめてください")
        _refuse(table, np.abs(values) > 1e100, "大きすぎる値", "単位を変えてください")
    return table


def _from_objects(cells: Any, names: Labels) -> Array:
    if hasattr(cells, "iloc"):
        cells = cells.astype(object).where(cells.notna(), None).to_numpy()
    found = []
    for name, column in zip(names, cells.T, strict=True):
        odd = [x for x in column if not isinstance(x, Real | Decimal | np.bool_ | None)]
        if odd:  # Among "1200" and "15O0", show the one that cannot be a number.
            example = next((x for x in odd if not _reads_as_number(x)), odd[0])
            found.append(f"「{name}」（例：{example}）")
    if found:
        raise DataError(
            f"数値でない列があります：{'、'.join(found)}。入力の誤りなら直し、"
            "名前や分類の列なら set_index() で行の名前にするか、drop(columns=…) で除いてください。"
        )
    return np.asarray(cells, np.float64)


def _reads_as_number(cell: object) -> bool:
    try:
        float(str(cell).replace(",", ""))
    except ValueError:
        return False
    return True


def _refuse(table: Table, bad: NDArray[np.bool_], what: str, advice: str) -> None:
    if bad.any():
        rows = np.flatnonzero(bad.any(axis=1))
        raise DataError(
            f"{what}が{bad.sum()}個あります。列は{quote(pick(table.columns, bad.any(axis=0)))}、"
            f"行は{quote(rows if table.rows is None else table.rows[rows])}です。{advice}。"
        )


def pick(columns: Labels, chosen: NDArray[np.bool_]) -> list[Hashable]:
    """chosen が真である列の名前を返します。"""
    return [columns[j] for j in np.flatnonzero(chosen)]


def as_new_rows(data: Data, columns: Labels) -> Array:
    """新しいデータの列を、分析したときの列にそろえます。1行だけのデータも受け取ります。"""
    if hasattr(data, "to_frame"):
        data = data.to_frame().T
    elif np.iterable(data) and all(np.isscalar(cell) for cell in data):
        data = data if hasattr(data, "columns") else [data]
    given = tuple(getattr(data, "columns", columns))
    if given != columns:
        missing, extra = Counter(columns) - Counter(given), Counter(given) - Counter(columns)
        if missing or extra:
            raise DataError(
                f"分析したときと列が違います。足りない列：{quote(missing) or 'なし'}、"
                f"余分な列：{quote(extra) or 'なし'}。同じ名前の列をそろえてください。"
            )
        if len(set(columns)) < len(columns):
            raise DataError("同じ名前の列があります。分析したときと同じ順に並べてください。")
        data = data[list(columns)]
    values = as_table(data).values
    if values.shape[1] != len(columns):
        raise DataError(
            f"列が{values.shape[1]}個あります。"
            f"分析したときと同じ{len(columns)}個の列{quote(columns)}を渡してください。"
        )
    return values


def center(table: Table, standardize: bool) -> tuple[Array, Array, Array]:
    """中心化（と標準化）をしたデータの複製と、平均、割った値を返します。"""
    values, (n, p) = table.values, table.values.shape
    if n < 2:
        raise DataError(f"データが{n}行しかありません。分散を求めるには2行以上が必要です。")
    if n == p and _is_named_matrix(table):
        raise DataError(
            "行と列の名前が同じ対称行列です。相関行列や共分散行列は、pca_from_matrix() など"
            "名前が _from_matrix で終わる関数に渡してください。データなら to_numpy() で渡します。"
        )
    # Subtracting one row first keeps the digits of data far from zero.
    centered = values - values[0]
    shift = np.ones(n) @ centered / n
    centered -= shift
    mean, scale = values[0] + shift, np.ones(p)
    if check_flag("standardize", standardize):
        scale = np.sqrt(np.einsum("ij,ij->j", centered, centered) / (n - 1))
        refuse_constant(table.columns, scale <= 2 * EPSILON * np.abs(mean))
        centered /= scale
    return centered, mean, scale


def _is_named_matrix(table: Table) -> bool:
    values, names, rows = table
    same_names = rows is not None and tuple(rows) == names != tuple(range(len(names)))
    return same_names and np.allclose(values, values.T, atol=0)


def refuse_constant(columns: Labels, constant: NDArray[np.bool_]) -> None:
    """標準化できない列があれば DataError にします。"""
    if constant.any():
        raise DataError(
            f"列{quote(pick(columns, constant))}は値がすべて同じで、標準化できません。"
            "この列を除いてください。"
        )


def as_covariance(matrix: Data, columns: Names = None) -> Table:
    """対称で半正定値であることを確かめた行列を返します。"""
    values, names, _ = as_table(matrix, columns)
    if len(values) != len(names):
        raise DataError(
            f"行列が{len(values)}行{len(names)}列で、正方形ではありません。"
            "共分散行列か相関行列を渡してください。"
        )
    if (negative := np.diag(values) < 0).any():
        raise DataError(
            f"{quote(pick(names, negative))}の分散が負で、行列が半正定値ではありません。"
            "対角成分を確かめてください。"
        )
    scaled = to_correlation(values)  # so that the checks do not depend on units
    gap = np.abs(scaled - scaled.T)
    if gap.max() > 1e-6:
        i, j = divmod(int(gap.argmax()), len(names))
        raise DataError(
            f"行列が対称ではありません。{quote([names[i], names[j]])}の値が "
            f"{values[i, j]:g} と {values[j, i]:g} です。入力を確かめてください。"
        )
    # A variable with no variance can have no covariance, however small.
    constant = np.diag(values) == 0
    scaled = np.where(constant | constant[:, None], np.sign(scaled), scaled)
    eigenvalues, vectors = np.linalg.eigh(scaled)
    if eigenvalues[0] < -1e-7 * eigenvalues[-1]:
        raise DataError(
            f"行列が半正定値ではありません。{quote(_involved(names, vectors[:, :1]))}の相関が"
            "矛盾し、負の固有値があります。入力の誤りや丸めを確かめ、"
            "欠損値をペアごとに除いたのなら、行ごと除いて計算し直してください。"
        )
    return Table((values + values.T) / 2, names, None)


def to_correlation(covariance: Array) -> Array:
    """共分散行列を相関行列にします。分散が 0 の変数はそのままにします。"""
    sd = np.sqrt(np.diag(covariance))
    sd[sd == 0] = 1
    return covariance / np.outer(sd, sd)


def invertible_correlation(covariance: Array, columns: Labels, n_samples: int) -> Array:
    """逆行列を持つことを確かめた相関行列を返します。"""
    check_count("n_samples", n_samples)
    refuse_constant(columns, np.diag(covariance) == 0)
    if n_samples <= len(columns):
        raise DataError(
            f"変数が{len(columns)}個あるのに、データが{n_samples}行しかなく、相関行列が特異です。"
            "行を変数の数より多くするか、変数を減らしてください。"
        )
    correlation = to_correlation(covariance)
    eigenvalues, vectors = np.linalg.eigh(correlation)
    if (null := eigenvalues < 1e-11 * eigenvalues[-1]).any():
        raise DataError(
            f"相関行列が特異です。列{quote(_involved(columns, vectors[:, null]))}のどれかが、"
            "ほかの列から計算できます。重複した列や合計の列を除いてください。"
        )
    return correlation


def _involved(columns: Labels, directions: Array) -> list[Hashable]:
    weight = np.linalg.norm(directions, axis=1)
    return pick(columns, weight > 0.01 * weight.max())


def check_count(name: str, value: object, most: int | None = None, least: int = 1) -> int:
    """個数や番号の指定が、範囲内の整数であることを確かめます。"""
    if isinstance(value, Integral) and not isinstance(value, bool):
        count = int(value)
        if least <= count and (most is None or count <= most):
            return count
    allowed = f"{least}以上" if most is None else f"{least}以上{most}以下"
    raise DataError(f"{name}={value!r} は指定できません。{allowed}の整数にしてください。")


def check_flag(name: str, value: object) -> bool:
    """True か False の指定であることを確かめます。pca(data, 2) の 2 を True とは読みません。"""
    if not isinstance(value, bool | np.bool_):
        raise DataError(f"{name}={value!r} は指定できません。True か False にしてください。")
    return bool(value)
