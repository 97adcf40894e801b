"""因子の回転。"""

from __future__ import annotations

import cmath
import warnings
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from .errors import ConvergenceWarning, DataError
from .inputs import Array, Data, as_table, check_count, check_flag
from .results import Result

MAX_SWEEPS = 5000


@dataclass(frozen=True, eq=False, repr=False)
class RotationResult(Result):
    """回転の結果です。因子は負荷量の2乗和が大きい順に並べ、負荷量の合計を正にします。

    - `loadings`：回転後の因子負荷量（斜交回転では因子パターン）。形は (p, k)。
    - `matrix`：回転の行列。元の負荷量に右から掛けると `loadings` になります。
    - `factor_correlations`：因子間相関。直交回転では単位行列です。
    - `structure`：因子構造、つまり変数と因子の相関係数。
    """

    loadings: Array
    matrix: Array
    factor_correlations: Array
    structure: Array

    def __repr__(self) -> str:
        p, k = self.loadings.shape
        return f"RotationResult(n_variables={p}, n_factors={k})"


def varimax(loadings: Data, normalize: bool = True) -> RotationResult:
    """バリマックス回転をします。負荷量の2乗の分散を最大にする直交回転です。

    - `loadings`：行が変数、列が因子の負荷量。
    - `normalize`：`True` なら、各行の長さを 1 にそろえて回転を決めます（カイザーの正規化）。

    >>> import jigen
    >>> rotated = jigen.varimax([[0.7, 0.5], [0.6, 0.4], [0.6, -0.4], [0.5, -0.4]])
    >>> print(rotated.loadings.round(2))
    [[0.85 0.13]
     [0.71 0.13]
     [0.15 0.7 ]
     [0.08 0.64]]
    """
    original = as_table(loadings).values
    length = np.linalg.norm(original, axis=1, keepdims=True)
    by_row = check_flag("normalize", normalize)
    scaled = original / np.where(length > 1e-12, length, 1) if by_row else original
    return arrange(original, _climb(scaled), np.eye(original.shape[1]))


def _climb(scaled: Array) -> Array:
    """R言語と同じ反復で解に近づきます。極大がいくつあっても、R言語と同じものに向かいます。"""
    matrix: Array = np.eye(scaled.shape[1])
    for _ in range(200):
        for _ in range(5):
            svd = np.linalg.svd(scaled.T @ _slope(scaled @ matrix))
            matrix, previous = np.asarray(svd.U @ svd.Vh), matrix
        # The iteration crawls near a maximum, where Newton's method takes a few steps.
        for _ in range(10):
            if (turn := _newton_turn(scaled @ matrix)) is None:
                break
            matrix = np.asarray(matrix @ turn)
            if np.abs(turn - turn.T).max() < 1e-6:
                return matrix
        if np.abs(matrix - previous).max() < 1e-8:
            break
    return _turn_pairs(scaled, matrix)


def _turn_pairs(scaled: Array, start: Array) -> Array:
    """因子を2つずつ、最もよい角度に回します。鞍点や平らな場所で止まった反復を引き継ぎます。"""
    p, k = scaled.shape
    both = np.vstack([scaled @ start, start])  # the lower rows record the rotation
    for _ in range(MAX_SWEEPS):
        largest_turn = 0.0
        for i, j in combinations(range(k), 2):
            # With two factors as one complex number, the best angle has a closed form.
            plane = both[:, i] + 1j * both[:, j]
            squares = plane[:p] ** 2
            pull = squares @ squares - squares.sum() ** 2 / p
            if abs(pull) > 1e-12 * np.vdot(squares, squares).real:  # else every angle ties
                angle = cmath.phase(pull) / 4
                plane *= cmath.exp(-1j * angle)
                both[:, i], both[:, j] = plane.real, plane.imag
                largest_turn = max(largest_turn, abs(angle))
        if largest_turn < 1e-10:
            return both[p:]
    message = "バリマックス回転が収束しませんでした。因子の数を減らしてください。"
    warnings.warn(message, ConvergenceWarning, stacklevel=4)
    return both[p:]


