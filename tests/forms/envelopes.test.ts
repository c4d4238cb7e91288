import { createCanvas } from '@napi-rs/canvas';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { expandArchive } from '../../src/documents/envelopes/archives.ts';
import { passwordsIn, readUnlocking } from '../../src/documents/envelopes/passwords.ts';
import { encryptPdf } from '../documents/encrypt-pdf.ts';
import { LEDGER, ledgerOf, smallStatement } from '../documents/small-statement.ts';
import { factsOf } from '../support/drawing.ts';
import { emlOf, msgOf } from './mail.ts';

const picture = (width, height) => createCanvas(width, height).toBuffer('image/png');
const file = (filename, content = filename) => ({ filename, content: Buffer.from(content) });
const filesIn = async (bytes) => expandArchive({ name: 'deal', bytes: await bytes });
const namesIn = async (bytes) => (await filesIn(bytes))?.map(({ name }) => name);

const forwardedEml = async (mail) => ({
  filename: 'Fwd.eml',
  content: await emlOf(mail),
  contentDisposition: 'attachment',
});

test.each(['\n', '\r', '\r\r\n'])('an email whose lines end in %j reads like any other', async (lineEnd) => {
  const clean = await emlOf({ text: 'One\n\nTwo', attachments: [file('march.pdf', await smallStatement())] });
  const saved = Buffer.from(clean.toString('latin1').replace(/\r?\n/g, lineEnd), 'latin1');
  expect((await filesIn(saved)).slice(1)).toEqual((await filesIn(clean)).slice(1));
  expect((await factsOf(saved)).email).toMatchObject({ text: 'One\n\nTwo', attachments: ['march.pdf'] });
});

describe.each([
  ['eml', emlOf, forwardedEml],
  ['msg', msgOf, (message) => ({ filename: 'Fwd', message })],
])('an email saved as .%s', (format, save, forwarded) => {
  test('opens with the ZIPs and emails inside it, and without its signature', async () => {
    const march = Buffer.from(await smallStatement());
    const files = await filesIn(
      save({
        html: '<p>Hello</p><img src="cid:logo"><img src="cid:photo">',
        attachments: [
          { ...file('IMG_2041.png', picture(900, 1200)), cid: 'photo' },
          file('bank.zip', zipSync({ 'march.pdf': march })),
          await forwarded({ text: 'From the owner', attachments: [file('Résumé.txt')] }),
          { ...file('firm.png', picture(320, 90)), cid: 'logo' },
          file('image001.png', picture(64, 64)),
          file('voided check.png', picture(700, 300)),
        ],
      }),
    );
    expect(files.map(({ name }) => name)).toEqual([
      'deal',
      'IMG_2041.png',
      'march.pdf',
      `Fwd.${format}`,
      'Résumé.txt',
      'voided check.png',
    ]);
    expect(march.equals(files[2].bytes)).toBe(true);
    expect((await factsOf(files[3].bytes)).email.text).toBe('From the owner');
  });

  test('keeps its text, without social security numbers', async () => {
    const facts = await factsOf(save({ html: '<style>p{}</style><p>Wants €40k. SSN 123-45-6789</p>' }));
    expect(facts).toMatchObject({ kind: 'email', format, status: 'read', statements: [] });
    expect(facts.email).toMatchObject({ subject: 'New deal', text: 'Wants €40k. SSN ***-**-6789' });
    expect(facts.email.from).toContain('pat@broker.example');
  });

  test('opens a locked PDF with the password in its text', async () => {
    const locked = await encryptPdf(await smallStatement(), 'Olive#22');
    const inner = await forwarded({ text: 'Attached.', attachments: [file('march.pdf', locked)] });
    const files = await filesIn(save({ text: 'The password for the PDFs is Olive#22.', attachments: [inner] }));
    const { bytes, offered_passwords } = files.at(-1);
    const { facts, options } = await readUnlocking({ offered_passwords }, (tried) => factsOf(bytes, tried));
    expect([options.password, ledgerOf(facts)]).toEqual(['Olive#22', LEDGER]);
  });

  test('passes on a ZIP that cannot be opened, which fails alone', async () => {
    const broken = zipSync({ 'a.txt': Buffer.from('some text') }, { level: 0 }).fill(0, 36, 40);
    expect(await namesIn(save({ attachments: [file('bad.zip', broken), file('b.txt')] }))).toEqual([
      'deal',
      'bad.zip',
      'b.txt',
    ]);
  });

  test('is refused when nested past the limit', async () => {
    let mail = { text: 'Innermost' };
    for (let depth = 1; depth <= 5; depth++) mail = { text: 'See below', attachments: [await forwarded(mail)] };
    expect(await namesIn(save(mail))).toBeUndefined();
    expect((await factsOf(save(mail))).message).toMatch(/nested more than 5 deep/);
  });
});

test('an email in a ZIP is opened too', async () => {
  const zip = zipSync({ 'mail.eml': await emlOf({ attachments: [file('a.txt')] }) });
  expect(await namesIn(zip)).toEqual(['mail.eml', 'a.txt']);
});

test('an Outlook message whose sectors run in a circle does not hang', async () => {
  const bytes = msgOf({ text: 'Hello', attachments: [file('a.txt', 'x'.repeat(9000))] });
  const table = 512 * (1 + bytes.readUInt32LE(76));
  const directory = bytes.readUInt32LE(48);
  bytes.writeUInt32LE(directory, table + 4 * directory);
  expect((await factsOf(bytes)).statements).toEqual([]);
});

test('an export that begins like an email is not one', async () => {
  const facts = await factsOf(
    Buffer.from('From: 03/01/2026\nTo: 03/31/2026\nDate,Description,Amount\n03/14/2026,Sale,5.00\n'),
  );
  expect(facts.format).toBe('csv');
});

test.each([
  ['Password: Tr4ck!', 'Tr4ck!'],
  ['pw - 4471', '4471'],
  ['The statements are password protected (sunflower is wrong), use "blue door".', 'blue door'],
  ['Password for the bank files:\n\nharbor\n\nThanks', 'harbor'],
  ['PDF password is the zip code (97205).', '97205'],
  ['Use ember2026 to open them', 'ember2026'],
])('a password is found in %j', (text, password) => {
  expect(passwordsIn(text)).toContain(password);
});

test('a text that speaks of none offers none', () => {
  expect(passwordsIn('Merchant is asking for $50,000: see attached.')).toEqual([]);
});
