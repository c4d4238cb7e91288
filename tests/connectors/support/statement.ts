/** A small bank export: 1,250.00 + 980.50 + 4,000.00 in, and 2,100.25 out. */
export function statement(name = 'january.csv') {
  const rows = [
    'Date,Description,Amount,Balance',
    '2026-01-05,ACH CREDIT HARBOR CATERING INV 1041,1250.00,6250.00',
    '2026-01-12,ACH CREDIT HARBOR CATERING INV 1042,980.50,7230.50',
    '2026-01-20,SQUARE INC DEPOSIT,4000.00,11230.50',
    '2026-01-28,SYSCO FOODS PURCHASE,-2100.25,9130.25',
  ];
  return { name, bytes: Buffer.from(rows.join('\n')) };
}

/** Changes the tag of the deposit with this amount. */
export async function retag(client, bookId, amount, tag) {
  const { parsed } = await client.get(`/api/books/${bookId}/data`);
  const { id } = parsed.transactions.find((row) => row.amount === amount);
  await client.patch(`/api/books/${bookId}/transactions/${id}`, { tag });
}
