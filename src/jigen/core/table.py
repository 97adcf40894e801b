"""行と列に名前のついた表。"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import display
from .errors import DataError, quote
from .naming import choose_columns
from .types import Data, Labels, Names

if TYPE_CHECKING:
    import pandas as pd

MAX_ROWS = 60


class Category(str):
    """category 型の列の値。番号で表した分類を量として計算しないよう、文字として持ちます。"""


class Table:
    """行と列に名前のついた表です。numpy だけで動き、どの分析にも DataFrame と同じように渡せます。

    `Table(data, columns=None, rows=None, rows_name=None)` で作ります。`data` は、2次元配列、
    列の名前から値の並びへの辞書、DataFrame のどれかです。数値の列と文字の列が混じっていてもよく、
    欠損値は `nan` です。category 型の列は文字の列になります。`columns` がデータにある列の名前なら
    その列をその順に選び、新しい名前なら左から順につけます。表は書き換えられず、どの操作も新しい表を返します。

    - `table["a"]`：1つの列の配列。`table[["a", "b"]]` は、選んだ列の表です。
    - `values`：値の2次元配列。`np.asarray(table)` と同じです。文字の列があれば object 型です。
    - `columns`、`rows`：列と行の名前。省くと、列は x1, x2, …、行は 0, 1, … です。
    - `named_rows`、`rows_name`：行に名前をつけたかどうかと、その見出し。
    - `numeric_columns`：数値の列の名前。
    - `shape`：行の数と列の数。

    >>> import jigen
    >>> table = jigen.Table({"店": ["A", "B", "C"], "売上": [120, 95, 80], "評価": [3.5, None, 4]})
    >>> print(table.set_index("店"))
    店  売上  評価
    A    120   3.5
    B     95   NaN
    C     80   4.0
    >>> print(table["売上"], table.shape)
    [120  95  80] (3, 3)
    """

    def __init__(
        self, data: Data, columns: Names = None, rows: Names = None, rows_name: Hashable = None
    ) -> None:
        index: Any = None
        named = hasattr(data, "columns")
        if isinstance(data, Table):
            cells, names, index, title = data._cells, data.columns, data._index, data.rows_name
        elif hasattr(data, "iloc") and data.ndim == 2:
            cells, names, index = _from_frame(data), tuple(data.columns), data.index.copy()
            title = index.name
        elif isinstance(data, Mapping):
            cells, names, title = [_column(cells) for cells in data.values()], tuple(data), None
            named = names != tuple(range(len(names)))  # dict(enumerate(…)) only lists its columns
        else:
            cells, title = _from_array(data), None
            names = tuple(data.columns) if named else _numbered(len(cells))
        if columns is not None:
            wanted = columns if isinstance(columns, tuple) else _as_names(columns)
            if named:
                chosen, wanted = choose_columns(names, wanted)
                if chosen != list(range(len(names))):
                    cells = [cells[j] for j in chosen]
            names = wanted
        if rows is not None:  # A pandas index is kept whole, for its levels and types.
            index = rows.copy() if hasattr(rows, "dtype") else tuple(rows)  # type: ignore[attr-defined]
            title = getattr(rows, "name", None)

        # One array for each column. Columns of one type may share a 2-D array, which is not copied.
        self._cells: Any = cells
        self._index: Any = index
        self.columns: Labels = names
        self.rows_name: Hashable = title if rows_name is None else rows_name
        p = len(cells)
        lengths = {cells.shape[1]} if isinstance(cells, np.ndarray) else set(map(len, cells))
        if len(self.columns) != p:
            raise DataError(f"列は{p}個ですが、columns の名前は{len(self.columns)}個です。")
        if len(lengths) > 1:
            raise DataError("列の長さがそろっていません。どの列も同じ行数にしてください。")
        n = max(lengths, default=0 if index is None else len(index))
        if index is not None and len(index) != n:
            raise DataError(f"行は{n}個ですが、rows の名前は{len(index)}個です。")
        self.shape: tuple[int, int] = (n, p)

    @property
    def values(self) -> NDArray[Any]:
        if isinstance(self._cells, np.ndarray):
            return _read_only(self._cells.T)
        numeric = all(map(_is_numeric, self._cells))
        cells = self._cells if numeric else [column.astype(object) for column in self._cells]
        return _read_only(np.array(cells).reshape(self.shape[::-1]).T)

    @cached_property
    def rows(self) -> Labels:
        index = range(len(self)) if self._index is None else self._index
        return tuple(index.tolist() if hasattr(index, "tolist") else index)

    @property
    def named_rows(self) -> bool:
        return self._index is not None

    @property
    def numeric_columns(self) -> Labels:
        if isinstance(self._cells, np.ndarray):
            return self.columns
        return tuple(name for name, column in self.items() if _is_numeric(column))

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.columns)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype, copy=copy)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Hashable) and not isinstance(key, slice | range):
            return _read_only(self._cells[self._position(key)])
        if isinstance(key, slice) or _is_mask(key):
            return self.take(key)
        return self._select([self._position(name) for name in key])

    def items(self) -> Iterator[tuple[Hashable, NDArray[Any]]]:
        """列の名前と値の配列の組を、左から順に返します。"""
        return zip(self.columns, map(_read_only, self._cells), strict=True)

    def drop(self, columns: Any) -> Table:
        """列を除いた表を返します。`columns` は、列の名前か、そのリストです。"""
        names = [columns] if isinstance(columns, Hashable) and columns in self else columns
        names = names if np.iterable(names) and not isinstance(names, str) else [names]
        gone = {self._position(name) for name in names}
        return self._select([j for j in range(self.shape[1]) if j not in gone])

    def assign(self, columns: Mapping[Any, ArrayLike]) -> Table:
        """辞書で渡した列を加えた表を返します。同じ名前の列があれば、その場所で置き換えます。"""
        names, cells = list(self.columns), list(self._cells)
        for name, column in columns.items():
            j = self._position(name) if name in self else len(names)
            names[j : j + 1], cells[j : j + 1] = [name], [column]
        return self.with_values(dict(enumerate(cells)), names)

    def take(self, rows: ArrayLike | slice) -> Table:
        """行を選んだ表を返します。`rows` は、0 から数えた位置の並び、真偽値の並び、スライスです。

        選んだ行は、元の名前か番号を引き継ぎます。

        >>> import jigen
        >>> table = jigen.Table({"a": [5, 6, 7], "b": [1, 0, 1]})
        >>> print(table.take(table["b"] == 1))
           a  b
        0  5  1
        2  7  1
        """
        key: Any = rows
        try:
            chosen = np.atleast_1d(np.arange(len(self))[list(key) if type(key) is tuple else key])
        except IndexError:
            raise DataError(
                f"その行は選べません。表は{len(self)}行です。"
                "0 から数えた位置か、行の数と同じ個数の真偽値を渡してください。"
            ) from None
        index = self._index[chosen] if hasattr(self._index, "dtype") else None
        names = [self.rows[i] for i in chosen] if index is None else index
        cells = {j: column[chosen] for j, column in enumerate(self._cells)}
        return Table(cells, self.columns, names, self.rows_name)

    def head(self, n: int = 5) -> Table:
        """最初の `n` 行の表を返します。"""
        return self.take(slice(n))

    def set_index(self, column: Hashable) -> Table:
        """列 `column` を行の名前にした表を返します。"""
        return Table(self.drop([column]), rows=self[column], rows_name=column)

    def with_values(self, data: Data, columns: Names = None) -> Table:
        """行の名前はそのままで、値と列を `data` と `columns` に替えた表を返します。"""
        return Table(data, columns, self._index, self.rows_name)

    def round(self, decimals: int = 0) -> Table:
        """小数の列を、小数点以下 `decimals` 桁に丸めた表を返します。"""
        cells = (c.round(decimals) + 0 if c.dtype.kind in "iuf" else c for c in self._cells)
        return self.with_values(dict(enumerate(cells)), self.columns)

    def to_dict(self) -> dict[Hashable, list[Any]]:
        """列の名前から値のリストへの辞書を返します。行の名前は `rows` にあります。"""
        return {name: self[name].tolist() for name in self.columns}

    def to_frame(self) -> pd.DataFrame:
        """自由に書き換えてよい DataFrame にします。pandas が必要です。"""
        import pandas as pd

        index = list(self._index) if isinstance(self._index, tuple) else self._index
        shared = isinstance(self._cells, np.ndarray)
        cells = self.values if shared else dict(enumerate(self._cells))
        frame = pd.DataFrame(cells, index=index, copy=True).set_axis(list(self.columns), axis=1)
        if self.rows_name is not None:
            frame.index = frame.index.rename(self.rows_name)
        return frame

    def to_html(self, decimals: int | None = None, max_rows: int | None = None) -> str:
        """HTML の表にします。小数は `decimals` 桁にそろえ、`max_rows` を超える行は中を省きます。"""
        return display.as_html(self._grid(decimals, max_rows))

    def __repr__(self) -> str:
        size = f"\n（{len(self)}行 × {self.shape[1]}列）" if len(self) > MAX_ROWS else ""
        return display.as_text(self._grid(None, MAX_ROWS)) + size

    def _repr_html_(self) -> str:
        return self.to_html(max_rows=MAX_ROWS)

    def _grid(self, decimals: int | None, max_rows: int | None) -> display.Grid:
        n = len(self)
        half = max_rows // 2 if max_rows is not None and n > max_rows else None
        shown = self if half is None else self.take([*range(half), *range(n - half, n)])
        columns = [display.format_column(column, decimals) for column in shown._cells]
        body = list(zip(map(str, shown.rows), *columns, strict=True))
        if half is not None:
            body.insert(half, ("...",) * (len(columns) + 1))
        corner = "" if self.rows_name is None else str(self.rows_name)
        return [[corner, *map(str, self.columns)], *body]

    def _position(self, name: Hashable) -> int:
        if name not in self.columns:
            raise DataError(f"列「{name}」がありません。列は{quote(self.columns)}です。")
        if self.columns.count(name) > 1:
            raise DataError(f"「{name}」という列が2個以上あります。別の名前にしてください。")
        return self.columns.index(name)

    def _select(self, positions: list[int]) -> Table:
        cells = dict(enumerate(self._cells[j] for j in positions)) or np.empty((len(self), 0))
        return self.with_values(cells, [self.columns[j] for j in positions])


@lru_cache(maxsize=8)  # naming 5,000 columns takes as long as centring them
def _numbered(count: int) -> Labels:
    return tuple(f"x{j + 1}" for j in range(count))


def _as_names(columns: Iterable[Hashable]) -> Labels:
    if isinstance(columns, set | frozenset) or not np.iterable(columns):
        raise DataError("columns には、列の名前を順に並べたリストを渡してください。")
    return tuple(columns)


def _is_numeric(cells: NDArray[Any]) -> bool:
    return cells.dtype.kind in "biuf"


def _is_mask(key: Iterable[object]) -> bool:
    return {type(item) for item in key} in ({bool}, {np.bool_})


def _read_only(cells: NDArray[Any]) -> NDArray[Any]:
    view = cells.view()
    view.setflags(write=False)
    return view


def _from_frame(frame: Any) -> Any:
    types = set(frame.dtypes)
    if len(types) == 1 and all(isinstance(t, np.dtype) and t.kind in "biuf" for t in types):
        return frame.to_numpy().T
    return [_column(series) for _, series in frame.items()]


def _from_array(data: Data) -> Any:
    try:
        cells = np.asarray(_unmasked(data))
    except ValueError:
        raise DataError("行の長さがそろっていません。どの行も同じ列数にしてください。") from None
    if cells.ndim != 2:
        raise DataError(
            f"データの形が {cells.shape} です。"
            "行が個体、列が変数の表（DataFrame か2次元配列）を渡してください。"
        )
    if _is_numeric(cells):
        return cells.T
    # numpy would turn the numbers beside a text into text too.
    return list(map(_column, (np.array(data, object) if cells.dtype.kind == "U" else cells).T))


def _column(given: Any) -> NDArray[Any]:
    """1列ぶんの配列。数値と欠損値だけの列は、数値の型にします。"""
    if getattr(getattr(given, "dtype", None), "name", None) == "category":
        coded = getattr(given, "array", given)
        names = np.array([*map(Category, coded.categories), np.nan], object)  # a blank's code is -1
        return np.asarray(names[coded.codes])
    if hasattr(given, "notna") and not (isinstance(given.dtype, np.dtype) and _is_numeric(given)):
        given = given.astype(object).where(given.notna(), np.nan)
    cells = np.asarray(_unmasked(given), None if hasattr(given, "dtype") else object)
    if cells.ndim != 1:
        raise DataError("列の値は、リストか1次元の配列で渡してください。")
    if cells.dtype.kind not in "OUT":
        return cells
    cells = cells.astype(object, copy=False)
    if all(issubclass(kind, Real | Decimal | np.bool_ | None) for kind in set(map(type, cells))):
        numbers = np.array(cells.tolist())
        return numbers if _is_numeric(numbers) else cells.astype(np.float64)
    return np.where(np.equal(cells, np.array(None)), np.array(np.nan, object), cells)


def _unmasked(data: Data) -> Data:
    return np.where(data.mask, np.nan, data.data) if isinstance(data, np.ma.MaskedArray) else data
