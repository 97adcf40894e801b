"""Turns the library's docstrings into lesson blocks, from its source and without importing it."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from textwrap import dedent

import griffe

from jigen_site.lesson.faults import Place
from jigen_site.lesson.library import library_folder, library_name
from jigen_site.lesson.model import Block, Listing
from jigen_site.lesson.prose import Prose

_INTEGER = re.compile(r"(?<![\w.])\d+(?![\w.])")
_EXAMPLE = re.compile(r"^ *>>>.*(?:\n.*\S.*|\n(?=\n *>>>))*", re.MULTILINE)


class Api:
    """Reads a package once, however many of its modules a page describes."""

    @cached_property
    def _loader(self) -> griffe.GriffeLoader:
        return griffe.GriffeLoader(search_paths=[library_folder().parent], allow_inspection=False)

    def describe(self, module: str) -> list[Block]:
        """Every function and class in the module's `__all__`, in the order of that list."""
        try:
            if module.partition(".")[0] not in self._loader.modules_collection:
                self._loader.load(module)
            found = self._loader.modules_collection[module]
            members = [found[str(name)] for name in found.exports or []]
            return [
                block
                for member in members
                if member.is_function or member.is_class
                for block in _entry(f"{module}.{member.name}", member, level=3)
            ]
        except (ImportError, KeyError, griffe.GriffeError) as error:
            raise LookupError(f"cannot read {module} from the library: {error}") from None


def _entry(name: str, member: griffe.Object | griffe.Alias, level: int) -> Iterator[Block]:
    assert isinstance(member.filepath, Path)
    doc = member.docstring or griffe.Docstring("", lineno=member.lineno)
    place = Place(library_name(member.filepath), line=doc.lineno or 1)
    title = name if level == 3 else ".".join(name.split(".")[-2:])
    yield Prose(f"\n{'#' * level} `{title}` {{#{name}}}\n", place)
    target = member.final_target if isinstance(member, griffe.Alias) else member
    signature = ""
    if isinstance(target, griffe.Function):
        signature = _signature(name if level == 3 else target.name, target)
        yield Listing(f"```python\n{signature}\n```\n")
    text, start = doc.value, 0
    # An integer needs no binding if it is a default, or if doctest checks it in an example.
    checked = frozenset(_INTEGER.findall(" ".join([signature, *_EXAMPLE.findall(text)])))

    def prose(start: int, end: int) -> Prose:
        return Prose(text[start:end], place.down(text.count("\n", 0, start)), vouched=checked)

    for example in _EXAMPLE.finditer(text):
        yield prose(start, example.start())
        yield Listing(f"\n```pycon\n{dedent(example[0])}\n```\n")
        start = example.end()
    yield prose(start, len(text))
    if isinstance(target, griffe.Class):  # its docstring lists its properties
        for method in target.all_members.values():
            if method.is_function and not method.name.startswith("_"):
                yield from _entry(f"{name}.{method.name}", method, level + 1)


def _signature(name: str, function: griffe.Function) -> str:
    """As a caller writes it: without `self` or the types."""
    parameters = [
        griffe.Parameter(each.name, kind=each.kind, default=each.default)
        for each in function.parameters
        if each.name not in ("self", "cls")
    ]
    return griffe.Function(name, parameters=griffe.Parameters(*parameters)).signature()
