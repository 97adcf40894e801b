"""Factor analysis and rotation where the answer is known, and where it is hard to find."""

import math
from unittest.mock import Mock

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import chi2, ncx2

import jigen
from jigen.core.distributions import chi_square_p_value, noncentrality
from jigen.factors import extraction
from jigen.factors.criteria import LeastSquares, Likelihood


def criterion(loadings):
    squares = loadings**2
    return (squares / squares.sum(axis=1, keepdims=True)).var(axis=0).sum()


@pytest.mark.parametrize("rotation", [None, "varimax", "promax", "promax_spss", "oblimin"])
@pytest.mark.parametrize("method", ["ml", "minres"])
@pytest.mark.parametrize(("p", "k"), [(4, 1), (8, 2), (12, 3), (25, 5)])
def test_an_exact_model_is_recovered(p, k, method, rotation):
    true = 0.6 * np.eye(k)[np.arange(p) % k] + np.random.default_rng(p).uniform(-0.2, 0.2, (p, k))
    psi = 1 - (true**2).sum(axis=1)
    correlation, sd = true @ true.T + np.diag(psi), np.arange(1, p + 1)
    fa = jigen.factor_analysis_from_matrix(correlation * np.outer(sd, sd), k, 200, rotation, method)
    assert_allclose(fa.uniquenesses, psi, atol=1e-8)
    assert_allclose(fa.loadings @ fa.structure.T + np.diag(psi), correlation, atol=1e-8)
    assert_allclose(np.diag(fa.factor_correlations), 1)
    assert_allclose(fa.summary()["因子寄与"].sum(), fa.communalities.sum())
    assert fa.p_value == pytest.approx(1)
    assert fa.rmsea == 0


def test_four_factors_beat_the_local_optimum_at_which_factanal_stops():
    with pytest.warns(jigen.HeywoodWarning, match="「足し算」") as caught:
        fa = jigen.factor_analysis_from_matrix(jigen.datasets.holzinger_swineford(), 4, 301)
    assert fa.objective == pytest.approx(0.017250, abs=1e-6)  # one start gives 0.018998
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("ignore::jigen.HeywoodWarning")
@pytest.mark.parametrize(("strength", "k"), [(0, 3), (0.25, 3), (0.25, 4), (0.25, 6), (1, 2)])
def test_the_searchs_shortcuts_lose_no_optimum(strength, k):
    random = np.random.default_rng(k)
    common = random.normal(size=(1000, 4)) @ random.normal(size=(4, 18))
    fa = jigen.factor_analysis(strength * common + random.normal(size=(1000, 18)), k)
    found = Likelihood(fa.correlation, k, fa.uniquenesses)
    rivals = [extraction.descend(found.at(start)) for start in random.uniform(0.01, 1, (30, 18))]
    assert found.objective <= min(rival.objective for rival in rivals) + 1e-9


def test_stopping_at_the_first_start_loses_no_optimum(monkeypatch):
    searched = Mock(return_value=[])
    monkeypatch.setattr(extraction, "other_starts", searched)
    random, stops = np.random.default_rng(0), 0
    for _ in range(100):  # too few, enough and too many factors, from weak to strong
        p, true, n = random.integers(9, 20), random.integers(2, 5), random.choice([60, 400])
        k = true + random.integers(-1, 2)
        common = random.normal(size=(n, true)) @ random.normal(size=(true, p))
        data = random.choice([0.25, 0.5, 1]) * common + random.normal(size=(n, p))
        correlation = np.corrcoef(data.T)
        searched.reset_mock()
        found = extraction.extract(correlation, k)
        if not searched.called:
            stops += 1
            first = Likelihood(correlation, k, found.uniquenesses)
            for start in random.uniform(0.01, 1, (20, p)):
                assert first.objective <= extraction.descend(first.at(start)).objective + 1e-7
    assert stops >= 15


@pytest.mark.parametrize("measure", [Likelihood, LeastSquares])
def test_a_criterions_derivatives_are_those_of_its_value(measure):
    correlation = jigen.datasets.holzinger_swineford(as_frame=False)
    here = measure(correlation, 2, np.linspace(0.3, 0.8, 9))
    pairs = [(here.at(here.psi + h), here.at(here.psi - h)) for h in 1e-5 * np.diag(here.psi)]
    assert_allclose(
        [(a.objective - b.objective) / 2e-5 for a, b in pairs], here.gradient, atol=1e-7
    )
    changes = [(a.gradient / a.psi - b.gradient / b.psi) * here.psi / 2e-5 for a, b in pairs]
    assert_allclose(changes, here.hessian(), atol=1e-7)


def test_principal_axis_iterations_end_at_the_least_squares_solution():
    fa = jigen.factor_analysis(jigen.datasets.survey(), 3, method="principal_axis")
    uniquenesses = 1 / np.diag(np.linalg.inv(fa.correlation))
    for _ in range(300):
        values, vectors = np.linalg.eigh(fa.correlation - np.diag(uniquenesses))
        uniquenesses = 1 - vectors[:, -3:] ** 2 @ values[-3:]
    assert_allclose(fa.uniquenesses, uniquenesses, atol=1e-7)


def test_three_variables_give_one_factor_and_no_test():
    fa = jigen.factor_analysis_from_matrix(
        [[1, 0.56, 0.48], [0.56, 1, 0.42], [0.48, 0.42, 1]], 1, 50
    )
    assert_allclose(fa.loadings[:, 0], [0.8, 0.7, 0.6])
    assert fa.df == 0
    assert math.isnan(fa.p_value)
    assert "nan" not in fa._repr_html_()


