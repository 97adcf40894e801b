"""表の終わりを見つけます。末尾の注を除き、横や下に別の表があれば知らせます。"""

import re
from itertools import pairwise
from typing import Any

import numpy as np

from ..core.types import Mask
from .advice import Advice, TableError
from .cells import Cells
from .grid import Area, Positions, column_letters
from .header import NO_ANSWER, are_years
from .spelling import DATE, DIGITS, TEXT, TOTAL, WORD, tidy

NOTE = re.compile(r"[(\[【]?(注[\W\d記意釈]|[※*#`]|出典|出所|資料|備考|(?i:notes?|source)\b)")
CAPTION = re.compile(r"[【■□●◆<〈]|[(\[]?参考|第? ?\d+ ?表|表 ?\d|(?i:table ?\d)")


def check_side_by_side(cells: Cells, rows: Positions) -> None:
    """空の列をはさんで、別の表が並んでいれば知らせます。"""
    used = np.flatnonzero(cells.kinds.any(axis=0))
    groups = np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)
    if len(groups) == 1:
        return
    starts: list[int] = []
    spans: list[int] = []
    tops: list[list[str]] = []
    for group in groups:
        kinds = cells.kinds[np.ix_(rows, group)]
        lines = np.flatnonzero(np.count_nonzero(kinds, axis=1) > 1)
        if len(lines) < 2 or not (kinds & DIGITS).any():
            continue
        labelled = 2 * np.count_nonzero(kinds[lines, 0] & TEXT) > len(lines)
        top = cells.grid.texts(rows[lines[0]], group)
        # Without labels of its own, a group on the same rows is the same table after a spacer.
        if not starts or labelled or lines[-1] != spans[-1] or top == tops[-1]:
            starts.append(int(group[0]) if starts else int(used[0]))
            spans.append(int(lines[-1]))
            tops.append(top)
    if len(starts) < 2:
        return
    ends = [int(used[used < start][-1]) for start in starts[1:]] + [int(used[-1])]
    areas = [Area(cells.area.rows, range(a, b + 1)) for a, b in zip(starts, ends, strict=True)]
    advice = [
        Advice(f"{column_letters(start)}列からの表を読む", {"cell_range": str(area)})
        for start, area in zip(starts, areas, strict=True)
    ]
    if len(set(spans)) == 1 and len({top[0] for top in tops}) == len(tops):
        whole = Area(cells.area.rows, range(starts[0], ends[-1] + 1))
        advice.append(Advice("全体を1つの表として読む", {"cell_range": str(whole)}))
    raise TableError(f"{column_letters(starts[1])}列から、別の表が始まっています。", advice)


def check_above(cells: Cells, titles: Positions, header: int, last: int) -> None:
    """表題として読み飛ばす行の中に、幅の狭い表があれば知らせます。"""
    kinds = cells.kinds[titles]
    records = (kinds & DIGITS).any(axis=1) & (np.count_nonzero(kinds, axis=1) > 1)
    records &= np.array([not tidy(cells.line(i).split()[0]).endswith(":") for i in titles], bool)
    if records.sum() > 1 and np.count_nonzero(kinds[records]) > 4:  # not just 調査年,2024
        end = int(titles[records][-1]) + 1
        spans = range(int(titles[0]), end), range(end, last + 1)
        raise TableError(
            f"{header + 1}行目から、別の表が始まっています。",
            [
                Advice(f"{place}の表を読む", {"cell_range": str(Area(span, cells.area.columns))})
                for place, span in zip("上下", spans, strict=True)
            ],
        )


