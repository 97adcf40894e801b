"""いくつもの分析が使う線形代数。"""

import numpy as np

from .types import Array

EPSILON = float(np.finfo(np.float64).eps)


def descending_eigh(symmetric: Array) -> tuple[Array, Array]:
    """対称行列の固有値と固有ベクトルを、固有値の大きい順に返します。"""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], vectors[:, ::-1]


def to_correlation(covariance: Array) -> Array:
    """共分散行列を相関行列にします。分散が 0 の変数はそのままにします。行列は重ねて渡せます。"""
    sd = np.sqrt(covariance.diagonal(axis1=-2, axis2=-1))
    sd[sd == 0] = 1
    return np.asarray(covariance / (sd[..., :, None] * sd[..., None, :]))


def random_scatter(random: np.random.RandomState, n: int, p: int) -> Array:
    """n 行 p 列の標準正規乱数 X を中心化したときの XᵀX を、X を作らずに引きます（n > p）。

    バートレットの分解を使うので、計算の量は n によりません。
    """
    root = np.tril(random.standard_normal((p, p)), -1)
    root += np.diag(np.sqrt(random.chisquare(n - 1 - np.arange(p))))
    return np.asarray(root @ root.T)
