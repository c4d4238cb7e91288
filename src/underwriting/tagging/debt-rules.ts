import type { RevenuePolicy } from '../policy.ts';
import type { PositionType } from '../schema/positions.ts';
import type { Direction } from '../schema/tags.ts';
import type { FunderFinder } from './registry.ts';
import type { Lender, Verdict } from './verdict.ts';
import {
  ANY_PROCESSOR,
  CARD_ISSUERS,
  categoryIn,
  MARKETPLACES,
  NEVER_DEBT,
  nameIn,
  PROCESSORS,
  TRADES,
  TRANSFER,
} from './vocabulary.ts';
import type { Wording } from './wording.ts';
import { anyOf, titleCase } from './words.ts';

const DEBT_WORDS: [PositionType, RegExp][] = [
  [
    'collection',
    anyOf(
      'DEBT (?:SETTLE*|RELIEF|RESOL*|RESTRUCT*|COLLECT*|RECOVERY), COLLECTION (?:AGENCY|BUREAU), (?:ASSET|CREDIT) RECOVERY',
    ),
  ],
  ['factoring', anyOf('FACTORING, FACTORS')],
  ['mortgage', anyOf('MORTGAGE, MTGE?, HOME LOANS?')],
  ['auto', anyOf('(?:AUTO|VEHICLE|TRUCK|CAR|MOTOR) (?:LOANS?|LN|NOTE|FIN|FINANC*|LEASE|CREDIT), TRUCK (?:PMT|PYMT)')],
  [
    'line_of_credit',
    anyOf(
      'LINE OF CREDIT, CREDIT LINE, (?:TO|FROM) (?:LOC|BUSINESS LINE), R?LOC (?:PAYMENT|PMT|PYMT|ADVANCE|DRAW), (?:LOC|LINE) INT(?:EREST)?, HELOC',
    ),
  ],
  [
    'lease',
    anyOf(
      'LEASE, LEASING, LEASE(?:DIRECT|PMT|PYMT|PAY|SERVICES), (?:EQUIP*|EQPT?) (?:FI|FIN|FINANC*|LSE|PMT|PYMT|NOTE), LSE (?:PMT|PYMT)',
    ),
  ],
  ['mca', anyOf('MCA, MERCHANT (?:CASH|ADVANCE)')],
  [
    'term_loan',
    anyOf(`(?:MICRO)?LOANS?, (?:TO|FROM) LN, NOTE PROCEEDS, ^PRINCIPAL (?:PAYMENT|PMT)
      LOAN ?(?:PMT|PYMT|PAYMT|PAYMENT|PAY), (?:LN|NOTE) (?:PMT|PYMT|PAYMT|PAYMENT), (?:TERM|COMM|COML) (?:LN|NOTE)
      PRIN(?:CIPAL)? (?:& |AND )?INT(?:EREST)?`),
  ],
];
/** A credit that says "lease" or "mortgage" is more likely a tenant or a customer than a lender. */
const NEVER_FUNDING: PositionType[] = ['collection', 'mortgage', 'auto', 'lease'];
/** One funder may offer all of these, so its rows' own words say which. */
const SOLD_SIDE_BY_SIDE: PositionType[] = ['mca', 'term_loan', 'line_of_credit'];
const PLATFORM_LENDING = anyOf('(?:WORKING)?CAP(?:ITAL|\\d+)?, LOANS?, FINANCING, LENDING');
const ALSO_A_BANK = anyOf('BLUEVINE, LIVE OAK, BAYFIRST, NEWTEK');
const FINANCED_COST = anyOf('INSUR*, INS, PREM, PREMIUM (?:FIN*|LOAN), IPFS, AFCO, FLOOR ?PLAN*, NEXTGEAR, 401 ?K');
const PREMISES = anyOf('REIT, NNN, CENTER, COMMONS, TOWERS?, BUILDING, BLDG, (?:STORE|OFFICE|SUITE|SHOP) LEASE');
const PAYS_A_BILL = anyOf('INVOICE, VENDOR (?:PAY*|PMT), AP (?:PAYMENT|PMT), PAYABLES, CLAIM');
const FUNDERS_FEE = anyOf('FEES?');

export function lenderIn(wording: Wording, direction: Direction, findFunder: FunderFinder): Lender | null {
  const { text, channel } = wording;
  const isOwnAccount =
    ALSO_A_BANK.test(text) && channel !== 'wire' && (TRANSFER.test(text) || /\bCHECKING\b/.test(text));
  if (isOwnAccount) return null;
  const isBankPayment = channel !== 'card' && channel !== 'cash';
  const lender =
    registeredLender(wording, findFunder) ??
    (isBankPayment ? (lendingPlatform(wording, findFunder) ?? wordedLender(wording, direction)) : null);
  return lender && direction === 'credit' && paysAsCustomer(lender, text) ? null : lender;
}

/** Lenders buy things too, and a car or home lender pays the dealer or the roofer, not its borrower. */
function paysAsCustomer({ type }: Lender, text: string): boolean {
  return type === 'auto' || type === 'mortgage' || (type !== 'factoring' && PAYS_A_BILL.test(text));
}

