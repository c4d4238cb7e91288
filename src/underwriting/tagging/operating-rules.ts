import type { Category } from '../schema/tags.ts';
import type { Verdict } from './verdict.ts';
import {
  ANY_PROCESSOR,
  CUSTOMER_FINANCIERS,
  categoryIn,
  MARKETPLACES,
  NEVER_DEBT,
  nameIn,
  PAYROLL_SERVICES,
  PROCESSORS,
  TRADES,
} from './vocabulary.ts';
import type { Channel, Wording } from './wording.ts';
import { anyOf } from './words.ts';

// The everyday business: sales, wages, taxes and costs.

/** These lend to the merchant's customers, so what they call funding is a sale. */
export function customerFinancing({ text }: Wording): Verdict | null {
  const counterparty = nameIn(text, CUSTOMER_FINANCIERS);
  const reason = 'A sale that the customer financed';
  return counterparty ? { tag: 'revenue', category: 'card_sales', reason, counterparty } : null;
}

export function platformPayout({ text, channel }: Wording): Verdict | null {
  const processor = nameIn(text, PROCESSORS);
  // Card sales come by ACH, so a wire from some "merchant services" may be a funder's.
  if (channel === 'peer' || (channel === 'wire' && processor === ANY_PROCESSOR)) return null;
  if (processor)
    return { tag: 'revenue', category: 'card_sales', reason: 'A card processor’s payout', counterparty: processor };
  const counterparty = nameIn(text, MARKETPLACES);
  return counterparty
    ? { tag: 'revenue', category: 'marketplace', reason: 'A marketplace’s payout', counterparty }
    : null;
}

const HEALTH_CLAIM = anyOf('HCCLAIMPMT, CLAIM ?PMT, MEDICARE, MEDICAID');
const DEPOSIT = anyOf('E?DEPOSITS?, DEP, COUNTER CREDIT, LOCKBOX');
const RECEIPTS: Partial<Record<Channel, [Category, string]>> = {
  wire: ['wire', 'A wire from a third party'],
  peer: ['peer_to_peer', 'A person-to-person payment from someone who is not an owner'],
  cash: ['cash', 'A cash or ATM deposit'],
  check: ['deposit', 'A check deposit'],
};

export function otherCredit({ text, party, channel }: Wording): Verdict {
  if (HEALTH_CLAIM.test(text))
    return { tag: 'revenue', category: 'insurance_claim', reason: 'A health insurer’s payment' };
  const isPlain =
    channel !== 'ach' && (text === '' || (DEPOSIT.test(text) && (party === '' || /^(?:\S+ )?DEPOSIT/.test(text))));
  const [category, reason] =
    RECEIPTS[channel] ??
    (isPlain ? ['deposit', 'A plain deposit'] : ['customer_payment', 'A payment from a third party']);
  const doubtful = channel === 'transfer' || channel === 'wire' || (category === 'customer_payment' && party === '');
  return {
    tag: 'revenue',
    category,
    reason,
    doubtful,
    fallback: true,
    ...(category === 'cash' && { counterparty: null }),
  };
}

/** Levy is also a surname, so it needs another word or must stand alone. */
const LEVY =
  anyOf(`(?:TAX|IRS|STATE|BANK|ACCOUNT|LEGAL|COURT|DEBIT|OF|FTB|REVENUE) LEVY(?=$| \\d| (?:FUNDS|PAY|DEBIT|HOLD|NOTICE|IRS|TO))
  (?:TAX|IRS) LEVY, ^LEVY(?=$| \\d| (?:FUNDS|PAY|DEBIT|HOLD|IRS|STATE|TAX)), GARNISHMENT, LEGAL ORDER, WRIT, RESTRAINING NOTICE, TAX LIEN`);
const TAX_AGENCY =
  anyOf(`IRS, USATAXPYMT, EFTPS, US TREASURY, INTERNAL REVENUE, COMPTROLLER, COMPTRLR, COMP OF MARYLAND, FRANCHISE TAX, CDTFA, FTB, DTF, EDD, DOR, WEBFILE
  (?:DEPT?|DEPARTMENT|DIV) (?:OF )?(?:REV*|TAX*), (?:[A-Z]{2})?DEPTOFREV*, STATE REVENUE, REVENUE (?:DEPT|DEPARTMENT), CT DRS, EMPLOYMENT DEVEL*, UNEMPLOYMENT
  TAX (?:COLLECTOR|COMMISSION), TAXATION, BOARD OF EQUALIZ*, WORKFORCE COM*, TXWORKFORCE*, COMMWLTHOFPA*, NJ WEB PMT, IFTA`);
