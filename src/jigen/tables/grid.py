"""ファイルの形式によらない、セルの並び。行と列の位置は 0 から数えます。"""

import re
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..core.types import Array, Mask
from .advice import TableError

Positions = NDArray[np.intp]

MAX_MEGABYTES = 300
MAX_CELLS = 25_000_000
# A row or a column costs far more than a cell, so a file may not spend all its cells on one.
MAX_LINES, MAX_COLUMNS = 5_000_000, 100_000
MAX_SHEET_CELLS = 5_000_000  # a cell of a workbook takes several times the memory
EXACT_DIGITS = 15  # a float holds any whole number of this many digits


class Grid(Protocol):
    """テキストのファイルか、1枚のシート。"""

    shape: tuple[int, int]
    lengths: Positions  # how many cells each row was written with

    def scan(self, rows: slice, column: int, decimal: str) -> tuple[Array, Mask]:
        """列のうち、そのまま数であるセルの値（ほかは nan）と、空でないセルの位置。"""

    def texts(self, rows: Any, columns: Any) -> list[str]:
        """1つの行か列のセルを、前後の空白を除いた文字列で返します。"""


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise TableError(
            f"ファイルの中身が上限の {MAX_MEGABYTES} MB を超えています。分けてください。"
        )


def column_letters(column: int) -> str:
    """0 を A、26 を AA にします。"""
    higher, last = divmod(column, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)


def column_position(letters: str) -> int:
    """A を 0、AA を 26 にします。"""
    return sum((ord(c) - ord("A") + 1) * 26**k for k, c in enumerate(reversed(letters))) - 1


@dataclass(frozen=True)
class Area:
    """読む範囲。行か列を限らないときは、そちらが None です。"""

    rows: range | None = None
    columns: range | None = None

    @classmethod
    def parse(cls, text: str | None) -> "Area":
        if text is None:
            return cls()
        corner = r"\$?([A-Z]{0,3})\$?([1-9]\d*|)"
        if match := re.fullmatch(f"{corner}:{corner}", str(text).strip().upper()):
            left, top, right, bottom = match.groups()
            rows = range(int(top) - 1, int(bottom or MAX_CELLS)) if top else None
            columns = range(column_position(left), column_position(right) + 1) if left else None
            if (
                (rows or columns)
                and bool(rows) >= bool(top or bottom)
                and (bool(columns) == bool(left or right))
            ):
                return cls(rows, columns)
        raise TableError(
            f'cell_range={text!r} は使えません。"B3:F20"、"3:20"、"B:F" のように書いてください。'
        )

    def __str__(self) -> str:
        rows, columns = self.rows, self.columns
        top, bottom = (rows.start + 1, rows.stop) if rows else ("", "")
        left, right = map(column_letters, (columns[0], columns[-1])) if columns else ("", "")
        return f"{left}{top}:{right}{bottom}"
