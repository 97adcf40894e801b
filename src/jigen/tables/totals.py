"""合計や平均の行を見つけます。そう名乗っていて、数もそのとおりになっている行だけです。"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..core.types import Array, Mask
from .cells import Cells
from .grid import Positions
from .spelling import ANSWER, CODE, DATE, TOTAL, TOTAL_LABEL, VALUE, WORD, tidy

PLAINLY_TOTAL = re.compile(r"[合小総]計$|総数$|total$", re.I)  # never someone's answer
EDGE = 6  # as many rows as there are statistics that may stand together at a table's end


class Group:
    """ある行がまとめているかもしれない、いくつかの行の値。"""

    def __init__(self, values: Array) -> None:
        self.values = values
        self._known: dict[str, Array] = {}
        self.counts = np.count_nonzero(~np.isnan(values), axis=0)
        self.sums = np.nansum(values, axis=0)
        self.low = np.fmin.reduce(values, axis=0, initial=np.inf)
        self.high = np.fmax.reduce(values, axis=0, initial=-np.inf)

    def proves(self, statistic: str, row: Array) -> bool:
        """`row` が、この行たちの `statistic` になっているかどうか。"""
        # A column that is the same all the way down, or empty, says nothing either way.
        speaks = ~np.isnan(row) & (self.counts > 0) & ~((self.low == row) & (self.high == row))
        if len(self.values) < 2:
            return False
        if statistic != "sum":
            error = np.abs(self._statistic(statistic) - row)
            agrees = speaks & (error <= np.minimum(_unit(row), 1) / 2 + 1e-3 * np.abs(row))
            return bool(2 * agrees.sum() > speaks.sum())
        # Each term, and the total itself, may have been rounded: by a tenth at the very most.
        rounding = (self.counts * self._units + _unit(row)) / 2
        slack = np.clip(rounding, 1e-3 * np.abs(row), 0.1 * np.abs(row)) + 1e-9
        agrees = speaks & (np.abs(self.sums - row) <= slack) & (self.counts > 1)
        is_rate = (self.low <= row) & (row <= self.high)
        is_withheld = (self.counts < len(self.values)) & (row > self.sums)
        against = speaks & ~agrees & ~is_rate & ~is_withheld
        # Small numbers add up by chance, so they must do so in most columns.
        decisive = (agrees & ~is_rate & (np.abs(row) >= 100 * self._units)).any()
        needed = against.sum() if decisive else (speaks & ~agrees & ~is_withheld).sum() + 1
        return bool(agrees.any() and agrees.sum() >= needed)

    @cached_property
    def _units(self) -> Array:
        return np.minimum(_unit(self.values).min(axis=0, initial=1), 1)

    def _statistic(self, name: str) -> Array:
        if name not in self._known:
            values = np.where(self.counts > 1, self.values, np.where(self.counts, self.low, 0))
            options = {"ddof": 1} if name == "std" else {}
            self._known[name] = getattr(np, f"nan{name}")(values, axis=0, **options)
        return self._known[name]


def _unit(values: Array) -> Array:
    """最後の 0 でない桁の位。1200 なら 100、4.25 なら 0.01 です。"""
    units = np.full(values.shape, 1e-6)
    for unit in 10.0 ** np.arange(-5, 7):
        scaled = values / unit
        units[~(np.abs(scaled - np.round(scaled)) > 1e-7)] = unit
    return units


def find_totals(cells: Cells, rows: Positions) -> Mask:
    """`rows` のうち、合計や平均であることを確かめられた行。"""
    dropped = np.zeros(len(rows), bool)
    marked = (cells.kinds == TOTAL).any(axis=1).take(rows)
    if not marked.any():
        return dropped
    search = _Search(cells, rows, marked)
    # Once the subtotals are out of the way, the totals that span them can be checked.
    for _ in range(EDGE):
        if not (found := search.step(dropped)):
            break
        dropped[found] = True
    return dropped


class _Search:
    """合計と名乗る行 `marked` を、まとめていそうな行の集まりと照らし合わせます。"""

    def __init__(self, cells: Cells, rows: Positions, marked: Mask) -> None:
        self.cells, self.rows, self.marked = cells, rows, marked
        self.kinds = cells.kinds[rows]
        self.numeric = (self.kinds & VALUE).any(axis=0) & ~(self.kinds == CODE).any(axis=0)
        self.values = cells.values[np.ix_(rows, self.numeric)]
        self._plain = np.flatnonzero(~marked)
        self._groups: dict[object, Group] = {}
        self._keys: dict[int, tuple[list[object], dict[object, list[int]]]] = {}
        self.claims: dict[tuple[int, str], list[int]] = defaultdict(list)
        for j in np.flatnonzero((self.kinds == TOTAL).any(axis=0)).tolist():
            places = np.flatnonzero(self.kinds[:, j] == TOTAL)
            for at, label in zip(places.tolist(), cells.grid.texts(rows[places], j), strict=True):
                self.claims[j, tidy(label)].append(at)

    def step(self, dropped: Mask) -> list[int]:
        """`dropped` の行を除いたうえで、新たに確かめられた行を返します。"""
        self._left = np.flatnonzero(~dropped)
        self._open = np.flatnonzero(self.marked & ~dropped)
        found = []
        for (j, label), places in self.claims.items():
            match = TOTAL_LABEL.fullmatch(label)
            statistic = str(match and match.lastgroup)
            in_parts = statistic == "sum" or len(places) > 1
            proved = [
                at
                for at in places
                if not dropped[at] and self._is_proved(at, j, label, statistic, in_parts)
            ]
            # A word that is an answer matches now and then; a label matches every time.
            share = (len(proved) + dropped[places].sum()) / len(places)
            if share >= (0.5 if statistic == "sum" else 1):
                found += proved
        return found

    def _is_proved(self, at: int, j: int, label: str, statistic: str, in_parts: bool) -> bool:
        if not PLAINLY_TOTAL.search(label) and self._has_own_name(at, j, statistic):
            return False
        # The subtotal of one row repeats it, which counts once other totals are proved.
        if len(self._left) < len(self.rows) and statistic == "sum" and self._repeats_lone_row(at):
            return True
        groups = self._candidates(at, j, in_parts)
        return any(group.proves(statistic, self.values[at]) for group in groups)

    def _repeats_lone_row(self, at: int) -> bool:
        def is_plain(i: int) -> bool:
            return 0 <= i < len(self.rows) and not self.marked[i]

        return not np.isnan(self.values[at]).all() and any(
            is_plain(at + step)
            and not is_plain(at + 2 * step)
            and np.array_equal(self.values[at], self.values[at + step], equal_nan=True)
            for step in (-1, 1)
        )

    def _has_own_name(self, at: int, j: int, statistic: str) -> bool:
        """左に、前後の行とは違う名前があるかどうか。あれば、「平均」や「全国」はその人の答えです。"""
        for k in np.flatnonzero(self.kinds[at, :j] & (WORD | CODE | DATE | ANSWER)):
            around = [i for i in (at - 1, at + 1) if 0 <= i < len(self.rows)]
            name, *others = self.cells.grid.texts(self.rows[[at, *around]], k)
            is_area_code = statistic == "sum" and re.fullmatch(r"[A-Z]?(0+|\d+00)", name)
            if name not in others and all(others) and not is_area_code:
                return True
        return False

    def _candidates(self, at: int, j: int, in_parts: bool) -> Iterator[Group]:
        """`at` の行がまとめているかもしれない行の集まりを、順に返します。"""
        plain, left = self._plain, self._left
        place = int(np.searchsorted(left, at))
        near_top, near_bottom = place < EDGE, len(left) - place <= EDGE
        k = int(np.searchsorted(plain, at))
        if in_parts or k in (0, len(plain)):
            yield self._group("all", plain)
        if in_parts:  # the rows back to the previous label, and on to the next
            before, after = plain[max(k - 1, 0) : k], plain[k : k + 1]
            for neighbour in (*before, *after):
                fence = int(np.searchsorted(self._open, neighbour))
                start = self._open[fence - 1] if fence else -1
                stop = self._open[fence] if fence < len(self._open) else len(self.rows)
                a, b = np.searchsorted(plain, [start, stop]).tolist()
                yield self._group((a, b), plain[a:b])
            yield self._same_keys(at, j)
        # Some of the other labels may be ordinary names, such as 時計.
        if near_bottom and self.marked[left[place:]].all():
            yield Group(self.values[left[:place]])
        if near_top and self.marked[left[:place]].all():
            yield Group(self.values[left[place + 1 :]])

    def _group(self, key: object, members: Positions | list[int]) -> Group:
        if key not in self._groups:
            self._groups[key] = Group(self.values[members])
        return self._groups[key]

    def _same_keys(self, at: int, j: int) -> Group:
        """年や性別など、ほかの分類が同じ行。縦に長い統計表では、合計と内訳が離れています。"""
        if j not in self._keys:
            values = self.cells.values[self.rows]
            years = ((values >= 1900) & (values < 2100) & (values % 1 == 0)).all(axis=0)
            labels = self.cells.grid.texts(self.rows, j)
            columns = []
            for k in np.flatnonzero(~self.numeric | years):
                texts = self.cells.grid.texts(self.rows, k)
                if len(set(zip(labels, texts, strict=True))) > len(set(labels)):
                    columns.append(texts)  # not the label's own code
            keys: list[object] = list(zip(*columns, strict=True)) or [()] * len(self.rows)
            members = defaultdict(list)
            for place in np.flatnonzero(self.kinds[:, j] != TOTAL).tolist():
                members[keys[place]].append(place)
            self._keys[j] = keys, members
        keys, groups = self._keys[j]
        return self._group((j, keys[at]), groups.get(keys[at], []))
