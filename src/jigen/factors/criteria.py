"""モデルと相関行列の食い違いの測り方：最尤法と最小残差法。

どちらも、ある対称行列の大きい k 個の固有値を因子で説明し、残りの固有値で食い違いを測ります。
"""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from ..core.linalg import descending_eigh
from ..core.types import Array, Mask

MIN_UNIQUENESS = 0.005  # as in R's factanal


class Candidate(ABC):
    """独自性が ψ のときの当てはまり。微分はすべて、ψ を ψ(1 + x) に変える x についてのものです。"""

    values: Array  # largest first
    vectors: Array
    used: int  # how many of them the factors explain
    objective: float  # up to a constant
    gradient: Array

    def __init__(self, correlation: Array, k: int, psi: Array) -> None:
        self.correlation, self.k, self.psi = correlation, k, psi.clip(MIN_UNIQUENESS, 1)
        self._evaluate()

    @abstractmethod
    def _evaluate(self) -> None: ...

    @abstractmethod
    def loadings(self) -> Array: ...

    @abstractmethod
    def hessian(self) -> Array: ...

    def at(self, psi: Array) -> Self:
        return type(self)(self.correlation, self.k, psi)

    def at_bound(self) -> Mask:
        return self.psi <= MIN_UNIQUENESS * (1 + 1e-9)

    def unsettled(self, tolerance: float = 1e-6) -> Mask:
        return (np.abs(self.gradient) > tolerance) & ~(self.at_bound() & (self.gradient > 0))

    def _turning(self, weights: Array) -> Array:
        """2階微分のうち、因子の固有ベクトルが、残りの固有ベクトルのほうへ傾くことによる項。"""
        strong, rest = self.vectors[:, : self.used], self.vectors[:, self.used :]
        gaps = np.maximum(self.values[: self.used, None] - self.values[self.used :], 1e-9)
        pairs = (strong[:, :, None] * rest[:, None]).reshape(len(rest), -1)
        return np.asarray((pairs * (weights / gaps).ravel()) @ pairs.T)


class Likelihood(Candidate):
    """最尤法。Ψ^(−1/2) R Ψ^(−1/2) の残りの固有値 θ について、Σ(θ − log θ − 1) を最小にします。"""

    def _evaluate(self) -> None:
        weight = 1 / np.sqrt(self.psi)
        self.values, self.vectors = descending_eigh(self.correlation * weight * weight[:, None])
        self.used = int(np.count_nonzero(self.values[: self.k] > 1))
        rest = self.values[self.used :]  # all 1 when the model fits exactly
        # Their Σ log θ is a constant, log|R|, less these. A θ near 0 is mostly rounding error.
        logs = np.log(self.psi).sum() + np.log(self.values[: self.used]).sum()
        self.objective = float((rest - 1).sum() + logs)
        self.gradient = self.vectors[:, self.used :] ** 2 @ (1 - rest)

    def loadings(self) -> Array:
        strength = np.sqrt(np.maximum(self.values[: self.k] - 1, 0))
        return np.asarray(np.sqrt(self.psi)[:, None] * self.vectors[:, : self.k] * strength)

    def hessian(self) -> Array:
        strong, rest = self.values[: self.used, None], self.values[self.used :]
        basis = self.vectors[:, self.used :]
        turning = self._turning((1 - rest) * (strong + rest))
        in_log_psi = ((basis * rest) @ basis.T) * (basis @ basis.T) + turning
        return np.asarray(in_log_psi - np.diag(self.gradient))


class LeastSquares(Candidate):
    """最小残差法。R − Ψ の残りの固有値 θ について、残差の2乗和の半分 Σθ²/2 を最小にします。

    傾きが 0 になるのは残差の対角成分が 0 のときで、これは主因子法の反復が止まる条件と同じです。
    """

    def _evaluate(self) -> None:
        self.values, self.vectors = descending_eigh(self.correlation - np.diag(self.psi))
        self.used = int(np.count_nonzero(self.values[: self.k] > 0))
        rest = self.values[self.used :]  # all 0 when the model fits exactly
        self.objective = float(rest @ rest / 2)
        self.gradient = -self.psi * (self.vectors[:, self.used :] ** 2 @ rest)

    def loadings(self) -> Array:
        return self.vectors[:, : self.k] * np.sqrt(np.maximum(self.values[: self.k], 0))

    def hessian(self) -> Array:
        basis = self.vectors[:, self.used :]
        in_psi = (basis @ basis.T) ** 2 + self._turning(-2 * self.values[self.used :])
        return np.asarray(in_psi * np.outer(self.psi, self.psi))
