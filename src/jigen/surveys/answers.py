"""回答を点数にします。"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from ..core.errors import DataError, NoAnswerWarning, quote, warn
from ..core.inputs import as_numbers, pick
from ..core.table import Table
from ..core.types import Array, Data, Tabular

Levels: TypeAlias = Iterable[str] | Mapping[str, float | None] | None

MAX_POINTS = 11  # a scale from 0 to 10
NO_OPINION = re.compile(
    r"(よく)?(わ|分|分か|判|解)か?(らない|りません)|[無未]回答|非該当|不明|(答え|回答し)たくない|回答しない"
)
_NUMBER, _LABEL = r"(?P<number>[+-]?(?:0|[1-9]\d?))点?", r"(?P<label>.*[^\W\d].*?)"
# Without a mark beside its number, a word must sound like an answer: 3年 and 店舗 3 are none.
_OPINION = "満足|不満|賛成|反対|普通"
_OPENING = (
    rf"(?!つ|か[月国所]|ばん)[ぁ-ん]|全[く然]|非常|大変|少し|多少|強く|[当思常]|時々|{_OPINION}"
)
FORMS = [
    re.compile(_NUMBER + r"(?P<label>)(?:\.0)?"),
    re.compile(rf"{_NUMBER} ?[(\[]{_LABEL}[)\]]"),  # 5(あてはまる)
    re.compile(rf"{_LABEL} ?[(\[]{_NUMBER}[)\]]"),  # あてはまる(5)
    re.compile(rf"[(\[【]?{_NUMBER}(?: ?(?:[:)\]】、,=_]|[.-](?!\d)) ?| ){_LABEL}"),  # 5:あてはまる
    re.compile(rf"{_NUMBER}(?={_OPENING}){_LABEL}"),  # 5あてはまる
    re.compile(rf"(?P<label>\D*(?:[ういる]|{_OPINION})) ?{_NUMBER}"),  # あてはまる 5
    re.compile(rf"{_LABEL} ?[:=] ?{_NUMBER}"),  # あてはまる:5
]
NOT_ONE_ANSWER = re.compile(
    r"^\d+:\d\d\b"  # a time of day
    r"|^\d+[-_][A-Za-z](?![A-Za-z])"  # a code such as 1-A
    r"|^\d+([,;、] ?\d+)+$|[,;] ?\d+[:.)]\D|\(\d+\) ?[,;]"  # several choices in one cell
)


class Answer(NamedTuple):
    """1種類の回答。点数にしない回答の number は nan、読めなかった回答では None です。"""

    number: float | None
    label: str = ""
    listed: bool = False  # whether `levels` decided the number


def likert(table: Data, levels: Levels = None) -> Tabular:
    """「4：ややあてはまる」のような回答の列を、点数の列にした表を返します。

    「4. やや…」「4 やや…」「④やや…」「やや…(4)」や、両端にだけ言葉がある形も、その数字で読みます。
    空欄は欠損値です。日時、ID、自由記述、複数回答の列と、数値の列は、そのまま残します。
    尺度の外にある「わからない」や「無回答」は欠損値にして、`NoAnswerWarning` で知らせます。
    ほかの読めない回答が混じっていると、`DataError` になります。

    - `table`：DataFrame か `Table`。同じ種類の表を返します。
    - `levels`：数字のない回答の言葉を、1点から順に並べたリスト。言葉から点数への辞書も渡せます。
      辞書で `None` にした回答は、欠損値になります。

    >>> import jigen
    >>> answers = jigen.Table({"Q1": ["5：そう思う", "3", None], "Q2": ["はい", "いいえ", ""]})
    >>> print(jigen.likert(answers, levels=["いいえ", "はい"]).to_dict())
    {'Q1': [5.0, 3.0, nan], 'Q2': [2.0, 1.0, nan]}
    """
    source, points = _as_table(table), _points(levels)
    scales = {}
    for j, (name, column) in enumerate(source.items()):
        if column.dtype.kind == "O":
            counts = Counter(cell for cell in column.tolist() if cell == cell)
            answers = {cell: _read(cell, points) for cell in counts if _plain(cell)}
            if _is_scale(name, answers, counts):
                scales[j] = answers
    if not scales and not source.numeric_columns:
        raise DataError(
            "点数にできる列がありません。回答に数字がついていないときは、"
            'levels=["あてはまらない", …, "あてはまる"] のように、1点の言葉から順に渡してください。'
        )
    if skipped := _drop_no_opinion(list(scales.values())):
        message = f"{quote(skipped)}は点数にせず、欠損値にしました。点数は levels で指定できます。"
        warn(message, NoAnswerWarning)
    blank, cells = Answer(math.nan), [column for _, column in source.items()]
    scores = {
        j: np.array([answers.get(cell, blank).number for cell in cells[j].tolist()], float)
        for j, answers in scales.items()
    }
    return _with_columns(table, source, scores)


def _plain(cell: object) -> str:
    """全角と半角、空白の違いをなくします。丸数字は、言葉との切れ目が残るようにします。"""
    text = re.sub("([①-⑳⓪])", r"\1 ", str(cell)).replace("−", "-")
    return " ".join(normalize("NFKC", text).split())


def _points(levels: Levels) -> dict[str, float]:
    if levels is None:
        return {}
    if isinstance(levels, str | set | frozenset) or not np.iterable(levels):
        raise DataError("levels には、1点の言葉から順に並べたリストか、辞書を渡してください。")
    pairs = (
        list(levels.items())
        if isinstance(levels, Mapping)
        else [(label, point) for point, label in enumerate(levels, 1)]
    )
    if wrong := [label for label, point in pairs if not isinstance(point, Real | None)]:
        raise DataError(f"levels の{quote(wrong)}の点数を、数値か None にしてください。")
    points = {_plain(label): math.nan if point is None else point for label, point in pairs}
    if len(points) < len(pairs):
        raise DataError("levels に、同じ言葉が2回以上あります。")
    return points


def _read(cell: object, points: dict[str, float]) -> Answer:
    text = _plain(cell)
    if text in points:
        return Answer(points[text], listed=True)
    match = next(filter(None, (form.fullmatch(text) for form in FORMS)), None)
    if match is None or NOT_ONE_ANSWER.search(text):
        return Answer(math.nan if NO_OPINION.fullmatch(text) else None, text)
    label = match["label"].strip()
    if math.isnan(points.get(label, 0)):
        return Answer(math.nan, listed=True)
    return Answer(int(match["number"]), label, label in points)


def _is_scale(name: Hashable, answers: dict[Any, Answer], counts: Counter[Any]) -> bool:
    """段階で答える項目かどうかを返します。項目なのに読めない回答があれば、DataError にします。"""
    unread = [cell for cell, answer in answers.items() if answer.number is None]
    read = [c for c, a in answers.items() if a.number is not None and not math.isnan(a.number)]
    scored = [answers[cell] for cell in read]
    if not scored or len({answer.number for answer in scored}) > 2 * MAX_POINTS:
        return False
    if any(NOT_ONE_ANSWER.search(_plain(cell)) for cell in unread):
        return False
    listed = any(answer.listed for answer in scored) and len(answers) <= MAX_POINTS
    if unread and (listed or sum(counts[c] for c in read) > sum(counts[c] for c in unread)):
        raise DataError(
            f"列「{name}」の{quote(unread)}を点数にできません。levels に加えるか、"
            f'levels={{"{unread[0]}": None}} のように辞書で渡して、欠損値にしてください。'
        )
    # On a scale, a number has one wording, or a second one after the form was edited.
    wordings = {(answer.number, answer.label) for answer in scored if answer.label}
    return not unread and 2 * len(wordings) <= 3 * len({answer.number for answer in scored})


def _drop_no_opinion(scales: list[dict[Any, Answer]]) -> list[Any]:
    """「9：わからない」を欠損値にします。「3：わからない」のように尺度の中にあれば、そのままです。"""
    skipped = {}
    for answers in scales:
        doubtful = {c: a for c, a in answers.items() if NO_OPINION.fullmatch(a.label)}
        for cell, answer in doubtful.items():
            # Columns that offer the same choice share a scale, and show more of it than one does.
            numbers = np.array(
                [
                    other.number
                    for scale in scales
                    if cell in scale
                    for other in scale.values()
                    if not NO_OPINION.fullmatch(other.label)
                ],
                float,
            )
            inside = (numbers < answer.number).any() and (numbers > answer.number).any()
            if not (inside or answer.listed):
                skipped[cell] = answers[cell] = Answer(math.nan, answer.label)
    return list(skipped)


def reverse(table: Data, items: Hashable | Iterable[Hashable], low: float, high: float) -> Tabular:
    """逆転項目の点数を `low + high - 点数` にした表を返します。欠損値とほかの列はそのままです。

    - `table`：DataFrame か `Table`。同じ種類の表を返します。
    - `items`：逆転する項目の名前か、そのリスト。
    - `low`、`high`：選択肢の最小と最大の点数。その外の値があると `DataError` になります。

    >>> import jigen
    >>> print(jigen.reverse(jigen.Table({"退屈": [1, 2, 5]}), ["退屈"], 1, 5)["退屈"])
    [5 4 1]
    """
    source = _as_table(table)
    names = list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
    chosen = as_numbers(source[names]) if names else source[names]
    check_range(chosen, low, high)
    flipped = {source.columns.index(name): low + high - column for name, column in chosen.items()}
    return _with_columns(table, source, flipped)


def check_range(answers: Table, low: float, high: float) -> None:
    """どの回答も、選択肢の範囲にあることを確かめます。"""
    if not (isinstance(low, Real) and isinstance(high, Real) and low < high):
        raise DataError(f"low={low!r}、high={high!r} は指定できません。low < high の数にします。")
    values = answers.values
    if (outside := (values < low) | (values > high)).any():
        found = (f"{value:g}" for value in np.unique(values[outside]))
        raise DataError(
            f"列{quote(pick(answers.columns, outside.any(axis=0)))}に、"
            f"{low:g}〜{high:g} の範囲の外の値{quote(found)}があります。"
            f"行は{quote(pick(answers.rows, outside.any(axis=1)))}です。"
            "low と high を確かめ、無回答を表す番号は欠損値にしてください。"
        )


def _as_table(table: Data) -> Table:
    return Table(table.to_frame() if hasattr(table, "iloc") and table.ndim == 1 else table)


def _with_columns(given: Data, source: Table, scores: dict[int, Array]) -> Tabular:
    """渡された表と同じ種類の表に、点数の列を入れて返します。欠損値のない整数は、整数の型です。"""
    changed: dict[int, NDArray[Any]] = {
        j: column.astype(int) if (column == column.round()).all() else column
        for j, column in scores.items()
    }
    if not hasattr(given, "iloc"):
        cells = {j: changed.get(j, column) for j, (_, column) in enumerate(source.items())}
        return source.with_values(cells, source.columns)
    frame = given.to_frame().copy() if given.ndim == 1 else given.copy()
    for j, column in changed.items():
        frame.isetitem(j, column)
    return frame.iloc[:, 0].rename(given.name) if given.ndim == 1 else frame
