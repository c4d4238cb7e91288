import type { RevenuePolicy } from '../../policy.ts';
import { titleCase } from '../../rulebook/names.ts';
import { WORD_RULES, type WordRule } from '../../rulebook/word-rules.ts';
import { wordsOf } from '../../rulebook/words.ts';
import type { Direction, Tag } from '../../schema/tags.ts';
import { type Clue, WEIGHTS } from '../entry.ts';
import { besidesParty, type Wording } from '../parse/wording.ts';
import { lenderClues, type Registry, type WordedDebt } from './lenders.ts';
import { moneyBackClues } from './money-back.ts';
import { ownMoneyClues } from './own-money.ts';
import { presumption } from './presumption.ts';

export interface Rulebook {
  registry: Registry;
  revenue: RevenuePolicy;
  trades: readonly string[];
}

interface Match {
  rule: WordRule;
  tag: Tag;
  /** The well-known party that it found, or its own name for a party that the row leaves unnamed. */
  name: string | null;
  said: string;
}

/** All that a row of a deposit account says of itself. */
export function wordClues(wording: Wording, direction: Direction, rulebook: Rulebook): Clue[] {
  const matches = matchesIn(wording, direction);
  const debts = matches.flatMap(({ rule: { debt, weight, reason }, name, said }): WordedDebt[] =>
    debt ? [{ type: debt, weight: WEIGHTS[weight], reason, name: name ?? titleCase(wording.party || said) }] : [],
  );
  const lenders = lenderClues(wording, direction, debts, rulebook.registry, rulebook.revenue);
  // A bank words a draw on its loan, or a payment, as a transfer between accounts.
  const namesDebt = lenders.some(({ weight }) => weight >= WEIGHTS.certain);
  const clues = [
    ...lenders,
    ...matches.flatMap((match) => (match.rule.debt ? [] : cluesOf(match, rulebook.trades))),
    ...ownMoneyClues(wording, direction).filter(({ tag }) => !namesDebt || tag !== 'internal_transfer'),
    ...(direction === 'credit' ? moneyBackClues(wording) : []),
  ];
  // PAYMENT hints at a customer only until the row says what the payment is.
  const isExplained =
    wording.fromSelf ||
    clues.some(({ tag, weight, isSuspicion }) => tag !== 'revenue' && weight >= WEIGHTS.likely && !isSuspicion);
  return [
    presumption(wording, direction),
    ...clues.filter(({ tag, weight }) => !isExplained || tag !== 'revenue' || weight > WEIGHTS.hint),
  ];
}

function matchesIn(wording: Wording, direction: Direction): Match[] {
  const [all, party, rest] = [wordsOf(wording.text), wordsOf(wording.party), wordsOf(besidesParty(wording))];
  const matches: Match[] = [];
  for (const rule of WORD_RULES) {
    const tag = rule[direction];
    if (!tag || rule.by?.includes(wording.channel) === false || rule.not_by?.includes(wording.channel)) continue;
    const words = rule.within ? party : rule.outside ? rest : all;
    const [span, name] = [rule.words?.find(words), rule.names?.(words) ?? null];
    if ((!span && !name) || rule.with?.in(all) === false || rule.unless?.in(all)) continue;
    const said = span ? words.slice(span.start, span.end) : [];
    const namesNobody = party.length === 0 || said.includes(party[0] ?? '');
    matches.push({ rule, tag, name: name ?? (namesNobody ? (rule.counterparty ?? null) : null), said: said.join(' ') });
  }
  return matches;
}

function cluesOf({ rule, tag, name }: Match, trades: readonly string[]): Clue[] {
  const counterparty = rule.nameless ? null : (name ?? undefined);
  const { reason, category } = rule;
  const clue: Clue = { source: 'words', tag, weight: WEIGHTS[rule.weight], reason, category, counterparty };
  if (!rule.sale_for?.some((trade) => trades.includes(trade))) return rule.sale_for && tag === 'revenue' ? [] : [clue];

  const sale: Clue = {
    source: 'trade',
    tag: 'revenue',
    weight: WEIGHTS.strong,
    reason: 'A usual payer for this trade',
  };
  return tag === 'revenue'
    ? [sale]
    : [sale, { ...clue, weight: Math.min(clue.weight, WEIGHTS.strong), isSuspicion: true }];
}
