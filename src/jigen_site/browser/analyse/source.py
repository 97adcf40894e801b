"""Reads the reader's file or a sample, and shows the table as it was read."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache

import jigen
from jigen.tables import Reading, TableError, read
from jigen_site.browser.analyse import layout
from jigen_site.browser.analyse.layout import Json
from jigen_site.browser.analyse.script import Script, arguments

COLUMNS = 1000  # a longer list of variables stalls the page; docs/analyse.md states the limits
SAMPLES = ("shops", "survey", "yield_curve")
FILE_ROW = "ファイルの行"
OPTION_LABELS = {  # as assets/analyse/reading.js labels them
    "header": "見出しの行",
    "cell_range": "表の範囲",
    "na_values": "欠損値とみなす値",
    "text_columns": "文字として読む列",
    "decimal": "小数点",
    "encoding": "文字コード",
    "keep_totals": "合計の行",
}
_OPTION = re.compile(rf" ?\b({'|'.join(OPTION_LABELS)})=( ?)", re.ASCII)
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 40


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes = field(default=b"", repr=False)
    pasted: bool = False
    sample: str | None = None


@lru_cache(maxsize=1)
def _read(content: bytes, options: str) -> Reading:
    return read(content, **json.loads(options))


def load(source: Source, options: Json, script: Script) -> tuple[jigen.Table, Json]:
    """The table, which the script now calls `table`, and its description. Raises TableError."""
    script.section("表を読み込む")
    about: Json = {"name": source.name, "sheets": [], "notices": [], "adjustable": False}
    if source.sample in SAMPLES:
        table = script.let("table", f"jigen.Table(jigen.datasets.{source.sample}())")
        if table.rows[0] == 0:
            table = script.let("table", "jigen.Table(table, rows=range(1, len(table) + 1))")
    else:
        options = {name: value for name, value in options.items() if value is not None}
        key = source.content, json.dumps(options)
        reading = _read(*key)
        if (p := reading.table.shape[1]) > COLUMNS:
            raise TableError(
                f"列が{p:,}個あります。このページで扱えるのは{COLUMNS:,}列までです。"
                "「読み込み方を変える」の「表の範囲」で、列を絞れます。"
            )
        given = f"{source.content.decode()!r}.encode()" if source.pasted else repr(source.name)
        script.given("reading", f"jigen.tables.read({given}{arguments(**options)})", reading, key)
        named = f"rows=reading.row_numbers, rows_name={FILE_ROW!r}"
        table = script.let("table", f"jigen.Table(reading.table, {named})")
        about |= _how_it_was_read(reading)
    script.show("table.head()")
    size = f"{table.shape[0]:,}行 × {table.shape[1]:,}列を読み込みました。"
    return table, about | {"summary": size + about.get("summary", ""), "preview": _preview(table)}


def row_labels(table: jigen.Table) -> list[str]:
    suffix = "行目" if table.rows_name == FILE_ROW else ""
    return [layout.cell(name) + suffix for name in table.rows]


def refusal(source: Source, options: Json, error: TableError) -> Json:
    """Why the file was not read, with a button for each option that would settle it."""
    actions = {each.label: {"options": each.apply(options)} for each in error.advice}
    text = _OPTION.sub(lambda m: f"「{OPTION_LABELS[m[1]]}」{'' if m[2] else 'の '}", error.problem)
    return {
        "name": source.name,
        "summary": "",
        "sheets": error.sheets,
        "sheet": options.get("sheet"),
        "adjustable": True,
        "notices": [layout.notice(text, "problem", actions)],
    }


def _how_it_was_read(reading: Reading) -> Json:
    header = "、".join(map(str, reading.header))
    about: Json = {
        "summary": f"列の名前は{header}行目です。" if header else "列の名前の行はありません。",
        "sheets": reading.sheets,
        "sheet": reading.sheet,
        "adjustable": True,
    }
    if skipped := reading.skipped:
        shown = skipped[:_PREVIEW_ROWS]
        cells = {"理由": [row.reason for row in shown], "内容": [row.text[:80] for row in shown]}
        rows = jigen.Table(cells, rows=[row.row for row in shown], rows_name=FILE_ROW)
        about["skipped"] = layout.table(f"読み飛ばした行（{len(skipped)}行）", rows)
    return about


def _preview(table: jigen.Table) -> Json:
    """The first and last rows, since totals and stray notes stand at either end."""
    n, p = table.shape
    last = range(max(_PREVIEW_ROWS - 5, n - 5), n)
    positions = [*range(min(n, _PREVIEW_ROWS - 5)), *last]
    leftmost = table[list(table.columns[:_PREVIEW_COLUMNS])]
    part = leftmost.take(positions)
    texts = {name: list(map(layout.cell, column.tolist())) for name, column in part.items()}
    limits = [f"最初の{_PREVIEW_ROWS - 5}行と最後の5行"] if n > len(positions) else []
    limits += [f"左から{_PREVIEW_COLUMNS}列"] if p > _PREVIEW_COLUMNS else []
    note = f"{'、'.join(limits)}を表示しています。" if limits else ""
    note += "チェックを外した行は、分析から除きます。"
    preview = layout.table("読み込んだ表", part.with_values(texts), note=note)
    preview["headings"] = layout.short(preview["columns"])
    preview["texts"] = layout.text_columns(leftmost)
    looks = ["divide" if i == n - 5 and n > len(positions) else "" for i in positions]
    return layout.with_rows(preview, key=positions, look=looks) | {"ticks": "row"}
