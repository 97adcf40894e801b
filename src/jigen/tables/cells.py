"""人が書いた数を、数値に直します。"""

import re
from collections.abc import Set
from decimal import Decimal
from typing import Literal
from unicodedata import normalize

import numpy as np
import pandas as pd

from ..errors import DataError
from .sources import is_whole

MISSING = {"", "-", "--", "ー", "―", ".", "..", "...", "***", "#N/A", "#DIV/0!", "#VALUE!"}
MISSING |= {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None"}
SIGNS = str.maketrans("−‐–—▲△", "------")
CODE = re.compile(r"0\d+|\d{16,}")  # 007, or too long for a float to hold
NUMBER = {
    point: re.compile(
        rf"(?P<sign>[-+]?) ?[¥\\$€]? ?(?P<late_sign>(?<=[¥\\$€])-)?"
        rf"(?P<digits>(?:[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+|\d+|(?=[{point}]\d))(?:[{point}]\d*)?"
        r"(?:[eE][-+]?\d+)?) ?(?P<unit>[%円€]?)"
    )
    for point, group in [(".", ","), (",", ".")]
}


def tidy(cell: str) -> str:
    """全角を半角に、負の記号を - にそろえ、前後の空白を除きます。"""
    return (cell if cell.isascii() else normalize("NFKC", cell).translate(SIGNS)).strip()


def is_number(cell: str) -> bool:
    """どちらかの小数点で、数として読めるかどうか。"""
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def find_decimal(rows: list[list[str]], separator: str) -> Literal[".", ","]:
    """片方の小数点でしか読めない値を数えて、小数点を決めます。"""
    marked = {cell for row in rows for cell in map(tidy, row) if "." in cell or "," in cell}
    points, commas = ({cell for cell in marked if NUMBER[mark].fullmatch(cell)} for mark in ".,")
    if separator == ";" and points and points == commas:
        raise DataError(
            f"「{min(points)}」の記号が、小数点か桁区切りか決まりません。"
            'decimal="." か decimal="," で小数点を指定してください。'
        )
    return "," if separator and len(commas) > len(points) else "."


def as_text(column: pd.Series) -> pd.Series:
    """前後の空白を除いた文字列の列にします。空欄は欠損値です。"""
    cells = [cell.strip() or np.nan if isinstance(cell, str) else cell for cell in column.tolist()]
    return pd.Series(cells, column.index)


def convert(column: pd.Series, name: str, decimal: str, missing: Set[str]) -> pd.Series:
    """半分以上が数の列は数値に直し、ほかは文字列の列にします。"""
    if column.dtype.kind not in "if":
        written = column.dropna()
        sample = [tidy(cell) for cell in written.iloc[:: len(written) // 500 + 1]]
        sample = [cell for cell in sample if cell not in missing]
        if 2 * sum(map(is_number, sample)) < len(sample):
            return as_text(column)
        cells = {cell: tidy(cell) for cell in written.unique()}
        if any(map(CODE.fullmatch, cells.values())):
            return as_text(column)
        found = {c: NUMBER[decimal].fullmatch(t) for c, t in cells.items() if t not in missing}
        if odd := [cell for cell, match in found.items() if not match]:
            raise DataError(
                f"列「{name}」の「{odd[0]}」（{(column == odd[0]).idxmax()}行目）を数値として"
                f'読めません。入力の誤りなら直し、欠損値なら na_values=["{odd[0].strip()}"]、'
                f'文字列の列なら text_columns=["{name}"] を指定してください。'
            )
        numbers = {cell: match for cell, match in found.items() if match}
        if len({match["unit"] == "%" for match in numbers.values()}) > 1:
            raise DataError(f"列「{name}」に、% のある値とない値があります。そろえてください。")
        column = column.map({c: _value(match, decimal) for c, match in numbers.items()}).astype(
            float
        )
    exact = column.dtype.kind == "f" and is_whole(column) and (column.abs() < 2**53).all()
    return column.astype(np.int64) if exact else column


def _value(match: re.Match[str], decimal: str) -> float:
    digits = match["digits"].replace(" ", "").replace("," if decimal == "." else ".", "")
    value = float(Decimal(digits.replace(",", ".")).scaleb(-2 if match["unit"] == "%" else 0))
    return -value if match["sign"] == "-" or match["late_sign"] else value
