"""どの結果にも共通すること：書き換えの禁止と、名前つきの表。"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from .errors import DataError
from .inputs import Array

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """属性も、配列の中身も書き換えられない結果。"""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                read_only(value)

    def __setstate__(self, state: dict[str, Any]) -> None:  # copies are read-only too
        vars(self).update(state)
        self.__post_init__()


def read_only(values: Array) -> Array:
    """配列を書き換え禁止にして返します。"""
    values.flags.writeable = False
    return values


def from_data(values: Array | None) -> Array:
    """元のデータがないと決まらない値を取り出します。"""
    if values is None:
        raise DataError(
            "行列から求めた結果には元のデータがないので、得点を計算できません。"
            "pca() や factor_analysis() にデータを渡してください。"
        )
    return values


def component_names(count: int) -> list[str]:
    """PC1, PC2, … を返します。"""
    return [f"PC{j + 1}" for j in range(count)]


def factor_names(count: int) -> list[str]:
    """因子1, 因子2, … を返します。"""
    return [f"因子{j + 1}" for j in range(count)]


def frame(values: ArrayLike, rows: Any, columns: Iterable[Hashable]) -> pd.DataFrame:
    """行と列に名前をつけた、自由に書き換えてよい DataFrame を返します。"""
    import pandas as pd

    index = list(rows) if isinstance(rows, tuple) else rows
    return pd.DataFrame(np.array(values), index=index, columns=list(columns))


def frame_of(rows: Any, columns: Mapping[str, ArrayLike]) -> pd.DataFrame:
    """列の名前と値の組から DataFrame を作ります。"""
    return frame(np.column_stack(list(columns.values())), rows, columns)


def html(*parts: str | pd.DataFrame) -> str:
    """文を段落に、DataFrame を小数第3位までの表にします。"""
    return "\n".join(
        f"<p>{escape(part)}</p>"
        if isinstance(part, str)
        else part.to_html(float_format="{:z.3f}".format, border=0, max_rows=60)
        for part in parts
    )


def brief(values: Iterable[float], limit: int = 6) -> str:
    """repr のために、先頭のいくつかの値を丸めて並べます。"""
    shown = [f"{value:z.3f}" for value in values]
    return f"[{', '.join(shown[:limit] + ['...'] * (len(shown) > limit))}]"


def describe_test(chi_square: float, df: int, p_value: float) -> str:
    """カイ二乗検定の結果を、報告に書く形にします。"""
    p = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
    return f"χ² = {chi_square:.2f}、自由度 {df}、{p}"
