// The list of columns: which take part, under what name, reversed or not, and labels as numbers.
import { element } from "../dom.js";
import { button, fold, using } from "./parts.js";

const MANY = 12; // columns; a longer list gets a filter

export class VariableList {
  node = element("div", { className: "variables" });
  #key;
  #rows = [];
  #count = element("p", { className: "aside" });
  #scales = element("div");
  #shorten = button("名前を短く", () =>
    this.change({ names: Object.fromEntries(this.#rows.map(({ variable }) => [variable.name, variable.short])) }),
  );
  #last;

  /** `current()` is the view if it still matches the settings. */
  constructor(change, current) {
    Object.assign(this, { change, current });
  }

  clear() {
    this.#key = undefined;
  }

  /** The list is rebuilt only for other columns, so that typing and scrolling are not disturbed. */
  show({ variables, scales }) {
    const key = JSON.stringify(variables.map(({ name }) => name));
    if (key !== this.#key) this.#build(variables);
    this.#key = key;
    variables.forEach((variable, at) => {
      const row = Object.assign(this.#rows[at], { variable });
      Object.assign(row.use, { checked: variable.used, disabled: !variable.usable });
      Object.assign(row.reverse, { checked: variable.reversed });
      row.reverse.parentElement.hidden = !variable.used || !variable.reversible;
      if (row.label !== document.activeElement) row.label.value = variable.label;
      row.note.textContent = variable.note;
      row.node.classList.toggle("unused", !variable.used);
    });
    this.#shorten.hidden = variables.every(({ label, short }) => label === short);
    const used = variables.filter((each) => each.used).length;
    this.#count.textContent = `${variables.length}列のうち${used}列を使用。名前は編集できます。`;
    const scalesKey = JSON.stringify(scales);
    if (this.#scales.key === scalesKey) return;
    this.#scales.key = scalesKey;
    const [shared, single] = [true, false].map((kind) =>
      scales.filter((each) => each.shared === kind).map((each) => this.#scale(each)),
    );
    this.#scales.replaceChildren(...shared, single.length ? fold("分類の列を点数にする", ...single) : "");
  }

  #build(variables) {
    this.#last = undefined;
    this.#rows = variables.map(({ name }, at) => this.#row(name, at));
    const filter = element("input", { type: "search", placeholder: "名前で絞り込む", ariaLabel: "列を名前で絞り込む" });
    Object.assign(filter, { hidden: variables.length <= MANY, autocomplete: "off", spellcheck: false });
    const plain = (text) => text.normalize("NFKC").toLowerCase();
    filter.oninput = () => {
      for (const { node, variable } of this.#rows) {
        node.hidden = !plain(`${variable.name}\n${variable.label}`).includes(plain(filter.value));
      }
    };
    const tools = [
      button("すべて選ぶ", () => this.#use(this.#rows, true)),
      button("すべて外す", () => this.#use(this.#rows, false)),
      this.#shorten,
    ];
    const list = element("ul", {}, ...this.#rows.map(({ node }) => node));
    this.node.replaceChildren(
      this.#count,
      filter,
      element("div", { className: "tools" }, ...tools),
      list,
      this.#scales,
    );
  }

  #use(rows, used) {
    const reached = rows.filter(({ node, variable }) => !node.hidden && variable.usable);
    for (const row of reached) row.use.checked = used;
    const names = reached.map(({ variable }) => variable.name);
    // One item taken out of a factor analysis is a step to be reported; a selection of many is not.
    const logged = names.length === 1 && this.node.closest(".analyse").querySelector("[data-card=pattern]");
    const record = this.current()?.records.find(([name]) => name === names[0])?.[1] ?? "";
    this.change(using(names, used, logged ? record : undefined));
  }

  #row(name, at) {
    const use = element("input", { type: "checkbox", ariaLabel: `${name}を使う` });
    use.onclick = ({ shiftKey }) => {
      const other = shiftKey ? (this.#last ?? at) : at;
      this.#last = at;
      this.#use(this.#rows.slice(Math.min(at, other), Math.max(at, other) + 1), use.checked);
    };
    const label = element("input", { type: "text", title: name, placeholder: name, ariaLabel: `${name}の表示名` });
    Object.assign(label, { autocomplete: "off", spellcheck: false });
    label.onchange = () => this.change(({ names }) => ({ names: { ...names, [name]: label.value } }));
    const reverse = element("input", { type: "checkbox", ariaLabel: `${name}を逆転する` });
    reverse.onchange = () =>
      this.change(({ reversed = [] }) => ({
        reversed: [...reversed.filter((each) => each !== name), ...(reverse.checked ? [name] : [])],
      }));
    const note = element("small");
    const node = element("li", {}, use, label, element("label", { className: "reverse" }, reverse, "逆転"), note);
    return { node, use, label, reverse, note };
  }

  /** Answers in words become numbers only once the reader has seen the proposed order. */
  #scale({ key, title, labels, values, applied, open }) {
    const inputs = values.map((value) => element("input", { type: "number", step: 1, value: value ?? "" }));
    const lines = labels.map((label, at) => element("label", { className: "level" }, inputs[at], label));
    const apply = () => {
      const numbers = inputs.map((input, at) => [
        labels[at],
        Number.isFinite(input.valueAsNumber) ? input.valueAsNumber : null,
      ]);
      this.change(({ levels }) => ({ levels: { ...levels, [key]: numbers } }));
    };
    const node = fold(
      title,
      element("p", { className: "aside" }, "回答ごとの点数を確かめてください。空欄にした回答は欠損値になります。"),
      ...lines,
      button(applied ? "点数を付け直す" : "この点数で数値にする", apply, {
        className: "primary",
        name: `levels:${key}`,
      }),
    );
    return Object.assign(node, { open });
  }
}
