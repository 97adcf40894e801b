"""主成分の軸を、速く、桁を落とさずに求めます。

ふだんは対称行列の固有値分解で足ります。ただしその誤差は最大の固有値に比例するので、
固有値の大きさが何桁も違うときは特異値分解に切り替えます。
"""

import numpy as np

from .inputs import EPSILON, Array, to_correlation

WELL_CONDITIONED = 1e-6  # eigh keeps about ten digits of eigenvalues above this share of the first
BLOCK_ROWS = 2048


def axes_of_data(centered: Array, k: int) -> tuple[Array, Array]:
    """中心化したデータ X について、XᵀX の固有値と固有ベクトルを大きい順に k 個返します。"""
    n, p = centered.shape
    if n <= p:  # XXᵀ is the smaller matrix, and has the same nonzero eigenvalues.
        values, left = descending_eigh(centered @ centered.T)
        if values[k - 1] > WELL_CONDITIONED * values[0]:
            return values[:k], centered.T @ (left[:, :k] / np.sqrt(values[:k]))
        return _axes_of_root(centered, k)
    values, vectors = descending_eigh(centered.T @ centered)
    if values[k - 1] > WELL_CONDITIONED * values[0]:
        return values[:k], vectors[:, :k]
    # X = QR gives XᵀX = RᵀR without squaring X. Going by blocks saves memory.
    triangles = [np.linalg.qr(block, mode="r") for block in row_blocks(centered)]
    return _axes_of_root(np.vstack(triangles), k)


def axes_of_matrix(covariance: Array, k: int) -> tuple[Array, Array]:
    """半正定値行列の固有値と固有ベクトルを、大きい順に k 個返します。"""
    values, vectors = descending_eigh(covariance)
    if values[k - 1] > WELL_CONDITIONED * values[0]:
        return values[:k], vectors[:, :k]
    values, vectors = descending_eigh(to_correlation(covariance))
    values[values < len(values) * EPSILON * values[0]] = 0
    return _axes_of_root((vectors * np.sqrt(values)).T * np.sqrt(np.diag(covariance)), k)


def _axes_of_root(root: Array, k: int) -> tuple[Array, Array]:
    """BᵀB の固有値と固有ベクトルを、B の特異値分解から求めます。"""
    order = np.argsort(-np.linalg.norm(root, axis=0), kind="stable")  # long columns first
    _, singular, right = np.linalg.svd(np.linalg.qr(root[:, order], mode="r"), full_matrices=False)
    return singular[:k] ** 2, right[:k].T[np.argsort(order)]


def descending_eigh(symmetric: Array) -> tuple[Array, Array]:
    """対称行列の固有値と固有ベクトルを、固有値の大きい順に返します。"""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], vectors[:, ::-1]


def fix_signs(vectors: Array) -> Array:
    """各列で、絶対値が最大の要素（同点なら最初のもの）を正にします。"""
    size = np.abs(vectors)
    largest = np.argmax(size >= size.max(axis=0) * (1 - 1e-9), axis=0)
    return np.asarray(vectors * np.sign(vectors[largest, np.arange(vectors.shape[1])]) + 0.0)


def project(centered: Array, vectors: Array) -> Array:
    """centered @ vectors を返します。形が同じなら、メモリを節約するため centered に上書きします。"""
    if vectors.shape[1] < centered.shape[1]:
        return centered @ vectors
    for block in row_blocks(centered):
        block[:] = block @ vectors
    return centered


def row_blocks(matrix: Array) -> list[Array]:
    """行列を、複製せずに行のまとまりに分けます。"""
    return [matrix[start : start + BLOCK_ROWS] for start in range(0, len(matrix), BLOCK_ROWS)]
