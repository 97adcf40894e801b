"""xlsx、xls、ods のブックから、1枚のシートを読みます。"""

import io
import struct
from datetime import timedelta
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..core.errors import quote
from ..core.types import Array, Mask
from .advice import Advice, TableError
from .extents import Archive, Merge, check_extent
from .grid import EXACT_DIGITS

DAMAGE = (
    CalamineError,
    BadZipFile,
    ZlibError,
    KeyError,
    ParseError,
    ExpatError,
    EOFError,
    struct.error,
)


class Sheet:
    """1枚のシート。結合したセルには、どれにも同じ値が入ります。"""

    def __init__(self, rows: list[list[Any]], merges: list[Merge]) -> None:
        self._cells = cells = np.array(rows or [[""]], object)
        self.shape = len(cells), cells.shape[1]
        self.lengths = np.full(len(cells), cells.shape[1])
        filled = cells != ""
        self.has_table = bool((filled.sum(axis=1) > 1).sum() > 1)
        self.is_empty = not filled.any()
        used = filled.any(axis=0)
        for (top, left), (bottom, right) in merges:
            if top < len(cells) and left < len(used):
                # What spreads from the left edge is a title, a note or a row's label: once will do.
                end = right + 1 if used[:left].any() else left + 1
                cells[top : bottom + 1, left + np.flatnonzero(used[left:end])] = cells[top, left]

    def scan(self, rows: slice, column: int, decimal: str) -> tuple[Array, Mask]:
        cells = self._cells[rows, column]
        values = np.array([c if type(c) in (float, int) else np.nan for c in cells.tolist()], float)
        values[np.abs(values) >= 10**EXACT_DIGITS] = np.nan  # may be a code
        return values, cells != ""

    def texts(self, rows: Any, columns: Any) -> list[str]:
        return [_as_written(cell) for cell in self._cells[rows, columns]]


def open_sheet(data: bytes, name: str | None) -> tuple[Sheet, str, tuple[str, ...]]:
    """シートと、その名前と、ブックにあるシートの名前を返します。"""
    names: tuple[str, ...] = ()
    try:
        archive = Archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        pages = [page for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
        names = tuple(page.name for page in pages)

        def load(name: str) -> Sheet:
            archive.check(name)
            page = book.get_sheet_by_name(name, load_merged_cells=not archive.is_ods)
            check_extent(name, *(page.end or (0, 0)))
            merges = archive.merges[name] if archive.is_ods else page.merged_cell_ranges
            return Sheet(page.to_python(skip_empty_area=False), merges)

        if name is not None:
            if name not in names:
                raise _choose(f"シート「{name}」がありません。シートは{quote(names)}です。", names)
            return load(name), name, names
        visible = [page.name for page in pages if page.visible == SheetVisibleEnum.Visible]
        tables: list[str] = []
        notes: list[str] = []
        kept = None
        for title in visible:
            try:
                sheet = load(title)
            except TableError:  # too large, which matters only if it is the one to read
                tables.append(title)
                continue
            if not sheet.is_empty:
                (tables if sheet.has_table else notes).append(title)
                kept = (sheet, title) if sheet.has_table else kept
        found = tables or notes  # a sheet of notes is read only when there is nothing else
        if len(found) > 1:
            raise _choose(f"シートが複数あります：{quote(found)}。", found)
        if not found:
            raise TableError("ファイルに表がありません。中身を確かめてください。")
        return kept[0] if kept else load(found[0]), found[0], names
    except TableError as error:
        error.sheets = names
        raise
    except PasswordError:
        raise TableError("パスワードつきのブックです。外して保存し直してください。") from None
    except DAMAGE:
        raise TableError(
            "xlsx、xls、ods のどれとしても開けません。xlsx か CSV で保存し直してください。"
        ) from None


def _choose(problem: str, names: Any) -> TableError:
    return TableError(problem, [Advice(f"「{name}」を読む", {"sheet": name}) for name in names])


def _as_written(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, timedelta):  # 26:30:00, as Excel shows a long duration
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        sign = "-" if value < timedelta() else ""
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).removesuffix(".0").removesuffix(" 00:00:00")
