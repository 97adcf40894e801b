"""The paragraph and the workbook that go into a paper."""

import io
import re
import time
import zipfile
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import jigen
from jigen.core import progress
from jigen.core.naming import item_names
from jigen.core.paper import chi_square_test, coefficient
from jigen.core.workbook import Block, Sheet, write_workbook

SURVEY = jigen.datasets.survey().rename(columns={"給与": "=1+1", "休暇": "http://休暇"})
FA = jigen.factor_analysis(SURVEY, 3, "promax")


def read(source, sheet):
    book = CalamineWorkbook.from_object(source)
    return book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()


def part(source, name):
    return ElementTree.fromstring(zipfile.ZipFile(source).read(f"xl/{name}.xml"))


def bold_cells(source):
    styles = part(source, "styles")
    fonts = [font.find("{*}b") is not None for font in styles.find("{*}fonts")]
    bold = [fonts[int(style.get("fontId"))] for style in styles.find("{*}cellXfs")]
    cells = part(source, "worksheets/sheet1").iterfind(".//{*}c")
    return {cell.get("r") for cell in cells if bold[int(cell.get("s", 0))]}


def test_the_paragraph_says_what_was_done_and_found():
    text = FA.report()
    low, high = (f"{limit:.3f}"[1:] for limit in FA.rmsea_interval)
    for fact in "300件", "12項目", "最尤法", "プロマックス回転", "因子間相関", f"[{low}, {high}]":
        assert fact in text
    assert f"χ²({FA.df}) = {FA.chi_square:.2f}" in text
    assert f"{FA.communalities.mean():.1%}" in text
    assert "因子間相関" not in jigen.factor_analysis(SURVEY, 3).report()
    assert "回転" not in jigen.factor_analysis(SURVEY, 1).report()
    assert "「誇り」" in re.search("[^。]*満たなかった", FA.report(salient=0.9))[0]


def test_the_paragraph_owns_up_to_a_heywood_case():
    with pytest.warns(jigen.HeywoodWarning):
        fa = jigen.factor_analysis_from_matrix(jigen.datasets.holzinger_swineford(), 4, 301)
    assert "「足し算」の独自性が下限" in fa.report()


def test_numbers_are_written_as_in_a_paper():
    assert [coefficient(x) for x in (-0.001, -0.456, 1.0, 10.5)] == [".00", "-.46", "1.00", "10.50"]
    assert chi_square_test(99, 3, 1e-30) == "χ²(3) = 99.00、p < .001"
    assert chi_square_test(0, 3, 1).endswith("p > .999")


def test_the_workbook_holds_the_sorted_pattern_with_salient_loadings_in_bold(tmp_path):
    FA.to_excel(path := tmp_path / "表.xlsx")
    rows, expected = read(path, "因子負荷量"), FA.loadings_table(sort=True)
    assert rows[0][1:] == list(expected.columns)
    assert [row[0] for row in rows[1:13]] == list(expected.index)
    values = np.array([row[1:] for row in rows[1:13]])
    np.testing.assert_allclose(values, expected, atol=0.005)
    assert not ((values < 0) & (values.round(2) == 0)).any()
    assert bold_cells(path) == {f"{'BCD'[i // 4]}{i + 2}" for i in range(12)}
    assert rows[16][1:4] == pytest.approx(FA.factor_correlations[0])
    assert part(path, "worksheets/sheet1").find(".//{*}f") is None
    assert part(path, "worksheets/sheet1").find(".//{*}hyperlink") is None
    assert len(read(path, "因子得点")) == 301
    assert read(path, "報告文") == [[FA.report()]]


def test_a_file_is_not_overwritten_unasked(tmp_path):
    (path := tmp_path / "表.xlsx").write_text("論文", encoding="utf-8")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        FA.to_excel(path)
    with pytest.raises(jigen.DataError, match="salient"):
        FA.to_excel(path, 4, overwrite=True)
    assert path.read_text(encoding="utf-8") == "論文"
    FA.to_excel(str(path), overwrite=True)
    assert zipfile.is_zipfile(path)
    with pytest.raises(jigen.DataError, match=r"\.xlsx"):
        FA.to_excel(tmp_path / "表.csv")


def test_pca_reports_the_components_that_were_kept():
    fit = jigen.pca(SURVEY, True, 3)
    assert "第3主成分までの固有値" in fit.report()
    assert f"累積寄与率は{fit.cumulative_ratios[-1]:.1%}" in fit.report()
    fit.to_excel(buffer := io.BytesIO(), 2)
    buffer.seek(0)
    assert read(buffer, "主成分負荷量")[0][1:] == ["PC1", "PC2", "共通性"]
    assert "固有値は 1.2e-05" in jigen.pca(jigen.datasets.employees() / 1000).report()


