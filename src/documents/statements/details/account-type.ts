import type { AccountType } from '../../../ledger/accounts.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import type { Entry } from '../../tables/transactions/entries.ts';
import { describesReversal, directionOfDescription } from '../../values/lexicon/directions.ts';
import { anyOf, plain } from '../../values/lexicon/fold.ts';
import type { Mark } from '../../values/money.ts';
import { isWords } from '../../values/tokenize.ts';

const PRODUCTS: [AccountType, RegExp][] = [
  [
    'checking',
    anyOf(
      'checking, chequing, ckg, chkg, dda, share draft, current account, cheque account, girokonto, compte (courant|cheques?), cuenta corriente, betaalrekening',
    ),
  ],
  [
    'savings',
    anyOf(
      'savings, saving (account|a c), saver, money market, mmda, (regular|primary|prime|membership) shares?, certificate, sparkonto, tagesgeld, epargne, livret, ahorros?, spaarrekening',
    ),
  ],
  ['credit_card', anyOf('credit card, charge card, carte de credit, kreditkarte, tarjeta de credito, 信用卡')],
  ['loan', anyOf('loan, line of credit, credit line account, mortgage')],
];

/** Phrases that mention a product without naming this account. */
const NOT_A_NAME =
  anyOf(`open, apply, ask, visit, call, earn, get, learn, transfers?, from, to, bank, association, link,
  linked, protection, total (checking|savings)$, payment, questions, your checking account s, how, about, with, you, our,
  if, is, are, will, would, across, or, by, estimated, potential, interest savings?, (total|annual|in|of) savings$`);
