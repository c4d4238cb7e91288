import { groupBy } from '../../../common/collections.ts';
import type { Figure } from '../../tables/figures.ts';
import { signedAmount } from '../../values/money.ts';
import { productOn } from '../details/account-type.ts';
import { figuresInOverview, ownFigures, type Part } from './cut-into-parts.ts';

/** Joins parts that are pieces of one statement: a summary apart from its rows, or rows apart from each other. */
export function joinParts(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const owner = ownerOf(part, joined);
    if (owner) absorb(owner, part);
    else joined.push(part);
  }
  const groups = [...groupBy(joined, (part) => part.combined).values()];
  return groups.flatMap(withoutOverviews).filter((part) => part.rows.length > 0 || part.lines.length > 0);
}

function openingsOf(part: Part): Figure[] {
  const firstRow = part.rows[0]?.line.index ?? Infinity;
  return ownFigures(part, 'opening', 'forward').filter(({ kind, line }) => kind === 'opening' || line.index < firstRow);
}

function ownerOf(part: Part, earlier: Part[]): Part | undefined {
  const previous = earlier.at(-1);
  if (!previous) return undefined;
  const siblings = earlier.slice(-20).filter(({ combined }) => combined === part.combined);
  const openings = openingsOf(part).map(({ token }) => token.money.magnitude);
  if (openings.length > 0) {
    // Combined statements may print every summary first, and then each account's rows.
    const isItsSummary = (other: Part): boolean =>
      other.rows.length === 0 &&
      !differ(other, part) &&
      openingsOf(other).some(({ token }) => openings.includes(token.money.magnitude) && token.money.magnitude !== 0);
    const goesOn = ownFigures(part, 'opening').length === 0 && carriesOn(previous, part, openings);
    return siblings.findLast(isItsSummary) ?? (goesOn ? previous : undefined);
  }
  const sameAccount = siblings.findLast((other) => part.account && other.account?.last4 === part.account.last4);
  if (sameAccount) return sameAccount;
  if (runsOn(previous, part)) return previous;
  const hasBalances =
    part.rows.some((row) => row.balance) || ownFigures(part, 'closing').length > 0 || isInOverview(part, siblings);
  if (siblings.length > 0)
    return !hasBalances || previous.rows.length === 0 || part.rows.length === 0 ? previous : undefined;
  const samePeriod = part.period === null || part.period === previous.period;
  const lacksRows = previous.rows.length === 0 && openingsOf(previous).length > 0;
  return samePeriod && !differ(previous, part) && part.rows.length > 0 && (!hasBalances || lacksRows)
    ? previous
    : undefined;
}

/** Whether an overview of the accounts gives this one's balances. */
function isInOverview({ account }: Part, siblings: Part[]): boolean {
  const figures = siblings.flatMap((other) => other.figures);
  return account?.ofAccount === true && figuresInOverview(figures, account).some(({ kind }) => kind === 'opening');
}

function carriesOn(previous: Part, part: Part, openings: number[]): boolean {
  const lastBalance = previous.rows.findLast((row) => row.balance)?.balance?.money.magnitude;
  const samePeriod = part.period !== null && part.period === previous.period;
  return (
    samePeriod &&
    !differ(previous, part) &&
    lastBalance !== undefined &&
    openings.includes(lastBalance) &&
    part.rows.length > 0
  );
}

/** Whatever its page is numbered, rows whose balances follow from the last ones belong with them. */
function runsOn(previous: Part, part: Part): boolean {
  const [last, first] = [previous.rows.at(-1), part.rows[0]];
  if (!last?.balance || !first?.balance || differ(previous, part)) return false;
  const step = Math.abs(signedAmount(first.balance.money) - signedAmount(last.balance.money));
  return (
    (part.period ?? previous.period) === previous.period &&
    [first, last].some(({ amount }) => amount?.money.magnitude === step)
  );
}

function differ(a: Part, b: Part): boolean {
  return Boolean(a.account?.ofAccount && b.account?.ofAccount && a.account.last4 !== b.account.last4);
}

function absorb(owner: Part, part: Part): void {
  const inOrder = <Item>(a: Item[], b: Item[], indexOf: (item: Item) => number): Item[] =>
    a.concat(b).sort((x, y) => indexOf(x) - indexOf(y));
  owner.lines = inOrder(owner.lines, part.lines, (line) => line.index);
  owner.rows = inOrder(owner.rows, part.rows, (row) => row.line.index);
  owner.figures = inOrder(owner.figures, part.figures, (figure) => figure.line.index);
  owner.account ??= part.account;
  owner.period ??= part.period;
}

/** A part without rows is an account without activity, or else an overview of the accounts or of rewards. */
function withoutOverviews(siblings: Part[]): Part[] {
  const kept = siblings.filter((part) => part.rows.length > 0 || isQuietAccount(part, siblings));
  for (const [index, part] of siblings.entries()) {
    if (kept.includes(part)) continue;
    const owner = siblings.slice(index).find((other) => kept.includes(other)) ?? kept.at(-1);
    if (owner) absorb(owner, part);
    else kept.push(part);
  }
  return kept;
}

function isQuietAccount(part: Part, siblings: Part[]): boolean {
  const [opening] = openingsOf(part);
  const closings = ownFigures(part, 'closing');
  if (!opening || closings.length === 0) return false;
  const others = siblings.filter((other) => other !== part);
  const sumOfOthers = others.reduce((sum, other) => sum + (openingsOf(other)[0]?.token.money.magnitude ?? 0), 0);
  if (sumOfOthers > 0 && opening.token.money.magnitude === sumOfOthers) return false;
  if (part.account?.ofAccount && others.every((other) => differ(part, other) || !other.account?.ofAccount)) {
    return others.every((other) => other.rows.length === 0 || other.account?.ofAccount);
  }
  const isUnchanged = closings.some(({ token }) => token.money.magnitude === opening.token.money.magnitude);
  const isSetLike = (other: Figure | undefined): boolean =>
    other?.label === opening.label &&
    other.line.index < opening.line.index &&
    Math.abs(other.token.right - opening.token.right) < 1;
  const isRepeated = others.some(({ figures }) =>
    ownFigures({ figures }, 'opening', 'closing').some(
      ({ token }) => token.money.magnitude === opening.token.money.magnitude,
    ),
  );
  const isAnother = !isRepeated && others.some((other) => other.rows.length > 0 && isSetLike(openingsOf(other)[0]));
  return isUnchanged && (isAnother || part.lines.some((line) => line.index <= opening.line.index && productOn(line)));
}
