// The oldest of the PDF standard's security handlers (revision 2, RC4), since pdf-lib has none.
import { createHash } from 'node:crypto';
import { PDFDocument, PDFHexString, PDFRawStream } from 'pdf-lib';

const PADDING = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
const md5 = (...parts) => createHash('md5').update(Buffer.concat(parts)).digest();
const padded = (password: string) => Buffer.concat([Buffer.from(password), PADDING]).subarray(0, 32);
const hex = (bytes) => PDFHexString.of(Buffer.from(bytes).toString('hex'));

function rc4(key, data) {
  const state = Array.from({ length: 256 }, (_, index) => index);
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + state[i] + key[i % key.length]) % 256;
    [state[i], state[j]] = [state[j], state[i]];
  }
  let [i, j] = [0, 0];
  return Uint8Array.from(data, (byte: number) => {
    i = (i + 1) % 256;
    j = (j + state[i]) % 256;
    [state[i], state[j]] = [state[j], state[i]];
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

export async function encryptPdf(bytes: Uint8Array, password: string) {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false });
  const { context } = pdf;
  const id = md5(bytes);
  const owner = rc4(md5(padded('the bank')).subarray(0, 5), padded(password));
  const key = md5(padded(password), owner, Buffer.from([252, 255, 255, 255]), id).subarray(0, 5);
  for (const [ref, object] of context.enumerateIndirectObjects()) {
    if (!(object instanceof PDFRawStream)) continue;
    const objectKey = md5(key, Buffer.from([ref.objectNumber, ref.objectNumber >> 8, 0, 0, 0])).subarray(0, 10);
    context.assign(ref, PDFRawStream.of(object.dict, rc4(objectKey, object.contents)));
  }
  const handler = { Filter: 'Standard', V: 1, R: 2, P: -4, O: hex(owner), U: hex(rc4(key, PADDING)) };
  context.trailerInfo.Encrypt = context.register(context.obj(handler));
  context.trailerInfo.ID = context.obj([hex(id), hex(id)]);
  return pdf.save({ useObjectStreams: false });
}
