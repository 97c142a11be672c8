export interface Searchable {
  label: string;
  aside?: string;
  /** More words to find it by, which do not show. */
  about?: string;
}

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Those that match some text, the best first. Equals keep their order. */
export function ranked<Item extends Searchable>(items: readonly Item[], text: string): Item[] {
  const sought = wordsOf(text);
  if (sought.length === 0) return text.trim() === "" ? [...items] : [];
  return items
    .map((item) => ({ item, rank: rankOf(item, sought) }))
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item);
}

/** The first test that it passes, or -1. */
function rankOf({ label, aside = "", about = "" }: Searchable, sought: string[]): number {
  const [name, phrase] = [wordsOf(label).join(" "), sought.join(" ")];
  const beginWordsOf = (text: string) => {
    const words = wordsOf(text);
    return sought.every((start) => words.some((word) => word.startsWith(start)));
  };
  return [
    name === phrase,
    name.startsWith(phrase),
    beginWordsOf(label),
    beginWordsOf(`${label} ${aside}`),
    beginWordsOf(`${label} ${aside} ${about}`),
    name.includes(phrase),
  ].indexOf(true);
}