def test_a_heywood_case_stops_at_the_bound():
    with pytest.warns(jigen.HeywoodWarning, match="「x1」の"):
        fa = jigen.factor_analysis_from_matrix([[1, 0.8, 0.8], [0.8, 1, 0.5], [0.8, 0.5, 1]], 1, 50)
    assert fa.uniquenesses[0] == pytest.approx(0.005)


def test_a_fit_settles_when_a_column_nearly_repeats_another():
    for seed in range(30):
        random = np.random.default_rng(seed)
        data = random.normal(size=(100, 2)) @ random.normal(size=(2, 8))
        data += random.normal(size=(100, 8))
        data[:, 1] = data[:, 0] + 1e-3 * random.normal(size=100)
        with pytest.warns(jigen.HeywoodWarning) as warned:
            fa = jigen.factor_analysis(data, 2)
        assert [each.category for each in warned] == [jigen.HeywoodWarning]
        assert_allclose(fa.uniquenesses[:2], 0.005)


def test_an_unfinished_fit_warns_and_names_variables(monkeypatch):
    monkeypatch.setattr(extraction, "MAX_STEPS", 1)
    with pytest.warns(jigen.ConvergenceWarning, match="「達成感」"):
        jigen.factor_analysis(jigen.datasets.survey(), 3)


def test_bartlett_scores_are_unbiased_and_regression_scores_are_not():
    data = jigen.datasets.survey(as_frame=False)
    fa = jigen.factor_analysis(data, 3, "promax")
    z = (data - data.mean(axis=0)) / data.std(axis=0, ddof=1)
    weights = np.linalg.lstsq(z, fa.scores("bartlett"))[0]
    assert_allclose(weights.T @ fa.loadings, np.eye(3), atol=1e-10)
    assert_allclose(z.T @ fa.scores("regression") / 299, fa.structure, atol=1e-10)


def test_the_report_table_groups_variables_by_factor():
    table = jigen.factor_analysis(jigen.datasets.survey().iloc[:, ::-1], 3).loadings_table(
        sort=True
    )
    assert list(table.columns) == ["因子1", "因子2", "因子3", "共通性"]
    assert list(table.index[:4]) == ["成長", "達成感", "誇り", "退屈"]


def test_varimax_leaves_a_symmetric_start():
    rotated = jigen.varimax([[0.6, 0.6], [0.5, 0.5], [0.6, -0.6], [0.5, -0.5]])
    expected = np.sqrt(2) * np.array([[0.6, 0], [0.5, 0], [0, 0.6], [0, 0.5]])
    assert_allclose(rotated.loadings, expected, atol=1e-10)


@pytest.mark.parametrize("k", [2, 3, 6])
def test_rotations_keep_the_model_and_varimax_is_a_maximum(k):
    random = np.random.default_rng(k)
    loadings = random.normal(size=(15, k))
    for rotated in jigen.promax(loadings), jigen.oblimin(loadings), jigen.varimax(loadings):
        assert_allclose(loadings @ rotated.matrix, rotated.loadings, atol=1e-12)
        assert_allclose(rotated.loadings @ rotated.structure.T, loadings @ loadings.T, atol=1e-10)
    for _ in range(50):
        nudge = np.linalg.qr(np.eye(k) + 1e-4 * random.normal(size=(k, k))).Q
        assert criterion(rotated.loadings @ nudge) <= criterion(rotated.loadings)


@pytest.mark.parametrize("rotate", [jigen.varimax, jigen.promax, jigen.oblimin])
@pytest.mark.parametrize("seed", range(10))
def test_a_rotation_does_not_depend_on_how_the_loadings_were_turned(seed, rotate):
    random = np.random.default_rng(seed)
    loadings, turn = random.normal(size=(20, 5)), np.linalg.qr(random.normal(size=(5, 5))).Q
    expected = rotate(loadings).loadings
    assert_allclose(rotate(loadings @ turn).loadings, expected, atol=1e-6)


def test_varimax_accepts_a_variable_with_no_loadings():
    rotated = jigen.varimax([[0.7, 0.5], [0, 0], [0.6, -0.4]])
    assert_allclose((rotated.loadings**2).sum(axis=1), [0.74, 0, 0.52])


@pytest.mark.parametrize("df", [1, 2, 7, 12, 301, 5000])
def test_p_values_match_scipy(df):
    for statistic in np.array([0, 0.01, 0.9, 1, 1.3, 3]) * df:
        expected = chi2.sf(statistic, df)
        assert_allclose(chi_square_p_value(statistic, df), expected, rtol=1e-9)


@pytest.mark.parametrize("df", [1, 5, 24, 300, 40_000])
def test_noncentral_limits_match_scipy(df):
    for statistic in np.array([0.001, 0.9, 1, 1.1, 3, 40]) * df:
        for probability in 0.05, 0.95:
            found = noncentrality(statistic, df, probability)
            if found == 0:
                assert chi2.cdf(statistic, df) <= probability
            else:
                assert ncx2.cdf(statistic, df, found) == pytest.approx(probability, abs=1e-6)


@pytest.mark.parametrize("rotate", [jigen.varimax, jigen.promax, jigen.oblimin])
def test_a_table_of_loadings_is_rotated_without_its_communalities(rotate):
    survey = jigen.datasets.survey()
    fa = jigen.factor_analysis(survey, 3, None)
    table, expected = fa.loadings_table(), rotate(fa.loadings).loadings
    for given in table, table.assign(u2=fa.uniquenesses), fa.loadings_table(as_frame=False):
        assert_allclose(rotate(given).loadings, expected, atol=1e-7)
    assert_allclose(rotate(table.round(2)).loadings, expected, atol=0.02)
    with pytest.raises(jigen.DataError, match="最後の列.*共通性"):
        rotate(table.to_numpy())
    with pytest.raises(jigen.DataError, match="斜交回転をした後"):
        rotate(jigen.factor_analysis(survey, 3, "promax").loadings_table())
