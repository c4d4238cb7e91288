import { expect, test } from 'vitest';
import { lines, read } from './read.ts';

interface Dialect {
  file: string[];
  amounts: number[];
  firstDate?: string;
  account?: object;
  statement?: object;
}

// Invented rows, in the shapes that banks' downloads have.
const DIALECTS: Record<string, Dialect> = {
  'a flag beside signed amounts, newest first, with a trailing comma': {
    file: [
      'Details,Posting Date,Description,Amount,Type,Balance,Check or Slip #',
      'CHECK,03/18/2025,"CHECK 1044  ",-300.00,CHECK_PAID,1154.50,1044,',
      'DEBIT,03/14/2025,"TOTAL WINE 0412",-45.50,DEBIT_CARD,1454.50,,',
      'CREDIT,03/14/2025,"SQUARE INC",500.00,ACH_CREDIT,1500.00,,',
    ],
    amounts: [500, -45.5, -300],
    statement: { opening_balance: 100_000, closing_balance: 115_450, reconciled: true },
  },
  'a summary block, and an opening balance among the rows': {
    file: [
      'Description,,Summary Amt.',
      'Beginning balance as of 03/01/2025,,"1,000.00"',
      'Total credits,,"2,500.00"',
      'Total debits,,"-40.00"',
      'Ending balance as of 03/31/2025,,"3,460.00"',
      '',
      'Date,Description,Amount,Running Bal.',
      '03/01/2025,Beginning balance as of 03/01/2025,,"1,000.00"',
      '03/04/2025,"Zelle from "JO" for tiles, grout","2,500.00","3,500.00"',
      '03/05/2025,"Monthly fee","-40.00","3,460.00"',
    ],
    amounts: [2500, -40],
    statement: { period_start: '2025-03-01', period_end: '2025-03-31', reconciled: true },
  },
  'a deposit written with two minus signs': {
    file: ['posted,,03/20/2025,,FUEL STOP,Gas,-20.00', 'posted,,03/15/2025,,PAYROLL,Paycheck,--300.00'],
    amounts: [300, -20],
  },
  'no headings, and whole numbers that the balance proves': {
    file: ['1,03/15/2025,DEPOSIT,300,400', '2,03/20/2025,FUEL STOP,-20,380'],
    amounts: [300, -20],
  },
  'a treasury report with summary rows among its details': {
    file: [
      'As Of,Account,Data Type,BAI Code,Description,Amount',
      '03/14/2025,4400123456,Summary,010,Opening Ledger,10000.00',
      '03/14/2025,4400123456,Summary,015,Closing Ledger,11180.00',
      '03/14/2025,4400123456,Summary,072,One Day Float,90.00',
      '03/14/2025,4400123456,Detail Credits,165,Preauthorized ACH,1500.00',
      '03/14/2025,4400123456,Detail Debits,475,Paid item,320.00',
    ],
    amounts: [1500, -320],
    statement: { reconciled: true },
  },
  'K for credit, and turnover lines': {
    file: [
      'Date;Details;Amount;Debit/Credit',
      '01.03.2025;Opening balance;100,00;K',
      '15.03.2025;Invoice 4;300,00;K',
      '20.03.2025;Grocer;20,00;D',
      '31.03.2025;Turnover;20,00;D',
      '31.03.2025;Closing balance;380,00;K',
    ],
    amounts: [300, -20],
    statement: { reconciled: true },
  },
  'a balance line in spaced letters': {
    file: ['Data,Histórico,Valor', '15/03/2025,Pix,300.00', '20/03/2025,Compra,-20.00', '31/03/2025,S A L D O,380.00'],
    amounts: [300, -20],
  },
  'an unknown status on the one row without a balance': {
    file: [
      'Dato;Tekst;Beløb;Saldo;Status',
      '15.03.2025;Løn;300,00;400,00;Udført',
      '20.03.2025;Købmand;-20,00;380,00;Udført',
      '22.03.2025;Bager;-7,00;;Venter',
    ],
    amounts: [300, -20],
    statement: { pending: [{ amount: -700 }] },
  },
  'a wallet with a funding source, and its balances on lines of their own': {
    file: [
      'Datetime,Note,Amount (total),Funding Source,Ending Balance,Disclaimer',
      '2025-03-14T08:02:10,Tickets,+ $45.50,,,',
      '2025-03-15T18:22:10,Pizza,- $45.50,Wallet,,',
      ',,,,$30.00,$0.00 in fees',
    ],
    amounts: [45.5, -45.5],
  },
  'labelled records down the page': {
    file: [
      'Date: 20/03/2025',
      'Description: CARD PAYMENT',
      'Amount: -9.99',
      'Balance: 610.01',
      '',
      'Date: 14/03/2025',
      'Description: RECEIPT',
      'Amount: 120.00',
      'Balance: 620.00',
    ],
    amounts: [120, -9.99],
    statement: { reconciled: true },
  },
  'no headings, and a column of stars': {
    file: [
      '"03/17/2025","-12.00","*","","COFFEE"',
      '"03/14/2025","-200.00","*","1044","CHECK # 1044"',
      '"03/13/2025","950.00","*","","STRIPE"',
    ],
    amounts: [950, -200, -12],
  },
  'no headings, with debit, credit and balance': {
    file: ['03/13/2025,HYDRO,80.00,,920.00', '03/14/2025,CLIENT,,300.00,1220.00', '03/17/2025,RENT,700.00,,520.00'],
    amounts: [-80, 300, -700],
    statement: { reconciled: true },
  },
  'a card without headings, whose balance is what is owed': {
    file: [
      '03/13/2025,FUEL,80.00,,180.00',
      '03/14/2025,PAYMENT - THANK YOU,,100.00,80.00',
      '03/17/2025,CAFE,7.00,,87.00',
    ],
    amounts: [-80, 100, -7],
    account: { type: 'credit_card' },
    statement: { opening_balance: -10_000, closing_balance: -8700, reconciled: true },
  },
  'a card whose charges are positive': {
    file: [
      'Date,Description,Card Member,Account #,Amount',
      '03/18/2025,AIRLINE,A OWNER,-41007,420.10',
      '03/15/2025,AUTOPAY PAYMENT - THANK YOU,A OWNER,-41007,-900.00',
      '03/14/2025,HOTEL SECURITY DEPOSIT,B STAFF,-41015,88.00',
    ],
    amounts: [-88, 900, -420.1],
    account: { type: 'credit_card' },
  },
  'a card with charges only': {
    file: [
      'Trans. Date,Post Date,Description,Amount,Category',
      '03/13/2025,03/14/2025,FUEL,30.00,Gasoline',
      '03/15/2025,03/15/2025,DINER,12.00,Restaurants',
    ],
    amounts: [-30, -12],
    firstDate: '2025-03-14',
  },
  'a card whose charges are negative': {
    file: [
      'Transaction Date,Post Date,Description,Category,Type,Amount,Memo',
      '03/15/2025,03/16/2025,Payment Thank You-Mobile,,Payment,500.00,',
      '03/13/2025,03/14/2025,OFFICE STORE,Shopping,Sale,-61.20,',
    ],
    amounts: [-61.2, 500],
    account: { type: 'credit_card' },
  },
  'a card with negative credits in their own column': {
    file: [
      'Status,Date,Description,Debit,Credit,Member Name',
      'Cleared,03/13/2025,GROCER,25.00,,A OWNER',
      'Cleared,03/14/2025,"ONLINE PAYMENT, THANK YOU",,-300.00,A OWNER',
    ],
    amounts: [-25, 300],
  },
  'a card with a merchant column and no sign of a payment': {
    file: [
      '"Merchant Name","Card Used For Transaction","Date","Time","Amount"',
      '"Grocer","****4821","03/13/2025","10:15 AM","41.07"',
      '"Fuel","****4821","03/15/2025","06:02 PM","30.00"',
    ],
    amounts: [-41.07, -30],
    account: { type: 'credit_card', last4: '4821' },
  },
  'a bank account that pays a card with the issuer’s thanks': {
    file: [
      'Date,Description,Amount',
      '03/13/2025,SQUARE INC,900.00',
      '03/14/2025,SQUARE INC,700.00',
      '03/17/2025,CARD CO PAYMENT THANK YOU,-250.00',
      '03/18/2025,SQUARE INC,80.00',
      '03/19/2025,RENT,-600.00',
    ],
    amounts: [900, 700, -250, 80, -600],
    account: { type: 'checking' },
  },
  'unsigned amounts with a type column': {
    file: [
      'Account Number,Transaction Description,Transaction Date,Transaction Type,Transaction Amount,Balance',
      '7731,Refund of fee,03/17/25,Credit,5.00,905.00',
      '7731,Rent,03/14/25,Debit,600.00,900.00',
    ],
    amounts: [-600, 5],
    account: { last4: '7731' },
  },
  'a budgeting tool’s export of two accounts': {
    file: [
      '"Date","Description","Original Description","Amount","Transaction Type","Category","Account Name"',
      '"3/14/2025","Shop","SHOP 12","20.00","debit","Shopping","Business Checking"',
      '"3/13/2025","Interest","INTEREST","1.10","credit","Income","Savings"',
    ],
    amounts: [-20, 1.1],
    account: { name: 'Business Checking' },
  },
  'pending and posted sections': {
    file: [
      '"Transactions  for Checking account XXXXXX-4410 as of 03/20/2025 09:12:44 ET"',
      '"Date","Type","Check #","Description","Withdrawal (-)","Deposit (+)","RunningBalance"',
      'Pending Transactions',
      '"03/19/2025","","","CAFE","$4.00","",""',
      'Posted Transactions',
      '"03/18/2025","ACH","","PAYOUT","","$1,200.00","$1,450.00"',
      '"03/14/2025","ATM","","CASH","$50.00","","$250.00"',
    ],
    amounts: [-50, 1200],
    account: { last4: '4410' },
    statement: { pending: [{ amount: -400 }], reconciled: true },
  },
  'fees in their own column, two currencies, and rows that never posted': {
    file: [
      'Type,Product,Started Date,Completed Date,Description,Amount,Fee,Currency,State,Balance',
      'TOPUP,Current,2025-03-01 09:00:00,2025-03-01 09:00:05,Top-up,100.00,0.00,EUR,COMPLETED,100.00',
      'ATM,Current,2025-03-02 09:00:00,2025-03-03 10:00:00,Cash,-50.00,1.00,EUR,COMPLETED,49.00',
      'CARD_PAYMENT,Current,2025-03-03 09:00:00,,Taxi,-9.00,0.00,EUR,REVERTED,',
      'TOPUP,Current,2025-03-04 09:00:00,2025-03-04 09:00:05,Top-up,20.00,0.00,GBP,COMPLETED,20.00',
    ],
    amounts: [100, -51, 20],
    account: { currency: 'EUR' },
  },
  'gross, fee and net beside an invoice number': {
    file: [
      'Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Invoice Number,Quantity,Balance',
      '03/13/2025,10:00:00,PDT,A Buyer,Website Payment,Completed,USD,100.00,-3.20,96.80,17,1,96.80',
      '03/14/2025,11:00:00,PDT,,General Withdrawal,Pending,USD,-90.00,0.00,-90.00,,,6.80',
      '03/15/2025,11:00:00,PDT,B Buyer,Website Payment,Completed,USD,10.00,-0.60,9.40,18,1,16.20',
    ],
    amounts: [96.8, -90, 9.4],
  },
  'a payee and a reference, with money out negative in its own column': {
    file: [
      'Date,Counter Party,Reference,Money Out,Money In,Balance (GBP)',
      '13/03/2025,Supplier,INV 4,-£20.00,,£80.00',
      '14/03/2025,Client,Job,,£45.00,£125.00',
    ],
    amounts: [-20, 45],
    firstDate: '2025-03-13',
  },
  'a bookkeeping import, with a check number': {
    file: [
      '*Date,*Amount,Payee,Description,Reference,Check Number',
      '14 Mar 2025,-70,Printer,Flyers,,88',
      '15 Mar 2025,120,Client,,R1,',
    ],
    amounts: [-70, 120],
  },
  'German, with a block on top and S and H for the sign': {
    file: [
      '"Konto:";"DE00 1234 5678 0000 4455 66";',
      '"Von:";"01.03.2025";',
      '"Bis:";"31.03.2025";',
      '',
      '"Buchungstag";"Valuta";"Empfänger/Zahlungspflichtiger";"Konto-Nr.";"Vorgang/Verwendungszweck";"Währung";"Umsatz";" "',
      '"04.03.2025";"04.03.2025";"Stadtwerke";"991";"Abschlag\nMärz";"EUR";"1.080,00";"S"',
      '"03.03.2025";"03.03.2025";"Kunde";"552";"Rechnung 7";"EUR";"2.000";"H"',
      '',
      '"01.03.2025";;;;"Anfangssaldo";"EUR";"100,00";"S"',
      '"31.03.2025";;;;"Endsaldo";"EUR";"820,00";"H"',
    ],
    amounts: [2000, -1080],
    account: { last4: '5566', currency: 'EUR' },
    statement: { opening_balance: -10_000, closing_balance: 82_000, reconciled: true, period_end: '2025-03-31' },
  },
  'Dutch, with Af and Bij': {
    file: [
      '"Datum","Naam / Omschrijving","Rekening","Tegenrekening","Code","Af Bij","Bedrag (EUR)","Mutatiesoort","Mededelingen"',
      '"20250304","Bakker","NL00BANK0001234567","","BA","Af","12,50","Betaalautomaat","Pas 1"',
      '"20250303","Klant","NL00BANK0001234567","NL00BANK0007654321","OV","Bij","250,00","Overschrijving","Factuur 3"',
    ],
    amounts: [250, -12.5],
    account: { last4: '4567', currency: 'EUR' },
  },
  'French, with spaces in the thousands': {
    file: [
      "Date d'opération;Date de valeur;Libellé;Débit;Crédit;Solde",
      '03/03/2025;03/03/2025;VIR CLIENT;;1 250,00;1 300,00',
      '04/03/2025;05/03/2025;PRLV EDF;-80,10;;1 219,90',
    ],
    amounts: [1250, -80.1],
    firstDate: '2025-03-03',
  },
  'French headings that say the date twice': {
    file: [
      "Date d'évaluation;Produit;IBAN;Monn.;Date du;Date au;Date de transaction;Date de comptabilisation;Description 1;Description 2;Sous-montant;Débit;Crédit;Solde",
      "31.03.2025;0200 1.40;CH00 0020 0000 0000 0140 A;CHF;01.03.2025;31.03.2025;14.03.2025;14.03.2025;Ordre;Loyer;;1'200.00;;3'800.00",
      "31.03.2025;0200 1.40;CH00 0020 0000 0000 0140 A;CHF;01.03.2025;31.03.2025;13.03.2025;13.03.2025;Virement;Client;;;5'000.00;5'000.00",
    ],
    amounts: [5000, -1200],
    firstDate: '2025-03-13',
  },
  'Spanish, with only a value date': {
    file: [
      'F. VALOR,CATEGORÍA,DESCRIPCIÓN,COMENTARIO,IMPORTE (€),SALDO (€)',
      '24/03/2025,Compras,Pago en tienda,,-17.60,982.40',
      '23/03/2025,Ventas,Transferencia recibida,,1000,1000',
    ],
    amounts: [1000, -17.6],
    account: { currency: 'EUR' },
  },
  'the other party’s account and currency in their own columns': {
    file: [
      '"Date","Payee","Account number","Transaction type","Payment reference","Amount (EUR)","Amount (Foreign Currency)","Type Foreign Currency","Exchange Rate"',
      '"2025-03-03","Client","DE00100100100000000011","Income","Job","300.0","","",""',
      '"2025-03-04","Landlord","DE00100100100000000022","Outgoing Transfer","Rent","-250.0","","",""',
      '"2025-03-05","Host","","MasterCard Payment","","-9.2","-10.0","USD","0.92"',
    ],
    amounts: [300, -250, -9.2],
    account: { last4: null, currency: 'EUR' },
  },
  'headings in a language that is not listed': {
    file: [
      'Kuupäev;Selgitus;Kogus;Jääk',
      '03.03.2025;Klient;200,00;250,00',
      '04.03.2025;Pood;-20,00;230,00',
      '05.03.2025;Rent;-100,00;130,00',
    ],
    amounts: [200, -20, -100],
    statement: { reconciled: true },
  },
  'lakhs, with Dr and Cr after the balance': {
    file: [
      'Txn Date,Narration,Chq./Ref.No.,Withdrawal Amt.,Deposit Amt.,Closing Balance',
      '13-Mar-25,NEFT CLIENT,0,0.00,"1,50,000.00","1,00,000.00 Cr"',
      '14-Mar-25,RENT,12,"1,20,000.00",0.00,"20,000.00 Dr"',
    ],
    amounts: [150_000, -120_000],
    statement: { closing_balance: -2_000_000, reconciled: true },
  },
  'a sign apart from the dollar, and brackets': {
    file: [
      'Transaction Date,Transaction Description,Amount',
      '"March 13, 2025",CLIENT,+ $1200',
      '"March 14, 2025",FUEL,- $40.5',
      '"March 15, 2025",FEE,($3.00)',
    ],
    amounts: [1200, -40.5, -3],
  },
  'an amount column for each currency': {
    file: [
      '"Account Type","Account Number","Transaction Date","Cheque Number","Description 1","Description 2","CAD$","USD$"',
      'Chequing,00112-5003344,3/13/2025,,"PAYROLL","",900.00,,',
      'Chequing,00112-5003344,3/14/2025,,"HYDRO","",-75.00,,',
      'Savings,00112-4007788,3/14/2025,,"WIRE","",,40.00,',
    ],
    amounts: [900, -75, 40],
    account: { last4: '3344', currency: 'CAD' },
  },
  'deposits and withdrawals in titled sections': {
    file: [
      'Deposits',
      'Date,Description,Amount',
      '03/13/2025,Client,500.00',
      'Total,,500.00',
      'Withdrawals',
      'Date,Description,Amount',
      '03/14/2025,Rent,300.00',
    ],
    amounts: [500, -300],
  },
  'headings over two rows, and each date once': {
    file: [
      'Posting,,Amount,,',
      'Date,Description,Debit,Credit,Balance',
      '03/13/2025,A,,10.00,10.00',
      ',B,1.00,,9.00',
      ',C,2.00,,7.00',
      '03/14/2025,D,3.00,,4.00',
      ',E,,5.00,9.00',
    ],
    amounts: [10, -1, -2, -3, 5],
  },
  'the day’s closing balance on each of its rows': {
    file: [
      'Date,Description,Amount,Balance',
      '2025-03-13,A,10.00,10.00',
      '2025-03-14,B,-1.00,7.00',
      '2025-03-14,C,-2.00,7.00',
    ],
    amounts: [10, -1, -2],
    statement: { reconciled: true },
  },
  'rows shuffled within a day': {
    file: [
      'Date,Description,Amount,Balance',
      '2025-03-14,B,-2.00,7.00',
      '2025-03-14,C,-4.00,3.00',
      '2025-03-14,A,-1.00,9.00',
      '2025-03-13,Z,10.00,10.00',
    ],
    amounts: [10, -1, -2, -4],
    statement: { reconciled: true },
  },
  'unsigned amounts, where only the balance shows the direction': {
    file: [
      'Opening balance,100.00',
      'Date,Description,Amount,Balance',
      '2025-03-13,A,10.00,90.00',
      '2025-03-14,B,30.00,120.00',
      '2025-03-15,C,5.00,115.00',
    ],
    amounts: [-10, 30, -5],
    statement: { reconciled: true },
  },
  'rows without a year, across New Year': {
    file: ['Statement period: 12/15/2024 to 01/14/2025', 'Date,Description,Amount', '12/30,A,10.00', '01/02,B,-3.00'],
    amounts: [10, -3],
    firstDate: '2024-12-30',
  },
  'lines that a spreadsheet saved as one cell each': {
    file: ['"Date,Description,Amount"', '"03/13/2025,""Tiles, grout"",-20.00"', '"03/14/2025,Client,50.00"'],
    amounts: [-20, 50],
  },
  'a comma in a description that was not quoted': {
    file: [
      'Date,Description,Amount',
      '03/13/2025,Tiles, grout,-20.00',
      '03/14/2025,Client,50.00',
      '03/15/2025,Fuel,-5.00',
    ],
    amounts: [-20, 50, -5],
  },
  'a table of totals above the rows, and debit and credit columns that stay empty': {
    file: [
      'Date,Total Debits,Total Credits',
      '03/31/2025,20.00,50.00',
      'Posted,Date,Description,Debit,Credit,Amount',
      'Y,03/13/2025,Fuel,,,-20.00',
      'Y,03/14/2025,Client,,,50.00',
    ],
    amounts: [-20, 50],
  },
  'no headings, under a line of account figures': {
    file: [
      '4411223344,03/01/2025,03/31/2025,1000.00,1080.00',
      '2025/03/03,20.00,Shop,DEBIT',
      '2025/03/04,100.00,Client,CREDIT',
    ],
    amounts: [-20, 100],
  },
  'a card with the weekday after each date': {
    file: [
      '03/13/2025  Thu,,SHOP,5.00',
      '03/14/2025  Fri,,AUTOPAY PAYMENT - THANK YOU,-100.00',
      '03/15/2025  Sat,,CAFE,7.00',
    ],
    amounts: [-5, 100, -7],
  },
  'a card with a name and a memo': {
    file: [
      'Date,Transaction,Name,Memo,Amount',
      '2025-03-03,DEBIT,SHOP,2443,-20.00',
      '2025-03-04,CREDIT,INTERNET PAYMENT THANK YOU,WEB,100.50',
    ],
    amounts: [-20, 100.5],
    account: { type: 'credit_card' },
  },
  'columns lined up with spaces': {
    file: [
      'Date        Description                 Amount  Running Bal.',
      '03/01/2025  Beginning balance                        100.00',
      '03/13/2025  CLIENT   REF 7            1,050.00      1,150.00',
      '03/14/2025  FUEL                        -20.00      1,130.00',
    ],
    amounts: [1050, -20],
    statement: { reconciled: true },
  },
};

