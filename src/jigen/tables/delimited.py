"""CSV や TSV を、セルに分けます。

何百万ものセルを Python の文字列にすると遅いので、ファイルは1本のバイト列のまま持ち、
それぞれのセルの位置と長さを配列にします。
"""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np

from ..core.types import Array, Mask
from .advice import TableError
from .grid import MAX_CELLS, MAX_COLUMNS, MAX_LINES
from .numerals import LONGEST_NUMBER, read_numerals

# UTF-8 never uses these bytes, so they cannot be mistaken for a cell's own text.
QUOTED, CELL_END, ROW_END = b"\xfd", b"\xfe", b"\xff"
SAMPLE_BYTES = 2**20  # of a file's start, in which its separator is looked for


class Delimited:
    """区切り文字でセルを分けたテキスト。"""

    def __init__(self, data: bytes, encoding: str | None) -> None:
        data = _as_utf8(data, encoding).removeprefix(BOM_UTF8).rstrip(b"\x1a")
        self.separator = _find_separator(data[:SAMPLE_BYTES].decode(errors="ignore"))
        self._data = _mark_ends(data, self.separator.encode())
        codes = np.frombuffer(self._data, np.uint8)
        is_end = codes >= ord(CELL_END)
        _check_cells(int(np.count_nonzero(is_end)))
        ends = np.flatnonzero(is_end).astype(np.int32)
        del is_end
        is_last = codes[ends] == ord(ROW_END)
        _check_limit("空の行を含めた行の数", int(np.count_nonzero(is_last)), MAX_LINES)
        self.lengths = np.diff(np.flatnonzero(is_last), prepend=-1)
        self.shape = len(self.lengths), int(self.lengths.max())
        _check_limit("列の数", self.shape[1], MAX_COLUMNS)
        _check_cells(self.shape[0] * self.shape[1])

        sizes = np.diff(ends, prepend=np.int32(-1)) - 1
        written = np.arange(self.shape[1]) < self.lengths[:, None]
        self._starts, self._sizes = np.zeros((2, *self.shape), np.int32)
        self._starts[written], self._sizes[written] = ends - sizes, sizes

    def texts(self, rows: Any, columns: Any) -> list[str]:
        starts, data = self._starts[rows, columns], self._data
        spans = zip(starts.tolist(), (starts + self._sizes[rows, columns]).tolist(), strict=True)
        return [data[start:end].decode().strip() for start, end in spans]

    def containing(self, mark: str) -> set[str]:
        """`mark` という1文字を含むセル。"""
        starts, sizes = self._starts[self._sizes > 0], self._sizes[self._sizes > 0]
        places = np.flatnonzero(np.frombuffer(self._data, np.uint8) == ord(mark))
        found = np.searchsorted(starts, places, "right") - 1
        spans = zip(starts[found].tolist(), (starts + sizes)[found].tolist(), strict=True)
        return {self._data[start:end].decode() for start, end in spans}

    def scan(self, rows: slice, column: int, decimal: str) -> tuple[Array, Mask]:
        sizes = self._sizes[rows, column].copy()
        width = int(np.clip(sizes.max(), 3, LONGEST_NUMBER))
        windows = np.ndarray(len(self._data) - width, f"S{width}", self._data, strides=1)
        return read_numerals(windows[self._starts[rows, column]], sizes, decimal), sizes > 0


def _as_utf8(data: bytes, encoding: str | None) -> bytes:
    if encoding is not None:
        try:
            return data.decode(encoding).encode()
        except (UnicodeError, LookupError):
            raise TableError(
                f"encoding={encoding!r} では読めません。指定を確かめてください。"
            ) from None
    from charset_normalizer import from_bytes

    text = from_bytes(data, cp_isolation=["utf_8", "cp932", "utf_16"], threshold=1.0).best()
    if text is None:
        raise TableError(
            "文字コードが UTF-8、cp932、UTF-16 のどれでもありません。"
            "「CSV UTF-8」で保存し直すか、encoding= で文字コードを指定してください。"
        )
    return data if text.encoding == "utf_8" else str(text).encode()


def _find_separator(text: str) -> str:
    """最初の100行のうち、最も多くの行を同じ列数（2列以上）に分ける文字を選びます。"""

    lines = io.StringIO(text, newline="")

    def widths(separator: str) -> list[int]:
        lines.seek(0)
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            return [len(row) for row in islice(filter(None, rows), 100)]
        except csv.Error:  # a field of over 128 kB: this character is not what divides it
            return []

    def regularity(separator: str) -> int:
        return max(Counter(n for n in widths(separator) if n > 1).values(), default=0)

    best = max("\t;,|", key=regularity)
    if regularity(best):
        return best
    return " " if regularity(" ") == len(widths(" ")) > 0 else ","  # or a single column


def _mark_ends(data: bytes, separator: bytes) -> bytes:
    """引用符の外にある区切り文字と改行を CELL_END と ROW_END に替え、引用符を外します。"""
    edge = re.escape(separator) + rb"\r\n"
    opening = rb'"(?:(?<![^%b]")|(?<=[%b] "))' % (edge, edge)  # only at the start of a cell
    quoted = opening + rb'([^"]*+(?:""[^"]*+)*+)"(?= *(?:[%b]|\Z))' % edge
    parts = re.split(quoted, data, maxsplit=MAX_CELLS) if b'"' in data else [data]
    outside = QUOTED.join(parts[::2])
    if b"\r" in outside:
        outside = outside.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    _check_cells(len(parts) // 2 + 1)
    if b'"' in outside and (unclosed := re.search(opening + rb'[^"\n]*+(?!")', outside)):
        row = outside.count(b"\n", 0, unclosed.start()) + 1
        raise TableError(f'{row}行目の引用符（"）が閉じていません。その行を直してください。')
    if separator == b" ":
        outside = re.sub(rb"(?m)^ +| +$| +(?= )", b"", outside)
    outside = outside.translate(bytes.maketrans(separator + b"\n", CELL_END + ROW_END))
    parts[::2] = outside.split(QUOTED)
    parts[1::2] = [part.replace(b'""', b'"') for part in parts[1::2]]
    end = b"" if outside.endswith(ROW_END) else ROW_END
    return b"".join([*parts, end, bytes(LONGEST_NUMBER)])  # room to read past the last cell


def _check_cells(count: int) -> None:
    _check_limit("セルの数（行数×列数）", count, MAX_CELLS)


def _check_limit(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise TableError(f"{what}が上限の {limit:,} 個を超えています。分けてください。")
