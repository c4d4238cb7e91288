import { CFB } from '@e965/xlsx';
import MailComposer from 'nodemailer/lib/mail-composer';

/** An email as a mail program saves it. */
export function emlOf(mail) {
  const headers = { from: 'Pat Broker <pat@broker.example>', to: 'deals@lender.example', subject: 'New deal' };
  return new MailComposer({ ...headers, date: new Date('2026-06-02T15:00:00Z'), ...mail }).compile().build();
}

/** An email as Outlook saves it. An attachment has `content`, or is a forwarded `message`. */
export function msgOf(mail) {
  const file = CFB.utils.cfb_new();
  const put = (path, bytes) => CFB.utils.cfb_add(file, path, Buffer.from(bytes));
  const putText = (folder, tag, text) => text && put(`${folder}/__substg1.0_${tag}001F`, Buffer.from(text, 'utf16le'));

  function write(folder, { subject = 'New deal', text, html, attachments = [] }) {
    put(`${folder}/__properties_version1.0`, Buffer.alloc(folder ? 24 : 32));
    const texts = {
      '001A': 'IPM.Note',
      '0037': subject,
      '0C1A': 'Pat Broker',
      '0C1F': 'pat@broker.example',
      1000: text,
    };
    for (const [tag, value] of Object.entries(texts)) putText(folder, tag, value);
    if (html) put(`${folder}/__substg1.0_10130102`, html);
    for (const [index, { filename, content, cid, message }] of attachments.entries()) {
      const own = `${folder}/__attach_version1.0_#${String(index).padStart(8, '0')}`;
      put(`${own}/__properties_version1.0`, Buffer.alloc(8));
      putText(own, message ? '3001' : '3707', filename);
      putText(own, '3712', cid);
      if (message) write(`${own}/__substg1.0_3701000D`, message);
      else put(`${own}/__substg1.0_37010102`, content);
    }
  }

  put('/__nameid_version1.0/__substg1.0_00020102', Buffer.alloc(16));
  write('', mail);
  return CFB.write(file, { type: 'buffer' });
}