test.each(Object.entries(DIALECTS))('reads %s', async (_name, { file, amounts, firstDate, account, statement }) => {
  const result = await read(lines(...file));
  expect({ amounts: result.amounts, findings: result.findings }).toEqual({ amounts, findings: [] });
  expect(result.first).toMatchObject({ ...statement, account: account ?? {} });
  if (firstDate) expect(result.dates[0]).toBe(firstDate);
});

test('positive purchases with no other clue are read as a card, with a doubt that the chosen kind settles', async () => {
  const file = lines('Date,Description,Amount', '03/13/2025,STARBUCKS 114,12.50', '03/14/2025,COSTCO WHSE,80.00');
  const guessed = await read(file);
  expect(guessed.amounts).toEqual([-12.5, -80]);
  expect(guessed.findings).toEqual([expect.stringContaining('read as a card')]);
  expect((await read(file, { kind: 'card_statement' })).findings).toEqual([]);
  expect((await read(file, { kind: 'bank_statement' })).amounts).toEqual([12.5, 80]);
});

test('mostly positive amounts that nothing explains are never passed as deposits in silence', async () => {
  const rows = ['03/13/2025,OAK HARDWARE,12.50', '03/14/2025,BLUE CAFE,80.00', '03/15/2025,WEB 4471,-50.00'];
  const { findings } = await read(lines('Date,Description,Amount', ...rows));
  expect(findings).toEqual([expect.stringContaining('mark this as a card statement')]);
});
