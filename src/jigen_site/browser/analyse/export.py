"""What the reader takes away beside the tables: the notebook, and the record of their choices."""

import json

import jigen
from jigen.core.workbook import Block, Sheet
from jigen.tables.advice import as_list
from jigen_site.browser.analyse.factors import removed
from jigen_site.browser.analyse.layout import Json
from jigen_site.browser.analyse.prepare import Prepared
from jigen_site.browser.analyse.script import IMPORTS, Script
from jigen_site.browser.analyse.source import OPTION_LABELS, Source
from jigen_site.browser.setup_cell import install_cell

# No Markdown cell holds anything from the file, since a name could be taken for markup there.
_OPENING = "# {}\n\n講座のサイトの「ファイルを分析する」と同じ計算です。上から順に実行します。"
_WITH_FILE = (
    "分析したファイルを、このノートブックと同じフォルダーに置いてください。"
    "Google Colab では、左の「ファイル」からアップロードします。"
)
_WITH_CELLS = "**貼り付けたデータがコードに入っています。人に渡すときは注意してください。**"


def notebook(title: str, source: Source, script: Script, wheel: str) -> bytes:
    needs = "" if source.sample else _WITH_CELLS if source.pasted else _WITH_FILE
    cells = [
        ("markdown", f"{_OPENING.format(title)}\n\n{needs}".strip()),
        ("code", install_cell(wheel)),
        ("code", f"{IMPORTS}\n\njigen.plot.setup()"),
    ]
    for section in script.sections:
        code = [("code", "\n".join(lines)) for lines in section.cells if lines]
        cells += [("markdown", f"## {section.title}"), *code] if code else []
    document = {
        "cells": [_cell(at, *cell) for at, cell in enumerate(cells)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def _cell(at: int, kind: str, text: str) -> Json:
    cell = {"id": f"cell-{at}", "cell_type": kind, "metadata": {}, "source": text}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def record(source: Source, prepared: Prepared, view: Json) -> Sheet:
    """The settings, the fate of each column, what was taken out, and every warning."""
    controls = [*view["preparation"], *view["controls"]]
    controls += [each for card in view["cards"] for each in card["controls"]]
    options = prepared.form.settings.get("options", {})
    reading = {"シート": view["reading"].get("sheet")}
    reading |= {label: options.get(name) for name, label in OPTION_LABELS.items()}
    chosen = {"ファイル": source.name} | {
        label: "残す" if value is True else "、".join(as_list(value))
        for label, value in reading.items()
        if value is not False and as_list(value)
    }
    for each in controls:
        chosen[each["label"]] = dict(each.get("options", [])).get(each["value"], each["value"])
    settings = jigen.Table({"設定": list(map(str, chosen.values()))}, rows=list(chosen))
    variables = view["variables"]
    columns = {
        "表での名前": [prepared.variables.label(v["name"]) if v["used"] else "" for v in variables],
        "扱い": ["使用" if v["used"] else "不使用" for v in variables],
        "備考": [v["note"] for v in variables],
    }
    fates = jigen.Table(columns, rows=[v["name"] for v in variables], rows_name="ファイルの列")
    parts: list[Block | str] = [Block(settings), Block(fates)]
    for key, levels in prepared.variables.levels.items():
        points = {"点数": list(levels.values())}
        parts.append(Block(jigen.Table(points, rows=list(levels), rows_name=key), decimals=0))
    if log := removed(prepared):
        names, records = zip(*log, strict=True)
        parts.append(Block(jigen.Table({"除いたときの値": records}, None, names, "除いた項目")))
    parts += [f"除いた行：{name}" for _, name in prepared.dropped]
    shown = [*view["notices"], *(part for card in view["cards"] for part in card["parts"])]
    parts += [f"注意：{part['text']}" for part in shown if part.get("level") == "warning"]
    return Sheet("記録", parts)
