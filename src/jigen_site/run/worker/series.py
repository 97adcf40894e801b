"""Sums up runs of numbers for a record, each with the slack that another machine needs."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jigen_site.lesson.records import INTERACTIVE, TOLERANCE, Record, Series

_FRAMES_STEP = 1e-6  # browser/frames.py rounds to this, and noise can tip a value either way
_WEIGHTS = np.random.RandomState(0)


def flat(values: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.ma.filled(np.ma.ravel(np.ma.asarray(values, dtype=float)), np.nan))


def series(values: ArrayLike, scale: float = 0, floor: float = 1e-12) -> Series:
    """The slack is relative to `scale`, or else to the spread, so that an offset hides nothing."""
    numbers = flat(values)
    finite = np.isfinite(numbers)
    if not finite.any():
        return Series(0, 0, 0, 0, 0, floor)
    # The legacy generator's stream is frozen. Regular weights would miss a mirrored image.
    _WEIGHTS.seed(0)
    weights = _WEIGHTS.random(numbers.size)[finite]
    numbers = numbers[finite]
    low, high, mean = float(numbers.min()), float(numbers.max()), float(numbers.mean())
    size = max(-low, high)
    spread = high - low if high - low > 1e-10 * size else size  # a constant, but for rounding
    slack = TOLERANCE * float(scale or spread) + 1e-10 * size + floor
    return Series(numbers.size, low, high, mean, float(weights @ (numbers - mean)), slack)


def interactive_record(frames: str) -> Record:
    """One part for each key of an interactive figure's JSON, whichever frame it is in."""
    found: dict[str, list[Any]] = defaultdict(list)
    for name, leaf in _leaves(json.loads(frames), INTERACTIVE):
        found[f"{name} texts" if isinstance(leaf, str) else name].append(leaf)
    return {
        name: leaves if isinstance(leaves[0], str) else series(leaves, floor=2 * _FRAMES_STEP)
        for name, leaves in found.items()
    }


def _leaves(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, f"{name} {key}")
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, name)
    elif value is not None:
        yield name, value
