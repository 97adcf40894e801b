"""因子の抽出の初期値を選びます。

食い違いには極小がいくつもありえます。ニュートン法は1歩ごとに固有値分解をするので、
たくさんの候補をまず軽い EM アルゴリズムで少し進め、見込みのあるものだけを残します。
"""

import numpy as np

from ..core.types import Array
from .criteria import MIN_UNIQUENESS, Likelihood

# benchmarks/factors.py measures how often these sizes lose the best solution.
N_SINGLES = 30
N_RANDOM = 10
N_STEPS = 15
N_KEPT = 12


def first_start(correlation: Array, k: int) -> Array:
    """R言語の factanal と同じ初期値。ほかの変数で説明できない分散を、少し縮めた値です。"""
    unexplained = 1 / np.diag(np.linalg.inv(correlation))
    return np.asarray((1 - k / (2 * len(correlation))) * unexplained)


def other_starts(first: Likelihood) -> Array:
    """独自性の初期値を、見込みのある順に行に並べて返します。"""
    correlation, (loadings, psi) = first.correlation, _candidates(first)
    for _ in range(N_STEPS):
        # E: the factors' regression weights and their conditional covariance. M: the variables'
        # covariances with the factors, which are rescaled to be uncorrelated with variance 1.
        weights, uncertainty = _regression(loadings, psi)
        covariances = correlation @ weights
        root = np.linalg.cholesky(uncertainty + weights.mT @ covariances)
        loadings = covariances @ np.linalg.inv(root).mT
        psi = np.maximum(1 - np.vecdot(loadings, loadings), MIN_UNIQUENESS)
    # log|Σ| + tr(Σ⁻¹R), through matrices of k × k.
    weights, uncertainty = _regression(loadings, psi)
    explained = (loadings * (correlation @ weights)).sum(axis=2)
    misfit = (np.log(psi) + (1 - explained) / psi).sum(axis=1)
    misfit -= np.linalg.slogdet(uncertainty).logabsdet
    kept = np.argsort(misfit, kind="stable")[:N_KEPT]
    starts: Array = psi[kept]
    return starts


def _regression(loadings: Array, psi: Array) -> tuple[Array, Array]:
    weighted = loadings / psi[:, :, None]
    uncertainty = np.linalg.inv(np.eye(loadings.shape[2]) + loadings.mT @ weighted)
    return np.asarray(weighted @ uncertainty), np.asarray(uncertainty, np.float64)


def _candidates(first: Likelihood) -> tuple[Array, Array]:
    """候補の負荷量と独自性。ほかの極小の多くでは、因子の1つが、変数の1つそのものになっています。"""
    loadings, psi = first.loadings()[:, :-1], first.psi
    singles = np.argsort(psi, kind="stable")[:N_SINGLES]
    taken = first.correlation[singles, :, None]  # that factor's loadings
    with_single = np.concatenate([loadings - taken * loadings[singles, None], taken], axis=2)
    their_psi = np.where(singles[:, None] == np.arange(len(psi)), MIN_UNIQUENESS, psi)
    random = np.random.RandomState(0)
    random_psi = random.uniform(0.05, 0.95, (N_RANDOM, len(psi)))
    random_loadings = random.normal(0, 0.3, (N_RANDOM, len(psi), first.k))
    return np.vstack([with_single, random_loadings]), np.vstack([their_psi, random_psi])
