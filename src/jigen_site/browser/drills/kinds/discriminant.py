"""Chapter 23: discriminant analysis."""

from itertools import accumulate
from random import Random

import numpy as np

from jigen_site.browser.drills import charts
from jigen_site.browser.drills.chance import Array, eigen, one, signed, small_covariance, some
from jigen_site.browser.drills.problem import Problem, kind, numeric, require
from jigen_site.browser.drills.writing import (
    added,
    cells,
    fixed,
    matrix,
    products,
    short,
    squares,
    table,
    term,
    vector,
)

_LESSON = "related/02-discriminant.md"
_MEANS = r"\bar{\boldsymbol x}_1 - \bar{\boldsymbol x}_2"


def _wrong_inverses(s: Array) -> dict[str, Array]:
    """What each usual slip puts in place of the inverse of a two-by-two matrix."""
    (a, b), (_, c) = s
    adjugate, det = _adjugate(s)[:2]
    return {
        "共分散を無視して、分散だけで割っています。": np.diag([1 / a, 1 / c]),
        "$S^{-1}$ を掛け忘れています。": np.eye(2),
        "逆行列で、対角以外の符号を変え忘れています。": np.array([[c, b], [b, a]]) / det,
        "逆行列で、対角成分を入れ替え忘れています。": np.array([[a, -b], [-b, c]]) / det,
        "行列式で、共分散の2乗を足しています。": adjugate / (a * c + b * b),
    }


def _adjugate(s: Array) -> tuple[Array, float, str]:
    """With the determinant, and the step of a solution that gives both."""
    (a, b), (_, c) = s
    adjugate, det = np.array([[c, -b], [-b, a]]), a * c - b * b
    step = f"""$S$ の行列式は{short(det)}で、$S^{{-1}}$ は次の行列 $A$ を{short(det)}で
        割ったものです。

        {matrix("A", adjugate)}"""
    return adjugate, det, step


def _two_groups(rng: Random) -> tuple[Array, Array, Array, str]:
    s, second = small_covariance(rng), some(rng, 2, 7, 14, 0)
    first = second + signed(rng, 2, 1, 6, 0)
    text = f"""
        2つの群の平均ベクトルと、両群に共通の共分散行列 $S$ は次のとおりです。

        {table(["平均", "変数1", "変数2"], ["群1", "群2"], cells([first, second], 0))}

        {matrix("S", s)}"""
    return s, first, second, text


@kind(23, "フィッシャーの線形判別の係数", f"{_LESSON}#fisher")
def fisher_direction(rng: Random) -> Problem:
    s, first, second, text = _two_groups(rng)
    d = first - second
    adjugate, _, step = _adjugate(s)
    w = adjugate @ d
    require(w.all())
    t = w[1] / w[0]
    question = f"""{text}

        フィッシャーの線形判別関数の係数ベクトルを $(1, t)$ の定数倍と表すとき、
        $t$ はいくらですか。"""
    solution = f"""
        係数ベクトルは $S^{{-1}}({_MEANS})$ の定数倍です。{step}

        平均の差 {vector(d)} に $A$ を掛けると {vector(w)} になります。

        > $t$ = {term(w[1])} ÷ {term(w[0])} = {fixed(t)}"""
    directions = {why: inverse @ d for why, inverse in _wrong_inverses(s).items()} | {
        "$S^{-1}$ ではなく $S$ を掛けています。": s @ d,
        "$S$ の第1主成分の向きです。": eigen(s)[1][:, 0],
        "係数ベクトルに直交する、境界線の向きです。": np.array([w[1], -w[0]]),
        "2つの係数の順序が逆です。": w[::-1],
    }
    mistakes = {why: v[1] / v[0] for why, v in directions.items()}
    return numeric(question, solution, t, mistakes, within=(-12, 12))


