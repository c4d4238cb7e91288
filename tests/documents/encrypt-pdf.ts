import { PDFDocument } from '@cantoo/pdf-lib';

export async function encryptPdf(bytes: Uint8Array, password: string) {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false });
  pdf.encrypt({ userPassword: password, ownerPassword: 'the bank' });
  return pdf.save({ useObjectStreams: false });
}
