/** Words that title a statement's columns and figures. One wrong letter in them can change how it is read. */
const TERMS = [
  'account',
  'additions',
  'amount',
  'balance',
  'beginning',
  'closing',
  'credits',
  'debits',
  'deposit',
  'deposits',
  'description',
  'ending',
  'opening',
  'previous',
  'statement',
  'transaction',
  'transactions',
  'withdrawal',
  'withdrawals',
];
/** From this confidence up, an odd word is what is printed. */
const AS_PRINTED = 85;
const MAX_WRONG_SHARE = 0.28;

/** The term that a poorly read word nearly spells, or else the word as it is. */
export function asTerm(text: string, confidence: number): string {
  const word = text.toLowerCase();
  if (
    confidence >= AS_PRINTED ||
    !/^[a-z][a-z01]{5,}$/.test(word) ||
    TERMS.some((term) => word.includes(term.replace(/s$/, '')))
  ) {
    return text;
  }
  const [nearest] = TERMS.filter((term) => term[0] === word[0] && Math.abs(term.length - word.length) <= 1)
    .map((term) => ({ term, distance: editDistance(term, word) + Math.abs(term.length - word.length) / 10 }))
    .sort((a, b) => a.distance - b.distance);
  if (!nearest || nearest.distance > MAX_WRONG_SHARE * word.length) return text;
  return text === text.toUpperCase() ? nearest.term.toUpperCase() : text.charAt(0) + nearest.term.slice(1);
}

export function editDistance(from: string, to: string): number {
  let distances = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let row = 0; row < from.length; row++) {
    const next = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const replace = (distances[column] as number) + (from[row] === to[column] ? 0 : 1);
      next.push(Math.min(replace, (distances[column + 1] as number) + 1, (next[column] as number) + 1));
    }
    distances = next;
  }
  return distances[to.length] as number;
}
