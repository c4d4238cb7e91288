/** The words and number formats of statements in one country. Where there are several, a layout picks one. */
export interface Language {
  locale: string;
  city: string;
  symbol: string;
  thousands: string[];
  decimal: string;
  dateForms: string[];
  period: string[];
  account: string[];
  page: string;
  date: string[];
  secondDate: string;
  description: string[];
  amount: string[];
  balance: string[];
  outAndIn: [string, string][];
  openingAndClosing: [string, string][];
  carriedAndBrought: [string, string];
  suffixes: [string, string];
}

const ENGLISH = {
  thousands: [','],
  decimal: '.',
  page: 'Page # of #',
  date: ['Date', 'DATE', 'Posting Date', 'Date Posted', 'Post Date'],
  description: ['Description', 'Transaction Details', 'Particulars', 'DESCRIPTION', 'Activity', 'Transaction'],
  amount: ['Amount', 'AMOUNT', 'Transaction Amount'],
  balance: ['Balance', 'Running Balance', 'Ending Balance', 'BALANCE'],
  carriedAndBrought: ['Balance carried forward', 'Balance brought forward'],
  suffixes: ['DR', 'CR'],
} satisfies Partial<Language>;

export const AMERICAN: Language = {
  ...ENGLISH,
  locale: 'en-US',
  city: 'DAYTON OH 45402',
  symbol: '$',
  dateForms: ['MM/DD', 'M/D', 'MM/DD/YY', 'MM/DD/YYYY', 'MM-DD', 'Mon D', 'Mon DD', 'Mon D, YYYY', 'YYYY-MM-DD'],
  period: ['Statement Period: # - #', '# through #', 'For the period # to #', 'Statement Dates # thru #'],
  account: ['Account Number: #', 'Account # #', 'Account No. #', 'Acct #'],
  secondDate: 'Effective',
  outAndIn: [
    ['Withdrawals', 'Deposits'],
    ['Debits', 'Credits'],
    ['Checks/Debits', 'Deposits/Credits'],
    ['Subtractions', 'Additions'],
    ['Amount Subtracted', 'Amount Added'],
  ],
  openingAndClosing: [
    ['Beginning Balance', 'Ending Balance'],
    ['Previous Balance', 'New Balance'],
    ['Starting balance', 'Ending balance'],
    ['Balance Last Statement', 'Balance This Statement'],
    ['OPENING BALANCE', 'CLOSING BALANCE'],
  ],
};

export const OTHER_LANGUAGES: Language[] = [
  {
    ...ENGLISH,
    locale: 'en-GB',
    city: 'LEEDS LS1 4AP',
    symbol: '£',
    dateForms: ['DD/MM/YYYY', 'DD Mon', 'D Mon YY', 'DD-Mon-YYYY', 'DD/MM/YY', 'DD Mon YYYY', 'DD/MM'],
    period: ['# to #', 'Statement period # - #'],
    account: ['Account number #', 'Account No: #'],
    secondDate: 'Value Date',
    outAndIn: [
      ['Paid out', 'Paid in'],
      ['Money out', 'Money in'],
      ['Payments', 'Receipts'],
      ['Debit', 'Credit'],
    ],
    openingAndClosing: [
      ['Opening Balance', 'Closing Balance'],
      ['Start balance', 'End balance'],
    ],
  },
  {
    locale: 'de-DE',
    city: '50667 Köln',
    symbol: '€',
    thousands: ['.'],
    decimal: ',',
    dateForms: ['DD.MM.YYYY', 'DD.MM.', 'DD.MM.YY'],
    period: ['Kontoauszug vom # bis #', 'Zeitraum: # - #'],
    account: ['Kontonummer: #'],
    page: 'Seite # von #',
    date: ['Datum', 'Buchungstag'],
    secondDate: 'Valuta',
    description: ['Verwendungszweck', 'Erläuterung'],
    amount: ['Betrag', 'Umsatz'],
    balance: ['Saldo'],
    outAndIn: [
      ['Soll', 'Haben'],
      ['Belastung', 'Gutschrift'],
    ],
    openingAndClosing: [
      ['Alter Kontostand', 'Neuer Kontostand'],
      ['Anfangssaldo', 'Endsaldo'],
    ],
    carriedAndBrought: ['Übertrag', 'Übertrag'],
    suffixes: ['S', 'H'],
  },
  {
    locale: 'fr-FR',
    city: '69002 Lyon',
    symbol: '€',
    thousands: [' ', '.'],
    decimal: ',',
    dateForms: ['DD/MM/YYYY', 'DD.MM', 'DD/MM', 'D Mon', 'DD Mon YYYY'],
    period: ['Relevé du # au #'],
    account: ['Compte n° #'],
    page: 'Page #/#',
    date: ['Date'],
    secondDate: 'Valeur',
    description: ['Libellé', 'Nature des opérations'],
    amount: ['Montant'],
    balance: ['Solde'],
    outAndIn: [
      ['Débit', 'Crédit'],
      ['Retraits', 'Dépôts'],
    ],
    openingAndClosing: [
      ['Ancien solde', 'Nouveau solde'],
      ['Solde précédent', 'Solde final'],
    ],
    carriedAndBrought: ['Solde à reporter', 'Solde reporté'],
    suffixes: ['DB', 'CR'],
  },
  {
    locale: 'es-ES',
    city: '46002 Valencia',
    symbol: '€',
    thousands: ['.'],
    decimal: ',',
    dateForms: ['DD/MM/YYYY', 'DD-MM-YYYY', 'DD/Mon', 'DD Mon'],
    period: ['Periodo del # al #'],
    account: ['Cuenta: #'],
    page: 'Página # de #',
    date: ['Fecha'],
    secondDate: 'Fecha valor',
    description: ['Concepto', 'Descripción'],
    amount: ['Importe'],
    balance: ['Saldo'],
    outAndIn: [
      ['Cargos', 'Abonos'],
      ['Debe', 'Haber'],
    ],
    openingAndClosing: [
      ['Saldo anterior', 'Saldo final'],
      ['Saldo inicial', 'Saldo actual'],
    ],
    carriedAndBrought: ['Suma y sigue', 'Suma y sigue'],
    suffixes: ['D', 'H'],
  },
];
