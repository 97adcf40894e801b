"""Parallel analysis and the bootstrap."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import jigen
from jigen import datasets


@pytest.mark.parametrize(("name", "count"), [("shops", 2), ("survey", 3), ("wine", 3)])
def test_parallel_analysis_finds_the_components(name, count):
    data = getattr(datasets, name)()
    result = jigen.parallel_analysis(data)
    assert result.n_components == count
    same = jigen.parallel_analysis_from_matrix(data.cov(), len(data))
    assert_allclose(same.thresholds, result.thresholds)


@pytest.mark.parametrize("standardize", [False, True])
def test_noise_has_no_components(standardize):
    noise = np.random.default_rng(0).normal(size=(200, 8)) * 100
    result = jigen.parallel_analysis(noise, standardize)
    assert result.n_components == 0
    assert_allclose(result.thresholds, result.eigenvalues, rtol=0.25)


def test_the_seed_alone_decides_the_result():
    data, state = datasets.employees(), np.random.get_state()[1].copy()
    for draw in (
        lambda **seed: jigen.parallel_analysis(data, n_draws=5, **seed).simulated,
        lambda **seed: jigen.bootstrap_axes(data, n_resamples=5, **seed).angles,
    ):
        assert_array_equal(draw(), draw())
        assert not np.allclose(draw(), draw(seed=1))
    assert_array_equal(np.random.get_state()[1], state)


def test_bootstrap_spread_matches_large_sample_theory():
    data = np.random.default_rng(0).normal(size=(2000, 2)) * [2, 1]
    boot = jigen.bootstrap_axes(data)
    first, second = boot.fit.eigenvalues
    assert boot.eigenvalues[:, 0].std() == pytest.approx(first * np.sqrt(2 / 2000), rel=0.1)
    expected = np.degrees(np.sqrt(first * second / 2000) / (first - second))
    assert np.sqrt((boot.angles[:, 0] ** 2).mean()) == pytest.approx(expected, rel=0.1)


def test_nearly_tied_axes_swing_but_stay_aligned():
    boot = jigen.bootstrap_axes(datasets.students(), standardize=True, n_resamples=300)
    cosines = np.einsum("bpk,pk->bk", boot.eigenvectors, boot.fit.eigenvectors)
    assert_allclose(np.cos(np.radians(boot.angles)), cosines, atol=1e-12)
    assert 80 < boot.angles.max() <= 90
    assert boot.eigenvalues.min() > 1e-8


@pytest.mark.parametrize("standardize", [True, False])
def test_the_shortcut_for_many_rows_draws_the_same_eigenvalues(standardize):
    data = np.random.default_rng(0).normal(size=(5001, 4)) * [1, 1, 2, 3]
    rows, shortcut = (
        jigen.parallel_analysis(data[:n], standardize).simulated for n in (5000, 5001)
    )
    spread = rows.std(axis=0)
    assert (np.abs(shortcut.mean(axis=0) - rows.mean(axis=0)) < 0.4 * spread).all()
    assert shortcut.std(axis=0) == pytest.approx(spread, rel=0.25)