const TAX = anyOf(
  'TAX, TAXES, TAXPAY*, TAXPYMT, TAXPMT, TAXDRAFTS?, (?:[A-Z]{2})?(?:SALES|BUS|USE|WH)TAX, WITHHOLD*, EXCISE',
);
const TAX_ADVISER = anyOf('TAX (?:SERVICES?|SVCS?|PREP*|ADVIS*|PROS?|GROUP|SOLUTIONS|&), (?:LIBERTY|TURBO) TAX, CPA');
const PAYROLL = anyOf('PAYROLL?, PAYRLL, PAYRL, WAGES?, SALARY, SALARIES, NET PAY, PAYCHECK, PAYR DD, PR DD, DIR DEP');
const SERVICE_FEE = anyOf('FEES?, INVOICE, EIB, BILLING');
const GAMBLING =
  anyOf(`CASINO, DRAFTKINGS, FANDUEL, BETMGM, SPORTSBOOK, POKER*, BOVADA, BET365, PRIZEPICKS, BETRIVERS, CAESARS, TWINSPIRES
  CHUMBA, GAMBLING, WAGERING`);

export function levy({ text }: Wording): Verdict | null {
  if (!LEVY.test(text)) return null;
  const tag = TAX_AGENCY.test(text) || TAX.test(text) ? 'tax' : 'expense';
  return { tag, category: 'levy', reason: 'Money taken under a levy or legal order' };
}

export function payrollOrTax({ text, channel }: Wording): Verdict | null {
  const service = channel === 'card' || channel === 'peer' ? null : nameIn(text, PAYROLL_SERVICES);
  if (service && SERVICE_FEE.test(text)) {
    return {
      tag: 'expense',
      category: 'professional_services',
      reason: 'A payroll service’s own fee',
      counterparty: service,
    };
  }
  if (service) {
    const category = TAX.test(text) || /\bTPS\b/.test(text) ? 'payroll_tax' : 'wages';
    return { tag: 'payroll', category, reason: `Paid through ${service}, a payroll service`, counterparty: service };
  }
  const saysTax = TAX.test(text) && channel !== 'card' && !TAX_ADVISER.test(text);
  const isShop = channel === 'card' && /\b(?:EDD|DOR|DTF|FTB)\b/.test(text);
  if ((TAX_AGENCY.test(text) && !isShop) || saysTax) return { tag: 'tax', category: 'tax', reason: 'A tax payment' };
  return PAYROLL.test(text) && channel !== 'card'
    ? { tag: 'payroll', category: 'wages', reason: 'Worded as payroll' }
    : null;
}

export function processorDebit({ text, channel }: Wording): Verdict | null {
  const counterparty = channel === 'card' || channel === 'peer' ? null : nameIn(text, PROCESSORS);
  if (!counterparty) return null;
  // Funders call themselves "merchant services" too, which the pattern of debits may yet show.
  const fallback = counterparty === ANY_PROCESSOR;
  return {
    tag: 'expense',
    category: 'processor_fee',
    reason: 'Charged by a payment processor',
    counterparty,
    fallback,
  };
}

const PAYMENTS: Partial<Record<Channel, [Category, string]>> = {
  card: ['card_purchase', 'A card purchase'],
  check: ['check', 'A check'],
  cash: ['cash', 'A cash withdrawal'],
  wire: ['wire', 'A wire to a third party'],
  peer: ['peer_to_peer', 'A person-to-person payment to someone who is not an owner'],
};

export function otherDebit({ text, channel }: Wording): Verdict {
  if (GAMBLING.test(text)) return { tag: 'expense', category: 'gambling', reason: 'Paid to a casino or betting site' };
  const trade = channel === 'cash' ? null : (categoryIn(text, NEVER_DEBT) ?? categoryIn(text, TRADES));
  if (trade && trade !== 'other') {
    return {
      tag: 'expense',
      category: trade,
      reason: `The wording suggests ${trade.replaceAll('_', ' ')}`,
      fallback: true,
    };
  }
  const [category, reason] = PAYMENTS[text === '' ? 'check' : channel] ?? ['other', 'A payment to a third party'];
  const doubtful = channel === 'transfer' || channel === 'wire';
  return {
    tag: 'expense',
    category,
    reason,
    doubtful,
    fallback: true,
    ...(channel === 'cash' && { counterparty: null }),
  };
}
