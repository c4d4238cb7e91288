import { UnreadableFile } from '../../facts/facts.ts';
import { lendFile } from './file-access.ts';
import { loadPdfium, type Pdfium } from './pdfium.ts';

export interface Pdf {
  pdfium: Pdfium;
  /** PDFium's FPDF_DOCUMENT. */
  document: number;
  pageCount: number;
  /** Lends the FPDF_PAGE of a page, counted from 1, for the length of the call. */
  withPage<Result>(number: number, use: (page: number) => Result): Result;
  close(): void;
}

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;

/** Many banks encrypt with an empty password, so that one is tried first. The caller must `close()`. */
export async function openPdf(bytes: Uint8Array, password?: string): Promise<Pdf> {
  const pdfium = await loadPdfium();
  const { api, raw } = pdfium;
  const file = lendFile(pdfium, bytes);

  let document = api.FPDF_LoadCustomDocument(file.pointer, '');
  if (!document && password) document = api.FPDF_LoadCustomDocument(file.pointer, password);
  if (!document) {
    const code = api.FPDF_GetLastError();
    file.release();
    throw refusal(code, Boolean(password));
  }

  let open = true;
  // The last page stays loaded: reading its words and then its objects parses it once.
  let loaded: { number: number; page: number } | null = null;
  let lent = false;

  function loadPage(number: number): number {
    if (!open) throw new Error('The PDF is closed');
    const page = raw.FPDF_LoadPage(document, number - 1);
    if (!page) throw new UnreadableFile(`Page ${number} of this PDF is damaged or missing. Download it again.`);
    return page;
  }

  function unloadPage(): void {
    if (loaded) raw.FPDF_ClosePage(loaded.page);
    loaded = null;
  }

  function withPage<Result>(number: number, use: (page: number) => Result): Result {
    if (lent) {
      const page = loadPage(number);
      try {
        return use(page);
      } finally {
        raw.FPDF_ClosePage(page);
      }
    }
    if (loaded?.number !== number) {
      unloadPage();
      loaded = { number, page: loadPage(number) };
    }
    lent = true;
    try {
      return use(loaded.page);
    } finally {
      lent = false;
    }
  }

  function close(): void {
    if (!open) return;
    open = false;
    unloadPage();
    raw.FPDF_CloseDocument(document);
    file.release();
  }

  return { pdfium, document, pageCount: raw.FPDF_GetPageCount(document), withPage, close };
}

function refusal(code: number, passwordGiven: boolean): UnreadableFile {
  if (code === PASSWORD_ERROR) {
    const message = passwordGiven
      ? 'That password does not open this PDF. Check it and try again.'
      : 'This PDF is protected by a password. Enter the password to read it.';
    return new UnreadableFile(message, 'password');
  }
  if (code === SECURITY_ERROR) {
    return new UnreadableFile('This PDF is locked with a certificate or rights management. Ask for an unlocked copy.');
  }
  return new UnreadableFile('This PDF is damaged or cut short. Download it from the bank again.');
}
