// One spelling for what a reader may type in several ways.

/** Half width, lower case, and 第1 for 第一. */
export const normal = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/第([一二三四])/g, (_, numeral) => `第${"一二三四".indexOf(numeral) + 1}`);

const shifted = (kana, by) => String.fromCharCode(kana.charCodeAt(0) + by);
export const katakana = (text) => text.replace(/[ぁ-ゖ]/g, (kana) => shifted(kana, 0x60));

/** As `normal`, with hiragana for katakana too. A text has far fewer of those to replace. */
export const fold = (text) => normal(text).replace(/[ァ-ヶ]/g, (kana) => shifted(kana, -0x60));

/** Without the marks that differ between spellings of one name. */
export const compact = (text) => text.replace(/[\s・'’–-]/g, "");

/** Where a folded word first stands in the text as written, as [start, end], or undefined. */
export function locate(text, word) {
  const at = fold(text).indexOf(word);
  if (at < 0) return undefined;
  // Folding changes lengths (… becomes three dots), so find the stretch that folds to each length.
  function offset(length) {
    if (fold(text.slice(0, length)).length === length) return length;
    let [low, high] = [0, text.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (fold(text.slice(0, middle)).length < length) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  return [offset(at), offset(at + word.length)];
}
