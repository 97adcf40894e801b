"""Jupyter's file format."""

import json

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

# Cells are copies of these, since nbformat validates a new cell far more slowly than a notebook.
_CODE, _TEXT = new_code_cell(), new_markdown_cell()


def code_cell(source: str, **fields: object) -> NotebookNode:
    return NotebookNode(_CODE, source=source, **fields)


def text_cell(source: str) -> NotebookNode:
    return NotebookNode(_TEXT, source=source)


def notebook_json(cells: list[NotebookNode]) -> str:
    """The same text for the same cells, since their ids are not random."""
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return json.dumps(new_notebook(cells=cells, metadata=metadata), ensure_ascii=False)
