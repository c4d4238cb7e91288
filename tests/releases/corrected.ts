// What today's version gives otherwise than a release did, and why. The frozen replies themselves are never edited.

/** Shops and agencies are named as people write them. */
const NAMES_SINCE_0_1_0 = {
  'Amzn MKTP US': 'Amazon',
  'Chick Fil A': 'Chick-fil-A',
  'Costco Whse': 'Costco',
  'Ohio Dept Of Tax': 'Ohio Dept of Tax',
  'Shell Oil': 'Shell',
  'Verizon Wireless': 'Verizon',
  'Wal Mart': 'Walmart',
};
/** These were only `card_purchase` before the list of chains was shipped. */
const CATEGORIES_SINCE_0_1_0 = {
  Amazon: 'supplies',
  'Chick-fil-A': 'travel_and_meals',
  Kroger: 'supplies',
  Walmart: 'supplies',
};

function correct010({ parsed, analytics }) {
  for (const party of analytics.counterparties) party.name = NAMES_SINCE_0_1_0[party.name] ?? party.name;
  for (const row of parsed.transactions) {
    row.counterparty = NAMES_SINCE_0_1_0[row.counterparty] ?? row.counterparty;
    row.category = CATEGORIES_SINCE_0_1_0[row.counterparty] ?? row.category;
    // A rule's reason now names the evidence that weighed most. A person's reason is kept.
    if (row.tagged_by === 'built_in_rule') delete row.tag_reason;
  }
  // The CSV prints no period. Its dates came from its rows, which the release did not say.
  parsed.accounts.find(({ id }) => id === 'acct_unnumbered').statements[0].period_inferred = true;
  // Its statements end in November 2025.
  analytics.red_flags.push({ code: 'out_of_date' });
}

/** A frozen reply, as it should be today. */
export function corrected(release, path, frozen) {
  // `data_version` is a digest of the release and the policy's fields, which only has to change when they do.
  const { data_version, ...reply } = structuredClone(frozen);
  if (release === '0.1.0' && path.endsWith('/data')) correct010(reply);
  return reply;
}