@kind(23, "判別得点", f"{_LESSON}#fisher")
def discriminant_score(rng: Random) -> Problem:
    s, first, second, text = _two_groups(rng)
    d, middle = first - second, (first + second) / 2
    x = np.floor(middle) + signed(rng, 2, 1, 4, 0)
    adjugate, det, step = _adjugate(s)
    inverse, slips = adjugate / det, _wrong_inverses(s)
    w = inverse @ d
    score = w @ (x - middle)
    require(abs(score) > 0.2)
    question = rf"""{text}

        線形判別関数 $f(\boldsymbol x) = \boldsymbol w^\top \boldsymbol x + b$ の係数を
        $\boldsymbol w = S^{{-1}}({_MEANS})$ とし、2群の平均の中点で $f$ が0になるように $b$
        を決めます。個体 {vector(x)} の判別得点 $f$ はいくらですか。"""
    solution = rf"""
        {step}

        平均の差 {vector(d)} に $A$ を掛けると {vector(adjugate @ d)} で、これを{short(det)}で
        割ったものが $\boldsymbol w$ です。個体から中点 {vector(middle)} を引いて、内積を取ります。

        > ({products(adjugate @ d, x - middle)}) ÷ {short(det)} = {fixed(score)}

        得点が{"正なので群1" if score > 0 else "負なので群2"}に判別されます。"""
    mistakes = {
        "定数項 $b$ を忘れています。": w @ x,
        "平均の差を逆に取ったため、符号が逆です。": -score,
        "中点ではなく、群1の平均を引いています。": w @ (x - first),
        "中点ではなく、群2の平均を引いています。": w @ (x - second),
        "変数1の項しか数えていません。": w[0] * (x - middle)[0],
        "変数2の項しか数えていません。": w[1] * (x - middle)[1],
    } | {why: d @ slip @ (x - middle) for why, slip in slips.items()}
    return numeric(question, solution, score, mistakes)


@kind(23, "マハラノビス距離", f"{_LESSON}#mahalanobis")
def mahalanobis(rng: Random) -> Problem:
    s, mean, d = small_covariance(rng), some(rng, 2, 6, 15, 0), signed(rng, 2, 1, 5, 0)
    adjugate, det, step = _adjugate(s)
    inverse, slips = adjugate / det, _wrong_inverses(s)
    answer = d @ inverse @ d
    question = f"""
        ある群の平均ベクトルは {vector(mean)} で、共分散行列は次のとおりです。

        {matrix("S", s)}

        個体 {vector(mean + d)} とこの群の平均との、マハラノビス距離の2乗はいくらですか。"""
    solution = rf"""
        平均からの差 $\boldsymbol d$ = {vector(d)} について、
        $\boldsymbol d^\top S^{{-1}} \boldsymbol d$ を求めます。{step}

        $A \boldsymbol d$ = {vector(adjugate @ d)} なので、次のようになります。

        > ({products(d, adjugate @ d)}) ÷ {short(det)} = {fixed(answer)}"""
    mistakes = {why: d @ slip @ d for why, slip in slips.items()} | {
        "2乗ではなく、距離そのものです。": np.sqrt(answer),
        "2つの変数の積の項を、2倍し忘れています。": answer - inverse[0, 1] * d.prod(),
        "行列式で割り忘れています。": answer * det,
        "正規分布の密度の指数と混同し、2で割っています。": answer / 2,
    }
    return numeric(question, solution, answer, mistakes)


