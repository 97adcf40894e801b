"""Answers in words: which columns share a set of them, and a proposal for their numbers."""

import math
import re
from dataclasses import dataclass

from jigen.surveys.answers import NO_OPINION
from jigen_site.browser.analyse.columns import Column

_NOT_UNDERSTOOD = re.compile("[わ分]か(らな|りません)")
_NO_ANSWER = re.compile(
    f"^(?:{NO_OPINION.pattern})$|{_NOT_UNDERSTOOD.pattern}|[無未]回答|答えたくな|該当しな|非該当|不明"
)
_NEUTRAL = re.compile("どちらでも|どちらとも|ふつう|普通|中立|半々")
_UNDERSTOOD = re.compile("[わ分]か([るっ]|ります)")
_NEGATIVE = re.compile(
    r"ない|なかった|なし|ません|不|反対|いいえ|悪|嫌|低|^(無し?|[×✕✗])$|\b(no|not|never|false)\b|^dis",
    re.IGNORECASE,
)
_STRENGTHS = {  # the first that matches; a plain answer has 3
    re.compile("たまに|まれに"): 1,
    re.compile("やや|少し|すこし|あまり|どちらかと|まあ|ときどき|時々"): 2,
    re.compile("とても|非常に|まったく|全く|全然|たいへん|大変|強く|いつも|常に"): 5,
    re.compile("よく|かなり|しばしば|ほとんど|めったに"): 4,
}


@dataclass
class Scale:
    columns: list[str]
    labels: list[str]

    @property
    def key(self) -> str:
        return self.columns[0]

    @property
    def is_ordered(self) -> bool:
        """Whether the wording settles the order. With two answers, only a sign is at stake."""
        answers = [label for label, number in self.proposal() if number is not None]
        numbered = all(label[0].isdigit() for label in answers)
        return numbered or len(answers) == 2 or len(set(map(_agreement, answers))) == len(answers)

    def proposal(self) -> list[tuple[str, int | None]]:
        """The labels from disagreement to agreement, for the reader to confirm or correct."""
        graded = any(map(_UNDERSTOOD.search, self.labels))  # then 「わからない」 is its opposite
        answers = [
            label
            for label in self.labels
            if (graded and _NOT_UNDERSTOOD.search(label)) or not _NO_ANSWER.search(label)
        ]
        digits = {label: int(match[0]) for label in answers if (match := re.match(r"\d+", label))}
        if 2 * len(digits) > len(answers):  # numbered, but for a few such as 「その他」
            ordered = sorted(answers, key=lambda label: digits.get(label, math.inf))
            rest = [label for label in self.labels if label not in answers]
            return [(label, digits.get(label)) for label in ordered + rest]
        ordered = sorted(answers, key=_agreement)
        blanks = [(label, None) for label in self.labels if label not in ordered]
        return [*((label, j + 1) for j, label in enumerate(ordered)), *blanks]


def _agreement(label: str) -> int:
    if _NEUTRAL.search(label):
        return 0
    strength = next((each for words, each in _STRENGTHS.items() if words.search(label)), 3)
    return -strength if _NEGATIVE.search(label) else strength


def find_scales(columns: list[Column]) -> list[Scale]:
    """Columns belong together when most answers of one are among those of the others."""
    scales: list[Scale] = []
    worded = (column for column in columns if column.kind == "worded")
    for column in sorted(worded, key=lambda each: -len(each.distinct)):
        answers = set(column.distinct)
        scale = next((s for s in scales if 2 * len(answers & set(s.labels)) > len(answers)), None)
        if scale is None:
            scales.append(scale := Scale([], []))
        scale.columns.append(column.name)
        scale.labels += [label for label in column.distinct if label not in scale.labels]
    return sorted(scales, key=lambda scale: -len(scale.columns))
