// Finds sections by any piece of their text, and then by the words of the query in other forms.
// Chinese has no spaces, and no dictionary knows every term, so it is indexed by single characters
// and their pairs.

import MiniSearch from "./vendor/minisearch.js";
import { stemmer } from "./vendor/stemmer.js";

const HAN = /\p{Script=Han}/u;
// A run of Chinese, a number, a word or a symbol.
const PIECE = /\p{Script=Han}+|\d+(?:[.,]\d+)*|(?:(?!\p{Script=Han})[\p{L}\p{M}])+|[\p{S}%]/gu;
const PHRASE_BOOST = 100;
// A synonym counts for less than the word that was typed, but for more than its words found apart.
const SYNONYM_WEIGHTS = { word: 0.3, words: 10 };
// British and American spellings.
const SPELLINGS = [["ence", "ense"], ["our", "or"], ["tre", "ter"], ["is", "iz"], ["ys", "yz"]];
// The stemmer knows only English. Any other word that no page has loses its ending letter by letter.
const LONGEST_ENDING = 5;

const fold = (text) => text.normalize("NFKC").toLowerCase();
const squeeze = (text) => fold(text).replace(/\s/g, "");
const pieces = (text) => fold(text).match(PIECE) ?? [];
const pairs = (run) => [...run].map((first, at, all) => first + all[at + 1]).slice(0, -1);
// With a search by prefix, these find a word from its middle too.
const endings = (word) => [...word].map((_, at) => word.slice(at));
const isLong = (word) => word.length >= (HAN.test(word) ? 2 : 4);
const isPhrase = (term) => term.includes(" ");
const all = (queries) => ({ combineWith: "AND", queries });
const any = (queries) => ({ combineWith: "OR", queries });

const textTerms = (text) => pieces(text).flatMap((p) => (HAN.test(p) ? [...p, ...pairs(p)] : endings(p)));
const queryTerms = (query) => pieces(query).flatMap((p) => (HAN.test(p) && pairs(p).length ? pairs(p) : p));

// The browser's dictionary divides Chinese into words. An old browser has none.
const segmenter = Intl.Segmenter && new Intl.Segmenter("zh", { granularity: "word" });
const segments = (run) => (segmenter ? [...segmenter.segment(run)].map(({ segment }) => segment) : [run]);
const words = (text) => pieces(text).flatMap((piece) => (HAN.test(piece) ? segments(piece) : piece));

// Stems are matched by prefix, so the i that the stemmer writes for a y has to go.
const stem = (word) => stemmer(word).replace(/(?<=...)i$/, "");
// So that one text includes another only as whole words, or as any run of Chinese characters.
const stems = (text) => ` ${pieces(text).flatMap((p) => (HAN.test(p) ? [...p] : stem(p))).join(" ")} `;

function forms(word) {
  const swaps = word.length > 4 ? SPELLINGS.flatMap((pair) => [pair, [pair[1], pair[0]]]) : [];
  const spellings = swaps.map(([from, to]) => word.replace(new RegExp(`(?<=...)${from}`), to));
  return [...new Set([word, ...[word, ...spellings].map(stem)])];
}

export function engine({ docs: sections, synonyms, stop_words: stopWords }) {
  const index = new MiniSearch({ fields: ["page", "title", "keywords", "text"], tokenize: textTerms });
  index.addAll(sections.map((section, id) => ({ id, ...section })));
  const squeezed = sections.map(({ title, keywords, text }) => squeeze(title + keywords + text));
  const options = { tokenize: (term) => [term], prefix: (term) => !HAN.test(term), boost: { title: 4, keywords: 4, page: 0.5 } };
  const find = (query) => index.search(query, options);

  // The forms of a word that the site has, or else the longest start of it that the site has.
  function knownForms(word) {
    const isKnown = (form) => find(all(queryTerms(form))).length > 0;
    const known = (isPhrase(word) ? [word] : forms(word)).filter(isKnown);
    if (known.length || !/^\p{L}+$/u.test(word)) return known;
    const starts = Array.from({ length: LONGEST_ENDING }, (_, cut) => word.slice(0, -cut - 1));
    return starts.filter((start) => isLong(start) && start.length > word.length / 2 && isKnown(start)).slice(0, 1);
  }

  // Without the words of a question. The dictionary cuts a Chinese term that it does not know into
  // single characters, so those are joined again.
  function meaningful(text) {
    const kept = words(text).map((word) => (stopWords.includes(word) ? "|" : word)).join(" ");
    return pieces(kept.replace(/(?<=(?:^| )\p{Script=Han}) (?=\p{Script=Han}(?: |$))/gu, "").replaceAll("|", " "));
  }

  // The query's words, and the same with each synonym in place of the term that it stands for.
  function wordings(query) {
    const asked = meaningful(query);
    const reworded = synonyms.flatMap((group) => {
      const used = group.find((term) => stems(query).includes(stems(term)));
      if (!used) return [];
      const rest = HAN.test(used)
        ? meaningful(fold(query).replace(used, " ")).filter(isLong)
        : asked.filter((word) => !stems(used).includes(stems(word)));
      return group.map((term) => [...rest, term]);
    });
    return [asked, ...reworded];
  }

  // The sections that have every one of the words or phrases, in some form.
  function withAll(wording) {
    const choices = wording.map(knownForms);
    if (!choices.length || choices.some((known) => !known.length)) return [];
    const hits = find(all(choices.map((known) => any(known.map((form) => all(queryTerms(form)))))));
    const phrases = wording.filter(isPhrase).map(squeeze);
    return hits.filter(({ id }) => phrases.every((phrase) => squeezed[id].includes(phrase)));
  }

  // `wanted` is what to highlight, the best first.
  return (query) => {
    const phrase = squeeze(query);
    const tried = wordings(query);
    const asTyped = find(all(queryTerms(query)));
    const [asked, ...reworded] = tried;
    const weight = asked.length > 1 ? SYNONYM_WEIGHTS.words : SYNONYM_WEIGHTS.word;
    const bySynonym = reworded.flatMap(withAll).map(({ id, score }) => ({ id, score: score * weight }));
    let hits = [...asTyped, ...withAll(asked), ...bySynonym];
    // No section has all the words, so offer those with any of the longer ones.
    if (!hits.length) hits = asked.filter(isLong).flatMap((word) => withAll([word]));

    const scores = new Map();
    for (const { id, score } of hits) {
      const boosted = score * (squeezed[id].includes(phrase) ? PHRASE_BOOST : 1);
      scores.set(id, Math.max(scores.get(id) ?? 0, boosted));
    }
    return {
      found: [...scores].sort(([, one], [, other]) => other - one).map(([id]) => sections[id]),
      wanted: [query, ...tried.flat().flatMap(knownForms)],
    };
  };
}
