import type { BookRow } from '../../books/book-row.ts';
import { dayOf } from '../../books/today.ts';
import { dayName, inWords, UNKNOWN } from '../../books/workbook/wording.ts';
import { type Cents, formatMoney, subtract, sumOf, ZERO } from '../../ledger/money.ts';
import { sayCount, sayPercent } from '../../ledger/phrasing.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import type { SavedOffer } from '../offers/offers.ts';
import { PAYMENT_DAYS, sayApr, sayPayments } from '../offers/wording.ts';
import { type Area, heading, paragraph, wholePage } from '../pdf/blocks.ts';
import { Pen } from '../pdf/pen.ts';
import { creditorOf } from './compose.ts';
import { letterSettings } from './templates.ts';

type Row = [name: string, figure: string, explanation: string];

const NAME_WIDTH = 140;
const FIGURE_WIDTH = 100;

/** The items that New York and California ask for, in their order and in our own words. */
export async function offerSheetOf(platform: Platform, book: BookRow, offer: SavedOffer): Promise<Uint8Array> {
  const settings = await readSetting(platform, book.organisation_id, letterSettings);
  const funder = await creditorOf(platform.db, book.organisation_id, settings);
  const pen = await Pen.open();
  const area = wholePage();
  const recipient = offer.business.name ?? book.name;
  const title = offer.product === 'advance' ? 'Offer of sales-based financing' : 'Offer of a term loan';
  pen.document.setTitle(`${title} for ${recipient}`);
  pen.document.setProducer('Underwright');
  pen.line(title, area.x, area.top, area.width, { size: 17, bold: true, color: 'navy' });
  area.top += 25;
  paragraph(pen, area, `From ${funder} to ${[recipient, offer.business.address].filter(Boolean).join(', ')}`, 2);
  const validity = offer.expires_on ? ` It is open until ${dayName(offer.expires_on)}.` : '';
  const dated = `Offer ${offer.number}, made on ${dayName(dayOf(offer.created_at))}.${validity}`;
  paragraph(pen, area, `${dated} Its figures assume funding on ${dayName(offer.funding_date)}.`, 2, { color: 'muted' });
  if (offer.status === 'withdrawn') paragraph(pen, area, 'This offer was withdrawn.', 1, { bold: true, color: 'bad' });

  drawRows(pen, area, 'Summary', [...priceRows(offer), ...conditionRows(offer, funder)]);
  drawRows(pen, area, 'Where the money goes', itemisation(offer));
  drawSignature(pen, area);
  return pen.save();
}

function priceRows(offer: SavedOffer): Row[] {
  const money = (amount: Cents | null): string => sayMoney(amount, offer);
  const isAdvance = offer.product === 'advance';
  const estimated = (name: string): string => (isAdvance ? `Estimated ${name}` : inWords(name));
  const share =
    isAdvance && offer.holdback !== null
      ? ` They come to about ${sayPercent(offer.holdback)} of your average monthly revenue of ${money(offer.average_monthly_revenue)}.`
      : '';
  const interest = isAdvance
    ? 'It is not an interest rate.'
    : `Your interest rate is ${sayPercent(offer.interest_rate ?? 0)}.`;
  const cost = `${money(subtract(offer.payback, offer.amount))} ${isAdvance ? 'for the advance' : 'of interest'}`;
  const [first, last] = [offer.schedule[0], offer.schedule.at(-1)].map((payment) => payment && dayName(payment.date));
  const closed =
    offer.frequency === 'daily'
      ? 'None is taken on a weekend or bank holiday.'
      : 'One that is due on a weekend or bank holiday is taken on the next banking day.';
  const rows: (Row | false)[] = [
    [
      'Funding provided',
      money(offer.amount_financed),
      `After fees. ${money(offer.net_after_payoffs)} of it is paid directly to you.`,
    ],
    [
      estimated('annual percentage rate'),
      sayApr(offer),
      `The cost as a yearly rate, from the funding, the fees and the dates of the payments. ${interest}`,
    ],
    ['Finance charge', money(offer.finance_charge), `The whole cost: ${cost}, and ${money(offer.fees)} of fees.`],
    [estimated('total of payments'), money(offer.payback), 'All that you pay, if each payment is made when it is due.'],
    offer.frequency !== 'monthly' && [
      estimated('monthly cost'),
      money(offer.monthly_payment),
      'Payments are not monthly. This is their total in an average month.',
    ],
    [
      estimated('payment'),
      money(offer.payment),
      `${sayPayments(offer)}. The last is ${money(offer.last_payment)}.${share}`,
    ],
    ['Payment terms', '', `Payments are taken ${PAYMENT_DAYS[offer.frequency]}, from ${first} to ${last}. ${closed}`],
    [estimated('term'), sayTerm(offer.term_days), 'From the funding to the last payment.'],
  ];
  return rows.filter((row) => row !== false);
}

