const SALES = 'Date,Description,Amount\n2025-01-14,Sale,100.00\n2025-01-20,Sale,250.00\n2025-01-22,Rent,-40.00\n';

/** A Book whose file an earlier reader got wrong: it took the sale of 250.00 for 25.00. */
export async function misreadBook(server, name = 'Old deal') {
  const id = await server.api.bookOf([{ name: 'sales.csv', bytes: Buffer.from(SALES) }], name);
  const { db } = server.platform;
  const stored = await db.selectFrom('documents').select('facts').where('book_id', '=', id).executeTakeFirstOrThrow();
  const { reader_version, ...facts } = JSON.parse(stored.facts);
  facts.statements[0].rows[1].amount = 2500;
  const old = { facts: JSON.stringify(facts), reading: `old_${id}`, reader_version: 1 };
  await db.updateTable('documents').set(old).where('book_id', '=', id).execute();
  await db.updateTable('books').set({ revision: 100 }).where('id', '=', id).execute();
  return id;
}
