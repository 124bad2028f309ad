// Whether a text has something like Hoocąk in it, going by its letters. It only decides when to offer the install.
//
// Hoocąk has many words that English could not have: those with an ogonek, a caron, or aa, ii or uu. Polish, Czech,
// Finnish and Dutch have such words too, but most of theirs are not made of Hoocąk syllables. So the test is the share
// of a text's un-English words that are.

const WORD = /[\p{L}\p{M}]+(?:['’ʼ][\p{L}\p{M}]+)*/gu;
const ACCENT = /[\u0301\u0300\u0304]/g;
const UN_ENGLISH = /\p{M}|[^\0-\x7f’ʼ]|aa|ii|uu/u;
/** Names such as Isaac, numerals such as xxii, and words as short as the Polish są. */
const SAYS_NOTHING = /^(?:[A-Z][a-zA-Z]*|[ivx]+|.{1,3})$/;
const OGONEK = "\u0328";

// In decomposed letters. Hoocąk has no d, f, l, q or v, and few ways to begin or end a syllable.
const VOWELS = new RegExp(`(?:[aiu]${OGONEK}?|[eo])+`);
const HISS = "(?:[sz][\u030ch]?|x|g\u030c)";
const ONSET = `(?:[kp]?${HISS}|(?:[kp]?${HISS})?(?:[gjtkcw]|ch)|[kp][jc]|[bhmpry]|n\u030c?)?['’ʼ]?`;
const CODA = `(?:${HISS}|[pck]|ch)?`;
const FIRST = new RegExp(`^${ONSET}$`);
const BETWEEN = new RegExp(`^${CODA}${ONSET}$`);
const LAST = new RegExp(`^${CODA}$`);

export function looksLikeHoocak(text: string): boolean {
  const words = new Set(text.normalize("NFD").replace(ACCENT, "").match(WORD));
  const telling = [...words].filter((word) => UN_ENGLISH.test(word) && !SAYS_NOTHING.test(word));
  const fitting = telling.filter((word) => hasHoocakSyllables(word.toLowerCase()));
  // One such word in a long text is chance, unless it has an ogonek.
  const enough = fitting.length >= Math.min(3, words.size / 8) || fitting.some((word) => word.includes(OGONEK));
  return fitting.length > 0 && enough && fitting.length >= 0.7 * telling.length;
}

function hasHoocakSyllables(word: string): boolean {
  const [first = "", ...others] = word.split(VOWELS);
  const last = others.pop();
  return last !== undefined && FIRST.test(first) && LAST.test(last) && others.every((run) => BETWEEN.test(run));
}
