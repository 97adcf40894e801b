"""日本語のフォントと、講座の図の見た目。"""

from __future__ import annotations

from functools import cache
from importlib.metadata import distribution
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLORS = ["#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#F0E442", "#000000"]
BLUE, VERMILION = COLORS[:2]
GRAY, INK = "#999999", "#222222"
WIDTH, HEIGHT = 5.4, 3.8


def setup() -> None:
    """matplotlib に、日本語のフォント（IPAexゴシック）と講座の見た目を設定します。

    自分で描く図のために、最初に一度呼びます。色の `"C0"`、`"C1"`、`"C2"` は青、朱、緑になります。

    >>> import jigen
    >>> import matplotlib
    >>> with matplotlib.rc_context():
    ...     jigen.plot.setup()
    ...     print(matplotlib.rcParams["font.family"])
    ['IPAexGothic', 'DejaVu Sans']
    """
    import matplotlib as mpl

    mpl.rc("font", family=list(fonts()), size=12)
    mpl.rc("figure", figsize=(WIDTH, HEIGHT), facecolor="white", titlesize=13)
    mpl.rc("figure.constrained_layout", use=True)
    mpl.rc("axes", facecolor="white", titlesize=13, axisbelow=True)
    mpl.rc("axes", prop_cycle=f"cycler(color={COLORS})")
    mpl.rc("axes.spines", top=False, right=False)
    mpl.rc("xtick", labelsize=11)
    mpl.rc("ytick", labelsize=11)
    mpl.rc("legend", fontsize=11, frameon=False)
    mpl.rc("grid", color="#DDDDDD")


@cache
def fonts() -> tuple[str, str]:
    """日本語のフォントを登録し、それにない記号を補うフォントとあわせて名前を返します。"""
    from matplotlib.font_manager import fontManager

    # japanize_matplotlib is not imported: that needs distutils, which Python 3.12 dropped.
    path = distribution("japanize-matplotlib").locate_file("japanize_matplotlib/fonts/ipaexg.ttf")
    fontManager.addfont(str(path))
    return "IPAexGothic", "DejaVu Sans"


def axes_or_new(ax: Axes | None, height: float = HEIGHT) -> Axes:
    """渡された Axes か、新しい図の Axes を返します。"""
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(WIDTH, height), layout="constrained")
    return ax


def in_japanese(ax: Axes) -> Axes:
    """全体の設定は変えずに、この Axes の文字を日本語のフォントにします。"""
    from matplotlib.text import Text

    ax.tick_params(which="both", labelfontfamily=list(fonts()))  # also for ticks made later
    for text in ax.findobj(Text):
        text.set_fontfamily(list(fonts()))
    return ax
