// A digit rebuilt from its first components, beside the cumulative ratio.
import { element } from "../dom.js";
import { Chart } from "./chart.js";
import { choice, fixed, percent, readout, row, slider } from "./controls.js";

export default function draw({ labels, originals, rebuilt, errors, cumulative }) {
  const side = Math.sqrt(originals[0].length);
  const darkest = Math.max(...originals.flat());
  const last = cumulative.length - 1;
  const [original, copy] = ["元の画像", "復元した画像"].map((ariaLabel) => element("canvas", { width: side, height: side, role: "img", ariaLabel }));
  const chart = new Chart("主成分の数と累積寄与率のグラフ", 230);
  const count = slider({ name: "count", label: "主成分の数", max: last, value: 10, describe: (r) => `${r}個` }, render);
  const [digitLabel, digit] = choice({ name: "digit", label: "数字", options: labels, value: Math.min(3, labels.length - 1) }, render);
  const numbers = readout({ cumulative: "累積寄与率", error: "この画像の誤差（RMSE）" });

  function paint(canvas, pixels) {
    const greys = pixels.flatMap((value) => [...Array(3).fill(255 * (1 - value / darkest)), 255]);
    canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(greys), side), 0, 0);
  }

  function render() {
    const [r, at] = [count.value, digit.selectedIndex];
    paint(original, originals[at]);
    paint(copy, rebuilt[r][at]);
    chart.frame({ x: [0, last], y: [0, 105], xLabel: "主成分の数", yLabel: "累積寄与率（%）" });
    chart.curve(cumulative.map((ratio, k) => [k, 100 * ratio]), "blue thick");
    chart.line([r, 0], [r, 100 * cumulative[r]], "red thick");
    chart.dot([r, 100 * cumulative[r]], "handle", 7);
    numbers.set({ cumulative: percent(cumulative[r]), error: fixed(errors[r][at], 2) });
  }

  chart.slides(count);
  render();
  const images = row("images", ...[original, copy].map((canvas) => row("", canvas, canvas.ariaLabel)));
  return [row("panels", images, chart.svg), numbers.node, row("controls", count.node, digitLabel)];
}
