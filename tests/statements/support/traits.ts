import { AMERICAN, OTHER_LANGUAGES } from './languages.ts';
import type { Random } from './random.ts';

export type Traits = ReturnType<typeof randomTraits>;

/** A layout that no bank has, made of traits that banks do have. */
export function randomTraits(random: Random) {
  const language = random.chance(0.6) ? AMERICAN : random.pick(OTHER_LANGUAGES);
  const isAmerican = language === AMERICAN;
  const isCard = isAmerican && random.chance(0.2);
  const ledgerSigns = ['columns', 'columns', 'minus', 'suffix', 'flag', 'balance'] as const;
  const signs = isCard
    ? random.pick(['sections', 'minus', 'suffix'])
    : isAmerican && random.chance(0.4)
      ? 'sections'
      : random.pick(ledgerSigns);
  const isLedger = signs !== 'sections' && !isCard;
  const balances = signs === 'balance' ? 'row' : isLedger ? random.pick(['row', 'row', 'day', 'none']) : 'none';
  const newestFirst = isLedger && random.chance(0.2);
  const summary = random.pick(isLedger ? ['list', 'across', 'after', 'in table'] : ['list', 'across']);
  const amountFirst = signs === 'sections' && random.chance(0.3);
  return {
    language,
    isCard,
    signs,
    balances,
    newestFirst,
    summary,
    amountFirst,
    face: random.pick(['Helvetica', 'Helvetica', 'TimesRoman', 'Courier']),
    size: random.pick([7, 7.5, 8]),
    rowPitch: random.pick([1.25, 1.5, 1.9, 2.4]),
    dateForm: random.pick(language.dateForms),
    dateOncePerDay: isLedger && random.chance(0.25),
    secondDate: !amountFirst && random.chance(0.2),
    thousands: random.pick(language.thousands),
    minus: random.pick(['-#', '#-', '(#)', '–#', '- #']),
    symbol: random.chance(0.3),
    signedSections: random.chance(0.3),
    inBeforeOut: random.chance(0.3),
    emptyCell: random.pick(['', '', '', '-', 'zero']),
    wrap: random.pick(['none', 'below', 'below', 'amount last', 'centered']),
    titleAlignment: random.pick(['right', 'right', 'center', 'left']),
    titlesOnEveryPage: random.chance(0.75),
    untitled: isLedger && balances === 'row' && signs !== 'flag' && random.chance(0.1),
    laterPageShift: random.pick([0, 0, 0, -14, 12]),
    carriesForward: balances === 'row' && !newestFirst && random.chance(0.3),
    totals: random.chance(0.6),
    checkGrid: isAmerican && !isCard ? random.pick(signs === 'sections' ? [0, 1, 2, 3] : [0, 0, 3]) : 0,
    checkOrder: random.pick([
      ['number', 'date', 'amount'],
      ['date', 'number', 'amount'],
      ['number', 'amount', 'date'],
    ]),
    dailyGrid: isAmerican && !isCard && balances === 'none' && random.chance(0.6),
    returnedMemo: isAmerican && !isCard && random.chance(0.2),
    pending: isAmerican && newestFirst && random.chance(0.6),
    smallPrint: isAmerican && random.chance(0.6),
    accounts: isCard ? 1 : random.pick([1, 1, 1, 2, 3]),
    months: random.pick([1, 1, 1, 2]),
    words: {
      period: random.pick(language.period),
      account: random.pick(language.account),
      date: random.pick(language.date),
      description: random.pick(language.description),
      amount: random.pick(language.amount),
      balance: random.pick(language.balance),
      outAndIn: random.pick(language.outAndIn),
      openingAndClosing: isCard ? ['Previous Balance', 'New Balance'] : random.pick(language.openingAndClosing),
      sections: isCard
        ? random.pick([
            ['Purchases', 'Payments and Other Credits'],
            ['New Charges', 'Payments'],
          ])
        : random.pick([
            ['Withdrawals and other debits', 'Deposits and other credits'],
            ['ACH Deductions', 'ACH Additions'],
            ['Electronic Payments', 'Electronic Deposits'],
            ['OTHER DEBITS', 'CREDITS'],
          ]),
    },
  };
}
