// Japanese has no spaces to split on, so a query's words are matched as substrings.

/** One spelling for full and half width, upper and lower case, hiragana and katakana, 第1 and 第一. */
export function fold(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60))
    .replace(/(?<=第)[一二三四]/g, (numeral) => "一二三四".indexOf(numeral) + 1);
}

const compact = (text) => text.replace(/[\s・'’–-]/g, "");

export function prepare(sections) {
  return sections.map((section) => ({
    section,
    title: fold(section.title),
    page: fold(section.page),
    text: fold(section.text),
    code: fold(section.code),
    strong: section.strong.map(fold),
    names: section.names.map(fold),
  }));
}

function score(entry, word) {
  const count = (text) => Math.log2(text.split(word).length);
  const own = 8 * entry.title.includes(word) + 8 * entry.strong.includes(word) + 2 * count(entry.text) + count(entry.code);
  const named = entry.names.some((name) => name.includes(word));
  return own || named ? own + 2 * named + 2 * entry.page.includes(word) : 0;
}

/** Matching sections, best first. A query that names a glossary term finds its other names too. */
export function rank(entries, query) {
  const folded = fold(query).trim();
  if (!folded) return { hits: [], words: [] };
  const glossary = (text) => entries.filter((entry) => entry.names.some((name) => compact(name) === compact(text)));
  const defining = glossary(folded);
  const groups = (defining.length ? [folded] : folded.split(/\s+/)).map((word) => [
    word,
    ...glossary(word).map((entry) => entry.names[0]),
  ]);
  const hits = entries
    .map((entry) => {
      const scores = groups.map((group) => Math.max(...group.map((word) => score(entry, word))));
      const total = scores.every(Boolean) ? scores.reduce((a, b) => a + b) : 0;
      return { section: entry.section, score: defining.includes(entry) ? 1e6 + total : total };
    })
    .filter((hit) => hit.score)
    .sort((a, b) => b.score - a.score);
  return { hits: hits.map((hit) => hit.section), words: groups.flat() };
}
