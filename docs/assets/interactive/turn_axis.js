// A line through the mean, which the reader turns, and points, which the reader moves.
import { element } from "../dom.js";
import { angleOf, Chart, direction, reach, times } from "./chart.js";
import { button, fixed, readout, row, slider } from "./controls.js";

const sum = (values) => values.reduce((a, b) => a + b);

/** The 2×2 case in closed form. A browser test compares it with the library. */
function solve(points) {
  const mean = [0, 1].map((k) => sum(points.map((point) => point[k])) / points.length);
  const centred = points.map(([x, y]) => [x - mean[0], y - mean[1]]);
  const [a, b, c] = [[0, 0], [0, 1], [1, 1]].map(([k, l]) => sum(centred.map((p) => p[k] * p[l])) / (points.length - 1));
  return {
    mean,
    total: a + c,
    peak: ((Math.atan2(2 * b, a - c) * 90) / Math.PI + 180) % 180,
    variance: (degrees) => (([x, y]) => a * x * x + 2 * b * x * y + c * y * y)(direction(degrees)),
  };
}

export default function draw({ columns, points: start }) {
  let points = structuredClone(start);
  let chosen = 0;
  const limit = 1.25 * reach(start);
  const plane = new Chart("散布図と直線。矢印キーで点を動かし、スペースキーで次の点を選びます。");
  const curve = new Chart("直線の角度と、射影の分散のグラフ");
  const angle = slider({ name: "angle", label: "直線の角度", max: 180, value: 0, describe: (d) => `${d}°` }, render);
  const numbers = readout({ variance: "射影の分散", residual: "残差の分散", total: "合計", peak: "分散が最大の角度" });
  const bar = row("bar", element("div"));

  function render() {
    const { mean, total, peak, variance } = solve(points);
    const u = direction(angle.value);
    const onLine = (length) => [mean[0] + length * u[0], mean[1] + length * u[1]];
    plane.square(limit, ...columns.map((name) => `${name}（中心化）`));
    const feet = points.map(([x, y]) => onLine((x - mean[0]) * u[0] + (y - mean[1]) * u[1]));
    points.forEach((point, i) => plane.line(point, feet[i], "residual"));
    const ends = [-0.94, 0.94].map((share) => onLine(share * limit));
    plane.line(...ends, "red thick");
    feet.forEach((foot) => plane.dot(foot, "red", 2));
    points.forEach((point, i) => plane.dot(point, i === chosen ? "point blue chosen" : "point blue"));
    ends.forEach((end) => plane.dot(end, "handle", 8));

    curve.frame({ x: [0, 180], y: [0, 1.12 * total], xTicks: [0, 45, 90, 135, 180], xLabel: "角度（°）", yLabel: "分散" });
    curve.line([0, total], [180, total], "dashed");
    curve.write(curve.pixel([160, 1.03 * total]), "合計", "tick");
    curve.curve(Array.from({ length: 181 }, (_, degrees) => [degrees, variance(degrees)]), "blue thick");
    const now = [angle.value, variance(angle.value)];
    curve.line([angle.value, 0], now, "red thick");
    curve.line(now, [angle.value, total], "residual thick");
    curve.dot(now, "red", 5);
    curve.dot([peak, variance(peak)], "blue");
    curve.label([peak, variance(peak)], `最大 ${fixed(peak, 1)}°`, "blue");

    bar.firstChild.style.width = `${(100 * now[1]) / total}%`;
    numbers.set({ variance: fixed(now[1], 3), residual: fixed(variance(angle.value + 90), 3), total: fixed(total, 3), peak: `${fixed(peak, 1)}°` });
  }

  plane.draggable((at, byFinger) => {
    const { mean } = solve(points);
    const fromMean = ([x, y]) => [x - mean[0], y - mean[1]];
    const gaps = points.map((point) => plane.distance(point, at));
    if (Math.min(...gaps) < (byFinger ? 14 : 8)) {
      chosen = gaps.indexOf(Math.min(...gaps));
      return (to) => ((points[chosen] = to), render());
    }
    if (!byFinger || plane.isNear(fromMean(at), direction(angle.value))) {
      return (to) => (angle.value = Math.round(angleOf(fromMean(to))));
    }
  });
  curve.slides(angle);

  plane.svg.setAttribute("tabindex", 0);
  plane.svg.setAttribute("role", "application");
  plane.svg.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (step) points[chosen] = times(step, 0.5).map((d, k) => Math.max(-limit, Math.min(limit, points[chosen][k] + d)));
    else if (event.key === " ") chosen = (chosen + 1) % points.length;
    else return;
    event.preventDefault();
    render();
  });

  render();
  const reset = button("点を元に戻す", () => ((points = structuredClone(start)), render()));
  const help = element("small", {}, "直線と点はドラッグできます。散布図を選ぶと、矢印キーで点が動き、スペースキーで次の点に移ります。");
  return [row("panels", plane.svg, curve.svg), bar, numbers.node, row("controls", angle.node, reset), help];
}
