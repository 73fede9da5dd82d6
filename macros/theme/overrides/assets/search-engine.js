// Finds sections by any piece of their text. Chinese has no spaces, and no dictionary knows every
// term, so it is indexed by single characters and their pairs.

import MiniSearch from "./vendor/minisearch.js";

const HAN = /\p{Script=Han}/u;
// A run of Chinese, a number, a word or a symbol.
const PIECE = /\p{Script=Han}+|\d+(?:[.,]\d+)*|(?:(?!\p{Script=Han})[\p{L}\p{M}])+|[\p{S}%]/gu;
const WHOLE_QUERY_BOOST = 100;

const fold = (text) => text.normalize("NFKC").toLowerCase();
const squeeze = (text) => fold(text).replace(/\s/g, "");
const pieces = (text) => fold(text).match(PIECE) ?? [];
const pairs = (run) => [...run].map((first, at, all) => first + all[at + 1]).slice(0, -1);
// With a search by prefix, these find a word from its middle too.
const endings = (word) => [...word].map((_, at) => word.slice(at));

const textTerms = (text) => pieces(text).flatMap((p) => (HAN.test(p) ? [...p, ...pairs(p)] : endings(p)));
const queryTerms = (query) => pieces(query).flatMap((p) => (HAN.test(p) && pairs(p).length ? pairs(p) : p));
const words = (query) => [...new Intl.Segmenter("zh", { granularity: "word" }).segment(query)].map((w) => w.segment);

// English endings, and British and American spellings, each for the other.
const ENDING = /(?<=[a-z]{3})(ies|(?<=[sxz]|[cs]h)es|(?<!s)s|ing|ed)$/;
const SPELLINGS = [["ence", "ense"], ["our", "or"], ["tre", "ter"], ["is", "iz"], ["ys", "yz"]];

function forms(term) {
  const stem = term.replace(ENDING, (ending) => (ending === "ies" ? "y" : ""));
  const swaps = stem.length > 4 ? SPELLINGS.flatMap(([british, american]) => [[british, american], [american, british]]) : [];
  return [...new Set([term, stem, ...swaps.map(([from, to]) => stem.replace(new RegExp(`(?<=...)${from}`), to))])];
}

export function engine(sections) {
  const index = new MiniSearch({ fields: ["page", "title", "text"], tokenize: textTerms });
  index.addAll(sections.map((section, id) => ({ id, ...section })));
  const squeezed = sections.map(({ title, text }) => squeeze(title + text));

  function find(query) {
    const whole = squeeze(query);
    const queries = queryTerms(query).map((term) => ({ combineWith: "OR", queries: forms(term) }));
    const found = index.search({ combineWith: "AND", queries }, {
      tokenize: (term) => [term],
      prefix: (term) => !HAN.test(term),
      boost: { title: 4, page: 0.5 },
      boostDocument: (id) => (squeezed[id].includes(whole) ? WHOLE_QUERY_BOOST : 1),
    });
    return found.map(({ id }) => sections[id]);
  }

  // `wanted` is what to highlight, the best first.
  return (query) => {
    const found = find(query);
    if (found.length || !Intl.Segmenter) return { found, wanted: [query, ...pieces(query).flatMap(forms)] };
    // The words of a Chinese phrase may stand apart on the page.
    const apart = words(query).join(" ");
    return { found: find(apart), wanted: pieces(apart) };
  };
}
