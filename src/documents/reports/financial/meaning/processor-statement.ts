import { cents } from '../../../../ledger/money.ts';
import type { ReportLine } from '../../../facts/financial-facts.ts';
import { type Agree, addedUp, amountOf, type Figure, type Findings, gapIn, unsigned, wordingOf } from './column.ts';

/** The column of a figure that has only its label. */
export const SUMMARY_COLUMN = 'summary';

const WORDINGS = {
  gross_volume:
    /^(?!.*\b(?:net|tax|fees?|average|avg|ytd|year|cash|count|number|items|refunds?|returns?)\b)(?:.*\b(?:gross|volume|submitted|processed)\b.*|(?:total )?(?:amount of )?(?:(?:credit |bank ?)?card )?(?:sales|charges|payments)(?: amount| received)?)$/,
  refunds:
    /^(?:total |less |amount of )?(?:refunds?|returns?|credits)(?: (?:and|amount|returns|refunds|credits|issued|sent))*$/,
  chargebacks: /^(?:total |less )?(?:chargebacks?|disputes?)(?: (?:and|amount|reversals|disputes|chargebacks))*$/,
  fees: /^(?:total |less )?(?:\w+ |charges and )?fees?(?: (?:charged|paid|due|deducted|and charges|amount))?$/,
  net_deposits:
    /^(?!.*\b(?:fees?|date|ytd)\b).*\b(?:funded|deposit(?:s|ed)?|payouts?|paid out|settled|settlement|transfer(?:red|s to bank))\b|^net(?: total| amount| proceeds)?$/,
};
type Field = keyof typeof WORDINGS;

/** What is taken from the sales before they reach the bank, apart from the fields. */
const OTHER_DEDUCTIONS = /adjust|third party|reserve|withh|hold|advance|capital|loan|tips|tax|balance/;

interface Labelled {
  wording: string;
  figure: Figure;
}

export function processorStatement(lines: readonly ReportLine[], agree: Agree): Findings {
  const summary = lines.flatMap(({ label, values }) =>
    values.flatMap((figure) => (figure.column === SUMMARY_COLUMN ? { wording: wordingOf(label), figure } : [])),
  );
  const columns = columnTotals(lines, agree);
  const candidates = (field: Field): Figure[] => {
    const named = [...summary, ...columns].filter(({ wording }) => WORDINGS[field].test(wording));
    // Sales are the largest of their figures; of the others, a total is worth more than a part.
    const strength = ({ wording }: Labelled): number =>
      Number((field === 'gross_volume' ? /gross|submitted/ : /total|^net \w/).test(wording));
    const size = ({ figure }: Labelled): number => (field === 'gross_volume' ? figure.amount : 0);
    return named.toSorted((a, b) => strength(b) - strength(a) || size(b) - size(a)).map(({ figure }) => figure);
  };
  const [gross, net] = [candidates('gross_volume'), candidates('net_deposits').flatMap((each) => unsigned(each) ?? [])];
  const [refunds, chargebacks, fees] = (['refunds', 'chargebacks', 'fees'] as const).map((field) =>
    unsigned(candidates(field)[0]),
  );

  // Fees may be billed apart at the month's end, so any of the deductions may lie between sales and deposits.
  const others = [...summary, ...columns]
    .filter(({ wording }) => OTHER_DEDUCTIONS.test(wording) || /fees?\b/.test(wording))
    .map(({ figure }) => figure);
  const deductions = [refunds, chargebacks, fees, ...others.slice(0, 6)].flatMap((figure) => figure?.amount || []);
  const differences = deductions.reduce((all, amount) => all.flatMap((one) => [one, one + amount, one - amount]), [0]);
  const leadsTo = (sales: Figure, paid: Figure): boolean =>
    differences.some((each) => agree(sales.amount - each, paid.amount, 2));
  const [volume] = gross;
  const paid = net.find((figure) => volume && leadsTo(volume, figure));
  const gaps: string[] = [];
  if (volume && net[0] && !paid) {
    const left = cents(volume.amount - amountOf([refunds, chargebacks, fees].flatMap((figure) => figure ?? [])));
    gaps.push(gapIn('Net deposits', net[0].amount, 'sales less refunds, chargebacks and fees are', left));
  } else if (volume && gross.some(({ amount }) => amount > volume.amount)) {
    gaps.push('More than one figure on it could be the gross volume.');
  }
  return {
    figures: { gross_volume: volume, refunds, chargebacks, fees, net_deposits: paid ?? net[0] },
    gaps: [...gaps, ...columns.flatMap(({ gap }) => gap ?? [])],
    proven: paid !== undefined,
  };
}

/** The total of each column of each table of days or card brands, under the column's heading. */
function columnTotals(lines: readonly ReportLine[], agree: Agree): (Labelled & { gap?: string })[] {
  const totals: (Labelled & { gap?: string })[] = [];
  const open = new Map<string, Figure[]>();
  for (const { label, role, values } of lines) {
    if (role === 'heading') open.clear();
    for (const figure of values.filter(({ column }) => column !== SUMMARY_COLUMN)) {
      const above = open.get(figure.column) ?? [];
      open.set(figure.column, role === 'total' ? [] : [...above, figure]);
      if (role !== 'total') continue;
      const wording = wordingOf(figure.column);
      const differs =
        above.length > 0 && WORDINGS.gross_volume.test(wording) && !agree(amountOf(above), figure.amount, above.length);
      const gap = gapIn(`${label}, ${figure.column}`, figure.amount, 'its lines add up to', amountOf(above));
      totals.push({ wording, figure, ...(differs && { gap }) });
    }
  }
  const untotalled = [...open].flatMap(([column, figures]) => {
    const figure = totals.length === 0 && addedUp(figures);
    return figure ? { wording: wordingOf(column), figure } : [];
  });
  return [...totals, ...untotalled];
}
