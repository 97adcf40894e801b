"""確認的因子分析の結果。"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...core.errors import quote
from ...core.inputs import pick
from ...core.paper import chi_square_test, coefficient, span
from ...core.results import Result, present
from ...core.table import Table
from ...core.types import Array, Labels, Mask, Tabular
from ...core.workbook import Block, Sheet, Target, write_workbook
from ...correlations.sample import Sample, describe_sample, describe_test_size
from .. import fit
from ..report import NOT_CONVERGED, UNTESTABLE, describe_correlations, describe_rmsea


@dataclass(frozen=True, eq=False, repr=False)
class ConfirmatoryResult(Result):
    """確認的因子分析の結果（標準化解）です。p は項目の数、k は因子の数です。

    項目はデータの列の順、因子はモデルに書いた順に並べ、負荷量の合計が正になる向きにします。

    - `loadings`：因子負荷量。形は (p, k) で、固定した負荷量は 0 です。
    - `factor_correlations`、`uniquenesses`：因子間相関と独自性。
    - `correlation`、`residuals`：分析した相関行列と、そこからモデルの値を引いた残差。
    - `chi_square`、`df`、`p_value`：適合度の検定。統計量は、Amos と同じ `(n - 1) F` です。
      R言語の `lavaan` では、`likelihood="wishart"` を指定すると同じ値になります。
    - `cfi`、`tli`、`gfi`：1 に近いほど当てはまりがよい指標。
    - `rmsea`、`rmsea_interval`、`srmr`：0 に近いほどよい指標と、RMSEA の `90%` 信頼区間。
    - `aic`、`n_parameters`：`chi_square + 2 n_parameters` と、母数の数。
    - `converged`、`improper`：収束したかどうかと、不適解の内容。不適解でなければ空の文字列です。
    - `columns`、`factors`、`n_samples`：項目の名前、因子の名前、行の数。
    - `sample`：行の数と、欠損値の扱いの記録。検定の n は `sample.n_effective` です。
    """

    loadings: Array
    factor_correlations: Array
    uniquenesses: Array
    correlation: Array
    residuals: Array
    chi_square: float
    df: int
    p_value: float
    cfi: float
    tli: float
    rmsea: float
    srmr: float
    gfi: float
    aic: float
    n_parameters: int
    columns: Labels
    factors: Labels
    sample: Sample
    converged: bool
    _free: Mask

    @property
    def n_samples(self) -> int:
        return self.sample.n_samples

    @property
    def rmsea_interval(self) -> tuple[float, float]:
        return fit.rmsea_interval(self.chi_square, self.df, self.sample.n_effective)

    @property
    def improper(self) -> str:
        faults = []
        if negative := pick(self.columns, self.uniquenesses < 0):
            faults.append(f"{quote(negative)}の独自性が負（ヘイウッドケース）")
        values, vectors = np.linalg.eigh(self.factor_correlations)
        if values[0] < 0:
            weight = np.abs(vectors[:, 0])
            names = quote(pick(self.factors, weight >= np.sort(weight)[-2] / 2))
            faults.append(f"因子{names}の相関が強すぎて、因子間相関の行列が非正定値")
        return "、".join(faults)

    def summary(self, *, as_frame: bool = True) -> Tabular:
        """適合度の指標を1行に並べた表を返します。モデルを比べるときは、縦につなげます。

        >>> import jigen
        >>> data = jigen.datasets.survey()
        >>> print(*jigen.confirmatory_factor_analysis(data, {"全体": data.columns}).summary())
        χ² 自由度 p値 CFI TLI RMSEA RMSEA下限 RMSEA上限 SRMR GFI AIC
        """
        low, high = self.rmsea_interval
        values = {"χ²": self.chi_square, "自由度": self.df, "p値": self.p_value}
        values |= {"CFI": self.cfi, "TLI": self.tli}
        values |= {"RMSEA": self.rmsea, "RMSEA下限": low, "RMSEA上限": high}
        values |= {"SRMR": self.srmr, "GFI": self.gfi, "AIC": self.aic}
        row = {name: [value] for name, value in values.items()}
        return present(Table(row, rows=[f"{len(self.factors)}因子"]), as_frame)

    def loadings_table(self, *, as_frame: bool = True) -> Tabular:
        """因子負荷量に共通性の列を添えた表を返します。

        >>> import jigen
        >>> data = jigen.datasets.survey()
        >>> c = jigen.confirmatory_factor_analysis(data, {"やりがい": data.columns[:4]})
        >>> print(*c.loadings_table())
        やりがい 共通性
        """
        values = np.column_stack([self.loadings, 1 - self.uniquenesses])
        return present(Table(values, [*self.factors, "共通性"], self.columns), as_frame)

    def factor_correlations_table(self, *, as_frame: bool = True) -> Tabular:
        """因子間相関の表を返します。"""
        return present(Table(self.factor_correlations, self.factors, self.factors), as_frame)

    def residuals_table(self, *, as_frame: bool = True) -> Tabular:
        """残差の表を返します。絶対値の大きい項目の組が、モデルの当てはまらないところです。"""
        return present(Table(self.residuals, self.columns, self.columns), as_frame)

    def report(self) -> str:
        """行ったことと結果を、論文の段落にします。"""
        return "".join(self.report_parts().values())

    def report_parts(self) -> dict[str, str]:
        """`report` の段落を、話題ごとの文に分けた辞書を返します。"""
        k = len(self.factors)
        assumed = "因子間の相関を認める" if k > 1 else ""
        improper = f"解は不適解であり、{self.improper}であった。" if self.improper else ""
        parts = {
            "sample": describe_sample(self.sample),
            "method": f"{len(self.columns)}項目について、{assumed}{k}因子のモデルを仮定し、"
            "最尤法による確認的因子分析を行った。",
            "problems": ("" if self.converged else NOT_CONVERGED) + improper,
            "fit": self._describe_fit(),
            "items": f"標準化した因子負荷量の絶対値は {span(abs(self.loadings[self._free]))} "
            "であった。",
            "correlations": describe_correlations(self.factor_correlations),
        }
        return {topic: text for topic, text in parts.items() if text}

    def _describe_fit(self) -> str:
        if self.df == 0:
            return UNTESTABLE
        indices = {"CFI": self.cfi, "TLI": self.tli, "GFI": self.gfi, "SRMR": self.srmr}
        listed = "、".join(f"{name} = {coefficient(value, 3)}" for name, value in indices.items())
        return (
            f"適合度は {chi_square_test(self.chi_square, self.df, self.p_value)}、{listed}、"
            f"{describe_rmsea(self.rmsea, self.rmsea_interval)}、AIC = {self.aic:.2f} であった。"
            f"{describe_test_size(self.sample)}"
        )

    def sheets(self) -> list[Sheet]:
        """`to_excel` が書くシートを返します。"""
        loadings = Block(self.loadings_table(as_frame=False), np.pad(self._free, [(0, 0), (0, 1)]))
        correlations = Block(self.factor_correlations_table(as_frame=False))
        note = f"注：N = {self.n_samples:,}。標準化解。太字でない負荷量は 0 に固定した。"
        indices = Block(self.summary(as_frame=False).drop("p値"), decimals=3)
        return [
            Sheet("因子負荷量", [loadings, "因子間相関", correlations, note]),
            Sheet("適合度", [indices, self._describe_fit()]),
            Sheet("報告文", [self.report()]),
        ]

    def to_excel(self, path: Target, *, overwrite: bool = False) -> None:
        """負荷量、因子間相関、適合度と `report` の段落を、Excel のブックに書き出します。

        引数は `FactorResult.to_excel` と同じです。
        """
        write_workbook(path, self.sheets(), overwrite)

    def __repr__(self) -> str:
        return (
            f"ConfirmatoryResult(n_samples={self.n_samples}, n_variables={len(self.columns)}, "
            f"n_factors={len(self.factors)}, chi_square={self.chi_square:.2f}, df={self.df})"
        )

    def _display(self) -> list[str | Table]:
        title = f"確認的因子分析（{self.n_samples}行、標準化解）"
        parts: list[str | Table] = [title, self.loadings_table(as_frame=False)]
        if len(self.factors) > 1:
            parts += ["因子間相関", self.factor_correlations_table(as_frame=False)]
        return [*parts, self.report_parts().get("problems", "") + self._describe_fit()]
