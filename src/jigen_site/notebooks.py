"""Lessons as clean notebooks for readers, one by one and in an archive with the library."""

import io
import json
import posixpath
import re
import zipfile
from collections.abc import Mapping
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any

from jigen_site import links
from jigen_site.api import library_files, library_folder
from jigen_site.edits import edited, tidying
from jigen_site.lesson import (
    CAPTION,
    FOLDED_BOXES,
    OPEN_BOXES,
    BoxEnd,
    BoxStart,
    Cell,
    Lesson,
    Listing,
)
from jigen_site.packed import Packed
from jigen_site.prose import Prose

ARCHIVE = "notebooks/jigen-notebooks.zip"
_TITLES = OPEN_BOXES | FOLDED_BOXES | {CAPTION: "図"}
_UNLINKED = "\0"
_SETUP = (
    "> このノートブックはライブラリ jigen を使います。入っていないときは、"
    "サイトの「授業で使う」からノートブック一式（jigen-notebooks.zip）を取得し、"
    "展開したフォルダーで `pip install -r requirements.txt` を実行してください。"
)
_README = """動かして学ぶ主成分分析と因子分析：ノートブック

Python 3.11 以降で、このフォルダーに移動してから次を実行します。

    pip install -r requirements.txt
    jupyter lab

with-solutions/     演習の解答つき
without-solutions/  解答なし（配布用）
library/            ライブラリ jigen のソースコード
"""

type NotebookCell = dict[str, Any]


def notebook_uri(uri: str) -> str:
    return f"notebooks/{uri.rpartition('.')[0]}.ipynb"


def markdown_cell(source: str) -> NotebookCell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str, shows: str = "", tags: tuple[str, ...] = ()) -> NotebookCell:
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/markdown": shows}}
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"tags": list(tags)} if tags else {},
        "outputs": [output] if shows else [],
        "source": source,
    }


def notebook_json(cells: list[NotebookCell]) -> str:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False)


def export(lesson: Lesson, addresses: Mapping[str, str], solutions: bool = True) -> str:
    """`addresses` says where a link to each page should lead; other links become plain text."""
    cells = [markdown_cell(_SETUP)]
    lines: list[str] = []

    def end_text() -> None:
        if text := re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n"):
            cells.append(markdown_cell(text))
        lines.clear()

    hidden: BoxStart | None = None
    for block in lesson.blocks:
        match block:
            case _ if hidden:
                hidden = None if isinstance(block, BoxEnd) and block.start is hidden else hidden
            case BoxStart(name="solution") if not solutions:
                hidden = block
                end_text()
                if not any(c.exercise and c.code == cells[-1]["source"] for c in lesson.cells):
                    cells.append(code_cell(""))  # room for the reader's own answer
            case BoxStart():
                end_text()
                title = _text(lesson, block.title, addresses).strip() or _TITLES.get(block.name, "")
                lines += [f"<strong>{title}</strong>", ""]
            case BoxEnd():
                end_text()
            case Prose():
                lines.append(_text(lesson, block, addresses))
            case Listing():
                lines.append(block.text)
            case Cell():
                end_text()
                cells.append(code_cell(block.code, tags=("raises-exception",) * bool(block.raises)))
    end_text()
    return notebook_json(cells)


def _text(lesson: Lesson, prose: Prose, addresses: Mapping[str, str]) -> str:
    edits = tidying(prose)
    edits += [(*match.span(), "") for match in re.finditer(r" *\{:? *[#.][^{}\n]*\}", prose.plain)]
    for start, end in prose.links:
        if found := links.target(lesson, prose.text[start:end]):
            address = addresses.get(found[0], _UNLINKED)
            if address.startswith("notebooks/"):
                address = posixpath.relpath(address, posixpath.dirname(notebook_uri(lesson.uri)))
            elif address != _UNLINKED and found[1]:
                address += f"#{found[1]}"
            edits.append((start, end, address))
    return re.sub(rf"!?\[([^\[\]]*)\]\({_UNLINKED}\)", r"\1", edited(prose.text, edits))


def packaged_library(prefix: str = "") -> dict[str, bytes]:
    parent = library_folder().parent
    return {
        prefix + path.relative_to(parent).as_posix(): path.read_bytes() for path in library_files()
    }


def archive(notebooks: Mapping[str, tuple[Packed, Packed]], data: Mapping[str, Path]) -> bytes:
    """`notebooks` holds each lesson with and without solutions, by its path under notebooks/."""
    needs = [line.partition(";") for line in requires("jigen") or []]
    library = [name.strip() for name, _, marker in needs if not marker]
    extras = [name.strip() for name, _, marker in needs if "lessons" in marker]
    project = (
        f'[project]\nname = "jigen"\nversion = "{version("jigen")}"\nrequires-python = ">=3.11"\n'
        f"dependencies = {json.dumps(library)}\n\n"
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
    )
    files: dict[str, str | bytes | Packed] = {
        "README.txt": _README,
        "requirements.txt": "\n".join(["./library", *extras, "jupyterlab", ""]),
        "library/pyproject.toml": project,
        **packaged_library("library/"),
    }
    for index, folder in enumerate(["with-solutions", "without-solutions"]):
        files |= {f"{folder}/{name}": pair[index] for name, pair in notebooks.items()}
        files |= {f"{folder}/{name}": path.read_bytes() for name, path in data.items()}
    return zipped(files)


def zipped(files: Mapping[str, str | bytes | Packed]) -> bytes:
    """The same bytes for the same files, since no entry holds the time."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as target:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            data = content.text if isinstance(content, Packed) else content
            target.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
