"""主成分の軸を、速く、桁を落とさずに求めます。

ふだんは対称行列の固有値分解で足ります。ただしその誤差は最大の固有値に比例するので、
固有値の大きさが何桁も違うときは特異値分解に切り替えます。
"""

import numpy as np

from .inputs import EPSILON, Array, to_correlation

BLOCK_ROWS = 2048


def decompose(centered: Array, k: int) -> tuple[Array, Array, Array, Array]:
    """中心化したデータ X から、XᵀX の対角成分と、k 個の固有値、固有ベクトル、得点を求めます。

    メモリを節約するため、X には得点を上書きすることがあります。
    """
    n, p = centered.shape
    if n > p:
        gram = centered.T @ centered
        diagonal = gram.diagonal()
        values, vectors = _axes_of_tall(centered, gram, k)
    else:  # XXᵀ is the smaller matrix, and has the same nonzero eigenvalues.
        diagonal = np.einsum("ij,ij->j", centered, centered)
        values, left = descending_eigh(centered @ centered.T)
        if _well_conditioned(values[:k]):
            left, singular = left[:, :k], np.sqrt(values[:k])
            vectors = ((left / singular).T @ centered).T
            signs = signs_of(vectors)
            vectors *= signs
            return diagonal, values[:k], vectors, left * (singular * signs)
        values, vectors = _axes_of_root(centered, k)
    vectors = vectors * signs_of(vectors) + 0.0  # adding zero turns -0.0 into 0.0
    if n <= BLOCK_ROWS or k < p:
        return diagonal, values, vectors, centered @ vectors
    for block in row_blocks(centered):
        block[:] = block @ vectors
    return diagonal, values, vectors, centered


def _axes_of_tall(centered: Array, gram: Array, k: int) -> tuple[Array, Array]:
    values, vectors = descending_eigh(gram)
    if _well_conditioned(values) or (
        _well_conditioned(values[:k]) and not _spans_scales(gram.diagonal())
    ):
        return values[:k], vectors[:, :k]
    if _well_conditioned(descending_eigh(to_correlation(gram))[0]):  # only the units differ
        return axes_of_matrix(gram, k)
    # X = QR gives XᵀX = RᵀR without squaring X. Going by blocks saves memory.
    triangles = [np.linalg.qr(block, mode="r") for block in row_blocks(centered)]
    return _axes_of_root(np.vstack(triangles), k)


def axes_of_matrix(covariance: Array, k: int) -> tuple[Array, Array]:
    """半正定値行列の固有値と固有ベクトルを、大きい順に k 個返します。"""
    values, vectors = descending_eigh(covariance)
    if _well_conditioned(values[:k]) and not _spans_scales(covariance.diagonal()):
        return values[:k], vectors[:, :k]
    values, vectors = descending_eigh(to_correlation(covariance))
    values[values < len(values) * EPSILON * values[0]] = 0
    return _axes_of_root((vectors * np.sqrt(values)).T * np.sqrt(np.diag(covariance)), k)


def _well_conditioned(descending: Array) -> bool:
    """eigh が、最も小さい固有値まで10桁ほど正しく求められるかどうか。"""
    return bool(descending[-1] > 1e-6 * descending[0])


def _spans_scales(squares: Array) -> bool:
    """列どうしで、ばらつきの大きさが7桁以上違うかどうか。"""
    return bool(((squares > 0) & (squares < 1e-14 * squares.max())).any())


def _axes_of_root(root: Array, k: int) -> tuple[Array, Array]:
    """BᵀB の固有値と固有ベクトルを、B の特異値分解から求めます。"""
    squares = (root**2).sum(axis=0)
    order = np.argsort(-squares, kind="stable")  # long columns first
    triangle = np.linalg.qr(root[:, order], mode="r")
    if _spans_scales(squares):
        singular, right = _jacobi_svd(triangle)
    else:
        _, singular, right = np.linalg.svd(triangle, full_matrices=False)
    return singular[:k] ** 2, right[:k].T[np.argsort(order)]


def _jacobi_svd(rows: Array) -> tuple[Array, Array]:
    """行が直交するまで2行ずつ回転します。遅い代わりに、桁違いに小さい特異値も正確です。"""
    seats, half = np.arange(len(rows) + len(rows) % 2), (len(rows) + 1) // 2
    for _ in range(50):
        before = rows.copy()
        for _ in seats[1:]:  # a round-robin tournament: every pair of rows meets once
            pairs = np.array([seats[:half], seats[half:][::-1]])
            i, j = pairs[:, pairs.max(axis=0) < len(rows)]
            a, b = rows[i], rows[j]
            aa, bb, ab = np.vecdot(a, a), np.vecdot(b, b), np.vecdot(a, b)
            ab[np.abs(ab) <= 1e-14 * np.sqrt(aa) * np.sqrt(bb)] = 0
            angle = np.arctan2(np.where(aa < bb, -2, 2) * ab, np.abs(aa - bb))[:, None] / 2
            cos, sin = np.cos(angle), np.sin(angle)
            rows[i], rows[j] = cos * a + sin * b, cos * b - sin * a
            seats[1:] = np.roll(seats[1:], 1)
        if np.array_equal(rows, before):
            break
    rows = rows[np.argsort(-np.linalg.norm(rows, axis=1), kind="stable")]
    singular = np.linalg.norm(rows, axis=1)
    right = np.linalg.qr(rows.T).Q.T  # supplies directions for the rows that vanished
    right[singular > 0] = rows[singular > 0] / singular[singular > 0, None]
    # Removing the last overlap with earlier axes makes even the tiniest elements accurate.
    return singular, right - np.tril(right @ right.T, -1) @ right


def descending_eigh(symmetric: Array) -> tuple[Array, Array]:
    """対称行列の固有値と固有ベクトルを、固有値の大きい順に返します。"""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], vectors[:, ::-1]


def signs_of(vectors: Array) -> Array:
    """各列で、絶対値が最大の要素（同点なら最初のもの）の符号を返します。"""
    size = np.abs(vectors)
    largest = (size >= size.max(axis=0) * (1 - 1e-9)).argmax(axis=0)
    return np.asarray(np.sign(vectors[largest, np.arange(vectors.shape[1])]))


def row_blocks(matrix: Array) -> list[Array]:
    """行列を、複製せずに行のまとまりに分けます。"""
    return [matrix[start : start + BLOCK_ROWS] for start in range(0, len(matrix), BLOCK_ROWS)]
