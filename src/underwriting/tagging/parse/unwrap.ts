import type { Direction } from '../../schema/tags.ts';

/** A description without the fields that name the holder, the banks in between, or reference numbers. */
export interface Unwrapped {
  /** What the bank says before the party's name. */
  lead: string;
  name: string;
  memo: string;
  addenda: string;
  channel: 'ach' | 'wire';
}

const TWO_WORD_ENTRY =
  '(?!(?:ACH|CCD|PPD|WEB|EFT) )(?<memo>[A-Z]{2,6} (?:PMT|SVC|ORD|FEE)|[A-Z]{2,5} (?:PYMT|LOAN)|[A-Z]{2,4} DEBIT)';

const ACH_WRAPPERS = [
  /^(?<lead>.*?)ORIG CO NAME ?: ?(?<name>.+?) ?(?=ORIG ID|CO ENTRY|DESC DATE|$)(?:.*?ENTRY DESCR ?: ?(?<memo>.*?) ?(?:SEC ?:|TRACE ?#|IND (?:ID|NAME)|$))?/,
  /^(?<name>.+?) ?\bDES ?: ?(?<memo>.*?) ?(?:\bID ?:|INDN ?:|$)/,
  /^(?<name>.+?) ?\bTYPE ?: ?(?<memo>.*?) ?(?:\bID ?:|\bCO ?:|\bDATA ?:)/,
  // The entry's ten characters follow the originator's ten-digit id with no space.
  /^(?<lead>ELECTRONIC (?:DEPOSIT|WITHDRAWAL)) (?:FROM |TO )?(?<name>.+?) REF ?= ?\S+ \d{10}(?<memo>\d{0,3}[A-Z].{0,9})/,
  /^(?<lead>EXTERNAL (?:DEPOSIT|WITHDRAWAL)) (?<name>.+?) - (?<memo>.*)/,
  /^(?<lead>REAL TIME|RTP|FEDNOW)\b.*?\b(?:FROM|TO|SENDER) ?: ?(?<name>.+?) ?(?:\b(?:REF|INFO) ?:(?<memo>.*?)(?:\bIID ?:|$)|$)/,
  // Some banks put the entry first, with no mark. One of two words shows where it ends: TRUCK PMT, LINEN SVC.
  new RegExp(`^(?<lead>CORPORATE ACH|ACH CORP DEBIT) ${TWO_WORD_ENTRY} (?<name>[A-Z].*)`),
  new RegExp(String.raw`^${TWO_WORD_ENTRY} (?<name>[A-Z].* CCD \d.*)`),
];

const FIELD_END = String.raw`(?= ?(?:\bID ?:|\bREF ?[:#]|\bSRF ?#|\bTRN ?[:#]|\bRFB ?[#=]|\bOBI ?[=:]|\bIMAD|\bSND BK|\bBNF BK|\bPMT DET|\bBBI ?[=:]|\bMEMO\b|\bRE ?:|/BNF|$))`;
const WIRE_PARTY: Record<Direction, RegExp> = {
  credit: new RegExp(String.raw`(?:\bB/O ?:?|\bORIG ?[:=]|\bORG ?[=:]|\bORIGINATOR ?:|\bSENDER ?:) ?(.+?)${FIELD_END}`),
  debit: new RegExp(String.raw`(?:\bA/C ?:|\bBNF ?[:=]|\bBEN ?:|\bBENEFICIARY ?:) ?(.+?)${FIELD_END}`),
};
const WIRE = /\b(?:FEDWIRE|WIRE|WT|CHIPS|BOOK TRANSFER)\b/;
const WIRE_MEMO =
  /(?:\bOBI ?[=:]|\bPMT DET ?:|\bRFB ?[=#]|\bBBI ?[=:]|\bMEMO\b|\bRE ?:|\bREF ?:(?!.*(?:OBI|RFB) ?=))(.*?)(?:\bIMAD|\bTRN ?[:#]|$)/;
/** What a payer sent along with an ACH entry, such as the invoices that it pays. */
const ADDENDA = /\bPMT INFO ?:(.*)/;
const TOWN_AND_ZIP = /(?<=\S \S+) (?:NEW |SAN |LOS |LAS |FORT |ST )?[A-Z]+,? [A-Z]{2},? \d{5}.*/;

/** Null when the bank does not label the parts. The text is in capitals, with single spaces. */
export function unwrap(text: string, direction: Direction): Unwrapped | null {
  for (const wrapper of ACH_WRAPPERS) {
    const { lead = '', name, memo = '' } = wrapper.exec(text)?.groups ?? {};
    if (name && !WIRE.test(name.slice(0, 5)))
      return { lead, name, memo, addenda: ADDENDA.exec(text)?.[1] ?? '', channel: 'ach' };
  }
  const party = WIRE.test(text) ? WIRE_PARTY[direction].exec(text)?.[1] : undefined;
  if (!party) return null;
  const lead = /\b(?:RETURN|REVERS|REJECT)/.test(text.slice(0, 30)) ? 'WIRE RETURN' : 'WIRE';
  const memo = WIRE_MEMO.exec(text)?.[1] ?? '';
  return { lead, name: party.replace(TOWN_AND_ZIP, ''), memo, addenda: '', channel: 'wire' };
}