class Body:
    """見出しより下の行です。行は、空の行を除いた順番で数えます。"""

    def __init__(self, cells: Cells, rows: Positions, header: list[int], given: bool) -> None:
        self.header_is_given = given
        self.cells, self.rows, self.header = cells, rows, header
        self.sizes = (cells.kinds > 0).sum(axis=1, dtype=np.int32).take(rows)
        self.has_numbers = (cells.kinds & DIGITS).any(axis=1).take(rows)
        self.after_gap = np.diff(rows, prepend=rows[0]) > 1
        if self.after_gap[1:].all() and len(rows) > 3:  # double spacing divides nothing
            self.after_gap[:] = False
        named = cells.kinds[header].any(axis=0).sum()
        self.left = int(np.argmax(cells.kinds[[*header, rows[0]]].any(axis=0)))
        self.width = int(named if header else self.sizes.max())

    def find_notes(self) -> int:
        """末尾の注が始まる順番を返します。注がなければ、行の数です。"""
        end = len(self.rows)
        for at in range(end - 1, 0, -1):
            if self.has_numbers[at] or self.sizes[at] >= max(self.width, 2):
                break
            short = self.sizes[at] == 1 < self.width or ":" in self._line(at)
            if short and self.after_gap[at] or self._is_note(at):
                end = at
        return end

    def repeated_headers(self) -> Mask:
        """見出しと同じ行。ページごとに見出しを繰り返す表にあります。"""
        repeated = np.zeros(len(self.rows), bool)
        for i in self.header if self.width > 1 else []:
            kinds = self.cells.kinds[i]
            columns = np.flatnonzero(kinds)
            if not (kinds & TEXT).any():
                continue
            alike = np.flatnonzero(self.sizes == len(columns))
            for j in columns[np.argsort(kinds[columns])[::-1]]:
                alike = alike[self.cells.kinds[:, j].take(self.rows[alike]) == kinds[j]]
            for j in columns if alike.size else []:
                [title] = self.cells.grid.texts([i], j)
                same = [text == title for text in self.cells.grid.texts(self.rows[alike], j)]
                alike = alike[np.array(same, bool)]
            repeated[alike] = True
        return repeated

    def check_stacked(self, end: int) -> None:
        """下に別の表が続いていれば、それぞれの読み方を添えて知らせます。"""
        repeated = self.repeated_headers()
        any_numbers = self.has_numbers.any()
        wordy = ~self.has_numbers if any_numbers else False
        starts: list[tuple[int, int | None]] = []  # and where the data starts, if it has no header
        resume = 1
        for at in np.flatnonzero((self.after_gap | repeated | wordy)[:end]).tolist():
            if at < resume:
                continue
            below = at
            while below < end and self._is_caption(below):
                below += 1
            resume = below + 1
            if below == end:
                break
            set_off = bool(self.after_gap[at]) or below > at
            if repeated[below] or self._is_header(below, at - 1, set_off):
                while self.after_gap[at + 1 : below + 1].any() and self._is_note(at):
                    at += 1  # it belongs to the table above
                starts.append((at, None))
                while resume < end and any_numbers and not self.has_numbers[resume]:
                    resume += 1
            elif set_off and self._continues_apart(at, below):
                starts.append((at, below))
        if starts:
            raise self._stacked(starts, repeated)

    def _line(self, at: int) -> str:
        return tidy(self.cells.line(self.rows[at]))

    def _is_note(self, at: int) -> bool:
        return is_note(self._line(at))

    def _is_caption(self, at: int) -> bool:
        """題だけか、題と単位だけの行。"""
        if self.sizes[at] > 2 or self.sizes[at] >= self.width:
            return False
        if self.has_numbers[at]:
            return are_years([self._line(at)])
        return bool(self.sizes[at] == 1 or "単位" in self._line(at))

    def _is_header(self, at: int, record: int, set_off: bool) -> bool:
        """上の行 `record` では数のあった列に、言葉か年が並ぶかどうか。"""
        cells, row = self.cells, self.rows[at]
        corners = cells.grid.texts([row, *self.header], self.left)
        if set_off and corners[0] and corners[0] in corners[1:]:
            return True
        record = next((k for k in range(record, -1, -1)[:5] if self.has_numbers[k]), record)
        before = self.rows[record]
        numeric = np.flatnonzero((cells.kinds[before] & DIGITS > 0) & (cells.kinds[row] > 0))
        texts = cells.grid.texts(row, numeric)
        if not texts or self.sizes[at] < 2 or any(map(NO_ANSWER.fullmatch, texts)):
            return False
        if are_years(texts):
            return set_off and len(texts) > 1 and not are_years(cells.grid.texts(before, numeric))
        words = (cells.kinds[row, numeric] & (WORD | TOTAL | DATE)).all()
        above_numbers = not self.has_numbers[at] and self.has_numbers[at : at + 5].any()
        return bool(words and above_numbers and (set_off or len(set(texts)) == len(texts) > 1))

    def _continues_apart(self, at: int, below: int) -> bool:
        """見出しのない別の表かどうか。題があるか、左端の名前が最初から繰り返されます。"""
        if below > at and (self.after_gap[at] or CAPTION.match(self._line(at))):
            return True
        if at < 2 or below + 1 == len(self.rows):
            return False
        a, b, c, d = (self.cells.row(self.rows[k]) for k in (0, 1, below, below + 1))
        j = self.left
        if not (self.cells.kinds[self.rows[0], j] & TEXT and a[j] == c[j] != b[j] == d[j]):
            return False
        # One long table has a column, such as the year, that tells its parts apart.
        return not any(w == x != y == z for w, x, y, z in zip(a, b, c, d, strict=True))

    def _stacked(self, starts: list[tuple[int, int | None]], repeated: Mask) -> TableError:
        cells, rows, header = self.cells, self.rows, [i + 1 for i in self.header]

        def span(first: int, last: int) -> dict[str, Any]:
            return {"cell_range": str(Area(range(first, last + 1), cells.area.columns))}

        top = cells.rows()[0]
        advice = [Advice("最初の表を読む", span(top, rows[starts[0][0] - 1]))]
        for (at, data), (following, _) in pairwise([*starts, (len(rows), None)]):
            options = span(rows[at if data is None else data], rows[following - 1])
            if data is not None:
                options["header"] = header or 0
            elif self.header_is_given:
                options["header"] = None
            advice.append(Advice(f"{rows[at] + 1}行目からの表を読む", options))
        # It may be one table: in sections with different rows, or with nothing said in between.
        labelled = ~repeated & (cells.kinds[rows, self.left] != TOTAL)
        labels = cells.grid.texts(rows[labelled], self.left)
        alike = all(data is not None or repeated[at : at + 3].any() for at, data in starts)
        unannounced = all(
            data == at or not (self.after_gap[at] or repeated[at] or self._is_caption(at))
            for at, data in starts
        )
        if unannounced or alike and len(set(labels)) == len(labels):
            advice.append(Advice("全体を1つの表として読む", span(top, rows[-1])))
        return TableError(f"{rows[starts[0][0]] + 1}行目から、別の表が始まっています。", advice)


def is_note(line: str) -> bool:
    return bool(NOTE.match(tidy(line)))
