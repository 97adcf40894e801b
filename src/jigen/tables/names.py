"""見出しの行から、列の名前を作ります。"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress, pairwise

from ..core.types import Mask
from .spelling import MARKS, tidy

Row = list[str]

ITEM_CODE = re.compile(r"[A-Za-z#_]+\d[\w.#]*", re.ASCII)
IDENTIFIER = re.compile(r"[\w.#-]+", re.ASCII)
UNIT = re.compile(
    r"[(\[].*[)\]]|単位.*|[千百万億]*(?:[円人件個点台回歳分秒%]|世帯|トン)|[kcm][mg]2?|m2|ha|°C"
)


def is_unit_row(row: Row) -> bool:
    cells = [cell for cell in map(tidy, row) if cell]
    return all(UNIT.fullmatch(cell) or cell in MARKS for cell in cells)


def are_codes(cells: Row) -> bool:
    return bool(cells) and all(map(ITEM_CODE.fullmatch, cells))


def is_code_row(row: Row) -> bool:
    """Q1_2 や A1101 のような、項目のコードの行かどうか。"""
    cells = [cell for cell in row if cell]
    identifiers = [cell for cell in cells if IDENTIFIER.fullmatch(cell)]
    return 2 * len(identifiers) > len(cells) and any(map(ITEM_CODE.fullmatch, identifiers))


def is_machine_row(row: Row) -> bool:
    """{"ImportId":"QID1"} のような、プログラムのための行かどうか。"""
    return any(row) and all(cell.startswith("{") and cell.endswith("}") for cell in row if cell)


def are_distinct(names: Row) -> bool:
    """どの列にも別の名前があるかどうか。左端の列だけは、名前がなくてもかまいません。"""
    return all(names[1:]) and len(set(names)) == len(names)


def join(levels: list[Row]) -> Row:
    """上の段から順に _ でつなぎます。上の段の空欄は、左のセルの続きと見なします。"""
    filled = [list(level) for level in levels]
    for k, level in enumerate(filled[:-1]):
        if any(left and left == right for left, right in pairwise(level)):
            continue  # this level repeats its labels, so a blank is meant
        for j in range(1, len(level)):
            same_group = all(upper[j] == upper[j - 1] for upper in filled[:k])
            # A label with nothing under it names its own column, and heads no group.
            headed = all(any(lower[c] for lower in levels[k + 1 :]) for c in (j - 1, j))
            if not level[j] and same_group and headed:
                level[j] = level[j - 1]
    return ["_".join(dict.fromkeys(filter(None, parts))) for parts in zip(*filled, strict=True)]


def choose_levels(levels: dict[int, Row], has_data: Mask) -> dict[int, Row]:
    """見出しの行のうち、名前に使うものを選びます。

    単位とコードは、なくても列を呼び分けられるなら使いません。
    いちばん下の段だけで呼び分けられるなら、それだけを使います。
    """

    def names(rows: Iterable[Row]) -> Row:
        return list(compress(join(list(rows)), has_data))

    *upper, last = levels
    if upper and is_machine_row(levels[last]):  # the row above it is the one for people
        return {upper[-1]: levels[upper[-1]]}
    for i, row in list(levels.items()):
        units = [bool(cell) and is_unit_row([cell]) for cell in row]
        if any(units) and 2 * sum(units) >= sum(map(bool, row[1:])):
            rest = [
                "" if unit or cell == "単位" else cell
                for cell, unit in zip(row, units, strict=True)
            ]
            if upper and are_distinct(names((levels | {i: rest}).values())):
                adds_names = not all(names(levels[k] for k in levels if k != i) or [""])
                levels = levels | {i: rest if adds_names else [""] * len(row)}
    levels = {i: row for i, row in levels.items() if any(row)} or levels
    for i in [i for i, row in levels.items() if is_code_row(row)]:
        others, last = {k: row for k, row in levels.items() if k != i}, max(levels)
        explained = i < last and are_distinct(names([levels[i]])) and all(names([levels[last]])[1:])
        if others and (explained or are_distinct(names(others.values()))):
            levels = others
    last = max(levels)
    bottom = names([levels[last]])
    return {last: levels[last]} if are_distinct(bottom) and all(bottom) else levels


def name_columns(titles: Row) -> Row:
    """列の名前を整えます。名前のない列は「列1」、重なった名前は「売上_2」のようにします。"""
    titles = [re.sub(r"\s*[\r\n]\s*", "", t) or f"列{place}" for place, t in enumerate(titles, 1)]
    taken, seen, names = set(titles), Counter[str](), []
    for title in titles:
        name = title
        while seen[title] and name in taken:
            seen[title] += 1
            name = f"{title}_{seen[title]}"
        seen[title] = seen[title] or 1
        taken.add(name)
        names.append(name)
    return names