def _slope(loadings: Array) -> Array:
    """バリマックス基準を、各負荷量で微分した値。"""
    squares = loadings * loadings
    return np.asarray(loadings * (squares - squares.sum(axis=0) / len(loadings)))


def _newton_turn(loadings: Array) -> Array | None:
    """基準が上に凸な場所なら、ニュートン法で極大へ向かう回転行列を返します。"""
    (p, k), squares = loadings.shape, loadings.T**2
    gradient, gram = loadings.T @ _slope(loadings), loadings.T @ loadings
    weights = 3 * squares - squares.sum(axis=1, keepdims=True) / p
    curvature = (loadings.T * weights[:, None]) @ loadings  # one k×k matrix for each factor
    curvature -= 2 / p * gram[:, :, None] * gram[:, None] + (gradient + gradient.T) / 2
    planes = _planes(k)
    bends, directions = np.linalg.eigh((planes @ curvature @ planes.mT).sum(axis=0))
    if k < 2 or bends[-1] >= 1e-9 * bends[0]:
        return None
    slopes = (planes @ gradient.T[:, :, None]).sum(axis=0)[:, 0]
    angles = directions @ (slopes @ directions / -bends)
    angles /= max(1, np.abs(angles).max() / 0.15)
    half = (angles @ planes).T / 2
    return np.asarray(np.linalg.solve(np.eye(k) - half, np.eye(k) + half), np.float64)


@cache
def _planes(k: int) -> Array:
    """2つの因子の組ごとの微小な回転。[j, 組] は、その回転で第 j 因子が動く向きです。"""
    planes = np.zeros((k, k * (k - 1) // 2, k))
    for pair, (i, j) in enumerate(combinations(range(k), 2)):
        planes[j, pair, i], planes[i, pair, j] = 1, -1
    return planes


def promax(loadings: Data, power: int = 4) -> RotationResult:
    """プロマックス回転をします。R言語の `stats::promax` と同じ方法の斜交回転です。

    バリマックス回転の結果を累乗して目標を作り、最小二乗法でそれに近づけます。

    - `loadings`：行が変数、列が因子の、回転前の負荷量。
    - `power`：目標を作るときの指数。大きいほど因子間相関が強くなります。

    >>> import jigen
    >>> rotated = jigen.promax([[0.7, 0.5], [0.6, 0.4], [0.6, -0.4], [0.5, -0.4]])
    >>> print(rotated.factor_correlations.round(2))
    [[1.   0.33]
     [0.33 1.  ]]
    """
    check_count("power", power, least=2)
    original = as_table(loadings).values
    orthogonal = varimax(original)
    target = np.sign(orthogonal.loadings) * np.abs(orthogonal.loadings) ** power
    matrix, _, rank, _ = np.linalg.lstsq(original, target, rcond=1e-7)
    if rank < original.shape[1]:
        raise DataError("負荷量が 0 の因子か重複した因子があります。因子の数を減らしてください。")
    matrix /= np.linalg.norm(matrix, axis=0)
    matrix *= np.linalg.norm(np.linalg.inv(matrix), axis=1)  # gives each factor variance 1
    inverse = np.linalg.inv(matrix)
    return arrange(original, matrix, inverse @ inverse.T)


def unrotated(loadings: Array) -> RotationResult:
    """回転はせず、因子の順序と符号だけをそろえます。"""
    identity = np.eye(loadings.shape[1])
    return arrange(loadings, identity, identity)


def arrange(original: Array, matrix: Array, correlations: Array) -> RotationResult:
    """回転を施し、因子の順序と符号をそろえます。"""
    loadings = original @ matrix
    share = (loadings**2).sum(axis=0) / ((loadings**2).sum() or 1)
    leader = np.abs(loadings).round(8).argmax(axis=0)  # settles ties alike on every machine
    order = np.lexsort([leader, -share.round(8)])
    sums = loadings.sum(axis=0).round(8)
    lead = loadings[leader, np.arange(len(leader))]
    shuffle = np.diag(np.where(np.where(sums == 0, lead, sums) < 0, -1.0, 1.0))[:, order]
    loadings, correlations = loadings @ shuffle, shuffle.T @ correlations @ shuffle
    return RotationResult(loadings, matrix @ shuffle, correlations, loadings @ correlations)
