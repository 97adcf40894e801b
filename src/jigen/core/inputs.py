"""渡されたデータを調べて、名前つきの数値の配列にします。"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import DataError, quote
from .linalg import EPSILON, to_correlation
from .naming import choose_columns, find_columns
from .table import Category, Table
from .types import Array, Data, Labels, Mask, Names

DROP_BLANKS = "dropna() でその行を除くか、値を補ってください"


def as_table(data: Data, columns: Names = None, advice: str = DROP_BLANKS) -> Table:
    """データを、有限の小数だけの Table にします。advice は、欠損値があったときの直し方です。"""
    table = as_numbers(data, columns)
    values = table.values
    flat = values.ravel("K")
    if not math.isfinite(np.vdot(flat, flat)):
        _refuse(table, np.isnan(values), "欠損値", advice)
        _refuse(table, np.isinf(values), "無限大", "0 での割り算や log(0) を確かめてください")
        _refuse(table, np.abs(values) > 1e100, "大きすぎる値", "単位を変えてください")
    return table


def with_blanks(data: Data, columns: Names = None) -> Table:
    """データを、有限の小数と欠損値（nan）だけの Table にします。"""
    table = as_numbers(data, columns)
    as_table(table.with_values(np.where(np.isnan(table.values), 0, table.values), table.columns))
    return table


def as_numbers(data: Data, columns: Names = None) -> Table:
    """データを、小数だけの Table にします。欠損値は nan のまま残します。"""
    table = Table(data, columns)
    if not table.columns:
        raise DataError("データに列がありません。行が個体、列が変数の表を渡してください。")
    if len(table) == 0:
        raise DataError("データが0行しかありません。絞り込みや dropna() を確かめてください。")
    if table.numeric_columns != table.columns:
        if coded := [name for name, column in table.items() if _is_coded(column)]:
            raise DataError(
                f"列{quote(coded)}は category 型で、その番号は分類の名前です。"
                "drop(columns=…) で除くか、量として扱うなら astype(float) で数値にしてください。"
            )
        raise _not_numbers(table)
    return table.with_values(np.asarray(table.values, np.float64), table.columns)


def _not_numbers(table: Table, limit: int = 8) -> DataError:
    texts = [(name, column) for name, column in table.items() if column.dtype.kind not in "biuf"]
    found = "、".join(f"「{name}」（例：{_example(column)}）" for name, column in texts[:limit])
    rest = f"ほか{len(texts) - limit}個" if len(texts) > limit else ""
    # The items of a scale share their choices, and names or categories do not.
    words = Counter(cell for _, column in texts for cell in set(map(str, column)) - {"nan"})
    answers = "段階で答えた回答なら、likert() で点数にします（言葉だけの回答は levels= で）。"
    return DataError(
        f"数値でない列があります：{found}{rest}。入力の誤りなら直し、"
        "名前や分類の列なら set_index() で行の名前にするか、drop(columns=…) で除いてください。"
        + (answers if max(words.values(), default=0) > 2 else "")
    )


def _is_coded(column: NDArray[Any]) -> bool:
    names = {cell for cell in column if isinstance(cell, Category)}
    return bool(names) and all(map(_reads_as_number, names))


def _example(column: NDArray[Any]) -> object:
    """「1200」と「15O0」なら、数値になりえないほうを選びます。"""
    texts = (cell for cell in column if isinstance(cell, str))
    return next((cell for cell in column if not _reads_as_number(cell)), next(texts, column[0]))


def _reads_as_number(cell: object) -> bool:
    try:
        float(str(cell).replace(",", ""))
    except ValueError:
        return False
    return True


def _refuse(table: Table, bad: Mask, what: str, advice: str) -> None:
    if bad.any():
        rows = pick(table.rows, bad.any(axis=1))
        raise DataError(
            f"{what}が{bad.sum()}個あります。列は{quote(pick(table.columns, bad.any(axis=0)))}、"
            f"行は{quote(rows)}です。{advice}。"
        )


def pick(columns: Labels, chosen: Mask) -> list[Hashable]:
    """chosen が真である列の名前を返します。"""
    return [columns[j] for j in np.flatnonzero(chosen)]


def as_new_rows(data: Data, columns: Labels, blanks: bool = False) -> Array:
    """新しいデータの列を、分析したときの列にそろえます。1行だけのデータも受け取ります。"""
    if hasattr(data, "iloc") and data.ndim == 1:
        data = data.to_frame().T
    elif isinstance(data, dict):
        data = Table({name: np.atleast_1d(cells) for name, cells in data.items()})
    elif np.iterable(data) and all(np.isscalar(cell) for cell in data):
        data = data if hasattr(data, "columns") else [data]
    given = tuple(getattr(data, "columns", columns))
    source = getattr(columns, "source", None)  # their names before `columns=` was applied
    if source and hasattr(data, "columns") and set(source) <= set(given):
        data = Table(data, source)
    elif given != columns:
        missing, extra = Counter(columns) - Counter(given), Counter(given) - Counter(columns)
        if missing or extra:
            raise DataError(
                f"分析したときと列が違います。足りない列：{quote(missing) or 'なし'}、"
                f"余分な列：{quote(extra) or 'なし'}。同じ名前の列をそろえてください。"
            )
        if len(set(columns)) < len(columns):
            raise DataError("同じ名前の列があります。分析したときと同じ順に並べてください。")
        data = data[list(columns)]
    values = (with_blanks(data) if blanks else as_table(data)).values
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
            "名前が _from_matrix で終わる関数に渡してください。データなら .values を渡します。"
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
    same_names = table.rows == table.columns != tuple(range(len(table)))
    return same_names and np.allclose(table.values, table.values.T, atol=0)


def refuse_constant(columns: Labels, constant: Mask) -> None:
    """標準化できない列があれば DataError にします。"""
    if constant.any():
        raise DataError(
            f"列{quote(pick(columns, constant))}は値がすべて同じで、標準化できません。"
            "この列を除いてください。"
        )


def as_matrix(matrix: Data, columns: Names = None) -> Table:
    """行も列も変数である正方行列を、行の順も名前も列にそろえた表にします。"""
    whole, table = Table(matrix), Table(matrix, columns)
    own = whole.columns
    if len(whole) != len(own):
        raise DataError(
            f"行列が{len(whole)}行{len(own)}列で、正方形ではありません。"
            "共分散行列か相関行列を渡してください。"
        )
    rows = whole.rows if whole.named_rows and set(whole.rows) == set(own) else own
    named = hasattr(matrix, "columns") or isinstance(matrix, Mapping)
    source = tuple(own[j] for j in choose_columns(own, table.columns)[0]) if named else own
    if source != rows:
        table = table.take(find_columns(rows, source))
    return Table(table, rows=table.columns)


def as_covariance(matrix: Data, columns: Names = None) -> Table:
    """対称で半正定値であることを確かめた行列を返します。"""
    table = as_table(as_matrix(matrix, columns))
    values, names = table.values, table.columns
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
            f"行列が半正定値ではありません。{quote(involved(names, vectors[:, :1]))}の相関が"
            "矛盾し、負の固有値があります。入力の誤りや丸めを確かめ、"
            "欠損値をペアごとに除いたのなら、行ごと除いて計算し直してください。"
        )
    return Table((values + values.T) / 2, names, names)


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
        names = involved(columns, vectors[:, null])
        # A total stands after its parts, so the last name is never left out.
        listed = quote(names, 9) if len(names) <= 9 else f"{quote(names[:-1], 7)}と「{names[-1]}」"
        raise DataError(
            f"相関行列が特異です。列{listed}のどれかが、"
            "ほかの列から計算できます。重複した列や合計の列を除いてください。"
        )
    return correlation


def involved(columns: Labels, directions: Array) -> list[Hashable]:
    """directions の列ベクトルのどれかに、無視できない重みを持つ変数の名前を返します。"""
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


def check_share(name: str, value: float) -> None:
    """0 と 1 の間の割合の指定であることを確かめます。"""
    if not (isinstance(value, float | np.floating) and 0 < value < 1):
        raise DataError(f"{name}={value!r} は指定できません。0 と 1 の間の数にしてください。")


def check_choice(name: str, value: object, choices: Iterable[str | None]) -> None:
    """決まった選択肢のどれかであることを確かめます。"""
    allowed = list(choices)
    if not (isinstance(value, str | None) and value in allowed):
        listed = "、".join("None" if choice is None else f'"{choice}"' for choice in allowed)
        raise DataError(f"{name}={value!r} は使えません。{listed} から選びます。")


def generator(seed: int) -> np.random.RandomState:
    """乱数の種を確かめて、numpy の版が変わっても同じ列を返す生成器を作ります。"""
    return np.random.RandomState(check_count("seed", seed, 2**32 - 1, least=0))
