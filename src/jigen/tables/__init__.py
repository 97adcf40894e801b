"""Excel などで保存した表を読み込みます。"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Literal

from ..core.errors import DroppedRowsWarning, warn
from ..core.results import present
from ..core.types import Tabular
from .advice import Advice, TableError
from .grid import MAX_CELLS, MAX_MEGABYTES, MAX_SHEET_CELLS
from .layout import is_note
from .reading import Reading, Skipped, read

__all__ = [
    "MAX_CELLS",
    "MAX_MEGABYTES",
    "MAX_SHEET_CELLS",
    "Advice",
    "Reading",
    "Skipped",
    "TableError",
    "read",
    "read_table",
]


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    header: int | Sequence[int] | None = None,
    cell_range: str | None = None,
    text_columns: Iterable[str] = (),
    na_values: Iterable[str] = (),
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    keep_totals: bool = False,
    as_frame: bool = True,
) -> Tabular:
    """CSV、TSV、xlsx、xls、ods の表を、DataFrame として読み込みます。

    文字コード（UTF-8、cp932、UTF-16）と区切り文字を判定し、表題、空の行、末尾の注を除きます。
    見出しが何段かあれば、`2024年_売上` のようにつなぎます。結合したセルには同じ値が入ります。
    「合計」「全国」「平均」などの行は、数が実際にほかの行の和や平均になっているときだけ除き、
    `DroppedRowsWarning` で知らせます。

    桁区切り、全角の数字、負の数の ▲ は数値に直し、`12%` は `0.12` にします。
    数値の列の空欄、`-`、`…`、`X` は欠損値になります。`007` や `1E3` のようなコード、
    `2024.10` のような年月、`1,3` のような複数回答、
    `5：そう思う` のような答えのある列は、文字列のままです。

    読み方が決まらないとき、表が2つあるとき、数値の列に `15O0` のような値があるときは
    `DataError` になり、加えるとよい指定を示します。
    ファイルは 300<!--= given --> MB までです。
    セル（行数×列数）はテキストで2500万<!--= given -->個、シートで500万<!--= given -->個までです。
    テキストの行は500万<!--= given -->行、列は10万<!--= given -->列までです。

    - `path`：ファイルの場所。
    - `sheet`：シートの名前。表のあるシートが1つなら省けます。
    - `header`：列の名前がある行の番号（1 から数えます）。何段かあれば `[3, 4]` のように並べ、
      名前の行がなければ 0 を指定します。
    - `cell_range`：読む範囲。`"B3:F20"`、行だけなら `"3:20"`、列だけなら `"B:F"` です。
    - `text_columns`：数値に直さず、文字列のままにする列の名前。
    - `na_values`：数値や答えの列で、ほかに欠損値として扱う値。たとえば `["無回答"]` です。
    - `decimal`：小数点の文字。`"."` か `","` です。
    - `encoding`：文字コード。たとえば `"euc_jp"` です。
    - `keep_totals`：`True` なら、合計や平均の行も残します。
    - `as_frame`：`False` なら `Table` を返します。pandas がないときも `Table` です。

    >>> import jigen
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "店舗.csv")
    ...     _ = path.write_text('店番,売上,利益\\n007,"1,200",▲5\\n012,980,8\\n', "cp932")
    ...     print(jigen.read_table(path).to_dict("list"))
    {'店番': ['007', '012'], '売上': [1200, 980], '利益': [-5, 8]}
    """
    reading = read(
        path,
        sheet=sheet,
        header=header,
        cell_range=cell_range,
        text_columns=text_columns,
        na_values=na_values,
        decimal=decimal,
        encoding=encoding,
        keep_totals=keep_totals,
    )
    totals, notes = ([s for s in reading.skipped if s.kind == kind] for kind in ("total", "note"))
    if totals:
        _tell(totals, "は、ほかの行の合計や平均なので除きました。残すには keep_totals=True です。")
    if notes and not is_note(notes[0].text):  # without ※ or 注, it might have been a record
        _tell(notes, "は、表から離れていて数もないので、注と見なして除きました。")
    return present(reading.table, as_frame)


def _tell(rows: list[Skipped], why: str, limit: int = 20) -> None:
    listed = "、".join(f"{s.row}行目（{s.text[:20]}）" for s in rows[:limit])
    rest = f"ほか{len(rows) - limit}行" if len(rows) > limit else ""
    warn(listed + rest + why, DroppedRowsWarning)
