"""What each column of the reader's table seems to be, and so whether it starts in the analysis."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

import numpy as np

import jigen

MOST_LEVELS = 11  # as in a rating from 0 to 10
_NAME_LENGTH = 24  # characters; a longer text is a comment
_NO_ANSWER_CODES = {9, 88, 98, 99, 999, 9999, -9, -99, -999, -9999}
_WORDED = "回答が言葉です"
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|\w@\w")
# The whole question asks for the attribute: 「F1. あなたの年齢（歳）」, but not 「年齢を感じる」.
_ATTRIBUTE = re.compile(
    r"([a-z問]{0,2}[\d\W_]+)?(あなたの|[ごお])?"
    r"(年齢|年代|性別|学年|学部|学科|学歴|職業|職種|役職|部署|所属|勤続年数|age|sex|gender)"
    r"(\s*\(.*|を(教え|お答|お選|選ん|入力|記入|ご記入).*|は?\W*)",
    re.IGNORECASE | re.DOTALL,
)
TOTAL = re.compile(r"合計|総得?点|平均|(?<![a-z])(total|sum|mean)(?![a-z])", re.IGNORECASE)
_CODE_NAME = re.compile(
    r"(?i:(?<![a-z])(id|no|code|year)\.?$)|(?<=[a-z])I[Dd]$|番号$|コード$"
    r"|^(連番|年|年度|年次|西暦|年月|年月日|日付|#)$"
)


@dataclass(frozen=True)
class Column:
    """`numbered` answers are like 「4：ややあてはまる」; `worded` ones have no digit."""

    name: str
    kind: Literal["numbers", "numbered", "worded", "text"]
    distinct: tuple[Any, ...]  # without blanks, in the order of appearance
    blanks: int
    objection: str = ""  # why it starts left out
    is_code: bool = False
    no_answers: tuple[int, ...] = ()  # numbers such as 99 that stand far from all the others

    @property
    def varies(self) -> bool:
        return len(self.distinct) > 1

    @property
    def is_answer(self) -> bool:
        """Whether it may hold ratings on a scale, which can be reversed."""
        if self.kind != "numbers":
            return self.kind != "text"
        return _are_ratings([value for value in self.distinct if value not in self.no_answers])


@lru_cache(maxsize=1)
def describe(table: jigen.Table) -> list[Column]:
    values = {str(name): _given(cells) for name, cells in table.items()}
    numeric = set(table.numeric_columns)
    shared = Counter(v for name, given in values.items() if name not in numeric for v in set(given))
    columns = [
        _numbers(name, given, len(table)) if name in numeric else _texts(name, given, table, shared)
        for name, given in values.items()
    ]
    return _without_attributes(columns)


def _without_attributes(columns: list[Column]) -> list[Column]:
    """In a questionnaire an age or a total is no item. Among measurements, it is one of them."""
    others = [c for c in columns if c.objection in ("", _WORDED) and not _no_item(c)]
    items = sum(column.is_answer for column in others)
    if items < 3 or 2 * items <= len(others):
        return columns
    return [replace(c, objection=c.objection or _no_item(c)) for c in columns]


def _no_item(column: Column) -> str:
    name = unicodedata.normalize("NFKC", column.name)
    if _ATTRIBUTE.fullmatch(name):
        return "回答者の属性のようです"
    return "合計や平均の列のようです" if TOTAL.search(name) and not column.is_answer else ""


def _given(cells: Any) -> list[Any]:
    return list(cells[cells == cells].tolist())


def _sparse(given: list[Any], n: int) -> str:
    if len(set(given)) < 2:
        return "値がすべて同じです" if given else "すべて空欄です"
    return "半分以上が空欄です" if 2 * len(given) <= n else ""


def _numbers(name: str, given: list[Any], n: int) -> Column:
    distinct = tuple(dict.fromkeys(given))
    whole = bool(given) and not np.mod(distinct, 1).any()
    named = _CODE_NAME.search(unicodedata.normalize("NFKC", name))
    # A few ratings can be consecutive by chance, but hardly in order as well.
    steps = np.diff(given if len(given) <= MOST_LEVELS else np.sort(given))
    is_code = whole and bool(named or (len(given) > 3 and (steps == 1).all()))
    objection = _sparse(given, n) or ("番号や日付の列のようです" if is_code else "")
    return Column(name, "numbers", distinct, n - len(given), objection, is_code, _stray(distinct))


def _are_ratings(values: Collection[float]) -> bool:
    return len(values) <= MOST_LEVELS and all(v % 1 == 0 and abs(v) < MOST_LEVELS for v in values)


def _stray(distinct: tuple[float, ...]) -> tuple[int, ...]:
    """A code is not next to a rating, and is farther from measurements than they are spread."""
    rest = [value for value in distinct if value not in _NO_ANSWER_CODES]
    if len(rest) < 2:
        return ()
    low, high = min(rest), max(rest)
    gap = 1 if _are_ratings(rest) else high - low
    codes = sorted(map(int, _NO_ANSWER_CODES.intersection(distinct)))
    return tuple(code for code in codes if not low - gap <= code <= high + gap)


def _texts(name: str, given: list[Any], table: jigen.Table, shared: Counter[Any]) -> Column:
    distinct, blanks = tuple(dict.fromkeys(given)), len(table) - len(given)
    sparse = _sparse(given, len(table))
    if 1 < len(distinct) <= 2 * MOST_LEVELS:
        with suppress(jigen.DataError), warnings.catch_warnings(action="ignore"):
            jigen.likert(table[[name]])
            # The items of a scale have the same answers; 「1：営業」「2：総務」 stands alone.
            alone = all(shared[answer] == 1 for answer in distinct)
            objection = sparse or ("番号つきの分類のようです" if alone else "")
            return Column(name, "numbered", distinct, blanks, objection)
    repeated = len(distinct) < len(given) or all(shared[answer] > 1 for answer in distinct)
    if 1 < len(distinct) <= MOST_LEVELS and repeated:
        common = 2 * sum(shared[answer] > 1 for answer in distinct) > len(distinct)
        return Column(name, "worded", distinct, blanks, _WORDED if common else "文字の列です")
    return Column(name, "text", distinct, blanks, sparse or "文字の列です")


def row_names(columns: list[Column], n: int) -> str | None:
    """The column that best names the rows: one of different words, or else of different codes."""
    unique = [c for c in columns if len(c.distinct) == n and (c.kind == "text" or c.is_code)]
    fitting = [c for c in unique if all(map(_is_name, map(str, c.distinct)))]
    fitting.sort(key=lambda column: any(re.search(r"\d", str(each)) for each in column.distinct))
    return next((column.name for column in fitting), None)


def _is_name(text: str) -> bool:
    """A form's timestamp tells the reader nothing, and its addresses must not reach a figure."""
    return len(text) <= _NAME_LENGTH and not _TIME_OR_ADDRESS.search(text)
