import { expect, onTestFinished, test } from 'vitest';
import { smallStatement } from '../documents/small-statement.ts';
import { scanPdf } from '../support/scanner.ts';
import { startTestServer } from '../support/server.ts';

test('the server reads a scan that does not add up a second time, closely, and then stops', async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const cares = [];
  const { add } = server.platform.jobs;
  server.platform.jobs.add = (trx, kind, job) => {
    if (kind.name === 'scan-pages') cares.push(job.payload.care);
    return add.call(server.platform.jobs, trx, kind, job);
  };
  const bytes = await scanPdf(await smallStatement({ printed: { 1: -61_775 } }), { dpi: 200, angle: 0.7 });
  const { parsed } = await server.api.get(`/api/books/${await server.api.bookOf([{ name: 'a.pdf', bytes }])}/data`);
  expect(cares).toEqual(['quick', 'close']);
  expect(parsed.documents).toMatchObject([{ status: 'needs_review' }]);
  expect(parsed.transactions[1]).toMatchObject({ amount: -617.75, read_by: 'ocr' });
});