function conditionRows(offer: SavedOffer, funder: string): Row[] {
  const { prepayment, avoidable_fees, collateral, refinanced_charges } = offer.conditions;
  const early =
    offer.product === 'advance'
      ? `Unless you are given a discount, paying early leaves the whole finance charge owed: up to ${sayMoney(offer.finance_charge, offer)}.`
      : 'If you pay early you owe no interest for the time that is left. Fees that were kept back are not returned.';
  const refinanced = `Part of this funding pays off other financing. ${refinanced_charges === undefined ? 'That may include' : 'This much of that is'} finance charges that you have not yet paid, and the new finance charge applies to them too.`;
  const rows: (Row | false)[] = [
    ['Prepayment: finance charge', '', early],
    [
      'Prepayment: discounts and fees',
      '',
      prepayment || 'Any discount or fee for paying early is set out in your agreement.',
    ],
    ['Avoidable fees', '', avoidable_fees || 'Any fee for a late or returned payment is set out in your agreement.'],
    ['Collateral', '', collateral || 'Any security interest or personal guarantee is set out in your agreement.'],
    offer.payoffs.length > 0 && [
      'Refinanced charges',
      refinanced_charges === undefined ? '' : sayMoney(refinanced_charges, offer),
      refinanced,
    ],
    offer.commission > 0 && [
      'Broker',
      sayMoney(offer.commission, offer),
      `${funder} pays this to the broker. It is not taken from your funding.`,
    ],
  ];
  return rows.filter((row) => row !== false);
}

function sayMoney(amount: Cents | null, { currency }: SavedOffer): string {
  return amount === null ? UNKNOWN : formatMoney(amount, currency);
}

/** California states a term of up to a year in days, and a longer one in years and months. */
function sayTerm(days: number): string {
  if (days <= 365) return sayCount(days, 'day');
  const months = Math.round(days / (365 / 12));
  return `${sayCount(Math.floor(months / 12), 'year')}, ${sayCount(months % 12, 'month')}`;
}

function itemisation(offer: SavedOffer): Row[] {
  const { amount, fees, payoffs, net_after_payoffs } = offer;
  const money = (value: Cents | null): string => sayMoney(value, offer);
  const paid = payoffs.map(
    (payoff) => `${payoff.lender} ${money(payoff.amount)}${payoff.estimated ? ' (an estimate)' : ''}`,
  );
  const paidOff = sumOf(payoffs, (payoff) => payoff.amount ?? ZERO);
  return [
    ['Amount', money(amount), ''],
    ['Less fees', money(fees), ''],
    ...(payoffs.length > 0 ? [['Less paid on your behalf', money(paidOff), paid.join('; ')] satisfies Row] : []),
    [
      'Paid directly to you',
      money(net_after_payoffs),
      payoffs.some(({ estimated }) => estimated) ? 'This may change when the payoff letters arrive.' : '',
    ],
  ];
}

function drawRows(pen: Pen, area: Area, title: string, rows: Row[]): void {
  heading(pen, area, title);
  for (const [name, figure, explanation] of rows) {
    const top = area.top + 3;
    const left = { ...area, top, width: NAME_WIDTH - 6 };
    const right = {
      ...area,
      top,
      x: area.x + NAME_WIDTH + FIGURE_WIDTH,
      width: area.width - NAME_WIDTH - FIGURE_WIDTH,
    };
    paragraph(pen, left, name, 2, { bold: true });
    pen.line(figure, area.x + NAME_WIDTH, top - 1, FIGURE_WIDTH - 12, { size: 9.5, bold: true, align: 'right' });
    paragraph(pen, right, explanation, 8);
    area.top = Math.max(left.top, right.top) + 4;
    pen.box(area.x, area.top - 0.4, area.width, 0.4, 'rule');
  }
}

function drawSignature(pen: Pen, area: Area): void {
  area.top += 14;
  paragraph(
    pen,
    area,
    'By signing you confirm that you received this information. It does not bind you to accept the offer.',
    2,
  );
  area.top += 26;
  for (const [label, x, width] of [
    ['Recipient’s signature', 0, 340],
    ['Date', 370, 170],
  ] as const) {
    pen.box(area.x + x, area.top, width, 0.6, 'ink');
    pen.line(label, area.x + x, area.top + 3, width, { size: 7, color: 'muted' });
  }
}
