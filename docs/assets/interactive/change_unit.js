// One variable in another unit: the first axis from S turns, and the one from R does not.
import { element } from "../dom.js";
import { angleOf, Chart, reach } from "./chart.js";
import { fixed, percent, readout, row, slider } from "./controls.js";

const TITLES = { covariance: "共分散行列 S（そのまま）", correlation: "相関行列 R（標準化）" };

export default function draw({ columns, points, frames }) {
  const value = frames.findIndex((frame) => frame.factor === 1);
  const describe = (at) => `×${frames[at].factor}`;
  const unit = slider({ name: "factor", label: `${columns[0]}の倍率`, max: frames.length - 1, value, describe }, render);
  const panels = Object.entries(TITLES).map(([kind, title]) => ({
    kind,
    title,
    chart: new Chart(`${title}の第1主成分の軸`),
    numbers: readout({ axis: "固有ベクトル", angle: "角度", ratio: "寄与率" }),
  }));

  function render() {
    const frame = frames[unit.value];
    for (const { kind, chart, numbers } of panels) {
      const { axis, ratio, scale } = frame[kind];
      const shown = points.map(([x, y]) => [(x * frame.factor) / scale[0], y / scale[1]]);
      const names = kind === "covariance" ? [`${columns[0]} ${describe(unit.value)}`, columns[1]] : columns.map((name) => `${name}（標準化）`);
      chart.square(1.15 * reach(shown), ...names);
      shown.forEach((point) => chart.dot(point, "point blue", 3));
      chart.axis(axis, "red thick");
      numbers.set({ axis: `(${axis.map((x) => fixed(x, 3)).join(", ")})`, angle: `${fixed(angleOf(axis), 1)}°`, ratio: percent(ratio) });
    }
  }

  render();
  const shown = panels.map(({ kind, title, chart, numbers }) => row(kind, element("strong", {}, title), chart.svg, numbers.node));
  return [row("panels", shown[0], row("controls between", unit.node), shown[1])];
}
