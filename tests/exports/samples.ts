import { lines } from './read.ts';

export const ofxRow = (type: string, date: string, amount: string, rest = '') =>
  `<STMTTRN><TRNTYPE>${type}<DTPOSTED>${date}<TRNAMT>${amount}<FITID>1${rest}</STMTTRN>`;

export const ofxFile = (rows: string[], asOf = '20250331') =>
  lines(
    '',
    'OFXHEADER:100',
    'CHARSET:1252',
    '<OFX><SIGNONMSGSRSV1><SONRS><FI><ORG>Harbor Bank</FI></SONRS></SIGNONMSGSRSV1>',
    '<STMTRS><CURDEF>USD<BANKACCTFROM><ACCTID>000123456789<ACCTTYPE>SAVINGS</BANKACCTFROM>',
    '<BANKTRANLIST><DTSTART>20250301<DTEND>20250331',
    ...rows,
    `</BANKTRANLIST><LEDGERBAL><BALAMT>500.00<DTASOF>${asOf}</LEDGERBAL><AVAILBAL><BALAMT>1.00</AVAILBAL></STMTRS></OFX>`,
  );

export const OFX = ofxFile([
  ofxRow('DEBIT', '20250305233000.000[-8:PST]', '-12,50', '<NAME>AT&T &amp; CO<MEMO>'),
  ofxRow('CREDIT', '20250304', '+1,200.00', '<NAME>CLIENT PAY<MEMO>CLIENT PAYMENT 7'),
]);

export const QIF = lines(
  ...['!Option:AutoSwitch', '!Account', 'NOperating', 'TBank', 'DMain account', '^', '!Clear:AutoSwitch'],
  ...['!Type:Cat', 'NFuel', 'DPetrol', 'E', '^', '!Type:Bank '],
  ...["D3/ 1' 5", 'T100.00', 'POpening Balance', 'L[Operating]', '^'],
  ...["D3/14' 5", 'U-1,000.00', 'T-1,000.00', 'N1044', 'PLandlord', 'SRent', '$-900.00', 'SFees', '$-100.00', '^'],
  ...['!Account', 'NCard', 'TCCard', '^', '!Type:CCard', "D3/15'2005", 'T-20', 'MFuel'],
);

export const MT940 = lines(
  '{1:F01BANKNL2AXXXX0000000000}{2:I940BANKNL2AXXXXN}{4:',
  ':20:ONE',
  ':25:NL00BANK0001234567 EUR',
  ':28C:1/1',
  ':60F:D241230EUR100,',
  ':61:2501021231CR000000250,5NTRFNONREF//B1',
  ':86:166?00GUTSCHRIFT?20SVWZ+Rechnung ?217?32Kunde G',
  'mbH',
  ':62M:C241231EUR150,50',
  '-}',
  ':20:TWO',
  ':25:NL00BANK0001234567 EUR',
  ':60M:C241231EUR150,50',
  ':61:250103RC50,NMSCREF',
  ':86:/TRTP/SEPA/NAME/Bakker BV/REMI/Storno/EREF/1',
  ':61:250230D5NCHG',
  ':86:Kosten om',
  ':12:30 uur',
  ':62F:C250228EUR95,50',
  ':86:End of statement',
);

const balance = (code: string, amount: string, side: string, date: string) =>
  `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>${side}</CdtDbtInd><Dt><Dt>${date}</Dt></Dt></Bal>`;
const entry = (amount: string, side: string, rest: string) =>
  `<Ntry><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>${side}</CdtDbtInd><BookgDt><DtTm>2025-03-04T23:30:00-08:00</DtTm></BookgDt>${rest}</Ntry>`;
const detail = (name: string) =>
  `<TxDtls><Amt Ccy="EUR">1</Amt><RltdPties><Dbtr><Pty><Nm>${name}</Nm></Pty></Dbtr></RltdPties><RmtInf><Ustrd>0007</Ustrd></RmtInf></TxDtls>`;

export const CAMT = lines(
  '<?xml version="1.0" encoding="UTF-16"?><Document><BkToCstmrStmt><Stmt><!-- <Ntry> -->',
  '<Acct><Id><IBAN>DE00123456780000445566</IBAN></Id><Ownr><Nm>M&#252;ller GmbH</Nm></Ownr></Acct>',
  balance('PRCD', '10.00', 'DBIT', '2025-02-28') +
    balance('CLAV', '1', 'CRDT', '2025-03-31') +
    balance('CLBD', '260', 'CRDT', '2025-03-31'),
  entry('200.00', 'CRDT', `<Sts><Cd>BOOK</Cd></Sts><NtryDtls>${detail('A &amp; B')}</NtryDtls>`),
  entry('100', 'CRDT', `<Sts>BOOK</Sts><NtryDtls>${detail('C')}${detail('D')}</NtryDtls>`),
  entry('30.000', 'DBIT', '<RvslInd>true</RvslInd>'),
  entry('9.00', 'DBIT', '<Sts>PDNG</Sts>'),
  '</Stmt></BkToCstmrStmt></Document>',
);

export const BAI2 = lines(
  '01,BANK,CUSTOMER,250305,0600,1,,,2/',
  '02,CUSTOMER,BANK,1,250304,,,2/',
  '03,000123456789,,010,-5000,,,100,120000,1,S,1,2,3/',
  '88,015,+105000,,/',
  '16,165,120000,D,2,0,100000,1,20000,B1,,CLIENT, INC 01/16,25',
  '88,INVOICE 7',
  '16,475,10000,V,250305,,B2,1044/',
  '16,890,,,,,A NOTICE',
  '49,350000,7/',
  '03,555,JPY/ 16,195,700,Z,,,WIRE/ 49,700,3/',
  '98,350700,2,12/',
  '99,350700,1,14/',
);
