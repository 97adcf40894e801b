"""表題や注の中から、表の本体と列の名前を見つけます。"""

import re
from collections.abc import Iterable, Set
from itertools import pairwise

import pandas as pd

from ..errors import DataError
from ..inputs import check_count
from .cells import is_number, tidy

ITEM_CODE = re.compile(r"[A-Za-z#_]+\d\w*", re.ASCII)
UNIT = re.compile(r"[(\[].*[)\]]|単位.*")
NOTE = re.compile(
    r"[(\[【]?(注\d*[\s):.\]】]|注[記意釈]|※|\*|#|出典|出所|資料|備考|(?i:notes?|source)\b)"
)


def find_header(
    head: list[list[str]], header: int | None, missing: Set[str]
) -> tuple[list[str], int]:
    """列の名前の行と、本体より前にある行の数を返します。"""
    width = max(map(len, head), default=0)
    rows = [[tidy(cell) for cell in row] + [""] * (width - len(row)) for row in head]
    filled = [i for i, row in enumerate(rows) if any(row)]
    if not filled:
        raise DataError("ファイルに表がありません。中身を確かめてください。")
    if header is not None:
        line = check_count("header", header, len(head), least=0)
        return head[line - 1] if line else [""] * width, line

    counts = [
        [is_number(c) for c in column if c not in missing] for column in zip(*rows, strict=True)
    ]
    numeric = [
        j for j, kinds in enumerate(counts) if any(kinds) and sum(kinds[-9:]) >= len(kinds[-9:]) / 3
    ]
    if not numeric:  # all text: the first of the fullest rows
        line = max(filled, key=lambda i: sum(map(bool, rows[i])))
        return head[line], line + 1
    values = {i: [rows[i][j] for j in numeric if rows[i][j] not in missing] for i in filled}
    most = max(sum(map(bool, row)) for row in rows)
    wide = [i for i in filled if sum(map(bool, rows[i])) > most / 2]
    first = next(
        (i for i in wide if 2 * sum(map(is_number, values[i])) > len(values[i])), len(rows)
    )

    # Above the first row of numbers, the header is the row that names the most columns.
    named = {i: _names(rows[i]) for i in wide if i < first and values[i]}
    if first in values and _is_series(values[first]) and max(named.values(), default=0) < most - 1:
        return head[first], first + 1
    if not named:
        if first in values and not all(map(is_number, values[first])):
            return head[first], first + 1
        raise DataError(
            f"列の名前の行が見つかりません。{filled[0] + 1}行目が名前なら header={filled[0] + 1}、"
            "名前の行がなければ header=0 を指定してください。"
        )
    codes = [i for i in named if all(map(ITEM_CODE.fullmatch, values[i]))]
    best = [i for i in named if named[i] == max(named.values())]
    best = [i for i in best if i not in codes] or best[-1:]
    if len({tuple(rows[i]) for i in best}) > 1:
        raise DataError(
            f"{best[0] + 1}行目と{best[-1] + 1}行目の、どちらが列の名前か決まりません。"
            f"header={best[-1] + 1} のように行の番号を指定してください。"
        )
    start = best[-1] + 1
    while start < first and (start in codes or not any(rows[start]) or _is_units(rows[start])):
        start += 1
    return head[best[-1]], start


def _names(row: list[str]) -> int:
    return 0 if _is_units(row) else len(set(row) - {""})


def _is_units(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    return "単位" in cells[0] and len(cells[0]) <= 4 or all(map(UNIT.fullmatch, cells))


def _is_series(cells: list[str]) -> bool:
    """2024, 2025, 2026 のような、年の並びかどうか。"""
    if len(cells) < 2 or not all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells):
        return False
    return len({int(b) - int(a) for a, b in pairwise(cells)} - {0}) == 1


def trim(body: pd.DataFrame, titles: list[str]) -> pd.DataFrame:
    """空の行、末尾の注、名前も値もない列を除きます。"""
    filled = body.notna()
    for j, column in body.select_dtypes(exclude=["number"]).items():
        filled[j] &= column.str.strip() != ""
    used = filled.any(axis=1)
    lines = list(body.index[used])
    end = len(lines)
    for at in reversed(range(1, len(lines))):
        cells = [tidy(str(cell)) for cell in body.loc[lines[at]][filled.loc[lines[at]]]]
        if any(map(is_number, cells)) and not (NOTE.match(cells[0]) and len(cells) < len(titles)):
            break
        stands_apart = len(cells) == 1 < len(titles) and lines[at] - lines[at - 1] > 1
        if stands_apart or NOTE.match(cells[0]):
            end = at
        if len(lines) - at > 50:
            break
    if end == 0:
        raise DataError("列の名前の下に、データの行がありません。中身を確かめてください。")
    used &= body.index <= lines[end - 1]
    filled = filled[used]
    titled = [j for j, title in enumerate(titles) if title.strip()]
    beyond = filled.iloc[:, len(titles) :].any(axis=1)
    if beyond.any():
        raise DataError(
            f"{beyond.idxmax()}行目に、列の名前より多くの値があります。"
            '桁区切りのある数は "1,200" のように引用符で囲み、どの列にも名前をつけてください。'
        )
    return body[used].reindex(columns=sorted({*titled, *filled.columns[filled.any()]}))


def name_columns(titles: list[str], positions: Iterable[int]) -> list[str]:
    """列の名前を整えます。名前のない列は「列1」、重なった名前は「売上_2」のようにします。"""
    names: dict[str, None] = {}
    for place, j in enumerate(positions, 1):
        name = title = re.sub(r"\s*[\r\n]\s*", "", titles[j].strip()) or f"列{place}"
        count = 1
        while name in names:
            count += 1
            name = f"{title}_{count}"
        names[name] = None
    return list(names)
