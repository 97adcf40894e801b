"""Measure two choices in factor analysis by simulation: `python benchmarks/factors.py`."""

from library import factor_data  # first, since it limits BLAS to one thread

# isort: split
import warnings

import numpy as np

import jigen
from jigen.factors.criteria import MIN_UNIQUENESS, Likelihood
from jigen.factors.extraction import descend
from jigen.factors.starts import first_start


def lost_optima(cases: int = 150) -> None:
    """How often a full descent from every kind of start beats the screened search."""
    random, first, ours = np.random.default_rng(0), [], []
    for _ in range(cases):
        p, true, n = random.integers(14, 31), random.integers(3, 6), random.choice([100, 300, 1000])
        k = true + random.integers(-2, 5)
        fa = jigen.factor_analysis(factor_data(n, p, true, random.uniform(0.2, 1)), k, None)
        start = Likelihood(fa.correlation, k, first_start(fa.correlation, k))
        singles = np.where(np.eye(p, dtype=bool), MIN_UNIQUENESS, start.psi)
        others = [*singles, *random.uniform(0.05, 0.95, (10, p))]
        single = descend(start).objective
        best = min(single, *(descend(start.at(other)).objective for other in others))
        first.append(n * (single - best))
        ours.append(n * (start.at(fa.uniquenesses).objective - best))
    print("| Search | Best solution missed | Largest excess of χ² |\n|---|--:|--:|")
    for name, excess in ("One start", first), ("jigen", ours):
        print(f"| {name} | {np.sum(np.array(excess) > 1e-3)} of {cases} | {max(excess):.1f} |")


def size_of_the_test(samples: int = 200) -> None:
    """The mean of χ²/df under a true model, which should be 1, by the n that goes into χ²."""
    print("\n| Blanks | missing | All rows | Harmonic mean | Fewest pairs |\n|---|---|--:|--:|--:|")
    random, pattern = np.random.default_rng(0), np.kron(np.eye(3), np.ones(5))
    for name, share in ("3%", 0.03), ("15%", 0.15), ("half of one item", np.eye(15)[0] / 2):
        for missing in "em", "pairwise":
            ratios = []
            for _ in range(samples):
                data = random.normal(size=(400, 3)) @ pattern + random.normal(size=(400, 15))
                given = (random.random(data.shape) >= share).astype(float)
                fa = jigen.factor_analysis(np.where(given, data, np.nan), 3, None, missing=missing)
                extra = np.array([400, fa.sample.n_effective, (given.T @ given).min()])
                extra -= fa.sample.n_effective
                ratios.append((fa.chi_square + extra * fa.objective) / fa.df)
            means = " | ".join(f"{mean:.2f}" for mean in np.mean(ratios, axis=0))
            print(f"| {name} | {missing} | {means} |", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore", jigen.HeywoodWarning)
    lost_optima()
    size_of_the_test()