@kind(23, "事前確率と判別の境界", f"{_LESSON}#priors")
def prior_threshold(rng: Random) -> Problem:
    low, gap, sd = one(rng, 20, 60, 0), one(rng, 4, 12, 0), one(rng, 2, 5, 0)
    prior = rng.choice([0.1, 0.2, 0.25, 0.3, 0.7, 0.75, 0.8, 0.9])
    odds = prior / (1 - prior)
    log, middle = round(float(np.log(odds)), 3), low + gap / 2
    move = sd**2 * log / gap
    rows = cells([[low, prior], [low + gap, 1 - prior]], None)
    question = rf"""
        ある検査値は、2つの群のどちらでも分散{short(sd**2)}の正規分布に従います。

        {table(["", "平均", "事前確率"], ["群1", "群2"], rows)}

        事後確率の大きいほうの群に判別するとき、境界となる検査値はいくらですか。
        群1と群2の事前確率の比の自然対数 $\log(\pi_1 / \pi_2)$ は {fixed(log, 3)} とします。"""
    solution = rf"""
        境界では、事前確率と密度の積が2群で等しくなります。対数を取って解くと、境界は平均の中点から
        $\sigma^2 \log(\pi_1 / \pi_2) / (\mu_2 - \mu_1)$ だけ動いた位置です。

        > {short(middle)} + {short(sd**2)} × {term(log, 3)} ÷ {short(gap)}
        = {fixed(middle + move, 1)}

        事前確率の大きい群{1 if prior > 0.5 else 2}に判別される範囲が広がります。"""
    moves = {
        "事前確率を考えていない、平均の中点です。": 0.0,
        "境界を動かす向きが逆です。": -move,
        "分散ではなく、標準偏差を掛けています。": move / sd,
        "2つの平均を、事前確率で加重平均しています。": gap * (0.5 - prior),
        "平均の差で割り忘れています。": move * gap,
        "平均の差ではなく、その半分で割っています。": 2 * move,
        "事前確率の比の対数を取り忘れています。": sd**2 * odds / gap,
        "平均の間を、事前確率の比に内分しています。": gap * (prior - 0.5),
    }
    mistakes = {why: middle + each for why, each in moves.items()}
    return numeric(question, solution, middle + move, mistakes, 1, within=(0, 100))


@kind(23, "混同行列の指標", f"{_LESSON}#confusion")
def confusion_matrix(rng: Random) -> Problem:
    tp, fn, fp, tn = (rng.randint(*each) for each in ((30, 90), (5, 35), (5, 50), (60, 190)))
    n = tp + fn + fp + tn
    measures = {
        "適合率": (tp, tp + fp, "陽性と判別したもののうち、実際に陽性であるものの割合"),
        "再現率（感度）": (tp, tp + fn, "実際に陽性であるもののうち、陽性と判別した割合"),
        "特異度": (tn, tn + fp, "実際に陰性であるもののうち、陰性と判別した割合"),
        "正解率": (tp + tn, n, "全体のうち、正しく判別した割合"),
        "偽陽性率": (fp, tn + fp, "実際に陰性であるもののうち、陽性と判別した割合"),
        "陰性的中率": (tn, tn + fn, "陰性と判別したもののうち、実際に陰性であるものの割合"),
        "偽陰性率": (fn, tp + fn, "実際に陽性であるもののうち、陰性と判別した割合"),
        "誤判別率": (fp + fn, n, "全体のうち、誤って判別した割合"),
    }
    asked = rng.choice(list(measures)[:5])
    part, whole, meaning = measures.pop(asked)
    rows = cells([[tp, fn], [fp, tn]], 0)
    question = f"""
        ある判別ルールを{n}件の検証用データに適用し、次の混同行列を得ました。

        {table(["", "陽性と判別", "陰性と判別"], ["実際は陽性", "実際は陰性"], rows)}

        {asked}はいくらですか。"""
    solution = f"""
        {asked}は、{meaning}です。

        > {part} ÷ {whole} = {fixed(100 * part / whole, 1)}%"""
    mistakes = {f"{what}で、{name}です。": 100 * a / b for name, (a, b, what) in measures.items()}
    mistakes["分母を全体の件数にしています。"] = 100 * part / n
    return numeric(question, solution, 100 * part / whole, mistakes, 1, "%")


