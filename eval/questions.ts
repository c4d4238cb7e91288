// The answers come from each sample's truth.json, which was written with its statements. No code of the product is used.

export interface Truth {
  accounts: { last4: string; statements: { closing_balance: number; transactions: Row[] }[] }[];
  positions: { lender: string; total_paid: number }[];
  analytics: Record<string, number>;
}

interface Row {
  date: string;
  amount: number;
  tag: string;
}

export interface Question {
  text: string;
  answer: number | string;
  /** How far a number may be off. */
  tolerance: number;
  /** The ending of a file that the turn must also save. */
  file?: string;
}

const CENT = 0.005;

const total = (rows: Row[]): number => rows.reduce((cents, { amount }) => cents + Math.round(amount * 100), 0) / 100;
const money = (text: string, answer: number): Question => ({ text, answer, tolerance: CENT });
const exact = (text: string, answer: number | string): Question => ({ text, answer, tolerance: 0 });
const percent = (text: string, share: number): Question => ({ text, answer: share * 100, tolerance: 0.051 });

export function questionsAbout(truth: Truth): Question[] {
  const rows = truth.accounts.flatMap(({ statements }) => statements.flatMap(({ transactions }) => transactions));
  return [...lookUps(truth), ...computations(truth, rows), ...aboutMonths(rows), ...aboutDebts(truth)];
}

/** Figures that the Book already holds. */
function lookUps({ analytics }: Truth): Question[] {
  const figure = (name: string): number => analytics[name] ?? Number.NaN;
  return [
    money('What is the true revenue over the whole period?', figure('true_revenue')),
    money('What is the average daily balance?', figure('average_daily_balance')),
    exact('On how many days did an account end below zero?', figure('days_negative')),
    exact('How many items were returned unpaid?', figure('nsf_count')),
  ];
}

function computations({ accounts }: Truth, rows: Row[]): Question[] {
  const tagged = (...tags: string[]): Row[] => rows.filter(({ tag }) => tags.includes(tag));
  const revenue = tagged('revenue').toSorted((a, b) => b.amount - a.amount);
  const credits = rows.filter(({ amount }) => amount > 0);
  const closing = accounts.reduce((sum, { statements }) => sum + (statements.at(-1)?.closing_balance ?? 0), 0);
  return [
    money('What do the five largest revenue deposits add up to?', total(revenue.slice(0, 5))),
    money('How much was charged in NSF and overdraft fees together?', -total(tagged('nsf_fee', 'overdraft_fee'))),
    money('How much was in all accounts together at the end of the last statement?', closing),
    exact('How many debits were for $1,000 or more?', rows.filter(({ amount }) => amount <= -1000).length),
    percent(
      'What percentage of all money deposited was not tagged as revenue? Give one decimal place.',
      1 - total(revenue) / total(credits),
    ),
  ];
}

function aboutMonths(rows: Row[]): Question[] {
  const months = [...new Set(rows.map(({ date }) => date.slice(0, 7)))].sort();
  const inMonth = (month: string | undefined): Row[] => rows.filter(({ date }) => date.slice(0, 7) === month);
  const revenueIn = (month: string): number =>
    total(inMonth(month).filter(({ tag }) => tag === 'revenue' || tag === 'returned_deposit'));
  const best = months.reduce((a, b) => (revenueIn(b) > revenueIn(a) ? b : a));
  return [
    exact('Which calendar month had the highest true revenue? Write it as YYYY-MM.', best),
    money(`What was the net cash flow in ${months[1]}? It is negative if more went out.`, total(inMonth(months[1]))),
  ];
}

function aboutDebts({ positions }: Truth): Question[] {
  return [
    exact('How many loans or advances is the business paying?', positions.length),
    ...positions.map(({ lender, total_paid }) => money(`How much was paid to ${lender}, net of returns?`, total_paid)),
  ];
}

/** Each starts a playbook, and asks for a figure that following it must come upon. */
export function playbookQuestions({ analytics, positions }: Truth): Question[] {
  const renewals = positions.slice(0, 1).map(({ lender, total_paid }) => {
    return money(
      `/renewal Ours is ${lender}. How much has it been paid in these statements, net of returns?`,
      total_paid,
    );
  });
  return [
    exact('/stacking How many loans or advances is the business paying, with any that you find?', positions.length),
    {
      ...money('/memo Also state the true revenue over the whole period.', analytics.true_revenue ?? Number.NaN),
      file: '.docx',
    },
    ...renewals,
  ];
}

/** How the samples are decided, so that there is a portfolio to ask about. */
export const DEALS = {
  bakery: { broker: 'Northgate', deal_status: 'funded', outcome: 'paid_off' },
  contractor: { broker: 'Southbank', deal_status: 'declined', outcome: undefined },
  restaurant: { broker: 'Southbank', deal_status: 'funded', outcome: 'defaulted' },
};

export function portfolioQuestions(truths: Record<keyof typeof DEALS, Truth>): Question[] {
  const books = Object.entries(truths);
  const revenue = books.reduce((sum, [, { analytics }]) => sum + (analytics.true_revenue ?? Number.NaN), 0);
  const lender = truths.restaurant.positions[0]?.lender;
  const payers = books.filter(([, { positions }]) => positions.some((position) => position.lender === lender));
  const rows = truths.contractor.accounts.flatMap(({ statements }) =>
    statements.flatMap(({ transactions }) => transactions),
  );
  return [
    percent('What percentage of the deals from the broker Southbank did we approve or fund?', 1 / 2),
    money('What does the true revenue of all Books add up to?', revenue),
    exact(`How many of our Books pay ${lender}?`, payers.length),
    exact('Which Book was funded and then defaulted? Give its name.', 'restaurant'),
    money(
      'What was the largest single deposit in the Book that we declined?',
      Math.max(...rows.map(({ amount }) => amount)),
    ),
  ];
}

export const ANSWER_FORMAT = 'End your reply with a line of the form "ANSWER: value", with nothing else on it.';

/** Only the last ANSWER line counts, so a reply cannot pass by naming many figures. */
export function isRight(reply: string, { answer, tolerance }: Question): boolean {
  const given = [...reply.matchAll(/ANSWER\W*?:(.*)/g)].at(-1)?.[1]?.replace(/[\s*`$,%]|\.\s*$/g, '');
  if (!given) return false;
  if (typeof answer === 'string') return given === answer;
  return Math.abs(Number(given.replace('−', '-')) - answer) <= tolerance;
}
