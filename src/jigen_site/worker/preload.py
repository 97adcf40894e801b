"""Imported once by the fork server, so that every lesson starts with the slow imports done.

The library itself is never loaded here: a lesson must see its latest source.
"""

import gc
import io

import matplotlib.pyplot as plt
import sklearn.datasets  # noqa: F401
import sympy

from jigen_site.worker import main, session  # noqa: F401

session.shell()

# First uses import and cache a good deal more.
plt.subplots(layout="constrained")[1].set_title(r"$\lambda_1$")
plt.savefig(io.StringIO(), format="svg")
plt.close("all")
sympy.latex(sympy.simplify(sympy.Symbol("x") + 1))

gc.freeze()  # or each child's collector would copy every page by touching it
