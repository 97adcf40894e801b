"""The identities that the course teaches, and accuracy on awkward data."""

import copy
import dataclasses
import tracemalloc

import mpmath
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import jigen


def correlated(n, p, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(n, p)) + random.normal(size=(n, 1))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("shape", [(2, 1), (2, 3), (6, 6), (7, 6), (10, 40), (80, 5), (5000, 4)])
def test_identities(shape, standardize):
    n, p = shape
    data = correlated(n, p) * np.arange(1, p + 1) + 10
    fit, k = jigen.pca(data, standardize), min(n - 1, p)
    matrix = np.atleast_2d(np.corrcoef(data.T) if standardize else np.cov(data.T))
    u, values = fit.eigenvectors, fit.eigenvalues
    assert fit.scores.shape == (n, k)
    assert (np.diff(values) <= 0).all()
    assert_allclose(u.max(axis=0), np.abs(u).max(axis=0))
    assert_allclose(u.T @ u, np.eye(k), atol=1e-10)
    assert_allclose(matrix @ u, u * values, atol=1e-9)
    assert_allclose(fit.cumulative_ratios[-1], 1)
    assert_allclose(np.atleast_2d(np.cov(fit.scores.T)), np.diag(values), atol=1e-9)
    assert_allclose(fit.loadings, np.corrcoef(data.T, fit.scores.T)[:p, p:], atol=1e-10)
    assert_allclose(fit.transform(data), fit.scores, atol=1e-9)
    assert_allclose(fit.reconstruct(), data)
    error = ((data - fit.reconstruct(1)) / fit.scale) ** 2
    assert_allclose(error.sum() / (n - 1), values[1:].sum(), atol=1e-9)


def test_fewer_components_keep_their_share_of_the_total():
    data = correlated(30, 5)
    full, two = jigen.pca(data), jigen.pca(data, n_components=2)
    assert_allclose(two.ratios, full.ratios[:2])
    assert_allclose(two.scores, full.scores[:, :2])


def test_a_large_offset_costs_no_digits():
    data = correlated(500, 4) + 1e9
    far, near = jigen.pca(data), jigen.pca(data - 1e9)
    assert_allclose(far.eigenvalues, near.eigenvalues, rtol=1e-12)
    assert_allclose(far.scores, near.scores, atol=1e-12)


@pytest.mark.parametrize(("n", "p", "k"), [(40, 5, 5), (40, 5, 1), (45, 30, 30), (8, 12, 7)])
@pytest.mark.parametrize("decades", [3, 8])
def test_columns_of_very_different_scales_match_70_digit_arithmetic(n, p, k, decades):
    data = correlated(n, p) * np.random.default_rng(1).permutation(
        np.logspace(-decades, decades, p)
    )
    with mpmath.workdps(70):
        exact = mpmath.matrix(data.tolist())
        exact -= mpmath.ones(n, n) * exact / n
        values, vectors = mpmath.eigsy(exact.T * exact / (n - 1))
    values = np.array(values.tolist(), float)[::-1, 0][:k]
    vectors = np.array(vectors.tolist(), float)[:, ::-1][:, :k]
    loadings = np.abs(vectors) * np.sqrt(values) / data.std(axis=0, ddof=1)[:, None]
    fit = jigen.pca(data, n_components=k)
    assert_allclose(fit.scores.var(axis=0, ddof=1), values, rtol=1e-9)
    for result in fit, jigen.pca_from_matrix(np.cov(data.T), n_components=k):
        assert_allclose(result.eigenvalues, values, rtol=1e-9)
        assert_allclose(np.abs(result.loadings), loadings, atol=1e-9)


@pytest.mark.parametrize("scale", [1, 1e-9])
@pytest.mark.parametrize("n", [4, 50, 5000])
def test_duplicated_and_constant_columns(n, scale):
    base = correlated(n, 3) * [1, 1, scale]
    data = np.column_stack([base, base[:, 0], np.full(n, 0.1)])
    fit = jigen.pca(data)
    assert_allclose(fit.eigenvalues[:3], jigen.pca(base * [2**0.5, 1, 1]).eigenvalues, rtol=1e-9)
    assert ((fit.eigenvalues[3:] >= 0) & (fit.eigenvalues[3:] < 1e-25)).all()
    assert_allclose(fit.eigenvectors.T @ fit.eigenvectors, np.eye(fit.n_components), atol=1e-12)
    assert_array_equal(fit.loadings[4], 0)
    assert_allclose(fit.reconstruct(), data, atol=1e-12)


def test_tied_eigenvalues():
    fit = jigen.pca([[1, 0], [-1, 0], [0, 1], [0, -1]])
    assert_allclose(fit.eigenvalues, [2 / 3, 2 / 3])
    assert_allclose(np.cov(fit.scores.T), np.eye(2) * 2 / 3, atol=1e-15)


@pytest.mark.parametrize("dtype", ["uint8", "int64", "float32", "Int64", "Float64", object])
def test_every_numeric_type_is_computed_in_double_precision(dtype):
    marks = jigen.datasets.students()
    expected = jigen.pca(marks.astype(float)).eigenvalues
    assert_allclose(jigen.pca(marks.astype(dtype)).eigenvalues, expected, rtol=1e-13)


@pytest.mark.parametrize("wrap", [np.asarray, lambda x: pd.DataFrame(x, copy=False)])
def test_results_and_data_are_independent(wrap):
    values = correlated(3000, 3)
    fit = jigen.pca(wrap(values), standardize=True)
    assert_array_equal(values, correlated(3000, 3))
    values[:] = 0
    assert_allclose(fit.reconstruct(), correlated(3000, 3), atol=1e-12)


def test_results_cannot_be_changed():
    fit = jigen.pca(jigen.datasets.students())
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.eigenvalues = None
    for array in fit.scores, fit.loadings, fit.ratios, fit.mean, copy.deepcopy(fit).eigenvalues:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    table = fit.scores_table()
    table.iloc[0, 0] = 99
    assert fit.scores[0, 0] != 99


def test_new_data_is_matched_by_name():
    marks = jigen.datasets.students()
    fit, reordered = jigen.pca(marks, standardize=True), marks.iloc[:, ::-1]
    assert_allclose(fit.transform(reordered), fit.scores)
    assert_allclose(fit.transform(reordered.iloc[2]), fit.scores[[2]])
    assert_allclose(fit.transform(marks.iloc[2].tolist()), fit.scores[[2]])


def test_tables_keep_the_callers_labels():
    wine = jigen.datasets.wine()
    fit = jigen.pca(wine, n_components=2)
    pd.testing.assert_index_equal(fit.scores_table().index, wine.index)
    assert list(fit.loadings_table().index) == list(wine.columns)
    assert list(fit.eigenvectors_table().columns) == list(fit.summary().index) == ["PC1", "PC2"]


def test_extra_memory_is_about_one_copy():
    data = correlated(50_000, 20)
    tracemalloc.start()
    jigen.pca(data, standardize=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * data.nbytes
