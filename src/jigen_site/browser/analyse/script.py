"""The page calculates by running lines of Python, and those very lines become its notebook.

Whatever comes from the reader's file enters a line through `repr`, and so only as a literal.
"""

import ast
import warnings
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

import jigen

IMPORTS = "import numpy as np\n\nimport jigen"


class Evaluated(NamedTuple):
    value: Any
    warnings: list[str]


type Memory = dict[Hashable, Evaluated]


@dataclass
class Section:
    title: str
    cells: list[list[str]] = field(default_factory=lambda: [[]])


class Script:
    """A line is not run again while it, and the lines that it depends on, are in `earlier`."""

    def __init__(self, earlier: Memory) -> None:
        self.earlier = earlier
        self.memory: Memory = {}
        self.sections: list[Section] = []
        self._values: dict[str, Any] = {"np": np, "jigen": jigen}
        self._keys: dict[str, Hashable] = {}
        self._warnings: list[str] = []

    def section(self, title: str) -> None:
        self.sections.append(Section(title))

    def write(self, line: str) -> None:
        """A line for the notebook alone."""
        self.sections[-1].cells[-1].append(line)

    def show(self, expression: str) -> None:
        """Ends a cell of the notebook with something to display."""
        self.write(expression)
        self.sections[-1].cells.append([])

    def given(self, name: str, expression: str, value: object, key: Hashable) -> None:
        """A value that the page has by other means, since it cannot open a file by its name."""
        self.write(f"{name} = {expression}")
        self._values[name], self._keys[name] = value, key

    def let(self, name: str, expression: str) -> Any:
        tree = ast.parse(expression, mode="eval")
        names = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)})
        key = (expression, *(self._keys.get(each) for each in names))
        outcome = self.earlier.get(key)
        if outcome is None:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                value = eval(compile(tree, "<analyse>", "eval"), self._values)
            own = (each for each in caught if issubclass(each.category, UserWarning))
            outcome = Evaluated(value, [str(each.message) for each in own])
        self.memory[key] = outcome
        self._warnings += outcome.warnings
        self.given(name, expression, outcome.value, key)
        return outcome.value

    def take_warnings(self) -> list[str]:
        """What the library has warned of since the last call."""
        taken, self._warnings = self._warnings, []
        return list(dict.fromkeys(taken))

    def text(self) -> str:
        parts = (
            "\n".join([f"# {section.title}", *(line for cell in section.cells for line in cell)])
            for section in self.sections
        )
        return "\n\n".join([IMPORTS, *parts])


def arguments(**given: object) -> str:
    """Keyword arguments to follow a first one. Those that are None are left to their defaults."""
    return "".join(f", {name}={value!r}" for name, value in given.items() if value is not None)
