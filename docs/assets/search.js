// The search box. Its index loads when the box is first used, so it costs a first view nothing.
import { element, siteRoot } from "./dom.js";
import { fold, prepare, rank } from "./ranking.js";

const SHOWN = 30;
const toggle = document.getElementById("__search");
const box = document.querySelector(".md-search");
const input = box.querySelector("input");
const status = box.querySelector(".md-search-result__meta");
const list = box.querySelector(".md-search-result__list");
const prompt = status.textContent;
let index;

function load() {
  index ??= fetch(new URL("assets/search.json", siteRoot))
    .then((response) => response.json())
    .then(prepare)
    .catch(() => {
      index = undefined;
    });
  return index;
}

function excerpt(section, words) {
  const source = [section.text, section.code].find((text) => words.some((word) => fold(text).includes(word)));
  const text = (source ?? section.text).normalize("NFKC");
  const word = words.find((each) => fold(text).includes(each)) ?? "";
  const at = fold(text).indexOf(word);
  const start = section.names.length && at < 60 ? 0 : Math.max(0, at - 30);
  const end = at + word.length;
  const mark = element("mark", {}, text.slice(at, end));
  return element("p", {}, (start ? "…" : "") + text.slice(start, at), mark, text.slice(end, end + 80), "…");
}

function item(section, words) {
  const where = element("p", { className: "where" }, section.page);
  const article = element("article", { className: "md-search-result__article md-typeset" });
  article.append(where, element("h2", {}, section.title), excerpt(section, words));
  const link = element("a", { className: "md-search-result__link", href: new URL(section.url, siteRoot) }, article);
  return element("li", { className: "md-search-result__item" }, link);
}

async function update() {
  const entries = await load();
  if (!entries) {
    status.textContent = "検索データを読み込めませんでした。通信を確かめて、もう一度入力してください。";
    return;
  }
  const { hits, words } = rank(entries, input.value);
  list.replaceChildren(...hits.slice(0, SHOWN).map((section) => item(section, words)));
  const found = hits.length ? `${hits.length} 件見つかりました` : "見つかりませんでした";
  status.textContent = words.length ? found : prompt;
}

function close() {
  toggle.checked = false;
  document.activeElement.blur();
}

input.addEventListener("input", update); // unlike keyup, it also follows an IME commit
input.addEventListener("focus", () => {
  toggle.checked = true;
  load();
});
toggle.addEventListener("change", () => toggle.checked && input.focus());
input.form.addEventListener("reset", () => setTimeout(() => (input.focus(), update())));
input.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await update();
  list.querySelector("a")?.click();
});
list.addEventListener("click", close);
box.addEventListener("focusout", (event) => {
  if (event.relatedTarget && !box.contains(event.relatedTarget)) toggle.checked = false;
});
box.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") close();
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    event.preventDefault();
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    input.focus();
  }
});
