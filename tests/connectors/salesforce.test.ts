import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { orgOrigin } from '../../src/connectors/salesforce/settings.ts';
import { eventually } from '../support/client.ts';
import { newEnvironment } from '../support/environment.ts';
import { sample } from '../support/samples.ts';
import { API_KEY, spawnProgram, startTestServer } from '../support/server.ts';
import { salesforceError, startSalesforce } from './support/salesforce.ts';
import { retag, statement } from './support/statement.ts';

const MAPPING = {
  fields: [
    { metric: 'true_revenue', field: 'true_revenue__C' },
    { metric: 'nsf_count', field: 'NSF_Count__c' },
    { metric: 'debt_to_income', field: 'Debt_To_Income__c' },
    { metric: 'business_name', field: 'Business__c' },
    { metric: 'unreconciled', field: 'Unreconciled__c' },
  ],
};

let org;
let server;
let api;

async function setUp(client) {
  await client.put('/api/settings/salesforce/connection', org.connection);
  await client.put('/api/settings/salesforce/mapping', MAPPING);
}

beforeAll(async () => {
  org = await startSalesforce();
  server = await startTestServer(org.env);
  api = server.api;
  await setUp(api);
});
afterEach(() => {
  org.fault = null;
});
afterAll(() => server.close().finally(org.close));

function until(status, book, client = api) {
  return eventually(async () => {
    const { link } = await client.get(`/api/books/${book}/salesforce`);
    return link.status === status && link;
  });
}

async function linkedBook(files = [statement()], client = api) {
  const record = org.addOpportunity('Harbor Cafe');
  const book = await client.bookOf(files);
  await client.put(`/api/books/${book}/salesforce`, { record_id: record.Id });
  await until('synced', book, client);
  return { record, book };
}
const onUpdate = (answer) => (request) => (request.method === 'PATCH' ? answer(request) : undefined);

describe('setting up', () => {
  test.each([
    ['acme.my.salesforce.com', 'https://acme.my.salesforce.com'],
    ['https://acme.lightning.force.com/lightning/page/home', 'https://acme.my.salesforce.com'],
    ['https://Acme--uat.sandbox.my.salesforce.com/', 'https://acme--uat.sandbox.my.salesforce.com'],
  ])('%s is an org', (given, origin) => expect(orgOrigin(given)).toBe(origin));

  test.each([
    'https://login.salesforce.com',
    'http://acme.my.salesforce.com',
    'https://acme.my.salesforce.com.example.com',
    'https://acme.my.salesforce.com@example.com',
    'https://acme.my.salesforce.com:8443',
    'https://10.0.0.1',
    '',
  ])('"%s" is not', (given) => expect(() => orgOrigin(given)).toThrow(/My Domain/));

  test('a wrong secret is refused and replaces nothing, and the right one is never shown', async () => {
    const wrong = api.put('/api/settings/salesforce/connection', { ...org.connection, client_secret: 'wrong' });
    await expect(wrong).rejects.toThrow(/refused the app \(invalid client credentials\)/);
    expect((await api.get('/api/settings/salesforce')).connection).toEqual({
      url: org.url,
      client_id: org.connection.client_id,
    });
    org.endSessions();
    expect((await api.get('/api/salesforce/fields')).fields).toContainEqual({
      name: 'Amount',
      label: 'Amount',
      takes: ['money'],
    });
  });

  test('a mapping is checked against describe, with every fault named', async () => {
    const fields = [
      { metric: 'true_revenue', field: 'Missing__c' },
      { metric: 'true_revenue', field: 'ExpectedRevenue' },
      { metric: 'debt_to_income', field: 'NSF_Count__c' },
      { metric: 'total_deposits', field: 'Amount' },
      { metric: 'true_revenue', field: 'Amount' },
    ];
    await expect(api.put('/api/settings/salesforce/mapping', { fields })).rejects.toThrow(
      /no field Missing__c.*ExpectedRevenue is read-only.*Debt to income needs a Percent.*Amount is given more than one/,
    );
    await expect(api.put('/api/settings/salesforce/mapping', { object: 'Deal__c' })).rejects.toThrow(
      /no such record or object/,
    );
  });

  test('records are found by any name, by id and by address', async () => {
    const { Id, Name } = org.addOpportunity(String.raw`O'Neil \ 100% "Tyres"`);
    for (const search of [
      Name,
      Id.slice(0, 15),
      `https://acme.lightning.force.com/lightning/r/Opportunity/${Id}/view`,
    ]) {
      expect((await api.get(`/api/salesforce/records?${new URLSearchParams({ search })}`)).records).toEqual([
        { id: Id, name: Name },
      ]);
    }
  });
});

