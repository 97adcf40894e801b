"""Time jigen side by side with its peers: `python benchmarks/library.py`."""

import os
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA, FactorAnalysis

import jigen
from jigen.inputs import Array

Work = Callable[[], object]


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(name: str, ours: Work, peer: Work, limit: float) -> None:
    """Alternate the two, so that both meet the same load, and keep each one's best time."""
    rounds = int(np.clip(2 / (seconds(ours) + seconds(peer)), 5, 200))
    mine, theirs = np.min([(seconds(ours), seconds(peer)) for _ in range(rounds)], axis=0)
    verdict = "met" if mine / theirs <= limit else "MISSED"
    times = f"{mine * 1000:.2f} | {theirs * 1000:.2f} | {mine / theirs:.2f}"
    print(f"| {name} | {times} | {limit}, {verdict} |", flush=True)


def factor_data(n: int, p: int, k: int = 5) -> Array:
    random = np.random.default_rng(0)
    return random.normal(size=(n, k)) @ random.normal(size=(k, p)) + random.normal(size=(n, p))


def compare_pca(name: str, data: Array, limit: float, solver: str = "auto") -> None:
    peer = PCA(svd_solver=solver)
    title = f"pca, {data.shape[0]:,}×{data.shape[1]:,}{name} / PCA({solver})"
    compare(title, lambda: jigen.pca(data).scores, lambda: peer.fit_transform(data), limit)


def importing(module: str) -> Work:
    return lambda: subprocess.run([sys.executable, "-c", f"import {module}"], check=True)


def compare_reading(name: str, table: pd.DataFrame) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        table.add_prefix("項目").to_csv(path, index=False)
        title = f"read_table, 100,000×20, {name} / read_csv"
        compare(title, lambda: jigen.read_table(path), lambda: pd.read_csv(path), 2)


def report_growth(name: str, data: Array) -> None:
    small = min(seconds(lambda: jigen.pca(data[:100_000])) for _ in range(5))
    large = min(seconds(lambda: jigen.pca(data)) for _ in range(2))
    tracemalloc.start()
    jigen.pca(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"pca, 1,000,000×50{name}: {large:.2f} s, {large / small:.1f} times a tenth of the rows; "
        f"extra memory {peak / data.nbytes:.2f} times the input"
    )


def main() -> None:
    print(f"{platform.platform()}, {os.cpu_count()} CPUs, numpy {np.__version__}\n")
    print("| Work / peer | jigen (ms) | Peer (ms) | Ratio | At most |\n|---|--:|--:|--:|---|")
    for n, p in [(50, 2), (1000, 20), (200, 5000)]:
        compare_pca("", factor_data(n, p), 0.5)
    units = np.logspace(-3, 3, 50)
    for name, tall in [
        ("", factor_data(100_000, 50)),
        (", mixed units", factor_data(100_000, 50) * units),
    ]:
        compare_pca(name, tall, 1.25)
        compare_pca(name, tall, 0.25, "full")
    data = factor_data(2500, 25)
    compare(
        "five factors, 2,500×25 / FactorAnalysis",
        lambda: jigen.factor_analysis(data, 5),
        lambda: FactorAnalysis(5, rotation="varimax").fit(data),
        0.25,
    )
    compare(
        "import / sklearn.decomposition",
        importing("jigen"),
        importing("sklearn.decomposition"),
        0.2,
    )
    table = pd.DataFrame(factor_data(100_000, 20))
    compare_reading("decimals", table.round(4))
    compare_reading("integers", (table * 100).astype(int))
    compare_reading("with names", table.round(2).rename("店{}".format).reset_index().iloc[:, :20])
    print()
    report_growth("", factor_data(1_000_000, 50))


if __name__ == "__main__":
    main()
