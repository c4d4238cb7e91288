import { groupBy, mostCommon } from '../../common/collections.ts';
import { stableId } from '../ids.ts';
import { brandOf } from '../rulebook/brands.ts';
import { terms } from '../rulebook/lists.ts';
import { titleCase } from '../rulebook/names.ts';
import { isReference, normalise, wordsOf } from '../rulebook/words.ts';
import { type Direction, directionOf } from '../schema/tags.ts';
import { verdictOn } from './decide.ts';
import type { Entry } from './entry.ts';
import { isCompany } from './parse/party.ts';
import { accountNamedIn, type Wording } from './parse/wording.ts';

/** The rows of one party in one direction. */
export interface Stream {
  id: string;
  /** Normalised. '' for rows that name nobody but belong together, such as checks for the same amount. */
  party: string;
  /** As a person would write it. */
  name: string | null;
  direction: Direction;
  /** Oldest first. */
  entries: Entry[];
}

export class Streams {
  readonly all: readonly Stream[];
  readonly #ofEntry = new Map<Entry, Stream>();
  readonly #byParty: ReadonlyMap<string, Stream>;

  constructor(entries: readonly Entry[]) {
    const nameOf = partyNamer(entries);
    const groups = groupBy(entries, (entry) => {
      const key = nameOf(entry) ?? unnamedKey(entry);
      return key && `${directionOf(entry.row.amount)} ${key}`;
    });
    groups.delete(null);
    this.all = [...groups].map(([key, own]) => {
      const [first] = own as [Entry];
      const [name, direction] = [nameOf(first), directionOf(first.row.amount)];
      return { id: stableId('st', key), party: normalise(name ?? ''), name, direction, entries: own };
    });
    for (const stream of this.all) for (const entry of stream.entries) this.#ofEntry.set(entry, stream);
    this.#byParty = new Map(this.all.map((stream) => [`${stream.direction} ${stream.party}`, stream]));
  }

  of(entry: Entry): Stream | undefined {
    return this.#ofEntry.get(entry);
  }

  partyOf(entry: Entry): string {
    return this.of(entry)?.party ?? '';
  }

  /** What moves the other way between the business and this row's party. */
  oppositeOf(entry: Entry): readonly Entry[] {
    const party = this.partyOf(entry);
    return (party && this.#byParty.get(`${entry.row.amount > 0 ? 'debit' : 'credit'} ${party}`)?.entries) || [];
  }

  named(direction: Direction): Stream[] {
    return this.all.filter((stream) => stream.direction === direction && stream.party !== '');
  }
}

const RETRY = terms('retry');

/** The ACH rules have a returned debit presented again as RETRY PYMT, in place of its own description. */
export function isRetry({ wording }: Entry): boolean {
  return RETRY.in(wording.text);
}

/** ACH cuts a name at 16 characters, which leaves about this many without spaces. */
const SHORTEST_CUT_NAME = 13;

/** Gives one name to spellings that differ in spacing, in where the bank cut them, or in the words run on after them. */
function partyNamer(entries: readonly Entry[]): (entry: Entry) => string | null {
  const wordings = [...new Set(entries.map(({ wording }) => wording))].filter(({ party }) => party !== '');
  const byKey = groupBy(wordings, (wording) => withoutMemo(wording).replaceAll(' ', ''));
  const clusters: Wording[][] = [];
  let stem = '';
  for (const key of [...byKey.keys()].sort()) {
    if (stem.length < SHORTEST_CUT_NAME || !key.startsWith(stem)) {
      stem = key;
      clusters.push([]);
    }
    clusters.push((clusters.pop() ?? []).concat(byKey.get(key) ?? []));
  }
  const names = new Map<Wording, string>();
  for (const cluster of clusters) {
    const party = mostCommon(cluster.map(withoutMemo)) ?? '';
    const name = titleCase(party);
    for (const wording of cluster) names.set(wording, (wording.channel === 'card' && brandOf(party)?.name) || name);
  }
  return (entry) => {
    const { counterparty } = verdictOn(entry);
    return counterparty === undefined ? (names.get(entry.wording) ?? null) : counterparty;
  };
}

const LONGEST_PERSONAL_NAME = 3;

function withoutMemo({ party, text, channel }: Wording): string {
  const words = wordsOf(party);
  const isPersonWithMemo = channel === 'peer' && words.length > LONGEST_PERSONAL_NAME && !isCompany(party, text);
  return isPersonWithMemo && !words.some(({ length }) => length <= 2) ? words.slice(0, 2).join(' ') : party;
}

/** Deposits and wires that name nobody have nothing in common. Other such rows do, by their account, words or amount. */
function unnamedKey(entry: Entry): string | null {
  const { row, wording } = entry;
  const { tag } = verdictOn(entry);
  if (tag === 'revenue') return null;
  if (tag === 'expense') return `${wording.channel} ${row.amount}`;
  const words = wordsOf(wording.text).filter((word) => !isReference(word));
  return `… ${accountNamedIn(row.description) ?? words.join(' ')}`;
}