describe('syncing', () => {
  test('the fields hold the Book’s figures in Salesforce’s terms', async () => {
    const { record, book } = await linkedBook(sample().files);
    const { parsed, analytics } = await api.get(`/api/books/${book}/data`);
    expect(analytics.debt_to_income).toBeGreaterThan(0);
    expect(record).toMatchObject({
      True_Revenue__c: analytics.true_revenue,
      NSF_Count__c: analytics.nsf_count,
      Debt_To_Income__c: expect.closeTo(analytics.debt_to_income * 100, 6),
      Business__c: `${parsed.business.name.slice(0, 9)}…`,
      Unreconciled__c: false,
    });
  });

  test('a re-tag and a new document each update the fields and add a version of one file', async () => {
    const { record, book } = await linkedBook();
    expect(record).toMatchObject({ True_Revenue__c: 6230.5 });
    org.endSessions();
    await retag(api, book, 4000, 'owner_contribution');
    await until('synced', book);
    expect(record.True_Revenue__c).toBe(2230.5);

    const bytes = Buffer.from(
      'Date,Description,Amount,Balance\n2026-02-02,ACH CREDIT HARBOR CATERING,100.00,9230.25\n2026-02-03,ACH CREDIT HARBOR CATERING,1.00,9231.25',
    );
    await api.upload(`/api/books/${book}/documents`, [{ name: 'february.csv', bytes }]);
    await api.untilRead(book);
    await until('synced', book);
    expect(record.True_Revenue__c).toBe(2331.5);
    const [file, ...others] = org.filesOn(record.Id);
    expect([file.versions.length, others]).toEqual([3, []]);
    const workbook = await api.send('GET', (await api.get(`/api/books/${book}/spreadsheet`)).url);
    expect(file.versions.at(-1).bytes.equals(Buffer.from(await workbook.arrayBuffer()))).toBe(true);
  });

  test('a change of policy reaches the records of open deals', async () => {
    const { record } = await linkedBook();
    const policy = await api.get('/api/policy');
    onTestFinished(() => api.put('/api/policy', policy));
    await api.put('/api/policy', {
      ...policy,
      rules: [{ match: 'description', text: 'Square', direction: 'credit', tag: 'refund' }],
    });
    await eventually(() => record.True_Revenue__c < 6230.5);
  });

  test('a link that a colleague has made meanwhile is not replaced', async () => {
    const { record, book } = await linkedBook();
    const mine = { record_id: org.addOpportunity('Pier Bakery').Id, seen: { link: null } };
    await expect(api.put(`/api/books/${book}/salesforce`, mine)).rejects.toMatchObject({ status: 409, code: 'stale' });
    expect((await until('synced', book)).record_id).toBe(record.Id);
  });

  test('a figure that we never wrote is not cleared, and one that we wrote is', async () => {
    const record = Object.assign(org.addOpportunity('Harbor Cafe'), { True_Revenue__c: 75_000 });
    const { id } = await api.post('/api/books', {});
    await api.put(`/api/books/${id}/salesforce`, { record_id: record.Id });
    await until('synced', id);
    expect(record.True_Revenue__c).toBe(75_000);

    const { documents } = await api.upload(`/api/books/${id}/documents`, [statement()]);
    await eventually(() => record.True_Revenue__c === 6230.5);
    await api.delete(`/api/books/${id}/documents/${documents[0].id}`);
    await eventually(() => record.True_Revenue__c === null);
  });

  test('a decided deal keeps its figures, a withdrawn one catches up, and an idle save adds no workbook', async () => {
    const [funded, withdrawn, open] = [await linkedBook(), await linkedBook(), await linkedBook()];
    await api.patch(`/api/books/${funded.book}`, { deal_status: 'funded' });
    await api.patch(`/api/books/${withdrawn.book}`, { deal_status: 'withdrawn' });
    await until('synced', withdrawn.book);
    const policy = await api.get('/api/policy');
    onTestFinished(() => api.put('/api/policy', policy));

    const versions = async () => {
      await api.post(`/api/books/${open.book}/salesforce/sync`);
      await until('synced', open.book);
      return org.filesOn(open.record.Id)[0].versions.length;
    };
    const before = await versions();
    await api.put('/api/policy', { ...policy, funders: [{ name: 'Tern Capital', type: 'mca' }] });
    expect(await versions()).toBe(before);

    await api.put('/api/policy', {
      ...policy,
      rules: [{ match: 'description', text: 'Square', direction: 'credit', tag: 'refund' }],
    });
    await api.post(`/api/books/${funded.book}/salesforce/sync`);
    for (const { book } of [funded, withdrawn]) await until('synced', book);
    expect(funded.record.True_Revenue__c).toBe(6230.5);
    expect(withdrawn.record.True_Revenue__c).toBeLessThan(6230.5);
  });

  test('a change made during a push is not reported as synced until it is', async () => {
    const { record, book } = await linkedBook();
    org.fault = onUpdate(async () => {
      org.fault = null;
      await retag(api, book, 1250, 'owner_contribution');
    });
    await retag(api, book, 4000, 'owner_contribution');
    await until('synced', book);
    expect(record.True_Revenue__c).toBe(980.5);
  });

  test.each([
    ['a locked row', () => salesforceError(400, 'UNABLE_TO_LOCK_ROW'), /changing this record/],
    ['a spent allowance', () => salesforceError(403, 'REQUEST_LIMIT_EXCEEDED'), /used up its API calls/],
    ['a dropped connection', () => null, /could not be reached/],
  ])('%s is explained and tried again', async (_name, answer, words) => {
    const { record, book } = await linkedBook();
    org.fault = onUpdate(answer);
    await retag(api, book, 4000, 'owner_contribution');
    expect((await until('retrying', book)).error).toMatch(words);
    org.fault = null;
    expect(await until('synced', book)).toMatchObject({ error: null });
    expect(record.True_Revenue__c).toBe(2230.5);
  });

  test('a validation rule is shown in its own words, and waits for a person', async () => {
    const { record, book } = await linkedBook();
    org.fault = onUpdate(() => salesforceError(400, 'FIELD_CUSTOM_VALIDATION_EXCEPTION', 'A closed deal is locked.'));
    await retag(api, book, 4000, 'owner_contribution');
    expect((await until('failed', book)).error).toBe('Salesforce refused it: A closed deal is locked.');
    const jobs = server.platform.db.selectFrom('jobs').select('id').where('kind', '=', 'salesforce-sync');
    await eventually(async () => (await jobs.execute()).length === 0);
    org.fault = null;
    await api.post(`/api/books/${book}/salesforce/sync`);
    await until('synced', book);
    org.records.delete(record.Id);
    await api.post(`/api/books/${book}/salesforce/sync`);
    expect((await until('failed', book)).error).toMatch(/deleted in Salesforce/);
  });

  test('amounts in another currency are not sent as dollars', async () => {
    const bytes = Buffer.from(
      'Date,Description,Amount,Currency\n2026-01-05,CARD SALES,1250.00,EUR\n2026-01-26,CARD SALES,10.00,EUR',
    );
    const record = org.addOpportunity('Café du Port');
    const book = await api.bookOf([{ name: 'euro.csv', bytes }]);
    await api.put(`/api/books/${book}/salesforce`, { record_id: record.Id });
    expect((await until('failed', book)).error).toMatch(/in EUR and Salesforce’s amounts are in USD/);
    expect(record.True_Revenue__c).toBeUndefined();
  });

  test('a Book is made of a record’s files, but not of our own workbook, and a record has one Book', async () => {
    const record = org.addOpportunity('Pier Bakery', [statement('Jan 2026.csv')]);
    const path = `/api/salesforce/records/${record.Id}/book`;
    for (const _time of ['first', 'second']) {
      const { id, name, documents } = await api.post(path);
      expect([name, documents.map((document) => document.name)]).toEqual(['Pier Bakery', ['Jan 2026.csv']]);
      await until('synced', id);
      expect(record.True_Revenue__c).toBe(6230.5);
      await expect(api.post(path)).rejects.toThrow(/linked to the Book Pier Bakery/);
      await api.delete(`/api/books/${id}`);
    }
    await expect(api.post(`/api/salesforce/records/${org.addOpportunity('Bare').Id}/book`)).rejects.toThrow(/no files/);
  });

  test('re-tags during an outage arrive after a crash and a restart, as their latest state', async () => {
    const { env, remove } = await newEnvironment({ ...org.env, UNDERWRIGHT_API_KEY: API_KEY });
    let program = await spawnProgram(env);
    onTestFinished(() => program.stop().finally(remove));
    await setUp(program.api);
    const { record, book } = await linkedBook([statement()], program.api);

    org.fault = () =>
      new Response('<h1>Down for maintenance</h1>', { status: 503, headers: { 'content-type': 'text/html' } });
    await retag(program.api, book, 4000, 'owner_contribution');
    await retag(program.api, book, 1250, 'owner_contribution');
    expect((await until('retrying', book, program.api)).error).toBe('Salesforce is not available (it answered 503).');
    await program.stop('SIGKILL');
    expect(record.True_Revenue__c).toBe(6230.5);

    org.fault = null;
    program = await spawnProgram(env);
    await until('synced', book, program.api);
    expect(record.True_Revenue__c).toBe(980.5);
    expect(org.filesOn(record.Id).map(({ versions }) => versions.length)).toEqual([2]);
  });
});
