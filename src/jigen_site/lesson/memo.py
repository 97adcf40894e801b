"""Remembers results from one build to the next."""

from collections.abc import Callable
from typing import Any


class Memo:
    """Keeps one value for each name, for as long as its inputs stay equal."""

    def __init__(self) -> None:
        self.kept: dict[object, tuple[object, Any]] = {}

    def has(self, name: object, inputs: object) -> bool:
        return name in self.kept and self.kept[name][0] == inputs

    def get[T](self, name: object, inputs: object, make: Callable[[], T]) -> T:
        if not self.has(name, inputs):
            self.kept[name] = inputs, make()
        value: T = self.kept[name][1]
        return value
