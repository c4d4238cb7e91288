/** Four weeks of one weekly sale, and of an advance's payments if a funder is named. */
export function ledgerOf(payer, sale, funder = null) {
  const rows = ['06', '13', '20', '27'].flatMap((day) => [
    `2025-01-${day},SQUARE INC ${payer} DEPOSIT,${sale}.00`,
    ...(funder ? [`2025-01-${day},ACH DEBIT ${funder},-500.00`] : []),
  ]);
  return { name: 'ledger.csv', bytes: ['Date,Description,Amount', ...rows].join('\n') };
}

/** Three decided deals: Alder was funded and defaulted, Birch was declined, and Cedar is approved. Returns their ids. */
export async function smallPortfolio(api) {
  const deals = [
    ['Alder', 'North', ledgerOf('ALDER', 10_000, 'KAPITUS'), 'funded'],
    ['Birch', 'North', ledgerOf('BIRCH', 5000, 'KAPITUS'), 'declined'],
    ['Cedar', 'South', ledgerOf('CEDAR', 15_000), 'approved'],
  ];
  const ids = {};
  for (const [name, broker, ledger, deal_status] of deals) {
    ids[name] = await api.bookOf([ledger], name);
    await decide(api, ids[name], { broker, deal_status, outcome: 'defaulted' });
  }
  return ids;
}

/** A funded deal gets an offer of $5,000, and the outcome. */
export async function decide(api, id, { broker, deal_status, outcome }) {
  const book = `/api/books/${id}`;
  await api.patch(`${book}/submission`, { broker });
  const isFunded = deal_status === 'funded';
  const offer = isFunded ? await api.post(`${book}/offers`, { amount: 5000, factor_rate: 1.3, term_months: 6 }) : null;
  const decline_reasons = deal_status === 'declined' ? ['Too little revenue'] : undefined;
  await api.post(`${book}/decisions`, { deal_status, reason: 'Known to us', decline_reasons, offer_id: offer?.id });
  if (isFunded) await api.post(`${book}/outcomes`, { outcome });
}
