"""Turns the library's docstrings into lesson blocks, from its source and without importing it."""

import ast
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent

from jigen_site.faults import Place
from jigen_site.lesson import Block, Listing
from jigen_site.prose import Prose

type Definition = ast.FunctionDef | ast.ClassDef

_EXAMPLE = re.compile(r"^ *>>>.*(?:\n.*\S.*|\n(?=\n *>>>))*", re.MULTILINE)


def library_folder() -> Path:
    spec = find_spec("jigen")
    assert spec and spec.origin
    return Path(spec.origin).parent


def library_files() -> list[Path]:
    """The library's code and data."""
    files = (path for path in library_folder().rglob("*") if path.is_file())
    return sorted(path for path in files if "__pycache__" not in path.parts and path.name[0] != ".")


def library_name(path: Path) -> str:
    return f"src/jigen/{path.relative_to(library_folder()).as_posix()}"


def describe(module: str) -> list[Block]:
    """Every function and class in the module's `__all__`, in the order of that list."""
    location = library_folder().parent.joinpath(*module.split("."))
    paths = sorted(location.glob("*.py")) if location.is_dir() else [location.with_suffix(".py")]
    names: list[str] = []
    definitions: dict[str, tuple[Definition, Path]] = {}
    for path in paths:
        try:
            tree = ast.parse(path.read_bytes())
        except (OSError, SyntaxError) as error:
            raise LookupError(f"cannot read the module {module}: {error}") from None
        for node in tree.body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                if path.stem == "__init__" or not _exports(tree):
                    definitions[node.name] = node, path
                else:
                    definitions.setdefault(node.name, (node, path))
        if path.stem in ("__init__", location.name):
            names = _exports(tree)
    return [
        block
        for name in names
        if name in definitions
        for block in _entry(f"{module}.{name}", *definitions[name], level=3)
    ]


def _exports(tree: ast.Module) -> list[str]:
    for node in tree.body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return list(ast.literal_eval(node.value))
    return []


def _entry(name: str, node: Definition, path: Path, level: int) -> Iterator[Block]:
    place = Place(library_name(path), line=node.body[0].lineno)
    title = name if level == 3 else ".".join(name.split(".")[-2:])
    yield Prose(f"\n{'#' * level} `{title}` {{#{name}}}\n", place)
    if isinstance(node, ast.FunctionDef) and not _is_property(node):
        called = name if level == 3 else node.name
        yield Listing(f"```python\n{_signature(called, node)}\n```\n")
    doc, start = ast.get_docstring(node) or "", 0
    for example in _EXAMPLE.finditer(doc):
        yield Prose(doc[start : example.start()], place.down(doc.count("\n", 0, start)))
        yield Listing(f"\n```pycon\n{dedent(example[0])}\n```\n")
        start = example.end()
    yield Prose(doc[start:], place.down(doc.count("\n", 0, start)))
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
                yield from _entry(f"{name}.{member.name}", member, path, level + 1)


def _is_property(node: ast.FunctionDef) -> bool:
    return any(ast.unparse(decorator).endswith("property") for decorator in node.decorator_list)


def _signature(name: str, node: ast.FunctionDef) -> str:
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return f"{name}({re.sub(r'^self(, )?', '', ast.unparse(node.args))})"
