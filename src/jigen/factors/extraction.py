"""因子の抽出：モデルと相関行列の食い違いが最小になる独自性を探します。

独自性 Ψ を決めると、最もよい負荷量は固有値分解から求まります。
そこで、独自性だけをニュートン法で動かします。食い違いの測り方は criteria.py にあります。
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..core.progress import progress
from ..core.types import Array, Mask
from .criteria import MIN_UNIQUENESS, Candidate, Likelihood
from .starts import first_start, other_starts

MAX_STEPS = 200
ROUGH = 1e-4  # a slope at which rivals can be compared; only the winner goes all the way


class Extraction(NamedTuple):
    """回転する前の解。"""

    loadings: Array
    uniquenesses: Array
    unsettled: Mask  # the variables whose uniqueness did not converge
    at_bound: Mask  # those whose uniqueness stopped at MIN_UNIQUENESS

    def implied(self) -> Array:
        """モデルから計算される相関行列 ΛΛᵀ + Ψ。"""
        return np.asarray(self.loadings @ self.loadings.T + np.diag(self.uniquenesses))


def extract(correlation: Array, k: int, criterion: type[Candidate] = Likelihood) -> Extraction:
    """食い違いが最小になる解を探します。

    初期値での第 k 固有値がその次の2倍を超え、どの独自性も下限に達しなければ、最初の解を返します。
    そうでなければ、どの k 個を因子にするかが紛らわしいので、初期値をいくつも試します。
    """
    first = Likelihood(correlation, k, first_start(correlation, k))
    best = descend(criterion(correlation, k, first.psi))
    if first.values[k - 1] <= 2 * first.values[k] or best.at_bound().any():
        optima = [best.psi]
        for start in progress(other_starts(first), "因子の抽出"):
            if _near(start, optima):
                continue
            found = descend(best.at(start), optima, ROUGH)
            if not found.unsettled(ROUGH).any():
                optima.append(found.psi)
            if found.objective < best.objective - 1e-9:
                best = descend(found)
    return Extraction(best.loadings(), best.psi, best.unsettled(), best.at_bound())


def _near(psi: Array, known: Sequence[Array]) -> bool:
    return any(np.abs(psi / other - 1).max() < 0.1 for other in known)


def descend(here: Candidate, known: Sequence[Array] = (), tolerance: float = 1e-10) -> Candidate:
    """極小まで下ります。すでに見つけた極小 known のすぐそばへ向かうなら、そこでやめます。"""
    for _ in range(MAX_STEPS):
        if not here.unsettled(tolerance).any():
            break
        step = _newton_step(here)
        if _near(np.maximum(here.psi + step, MIN_UNIQUENESS), known):
            break
        for halvings in range(30):
            there = here.at(here.psi + step / 2**halvings)
            if there.objective <= here.objective + 1e-12:
                break
        else:
            break
        here = there
    return here


def _newton_step(here: Candidate) -> Array:
    free = ~(here.at_bound() & (here.gradient > 0))
    hessian, gradient = here.hessian()[free][:, free], here.gradient[free]
    step = np.zeros(len(free))
    try:
        np.linalg.cholesky(hessian - 1e-6 * np.eye(len(hessian)))
        step[free] = np.linalg.solve(hessian, -gradient)
    except np.linalg.LinAlgError:  # not a bowl: with the curvature taken as positive, go downhill
        curvature, directions = np.linalg.eigh(hessian)
        step[free] = -directions @ (gradient @ directions / (np.abs(curvature) + 1e-9))
    step *= here.psi
    return np.asarray(step / max(1, np.abs(step).max()))  # a uniqueness lies between 0 and 1
