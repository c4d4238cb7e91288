import { groupBy, unique } from '../../../common/collections.ts';
import type { Source } from '../../../documents/facts/source.ts';
import type { BookForms, CrossCheck } from '../../schema/papers.ts';
import type { HeldAccount } from '../inputs.ts';
import { sameAddress, sameBusiness, samePerson } from '../matching.ts';

interface Identities extends BookForms {
  accounts: readonly HeldAccount[];
}

/** What one document says. It may give several names, as with a trading name or two owners, and any may match. */
interface Mention {
  label: string;
  texts: string[];
  source: Source | null;
}

const BANK = 'Bank statements';

/** Whether the documents are all about the same business, people and address. */
export function identityChecks(book: Identities): CrossCheck[] {
  return [
    ...compare('business_name', 'Business name', businessNames(book), sameBusiness),
    ...compare('owner_name', 'Owners’ names', ownerNames(book), samePerson),
    ...compare('address', 'Business address', addresses(book), sameAddress),
  ];
}

function mention(label: string, texts: (string | null)[], source?: Source): Mention[] {
  const given = texts.filter((text) => text !== null);
  return given.length > 0 ? [{ label, texts: given, source: source ?? null }] : [];
}

function atBank(
  accounts: readonly HeldAccount[],
  textsOf: (holder: HeldAccount['holder']) => readonly (string | null)[],
): Mention[] {
  return mention(BANK, unique(accounts.flatMap(({ excluded, holder }) => (excluded ? [] : textsOf(holder)))));
}

function returnLabel({ form, fields }: BookForms['tax_returns'][number]): string {
  return `Form ${form}${fields.tax_year ? `, ${fields.tax_year}` : ''}`;
}

function businessNames({ accounts, applications, tax_returns }: Identities): Mention[] {
  return [
    ...applications.flatMap(({ fields, sources }) =>
      mention('Application', [fields.business_name, fields.dba], sources.business_name),
    ),
    ...atBank(accounts, ({ business }) => [business]),
    ...tax_returns.flatMap((form) =>
      mention(returnLabel(form), [form.fields.business_name], form.sources.business_name),
    ),
  ];
}

function ownerNames({ accounts, applications, tax_returns, credit_reports }: Identities): Mention[] {
  // The bureaus of one report are one source.
  const reports = groupBy(
    credit_reports.filter(({ subject }) => subject !== 'business'),
    ({ document_id, pages }) => `${document_id} ${pages[0]}`,
  );
  return [
    ...applications.flatMap(({ owners: listed, document_id }) =>
      mention(
        'Application',
        listed.map(({ name }) => name),
        listed[0] && { document_id, ...listed[0].source },
      ),
    ),
    ...atBank(accounts, ({ people }) => people),
    ...tax_returns.flatMap((form) =>
      mention(returnLabel(form), [form.fields.taxpayer_name], form.sources.taxpayer_name),
    ),
    ...[...reports.values()].flatMap((bureaus) =>
      mention(
        'Credit report',
        unique(bureaus.map(({ fields }) => fields.subject_name)),
        bureaus[0]?.sources.subject_name,
      ),
    ),
  ];
}

/** A 1040 and a credit report give a home address, which is no reason to doubt the business's. */
function addresses({ accounts, applications, tax_returns }: Identities): Mention[] {
  const ofBusinesses = tax_returns.filter(({ form }) => form !== '1040');
  return [
    ...applications.flatMap(({ fields, sources }) => mention('Application', [fields.address], sources.address)),
    ...atBank(accounts, ({ address }) => [address]),
    ...ofBusinesses.flatMap((form) => mention(returnLabel(form), [form.fields.address], form.sources.address)),
  ];
}

/** Everything is held against the first mention: the application if there is one, or else the bank. */
function compare(
  check: CrossCheck['check'],
  title: string,
  mentions: Mention[],
  same: (a: string, b: string) => boolean,
): CrossCheck[] {
  const [first, ...others] = mentions;
  if (!first || others.length === 0) return [];
  const odd = others.filter(({ texts }) => !texts.some((text) => first.texts.some((known) => same(known, text))));
  const reference = first.label.startsWith('Form') ? first.label : `the ${first.label.toLowerCase()}`;
  const message =
    odd.length > 0
      ? `Differs from ${reference}: ${odd.map(({ label }) => label).join('; ')}.`
      : `The same in ${mentions.length === 2 ? 'both' : `all ${mentions.length}`} sources.`;
  const values = mentions.map(({ label, texts, source }) => ({ label, amount: null, text: texts.join(' / '), source }));
  return [{ check, title, result: odd.length > 0 ? 'differs' : 'agrees', message, values }];
}
