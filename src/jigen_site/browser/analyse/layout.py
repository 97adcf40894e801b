"""The descriptions of controls, notices, tables and cards that `assets/analyse/` lays out."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np

import jigen
from jigen.core.display import format_column
from jigen.plot.names import shorten

type Json = dict[str, Any]

_NAME_WIDTH = 28  # half-width characters
_SENTENCE = re.compile(r"(?:「[^」]*」|[^。])+。?")
_QUOTED = re.compile(r"「[^」]*」")
_PYTHON = re.compile(r"\w=|\w\(\)|\b(low|high|levels)\b", re.ASCII)


class Form:
    """The reader's settings, and the controls that have been offered for them."""

    def __init__(self, settings: Json) -> None:
        self.settings = settings
        self._controls: list[Json] = []

    def choose[T](self, key: str, label: str, options: Mapping[T, str], default: T) -> T:
        """The reader's choice while it is on offer, and the default otherwise."""
        wanted = self.settings.get(key, default)
        value: T = wanted if wanted in options else default
        offer = {"key": key, "label": label, "options": list(options.items()), "value": value}
        self._controls.append(offer)
        return value

    def count(self, key: str, label: str, most: int, proposed: int, reason: str) -> int:
        """A number from 1 to `most` that follows the data until the reader fixes it."""
        proposed = min(max(proposed, 1), most)
        options = {None: f"{proposed}（{reason}）"} | {k: str(k) for k in range(1, most + 1)}
        return self.choose(key, label, options, None) or proposed

    def number(self, key: str, label: str, default: float) -> float:
        value: float = default if self.settings.get(key) is None else self.settings[key]
        self._controls.append({"key": key, "label": label, "value": value})
        return value

    def take_controls(self) -> list[Json]:
        taken, self._controls = self._controls, []
        return taken


def card(name: str, parts: Iterable[Json], controls: Sequence[Json] = ()) -> Json:
    """`name` is that of the card's title and explanation in docs/analyse.md."""
    return {"id": name, "parts": list(parts), "controls": controls}


def notice(
    text: str,
    level: Literal["note", "warning", "problem"] = "warning",
    actions: Mapping[str, Json] | None = None,
) -> Json:
    """`actions` has, for the label of each button, the settings that it changes."""
    buttons = [{"label": label, "set": change} for label, change in (actions or {}).items()]
    return {"kind": "notice", "text": text, "level": level, "actions": buttons}


def plain(message: object, cure: str = "") -> str:
    """A message of the library, without the sentences that tell a programmer what to type.

    `cure` takes their place.
    """
    sentences = _SENTENCE.findall(str(message))
    kept = [each for each in sentences if not _PYTHON.search(_QUOTED.sub("", each))]
    return "".join(kept) + (cure if kept != sentences else "")


def warned(messages: Iterable[str]) -> list[Json]:
    return [notice(plain(message)) for message in messages if plain(message)]


def facts(*items: tuple[str, str, str]) -> Json:
    """Headline figures, each as a label, a value and a remark."""
    return {"kind": "facts", "items": items}


def figure(chart: str, title: str, note: str = "", **data: object) -> Json:
    return {"kind": "figure", "chart": chart, "title": title, "note": note, **data}


def beside(*parts: Json) -> Json:
    """A table and a figure that share a row where the screen is wide enough."""
    return {"kind": "beside", "parts": parts}


def folded(part: Json, title: str | None = None) -> Json:
    return part | {"folded": title or part["title"]}


def short(names: Iterable[object]) -> list[str]:
    """Names that fit a figure, and still differ from one another."""
    return shorten(names, _NAME_WIDTH)


def fixed(value: float, decimals: int = 2) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−") if math.isfinite(value) else "—"


def cell(value: object) -> str:
    """A value of the reader's table, as it was read."""
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:z.15g}"
    return str(value)


def text_columns(source: jigen.Table) -> list[int]:
    numeric = set(source.numeric_columns)
    return [j for j, name in enumerate(source.columns) if name not in numeric]


def table(title: str, source: jigen.Table, decimals: int = 2, note: str = "") -> Json:
    columns = [_texts(column, decimals) for _, column in source.items()]
    return {
        "kind": "table",
        "title": title,
        "corner": str(source.rows_name or ""),
        "columns": [str(name) for name in source.columns],
        "texts": text_columns(source),
        "rows": [
            {"name": cell(name), "cells": cells}
            for name, *cells in zip(source.rows, *columns, strict=True)
        ],
        "note": note,
    }


def _texts(column: Any, decimals: int) -> list[str]:
    if column.dtype.kind != "f":
        return [cell(value) for value in column.tolist()]
    texts = zip(column, format_column(column, decimals), strict=True)
    return ["—" if math.isnan(value) else re.sub("^-", "−", text) for value, text in texts]


def with_rows(part: Json, **details: Iterable[object]) -> Json:
    """Adds a detail to each row: `tints`, `strong`, `look`, or a tick's `key` and `record`."""
    for name, values in details.items():
        listed = values.tolist() if isinstance(values, np.ndarray) else values
        for row, value in zip(part["rows"], listed, strict=True):
            row[name] = value
    return part