function registeredLender({ text, channel }: Wording, findFunder: FunderFinder): Lender | null {
  const funder = findFunder(text);
  if (!funder) return null;
  // Funders seldom take cards, and a shop can share a name with one: Chase Auto Parts.
  const mayBeShop = !funder.name.includes(' ') || categoryIn(text, TRADES) !== null;
  if (channel === 'card' && funder.type !== 'collection' && mayBeShop) return null;
  // A supplier may share a one-word name or alias, and its entry gives it away.
  if (/ RENT\b/.test(text) || (funder.type === 'mca' && /\bINVOICE\b/.test(text))) return null;
  const said = DEBT_WORDS.find(([, words]) => words.test(text))?.[0];
  const type = said && SOLD_SIDE_BY_SIDE.includes(said) && SOLD_SIDE_BY_SIDE.includes(funder.type) ? said : funder.type;
  return { name: funder.name, type, found_by: 'registry', reason: `${funder.name} is in the funder registry` };
}

/** These both process payments and lend, so only a lending word makes them a lender. */
function lendingPlatform({ text }: Wording, findFunder: FunderFinder): Lender | null {
  const platform = PLATFORM_LENDING.test(text) ? (nameIn(text, PROCESSORS) ?? nameIn(text, MARKETPLACES)) : null;
  if (!platform || platform === ANY_PROCESSOR) return null;
  const funder = findFunder(`${platform.toUpperCase()} CAPITAL`);
  const type = /\b(?:LOANS?|FINANCING)\b/.test(text) ? 'term_loan' : 'mca';
  const reason = `Names ${platform}’s financing, not its payouts`;
  return { name: funder?.name ?? `${platform} Capital`, type, found_by: 'wording', reason };
}

function wordedLender({ text, party }: Wording, direction: Direction): Lender | null {
  const [type, pattern] = DEBT_WORDS.find(([, words]) => words.test(text)) ?? [];
  if (!type || !pattern) return null;
  if (direction === 'credit' && NEVER_FUNDING.includes(type)) return null;
  if (type !== 'mortgage' && type !== 'factoring' && isRunningCost(type, text)) return null;
  const said = pattern.exec(text)?.[0] ?? '';
  return { name: titleCase(party || said), type, found_by: 'wording', reason: `Says “${said.toLowerCase()}”` };
}

/** A landlord's entry may say "lease" and a premium financier's "loan", but Plaza Bank's loan is a loan. */
function isRunningCost(type: PositionType, text: string): boolean {
  if (/\bBANK\b/.test(text)) return false;
  if (FINANCED_COST.test(text)) return true;
  if (type !== 'lease') return /\bINVOICE\b/.test(text);
  if (/\b(?:TRUCK|EQUIP)/.test(text)) return false;
  const cost = categoryIn(text, NEVER_DEBT);
  return cost === 'rent' || PREMISES.test(text) || (cost !== null && !/\bLEASING\b/.test(text));
}

export function debtVerdict(lender: Lender, direction: Direction): Verdict {
  const category =
    lender.type === 'collection' ? 'debt_settlement' : lender.type === 'factoring' ? 'factoring' : 'financing';
  return {
    tag: direction === 'credit' ? 'loan_disbursement' : 'loan_payment',
    category: lender.type === 'card' ? 'card_payment' : category,
    reason: lender.reason,
    counterparty: lender.name,
    lender,
  };
}

/** A row that names a lender, as the policy would have it. */
export function lenderVerdict(lender: Lender, { text }: Wording, direction: Direction, policy: RevenuePolicy): Verdict {
  const counterparty = lender.name;
  if (lender.type === 'factoring' && policy.factoring_is_revenue) {
    return direction === 'credit'
      ? {
          tag: 'revenue',
          category: 'factoring',
          reason: 'Invoices sold to a factor, which count as revenue',
          counterparty,
        }
      : {
          tag: 'expense',
          category: 'factoring',
          reason: 'Paid to a factor whose credits count as revenue',
          counterparty,
        };
  }
  if (direction === 'debit' && FUNDERS_FEE.test(text)) {
    return { tag: 'expense', category: 'financing', reason: 'A lender’s fee, which is not a payment', counterparty };
  }
  return debtVerdict(lender, direction);
}

export function cardPayment({ text, channel, party }: Wording, policy: RevenuePolicy): Verdict | null {
  const issuer = channel === 'card' || channel === 'cash' || channel === 'peer' ? null : nameIn(text, CARD_ISSUERS);
  if (!issuer) return null;
  return cardVerdict(issuer === 'Credit card' && party ? titleCase(party) : issuer, policy);
}

export function cardVerdict(name: string, policy: RevenuePolicy): Verdict {
  const reason = 'A payment to a credit card';
  return policy.card_payments_are_debt
    ? debtVerdict({ name, type: 'card', found_by: 'wording', reason }, 'debit')
    : { tag: 'expense', category: 'card_payment', reason, counterparty: name };
}