@kind(23, "ROC 曲線と AUC", f"{_LESSON}#roc")
def roc_area(rng: Random) -> Problem:
    truth = rng.sample([True, False], 10, counts=[5, 5])
    tpr = [k / 5 for k in accumulate(truth, initial=0)]
    fpr = [k / 5 for k in accumulate((not each for each in truth), initial=0)]
    heights = [tpr[k] for k, positive in enumerate(truth) if not positive]
    area = sum(heights) / 5
    require(0.55 < area < 0.95)
    points = list(zip(fpr, tpr, strict=True))
    question = f"""
        陽性5件と陰性5件について、判別得点のしきい値を動かして ROC 曲線を描きました。

        {charts.roc(points)}

        この曲線の AUC はいくらですか。"""
    solution = f"""
        AUC は曲線の下の面積です。幅0.2の5本の長方形に分けて足します。

        > 0.2 × ({added(heights)}) = {fixed(area)}

        陽性と陰性を1件ずつ選ぶ25通りのうち{round(25 * area)}通りで、陽性の得点のほうが
        高いことを意味します。"""
    tops = [*heights[1:], 1]
    mistakes = {
        "曲線の上側の面積です。": 1 - area,
        "対角線より上の部分だけの面積です。": area - 0.5,
        "最もよいしきい値での正解率です。": max((1 + y - x) / 2 for x, y in points),
        "各区間の高さを、右隣の区間の高さで読んでいます。": sum(tops) / 5,
        "階段の角を斜めに結び、台形として足しています。": (sum(tops) + sum(heights)) / 10,
        "各区間の高さを、左隣の区間の高さで読んでいます。": sum(heights[:-1]) / 5,
        "偽陽性率が0.5のときの真陽性率です。": heights[2],
        "AUC を2倍して1を引いた値（ジニ係数）です。": 2 * area - 1,
    }
    return numeric(question, solution, area, mistakes, within=(0, 1.01), points=points)


@kind(23, "サポートベクターマシンのマージン", f"{_LESSON}#svm")
def svm_margin(rng: Random) -> Problem:
    v = signed(rng, 2, 0.5, 4.4, 0)
    near = np.floor(4.5 - v / 2 + some(rng, 2, -1, 1))
    grid = np.array([divmod(k, 7) for k in rng.sample(range(49), 30)]) + 1.0
    along = (grid - near) @ v
    first = np.vstack([near, grid[along < 0][:3]])
    second = np.vstack([near + v, grid[along > v @ v][:3]])
    require(len(first) == len(second) == 4 and v @ v > 2)
    width, between = np.hypot(*v), np.hypot(*(first.mean(axis=0) - second.mean(axis=0)))
    question = f"""
        図の群1（塗りつぶした丸）と群2（白抜きの丸）を、ハードマージンの
        線形サポートベクターマシンで分けます。点の座標はすべて整数です。

        {charts.two_groups(first, second, 8)}

        境界線から最も近い点までの距離はいくらですか。"""
    solution = f"""
        2群で最も近い点の組は {vector(near)} と {vector(near + v)} です。
        この2点の垂直二等分線を引くと、ほかの点はどれも正しい側にあり、2点よりも線から離れています。
        2点を分ける直線でこれより余裕のあるものはないので、これが境界線です。

        > √({squares(abs(v))}) ÷ 2 = {fixed(width / 2)}

        境界線を決めるのはサポートベクトルの2点だけで、ほかの点は影響しません。"""
    mistakes = {
        "境界線の両側を合わせた幅です。": width,
        "2群の平均の間の距離の半分です。": between / 2,
        r"距離の逆数で、係数ベクトルの長さ $\|\boldsymbol w\|$ です。": 2 / width,
        "平方根を取り忘れています。": width**2 / 2,
        "縦と横の差の和を、2点の距離としています。": abs(v).sum() / 2,
        "境界線を縦に引いたときの、2点までの距離です。": abs(v[0]) / 2,
        "境界線を横に引いたときの、2点までの距離です。": abs(v[1]) / 2,
        "境界線までの距離を、さらに2で割っています。": width / 4,
    }
    return numeric(question, solution, width / 2, mistakes, first=first, second=second)
