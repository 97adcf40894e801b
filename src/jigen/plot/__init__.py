"""日本語の図を描きます。

図の関数はどれも、描く先の Axes を `ax=` で受け取り（省くと新しい図を作り）、その Axes を返します。
主成分や因子の番号は 1 から数えます。matplotlib 全体の設定を変えるのは `setup` だけです。
"""

from .charts import biplot, heatmap, loadings, principal_axes, scree
from .style import setup

__all__ = ["setup", "scree", "biplot", "loadings", "heatmap", "principal_axes"]
