"""列の名前の、選び方と見せ方。

`columns=` は、データにある名前なら列を選び、新しい名前なら左から順につけます。
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable

from .errors import DataError, quote
from .types import Labels

# A question is longer than a variable's name, such as that of 満足度 [前] or 身長 [cm].
GRID_NAME = re.compile(r"(?P<question>.{15,}?) \[(?P<item>[^\[\]]+)\]", re.DOTALL)


class Chosen(tuple[Hashable, ...]):
    """`columns=` で決めた列の名前。元のデータをあとでまた受け取れるよう、元の名前も持ちます。"""

    source: Labels


def item_names(names: Iterable[Hashable]) -> dict[Hashable, str]:
    """名前から、読む人に見せる名前への辞書を返します。

    フォームの表形式の設問は「設問 [項目]」という名前になります。見分けがつくなら、設問を省きます。
    """
    written = {name: _written(name) for name in names}
    matches = {name: m for name, text in written.items() if (m := GRID_NAME.fullmatch(text))}
    uses = Counter(match["question"] for match in matches.values())
    short = written | {name: m["item"] for name, m in matches.items() if uses[m["question"]] > 1}
    sharing = Counter(short.values())
    return {name: text if sharing[text] == 1 else written[name] for name, text in short.items()}


def _written(name: Hashable) -> str:
    parts = name if isinstance(name, tuple) else [name]  # the levels of a MultiIndex
    return " ".join(str(part).removesuffix(" 00:00:00") for part in parts)


def choose_columns(own: Labels, wanted: Labels) -> tuple[list[int], Labels]:
    """列の名前が own のデータから使う列の位置と、その名前を返します。"""
    positions, known = list(range(len(own))), set(own)
    if wanted == own:
        return positions, wanted
    if known.issuperset(wanted):
        positions = find_columns(own, wanted)
    elif len(wanted) != len(own):
        raise DataError(
            f"列は{len(own)}個ですが、columns の名前は{len(wanted)}個です。列を選ぶのなら、"
            f"{quote(name for name in wanted if name not in known)}はデータにありません。"
        )
    else:
        moved = [new for old, new in zip(own, wanted, strict=True) if new != old and new in known]
        if moved and own != tuple(positions):  # mere numbers may be replaced by anything
            raise DataError(
                f"columns の{quote(moved)}は、データでは別の位置の列の名前です。"
                "列を選ぶならデータにある名前だけを、名前をつけ直すなら列の順に並べてください。"
            )
    names = Chosen(wanted)
    names.source = tuple(own[j] for j in positions)
    return positions, names


def find_columns(own: Labels, wanted: Labels) -> list[int]:
    """wanted のそれぞれが、own の何番目の名前かを返します。"""
    have, want = Counter(own), Counter(wanted)
    if unknown := [name for name in want if name not in have]:
        raise DataError(f"列{quote(unknown)}がありません。列は{quote(own)}です。")
    if twice := [name for name in want if have[name] > 1 or want[name] > 1]:
        raise DataError(f"{quote(twice)}が2個以上あり、列が1つに決まりません。")
    position = {name: j for j, name in enumerate(own)}
    return [position[name] for name in wanted]
