// Finding words in a text, whatever their case, accents and ligatures.
"use strict";

rollpress.finding = (() => {
  // Letters that Unicode does not take apart, and the many quotation marks.
  const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", ŋ: "n", ŧ: "t", ə: "e", ς: "σ", "‐": "-", "–": "-", "−": "-" };
  for (const mark of "‘’‚ʼ") PLAIN[mark] = "'";
  for (const mark of "“”„«»") PLAIN[mark] = '"';
  // Accents, the vowel points of Hebrew and Arabic, and the soft hyphen.
  const UNSEEN = /[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u00ad]/g;
  const known = new Map();

  function plain(letter) {
    if (!known.has(letter)) {
      const bare = letter.normalize("NFKD").toLowerCase().replace(UNSEEN, "").normalize();
      known.set(letter, bare.replace(/./gu, (each) => PLAIN[each] ?? each));
    }
    return known.get(letter);
  }

  const fold = (text) => text.replace(/[^\0-\x7f]/gu, plain).toLowerCase();

  /** The words of a query, with those between quotation marks as one. */
  const terms = (query) =>
    [...fold(query.normalize()).matchAll(/"([^"]*)"?|[^\s"]+/g)]
      .map(([word, phrase]) => (phrase ?? word).trim().replace(/\s+/g, " "))
      .filter(Boolean);

  /** Each {start, end, term} at which one of the terms stands in the text, in order and apart. */
  function places(text, terms) {
    // For each letter of the folded text, the stretch of the original that it came from.
    let folded = "";
    const [starts, ends] = [[], []];
    for (const { 0: letter, index } of text.matchAll(/\s+|./gsu)) {
      const made = /\s/.test(letter) ? " " : plain(letter);
      folded += made;
      while (starts.length < folded.length) {
        starts.push(index);
        ends.push(index + letter.length);
      }
    }
    const found = [];
    for (let place = 0; place < folded.length; place++) {
      const term = terms.find((each) => folded.startsWith(each, place));
      if (term && starts[place] >= (found.at(-1)?.end ?? 0)) found.push({ start: starts[place], end: ends[place + term.length - 1], term });
    }
    return found;
  }

  return { fold, terms, places };
})();
