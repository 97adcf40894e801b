"""Tells the expressions that only read, and so need no copy of the lesson's process.

Whatever is not known to be such gets a copy, so a name missing here costs only time.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from types import ModuleType

_FUNCTIONS = "abs all any float int len list max min range round set sorted str sum tuple"
# Whether of numpy, pandas or SymPy, and as functions or as methods.
_METHODS = """
abs all allclose any arccos arctan2 argmax argmin argsort array array_equal bincount cholesky
column_stack corr corrcoef cos count_nonzero cov cumsum degrees det diag diff dot dropna eigvals
eigvalsh equals exp expand eye flatnonzero get_ydata groupby idxmax idxmin inv isclose items log
log10 matrix_rank max mean median min nlargest norm notna nunique outer prod ptp quantile rank ravel
round scores_table sign sin solve sqrt std sum summary to_numpy tolist trace tril_indices
triu_indices values var
"""
_READERS = {*_FUNCTIONS.split(), *(f".{name}" for name in _METHODS.split())}
# In the others, a second argument may be numpy's `out`.
_OF_TWO = {
    ".allclose", ".array_equal", ".corrcoef", ".cov", ".dot", ".isclose", ".outer", ".quantile",
    ".solve", ".tril_indices", ".triu_indices",
}  # fmt: skip
# The library's analyses and data sets keep no state, and leave their arguments alone.
_LIBRARY = re.compile(r"jigen\.(datasets\.)?\w+")
_WRITING_KEYWORDS = {"out", "inplace", "overwrite_input", None}  # None is `**options`
_PACKAGES = {"builtins", "math", "numpy", "pandas", "matplotlib", "sklearn", "sympy", "jigen"}


def only_reads(expression: str, variables: Mapping[str, object]) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(f"({expression}\n)")))
    except SyntaxError:
        return False
    used = [variables.get(node.id) for node in nodes if isinstance(node, ast.Name)]
    return all(map(_is_inert, used)) and all(
        _reads(call) for call in nodes if isinstance(call, ast.Call)
    )


def _reads(call: ast.Call) -> bool:
    if _LIBRARY.fullmatch(ast.unparse(call.func)):
        return True
    name = getattr(call.func, "id", None) or f".{getattr(call.func, 'attr', '')}"
    may_be_out = name[0] == "." and len(call.args) > (2 if name in _OF_TWO else 1)
    keywords = {keyword.arg for keyword in call.keywords}
    return name in _READERS and not may_be_out and not keywords & _WRITING_KEYWORDS


def _is_inert(value: object) -> bool:
    """Whether looking at it leaves it as it was, and runs none of the lesson's own code."""
    if callable(value) or isinstance(value, Iterator | defaultdict):
        return False
    if isinstance(value, list | tuple | dict):
        return all(map(_is_inert, value.values() if isinstance(value, dict) else value))
    home = value.__name__ if isinstance(value, ModuleType) else type(value).__module__
    return home.partition(".")[0] in _PACKAGES
