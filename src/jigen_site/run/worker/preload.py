"""Imported once by the fork server, so that every lesson starts with the slow imports done.

The library itself is never loaded here: a lesson must see its latest source.
"""

import contextlib
import gc
import sys

import matplotlib.pyplot as plt
import pandas as pd

from jigen_site.browser import explaining, matching  # noqa: F401
from jigen_site.lesson.library import library_folder
from jigen_site.lesson.outputs import from_bundle
from jigen_site.run.worker import browser_limits, figures, main, shell, sources  # noqa: F401

for path in library_folder().rglob("*.py"):
    with contextlib.suppress(SyntaxError):  # each lesson reports it
        sources.compiled(path.read_bytes(), str(path))

# First uses import and cache a good deal more.
figure, axes = plt.subplots(layout="constrained")
axes.set_title(r"$\lambda_1$")
figures.picture(figure)
plt.close(figure)
from_bundle(shell.shell().display_formatter.format(pd.DataFrame([[0.5]]))[0])
if sympy := sys.modules.get("sympy"):
    sympy.latex(sympy.simplify(sympy.Symbol("x") + 1))

gc.freeze()  # or each child's collector would copy every page by touching it