/** The start, middle or end of a sentence of small print. */
const SMALL_PRINT = /^\(?\p{Ll}\S* \p{Ll}|^(\S+ ){3,}\p{Ll}{4,}[.,;]$|\p{L} ?=$/u;

/** Only statements of a debt print these. Each counts once. */
const CARD_CUES = [
  anyOf(
    'minimum (amount |monthly |total )?(payment|repayment|due), min (payment|amount due), paiement minimum, pago minimo, pagamento minimo, 最低還款, 最低还款',
  ),
  anyOf('(payment )?due date, payment due, pay by, date d echeance, fecha limite de pago, vencimento, 到期'),
  anyOf(
    'credit (access )?(limit|line), available credit, credit available, credit disponible, limite de credito?, kreditlimit, 信用額, 信用额',
  ),
  anyOf('cash advances?, avances de fonds'),
  anyOf('(corporate|commercial|store|rewards|gold|platinum) card( statement)?$'),
  anyOf('^new balance( total)?$, total amount due, balance outstanding, nouveau solde total'),
  anyOf(
    'credit card( account)? statement, ^credit card$, card ?member, cardholder, releve de carte, kreditkartenabrechnung',
  ),
  anyOf('payments? (and |other )*credits, interest charged, new charges'),
  anyOf(
    '^purchases( and \\w+)?$, ^charges$, finance charges?, merchant name, annual percentage rate, foreign spend, total fees charged',
  ),
];
const DEPOSIT_CUE = anyOf('deposits, withdrawals, paid in, money in, depots, retraits');
const REPAYS = anyOf('payment, pymt, autopay, deposit');
const MAX_PHRASE_WORDS = 8;

export interface Product {
  name: string | null;
  type: AccountType;
  /** What gave the kind, where the statement's wording did not settle it. */
  guessedFrom?: 'rows' | 'mixed wording' | 'nothing';
}

/** The product that a heading names, such as "Business Checking". */
export function productOn(line: TokenLine): Product | null {
  for (const token of line.tokens) {
    if (token.kind !== 'text' || token.text.length < 4 || token.text.length > 140) continue;
    const words = plain(token.text);
    const type = PRODUCTS.find(([, pattern]) => pattern.test(words))?.[0];
    if (!type || words.split(' ').length > MAX_PHRASE_WORDS || NOT_A_NAME.test(words) || SMALL_PRINT.test(token.text))
      continue;
    return { name: nameIn(token.text), type };
  }
  return null;
}

function nameIn(text: string): string {
  return text
    .replace(
      /\(?\bcont(inued|'d)?\b\)?|\b(account|acct)\b( (number|no\.?|#))?:? *[\dx*•-]{4,}.*|[x*•]{2,}\d+|x{4,}|\d{6,}/gi,
      '',
    )
    .replace(/^(account (type|name)|product):?|^your |\b(summary|statement)( of)?\b/gi, '')
    .replace(/\s+/g, ' ')
    .replace(/^[\s*=:-]+|[\s*=:#-]+$/g, '');
}

/** The kind of account, from the lines of a statement that are not rows. */
export function productOf(lines: TokenLine[], rows: Entry[], last4?: string): Product {
  const firstRowLine = rows[0]?.line.index ?? Infinity;
  const phrases = new Set<string>();
  for (const line of lines) {
    for (const token of line.tokens) if (isWords(token) && token.text.length < 70) phrases.add(plain(token.text));
  }
  const short = [...phrases].filter((words) => words.split(' ').length <= MAX_PHRASE_WORDS);
  const cardCues =
    CARD_CUES.filter((cue) => short.some((words) => cue.test(words))).length + Number(rows.some(thanksForPayment));
  const holdsDeposits = short.some((words) => DEPOSIT_CUE.test(words) && !/cash withdrawals/.test(words));

  const named = lines
    .filter((line) => line.index < firstRowLine && !listsAnother(line, last4))
    .flatMap((line) => {
      const product = productOn(line);
      return product
        ? [{ ...product, listed: line.hasMoney, rank: (product.name?.includes(' ') ? 100 : 0) + Math.round(line.size) }]
        : [];
    });
  const headings = named.filter(({ listed }) => !listed);
  const deposits = (headings.length > 0 ? headings : named).filter(
    ({ type }) => type === 'checking' || type === 'savings',
  );
  // The largest heading names the account; smaller ones name its kind, or its tables.
  const deposit = deposits
    .filter(({ type }) => type === deposits.at(-1)?.type)
    .reverse()
    .sort((a, b) => b.rank - a.rank)[0];
  const debt = headings.findLast(({ type }) => type === 'credit_card' || type === 'loan');

  if (debt && debt === headings.at(-1) && !holdsDeposits) return { name: debt.name, type: debt.type };
  if (cardCues >= 2 + (holdsDeposits ? 2 : 0) + (deposit && headings.length > 0 ? 1 : 0)) {
    return { name: debt?.name ?? null, type: debt?.type ?? 'credit_card' };
  }
  if (deposit || holdsDeposits) {
    const isMixed = cardCues > (deposit ? 1 : 0);
    return {
      name: deposit?.name ?? null,
      type: deposit?.type ?? 'checking',
      ...(isMixed && { guessedFrom: 'mixed wording' }),
    };
  }
  if (!runsLikeCard(rows)) return { name: null, type: 'checking', guessedFrom: 'nothing' };
  return { name: null, type: 'credit_card', ...(cardCues === 0 && { guessedFrom: 'rows' }) };
}

/** A line of an overview that gives another account's number, or dashes for a product that is not held. */
function listsAnother({ hasMoney, tokens }: TokenLine, last4: string | undefined): boolean {
  if (tokens.length > 2 && tokens.slice(1).every(({ text }) => /^-+$/.test(text))) return true;
  if (!hasMoney || !last4) return false;
  const numbers = tokens.filter(({ kind, text }) => kind === 'text' && /[\dx*•]{2}\d{4}$/i.test(text));
  return numbers.length > 0 && !numbers.some(({ text }) => text.endsWith(last4));
}

/** A card issuer thanks for a payment, and marks it as a credit among unmarked charges. */
function thanksForPayment({ description, amount }: Entry): boolean {
  return (
    amount?.money.mark !== 'none' &&
    /thank ?you|merci|gracias/i.test(description) &&
    /payment|paiement|pago/i.test(description)
  );
}

/** Plain amounts at merchants, and a minus only on the fewer payments and refunds. */
function runsLikeCard(rows: Entry[]): boolean {
  const marked = (mark: Mark): Entry[] =>
    rows.filter(({ amount, column }) => column === 'amount' && amount?.money.mark === mark);
  const [credits, charges] = [marked('minus'), marked('none')];
  return (
    credits.length <= charges.length &&
    credits.some(({ description }) => REPAYS.test(plain(description))) &&
    credits.filter(({ description }) => REPAYS.test(plain(description)) || describesReversal(description)).length >=
      credits.length / 2 &&
    credits.every(({ description }) => !/withdrawal|\batm\b/i.test(description)) &&
    charges.every(({ description }) => directionOfDescription(description, false) !== 1)
  );
}
