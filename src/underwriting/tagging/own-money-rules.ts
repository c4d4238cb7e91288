import type { Direction } from '../schema/tags.ts';
import type { Verdict } from './verdict.ts';
import { TRANSFER } from './vocabulary.ts';
import type { Wording } from './wording.ts';
import { anyOf, titleCase } from './words.ts';

/** Not a firm whose name begins with the word. */
const PERSONAL_ACCOUNT = 'PERSONAL(?=$| (?:CHK|CHECKING|SAV|ACC|CONF|REF|(?:X+)?\\d))';
const OWNER_WORDS: Record<Direction, RegExp> = {
  credit:
    anyOf(`(?:OWNERS?|MEMBERS?|SHAREHOLDERS?|OFFICERS?) (?:CONTRIB*|INVESTMENT|LOAN), CAPITAL (?:CONTRIB*|INJECTION)
    FROM (?:OWNER|${PERSONAL_ACCOUNT})`),
  debit: anyOf(
    `(?:OWNERS?|MEMBERS?|PARTNER|SHAREHOLDERS?|OFFICERS?) (?:DRAWS?|DISTRIBUTIONS?|DIST)
    TO (?:OWNER|SHAREHOLDER|${PERSONAL_ACCOUNT})`,
  ),
};

export function ownerMoney({ text, owner }: Wording, direction: Direction): Verdict | null {
  if (!owner && !OWNER_WORDS[direction].test(text)) return null;
  return {
    tag: direction === 'credit' ? 'owner_contribution' : 'owner_draw',
    category: 'owner',
    reason: owner ? `Names the owner, ${titleCase(owner)}` : 'Worded as the owner’s money',
    counterparty: owner ? titleCase(owner) : null,
  };
}

const ACCOUNT_WORDS =
  'CHK|CK|CHECKING|SAV|SAVINGS?|SVGS?|SV|SHARES?|ACCOUNT|ACCT|MMA|MMDA|MMKT|MONEY MARKET|DDA|RESERVE|OPERATING|PROFIT';
const OWN_ACCOUNT = anyOf(
  `(?:FROM|FRM|FR|TO) (?:(?:BUSINESS|BUS|DEPOSIT|PAYROLL|TAX) )?(?:${ACCOUNT_WORDS}|(?:X+)?\\d{4}\\d*|X+ \\d{4}), (?:${ACCOUNT_WORDS}) (?:X+)?\\d{4}\\d*`,
);
const OWN_BANKING =
  anyOf(`(?:ONLINE|INTERNET|MOBILE|TELEPHONE|PHONE|WEB|HOME|OLB) (?:BANKING )?(?:TRANSFER|XFER|TRNSFR|TFR), ETRANSFER
  (?:INTERNAL|ACCOUNT|AUTOMATIC|AUTO|RECURRING|SCHEDULED) (?:TRANSFER|XFER)`);
const NAMED_ACCOUNT = anyOf(
  `(?:FROM|TO) .+ (?:CHECKING|SAVINGS)(?! (?:BANK|&)), (?:FROM|TO) .+ (?:CHK|SAV) (?:X+)?\\d{4}`,
);
const NUMBERED_ACCOUNT = anyOf('(?:FROM|TO) (?:CHECKING|SAVINGS|CHK|SAV) (?:X+ ?)?\\d{4}\\d*');
const PROTECTION = anyOf('(?:OVERDRAFT|OD) (?:PROT*|TRANSFER|XFER), ODP');
const SWEEP = anyOf('^SWEEP, SWEEP (?:TO|FROM|TRANSFER), ZBA, KEEP THE CHANGE');

/** The word TRANSFER proves nothing by itself: it needs an account, or the business's own name. */
export function ownTransfer({ text, party, channel, fromSelf, namesMaskedAccount }: Wording): Verdict | null {
  const transfer = (reason: string): Verdict => ({
    tag: 'internal_transfer',
    category: 'transfer',
    reason,
    counterparty: null,
  });
  if (PROTECTION.test(text))
    return { ...transfer('An overdraft-protection transfer'), category: 'overdraft_protection' };
  if (SWEEP.test(text) && channel !== 'ach') return transfer('A sweep between the business’s accounts');
  const isTransfer = TRANSFER.test(text);
  if (fromSelf && (channel === 'peer' ? /\bZELLE\b/.test(text) : isTransfer || channel === 'wire'))
    return transfer('Names the business itself');
  if (channel === 'wire' || channel === 'peer') return null;
  if ((isTransfer || party === '') && OWN_ACCOUNT.test(text) && (isTransfer || /\b(?:FROM|TO)\b/.test(text))) {
    return transfer('A transfer that names another account');
  }
  if (channel === 'unknown' && NUMBERED_ACCOUNT.test(text)) return transfer('Names another account');
  if (channel === 'ach' || !isTransfer) return null;
  if (namesMaskedAccount || NAMED_ACCOUNT.test(text)) return transfer('A transfer that names another account');
  if (party === '' || /^INTERNAL\b/.test(text))
    return { ...transfer('A transfer that names nobody else'), doubtful: !OWN_BANKING.test(text) };
  return null;
}

const ACCOUNT_NUMBER = new RegExp(
  `(?:\\b(?:${ACCOUNT_WORDS}|FROM|TO)[ :#.…*•X-]*|\\.{3}|…|[X*•]{2,})\\d*(\\d{4})\\b(?![-/])`,
);

/** The last four digits of the account that a transfer names. */
export function accountNamedIn(description: string): string | null {
  return ACCOUNT_NUMBER.exec(description.slice(0, 200).toUpperCase())?.[1] ?? null;
}