def test_every_result_writes_a_workbook():
    for result in (
        jigen.pca_from_matrix(SURVEY.corr()),
        jigen.factor_analysis_from_matrix(SURVEY.corr(), 1, 300, "oblimin"),
        jigen.confirmatory_factor_analysis(SURVEY, FA.items_by_factor()),
        jigen.reliability(SURVEY.iloc[:, :2]),
    ):
        result.to_excel(buffer := io.BytesIO())
        buffer.seek(0)
        assert read(buffer, result.sheets()[-1].name)[-1][0] == result.report()


def test_cells_keep_their_values():
    table = jigen.Table({"a": [1e-9, np.nan], "b": ["=A1", None]}, rows=[10**17 + 1, "007"])
    write_workbook(buffer := io.BytesIO(), [Sheet("表", [Block(table)])])
    buffer.seek(0)
    assert read(buffer, "表")[1:] == [["100000000000000001", 1e-9, "=A1"], ["007", "", ""]]


def test_only_long_work_shows_progress(monkeypatch, capsys):
    jigen.count_factors(SURVEY)
    assert capsys.readouterr().err == ""
    for clock in "monotonic", "process_time":
        monkeypatch.setattr(time, clock, iter(range(0, 100, 2)).__next__)
    steps = list(progress.progress(range(3), "計算"))
    monkeypatch.undo()
    assert steps == [0, 1, 2]
    assert capsys.readouterr().err == "\r計算：1/3\r計算：2/3\r計算：終わりました。\n"


def test_a_long_bootstrap_shows_progress(monkeypatch, capsys):
    for clock in "monotonic", "process_time":
        monkeypatch.setattr(time, clock, iter(range(0, 100, 2)).__next__)
    jigen.bootstrap_axes(SURVEY, n_resamples=2)
    monkeypatch.undo()
    assert "ブートストラップ：1/2" in capsys.readouterr().err


QUESTION = "次のそれぞれについて、あなたにどの程度あてはまるかをお答えください。"


def test_a_grid_s_question_is_not_repeated_for_every_item():
    grid = jigen.datasets.survey().rename(columns=lambda name: f"{QUESTION} [{name}]")
    fa = jigen.factor_analysis(grid, 3, "promax")
    assert fa.report() == jigen.factor_analysis(jigen.datasets.survey(), 3, "promax").report()
    assert QUESTION not in jigen.pca(grid).report()
    fa.to_excel(buffer := io.BytesIO())
    buffer.seek(0)
    assert read(buffer, "因子負荷量")[1][0] == "成長"
    twice = [f"{when}、{QUESTION} [{item}]" for when in "前後" for item in "甲乙"]
    for names in twice, ["満足度 [前]", "満足度 [後]"]:
        assert list(item_names(names).values()) == names


def test_a_sheet_prints_one_page_wide_with_no_text_cut_off():
    long = SURVEY.rename(columns={"成長": "長い質問文" * 20})
    jigen.factor_analysis(long, 3, "promax").to_excel(buffer := io.BytesIO())
    sheet = part(buffer, "worksheets/sheet1")
    assert sheet.find(".//{*}pageSetUpPr").get("fitToPage") == "1"
    rows = sheet.findall(".//{*}row")
    assert float(rows[1].get("ht")) > 60  # 200 half-width characters in a column of 60
    assert float(rows[-1].get("ht")) > 30  # the note


def test_a_workbook_writes_flags_and_row_names_in_words():
    days = pd.MultiIndex.from_product([pd.to_datetime(["2026-04-01"]), ["前", "後"]])
    table = jigen.Table({"天井効果": [True, False]}, rows=days)
    write_workbook(buffer := io.BytesIO(), [Sheet("表", [Block(table)])])
    buffer.seek(0)
    assert read(buffer, "表")[1:] == [["2026-04-01 前", "あり"], ["2026-04-01 後", "なし"]]


def test_what_could_not_be_computed_is_never_shown_as_nan():
    ordinal = {"correlation": "polychoric"}
    for result in (
        jigen.factor_analysis(SURVEY, 3, **ordinal),
        jigen.count_factors(SURVEY, **ordinal),
        jigen.adequacy(SURVEY, **ordinal),
        jigen.count_factors(SURVEY.iloc[:, :5]),
        jigen.reliability(SURVEY.iloc[:, :2]),
        jigen.confirmatory_factor_analysis(SURVEY, {"一": SURVEY.columns[:3]}),
    ):
        shown = repr(result) + result._repr_html_() + getattr(result, "report", str)()
        assert not re.search("nan|none", shown, re.I)


def test_pca_says_how_it_chose_the_number_of_components():
    assert "80%に達するまで" in jigen.pca(SURVEY, True).report()
    assert "80%に達するまで" not in jigen.pca(SURVEY, True).report(3)
