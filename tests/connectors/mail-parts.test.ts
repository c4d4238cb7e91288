import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { bodyOf, decodeBody } from '../../src/connectors/gmail/body.ts';
import { Pace } from '../../src/connectors/gmail/pace.ts';
import { attachmentsOf } from '../../src/connectors/gmail/parts.ts';

const leaf = (mimeType, content, more = {}) => ({
  mimeType,
  body: { data: Buffer.from(content).toString('base64url'), size: content.length },
  ...more,
});
const multipart = (kind, ...parts) => ({ mimeType: `multipart/${kind}`, body: { size: 0 }, parts });
const textOf = (part) => bodyOf(part, async ({ body }) => Buffer.from(body.data ?? '', 'base64url'));

describe('the text of a message', () => {
  const invoice = `<!DOCTYPE html><html><head><title>Mailer</title><style>td { color: red }</style></head><body>
    <img src="https://tracker.example/pixel.gif"><table><tr><th>Invoice</th><th>Due</th></tr>
    <tr><td>1041</td><td>$1,250.00 &amp; no more</td></tr></table></body></html>`;

  test('HTML-only mail keeps its table, and loses its styles and trackers', async () => {
    const text = await textOf(leaf('text/html', invoice));
    expect(text).toMatch(/^\| Invoice +\| Due +\|\n.*\n\| 1041 +\| \$1,250.00 & no more \|$/);
  });

  test.each(['', 'View this in your browser: https://mail.example/v/1', 'Hi'])(
    'the stub "%s" gives way',
    async (stub) => {
      const alternatives = multipart(
        'alternative',
        leaf('text/plain', stub),
        multipart('related', leaf('text/html', invoice)),
      );
      expect(await textOf(multipart('mixed', alternatives))).toContain('$1,250.00');
    },
  );

  test('a real plain part is taken once, with the text that follows an attachment', async () => {
    const alternatives = multipart(
      'alternative',
      leaf('text/plain', 'Paid in full.'),
      leaf('text/html', '<b>Paid in full.</b>'),
    );
    const notes = leaf('text/plain', 'not the body', { filename: 'notes.txt' });
    expect(await textOf(multipart('mixed', alternatives, notes, leaf('text/plain', 'Regards')))).toBe(
      'Paid in full.\n\nRegards',
    );
  });

  test('HTML nested beyond reason still gives its words', async () => {
    expect(await textOf(leaf('text/html', `${'<div>'.repeat(20_000)}Due: $5${'</div>'.repeat(20_000)}`))).toBe(
      'Due: $5',
    );
  });

  test('what only looks encoded is not decoded again', async () => {
    const link = 'https://pay.example/?id=3D41&total=20=\nnext';
    const headers = [{ name: 'Content-Transfer-Encoding', value: 'quoted-printable' }];
    expect(await textOf(leaf('text/plain', link, { headers }))).toBe(link);
  });

  test.each([
    ['UTF-8 under an old label', Buffer.from('請求書 €5'), 'shift_jis', '請求書 €5'],
    ['Shift JIS', iconv.encode('請求書', 'shift_jis'), 'Shift_JIS', '請求書'],
    ['ISO-2022-JP', Buffer.from('\x1b$B@A5a=q\x1b(B'), 'iso-2022-jp', '請求書'],
    ['Windows-1252', iconv.encode('€5 “net”', 'windows-1252'), 'iso-8859-1', '€5 “net”'],
    ['Windows-1252 labelled UTF-8', iconv.encode('café €5', 'windows-1252'), 'utf-8', 'café €5'],
    ['an unknown label', iconv.encode('café', 'latin1'), 'x-unheard-of', 'café'],
    ['UTF-8 that is cut short', Buffer.from('café €').subarray(0, -1), 'utf-8', 'café '],
  ])('%s', (_name, bytes, charset, text) => {
    expect(decodeBody(bytes, charset)).toBe(text);
  });
});

describe('attachments', () => {
  const file = (partId, filename, more = {}) => ({
    partId,
    filename,
    mimeType: 'application/pdf',
    body: { attachmentId: 'changes', size: 9 },
    ...more,
  });
  const listed = (payload) => attachmentsOf(payload).map(({ attachment }) => attachment);

  test('are found at any depth, under names that are safe and distinct', () => {
    const forwarded = { mimeType: 'message/rfc822', parts: [multipart('mixed', file('5.0.1', 'invoice.pdf'))] };
    const names = ['../../etc/passwd', 'C:\\Users\\a\\invoice.pdf', 'email.md', '..', ''];
    const payload = multipart('mixed', ...names.map((name, index) => file(String(index), name)), forwarded);
    expect(listed(payload).map(({ id, filename }) => [id, filename])).toEqual([
      ['0', 'passwd'],
      ['1', 'invoice.pdf'],
      ['2', 'email (2).md'],
      ['3', 'file'],
      ['4', 'part-4.pdf'],
      ['5.0.1', 'invoice (2).pdf'],
    ]);
  });

  test('a logo is marked inline, and a message may be nothing but a file', () => {
    const logo = file('1', 'logo.png', { mimeType: 'image/png', headers: [{ name: 'Content-Id', value: '<logo>' }] });
    const photo = file('2', 'statement.jpg', { mimeType: 'image/jpeg' });
    expect(listed(multipart('related', logo, photo)).map(({ inline }) => inline)).toEqual([true, false]);
    expect(listed(file('', 'scan.pdf'))).toMatchObject([{ id: 'whole', filename: 'scan.pdf' }]);
  });
});

describe('pacing', () => {
  test('at most five calls are in flight, also after some fail', async () => {
    const pace = new Pace();
    let [now, most] = [0, 0];
    const call = async (index) => {
      most = Math.max(most, ++now);
      await new Promise(setImmediate);
      now--;
      if (index % 3 === 0) throw new Error('refused');
    };
    await Promise.allSettled(Array.from({ length: 30 }, (_, index) => pace.run(1, () => call(index))));
    expect([most, now]).toEqual([5, 0]);
  });

  test('a minute’s quota waits for its oldest call to age', () => {
    const pace = new Pace();
    const waits = Array.from({ length: 91 }, (_, index) => pace.reserve(60, index * 100));
    expect(waits).toEqual([...Array(90).fill(0), 51_000]);
    expect(pace.reserve(60, 60_000)).toBe(0);
  });
});
