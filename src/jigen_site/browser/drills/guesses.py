"""How a candidate who knows no statistics picks a choice from the look of the five."""

from collections.abc import Callable
from itertools import combinations
from math import isclose

from jigen_site.browser.drills.problem import Choice


def _paired(choices: list[Choice], totals: tuple[float, ...]) -> list[Choice]:
    def add_up(a: Choice, b: Choice) -> bool:
        sums = [x + y for x, y in zip(a.value, b.value, strict=True)]
        return any(sums and all(isclose(x, total, abs_tol=1e-9) for x in sums) for total in totals)

    pairs = [pair for pair in combinations(choices, 2) if add_up(*pair)]
    return [a for a in choices if any(a is b for pair in pairs for b in pair)]


def _most_like_the_rest(choices: list[Choice]) -> list[Choice]:
    """Among single numbers that is the middle one, which the key's rank already governs."""
    if len(choices[0].value) < 2:
        return []
    far = [
        sum(abs(x - y) for b in choices for x, y in zip(a.value, b.value, strict=True))
        for a in choices
    ]
    return [a for a, own in zip(choices, far, strict=True) if isclose(own, min(far))]


_GUESSES: tuple[Callable[[list[Choice]], list[Choice]], ...] = (
    lambda choices: _paired(choices, (0,)),  # x and −x
    lambda choices: _paired(choices, (1, 100)),  # a share and the rest
    _most_like_the_rest,
)


def gains(choices: list[Choice]) -> list[float]:
    """For each way of guessing, its chance of the key less that of a blind pick."""
    shortlists = [guess(choices) or choices for guess in _GUESSES]
    return [sum(c.right for c in some) / len(some) - 1 / len(choices) for some in shortlists]
