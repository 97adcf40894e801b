// The fan of bootstrap axes, as the sample grows and the eigenvalues part.
import { element } from "../dom.js";
import { Chart, direction } from "./chart.js";
import { button, fixed, readout, row, slider } from "./controls.js";

export default function draw({ sizes, ratios, population, frames }) {
  let sample = 0;
  const chart = new Chart("標本と、ブートストラップで求めた第1主成分の軸");
  const over = (values, start) => ({ max: values.length - 1, value: values.indexOf(start), describe: (at) => `${values[at]}` });
  const size = slider({ name: "size", label: "標本の大きさ n", ...over(sizes, 30) }, render);
  const ratio = slider({ name: "ratio", label: "固有値の比 λ₁/λ₂", ...over(ratios, 2) }, render);
  const numbers = readout({ angle: "この標本の軸", median: "軸のぶれ（中央値）" });
  const note = element("small");
  const samples = () => frames[size.value][ratio.value];

  function render() {
    const { points, angle, fan, median } = samples()[sample];
    const round = ratios[ratio.value] === 1;
    chart.square(4, "変数1", "変数2");
    fan.forEach((degrees) => chart.axis(direction(degrees), "fan red"));
    points.forEach((point) => chart.dot(point, "point blue", 2.5));
    if (!round) chart.axis(direction(population), "dashed thick");
    chart.axis(direction(angle), "red thick");
    numbers.set({ angle: `${fixed(angle, 1)}°`, median: `${fixed(median, 1)}°` });
    note.textContent =
      `標本${sample + 1}（全${samples().length}組）。太線はこの標本の軸、細線はブートストラップ${fan.length}回の軸です。` +
      (round ? "比が1のとき、母集団の軸は決まりません。" : `破線は母集団の軸（${population}°）です。`) +
      (points.length < sizes[size.value] ? `点は最初の${points.length}個だけを描いています。` : "");
  }

  render();
  const again = button("別の標本を取る", () => ((sample = (sample + 1) % samples().length), render()));
  return [row("panels", chart.svg, row("beside", numbers.node, row("controls", size.node, ratio.node, again), note))];
}
