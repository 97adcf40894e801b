"""The downloaded notebook gives the page's numbers from the same file."""

import kernels
import nbformat
import numpy as np
import pytest
from analysing import ITEMS, first_table, hostile_csv, opened

from jigen_site.browser import analyse
from jigen_site.browser.setup_cell import install_cell
from jigen_site.publish.archive import wheel_uri

WHEEL = f"http://127.0.0.1/{wheel_uri()}"  # never fetched, since jigen is installed
SURVEY = {
    "analysis": "factors",
    "missing": "em",
    "rotation": "oblimin",
    "reversed": ["Q4"],
    "names": {"Q1": "満足"},
    "use": {"Q15": False},
    "dropped_rows": [2],
    "group": "Q15",
}
CASES = {
    "survey": ({"content": ITEMS.read_bytes()}, SURVEY, "因子得点"),
    "hostile": ({"content": hostile_csv()}, {"group": 0, "row_names": "@名前"}, "主成分得点"),
    "pasted": ({"content": hostile_csv(), "pasted": True}, {"group": "+組"}, "主成分得点"),
    "sample": ({"sample": "shops"}, {"standardize": False}, "主成分得点"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_notebook_repeats_the_workbook(tmp_path, case):
    source, settings, sheet = CASES[case]
    source = {"name": "it's 表.csv", **source}
    if "content" in source and "pasted" not in source:
        (tmp_path / source["name"]).write_bytes(source["content"])
    notebook = nbformat.reads(analyse.notebook(settings, WHEEL, **source).decode(), 4)
    nbformat.validate(notebook)
    assert notebook.cells[1].source == install_cell(WHEEL)
    assert not any("<" in cell.source for cell in notebook.cells if cell.cell_type == "markdown")

    notebook.cells.append(nbformat.v4.new_code_cell("np.save('scores.npy', scores.values)"))
    kernels.execute(notebook, tmp_path)
    expected = first_table(opened(analyse.workbook(settings, **source))[sheet])
    assert np.allclose(np.load(tmp_path / "scores.npy"), list(expected.values()), atol=5e-4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
