"""人が書いた数を、数値に直します。"""

import re
from collections.abc import Set
from typing import Literal
from unicodedata import normalize

import numpy as np
import pandas as pd

from ..errors import DataError
from .sources import is_whole

MISSING = frozenset(
    ["", *"- -- ー ― . .. ... *** NA N/A n/a NaN nan NULL null None #N/A #DIV/0!".split()]
)
SIGNS = str.maketrans("−‐–—▲△", "------")
CODE = re.compile(r"0\d+|\d{16,}")  # 007, or too long for a float to hold
NUMBER = {
    point: re.compile(
        rf"(?P<sign>[-+]?) ?(?P<money>[¥\\$€]?) ?(?P<late_sign>(?<=[¥\\$€])-)?"
        rf"(?P<digits>(?:[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+|\d+|(?=[{point}]\d))(?:[{point}]\d*)?"
        r"(?:[eE][-+]?\d+)?) ?(?P<unit>[%円€]?)"
    )
    for point, group in [".,", ",."]
}


def tidy(cell: str) -> str:
    """全角を半角に、負の記号を - にそろえ、前後の空白を除きます。"""
    return (cell if cell.isascii() else normalize("NFKC", cell).translate(SIGNS)).strip()


def is_number(cell: str) -> bool:
    """どちらかの小数点で、数として読めるかどうか。"""
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def find_decimal(rows: list[list[str]], separator: str) -> Literal[".", ","]:
    """片方の小数点でしか読めない値を数えて、小数点を決めます。"""
    marked = [tidy(cell) for row in rows for cell in row if {".", ","} & set(tidy(cell))]
    points, commas = ({cell for cell in marked if NUMBER[mark].fullmatch(cell)} for mark in ".,")
    if separator == ";" and points and points == commas:
        raise DataError(
            f"「{min(points)}」の記号が、小数点か桁区切りか決まりません。"
            'decimal="." か decimal="," で小数点を指定してください。'
        )
    return "," if separator and len(commas) > len(points) else "."


def as_text(column: pd.Series) -> pd.Series:
    """前後の空白を除いた文字列の列にします。空欄は欠損値です。"""
    text = column.str.strip()
    return text.where(text != "").infer_objects()


def convert(column: pd.Series, name: str, decimal: str, missing: Set[str]) -> pd.Series:
    """数値の列なら数値に直し、そうでなければ文字列の列にします。"""
    if column.dtype.kind not in "if":
        cells = {cell: tidy(cell) for cell in column.dropna().unique()}
        cells = {cell: text for cell, text in cells.items() if not {cell.strip(), text} & missing}
        found = {cell: NUMBER[decimal].fullmatch(text) for cell, text in cells.items()}
        numbers = {cell: _value(match, decimal) for cell, match in found.items() if match}
        values, odd = column.map(numbers).astype(float), column.isin(found.keys() - numbers.keys())
        if odd.sum() > values.count() or any(map(CODE.fullmatch, cells.values())):
            return as_text(column)
        if odd.any():
            line = odd.idxmax()
            raise DataError(
                f"列「{name}」の「{column[line]}」（{line}行目）を数値として読めません。"
                f'入力の誤りなら直し、欠損値なら na_values=["{column[line].strip()}"]、'
                f'文字列の列なら text_columns=["{name}"] を指定してください。'
            )
        if len({match["unit"] == "%" for match in found.values() if match}) > 1:
            raise DataError(f"列「{name}」に、% のある値とない値があります。そろえてください。")
        column = values
    exact = column.dtype.kind == "f" and (column.abs() < 2**53).all() and is_whole(column)
    return column.astype(np.int64) if exact else column


def _value(match: re.Match[str], decimal: str) -> float:
    digits = match["digits"].replace(" ", "").replace("," if decimal == "." else ".", "")
    value = float(digits.replace(",", ".")) / (100 if match["unit"] == "%" else 1)
    return -value if match["sign"] == "-" or match["late_sign"] else value
