/** The words by which each kind of paper is known. Patterns are matched in lower case, as whole words. */
export interface PaperWords {
  /** What it calls itself, in a short line near the top. */
  title: string;
  /** How far the title alone outweighs the words of a statement. No bank heads a statement "Rent roll". */
  titleWeight: number;
  /** Its labels and column titles. Each counts once. */
  terms: string;
  /** Terms that a bank statement hardly ever prints outside its rows. They weigh more. */
  telltales?: string;
  /** How most of its rows read. */
  rows?: string;
}

export const DECISIVE = 20;
const TELLING = 5;
/** A statement may print this title too, in an offer or a notice. */
const WEAK = 1;
/** An application speaks of deposits and credit lines as a statement does. */
const OF_A_FORM = 3;

/** Forms are known by their sentences too, and need more of them. */
export const FORMS = {
  tax_return: {
    title: `income tax return, return of partnership income, profit or loss from business, tax return transcript,
      form (1040|1120|1065), omb no, ^schedule ([a-l1-3]|se|k-1|m-\\d)`,
    titleWeight: 0,
    terms: `omb no, 1545-\\d{4}, internal revenue service, department of the treasury, paperwork reduction,
      see instructions, attach (form|schedule|statement), (add|subtract|combine) lines?, form (1040|1120|1065),
      adjusted gross income, taxable income, gross receipts, cost of goods sold, identification number,
      social security number, tax year, total deductions, depreciation, schedule [a-l], gross profit`,
  },
  credit_report: {
    title: `credit (report|file|profile|history|disclosure|summary|score report), tri-?merge, (3|three)[- ]bureau, equifax,
      experian, trans ?union, dun (&|and) bradstreet, (soft|hard) (pull|inquiry), credit (monitoring|check|scores?|snapshot|overview),
      fico, vantage ?score, paydex, intelliscore, consumer (report|disclosure|file), business information report`,
    titleWeight: 0,
    terms: `credit (report|file|profile), credit score, fico, vantage ?score, paydex, intelliscore, trade ?lines?, ^trades,
      (hard|soft|credit|recent|regular|promotional) inquir\\w+, ^inquiries, public records?, equifax, experian, trans ?union,
      date opened, date reported, last reported, high (credit|balance), (pays?|paid) as agreed, pay(ment)? (status|history),
      date updated, (account|loan) type, account status, monthly payment, creditor, derogatory, revolving, installment,
      collections, date of birth, past due, credit accounts, (current|risk|your) score, score (factors|model|range), 300 ?(-|–|to) ?850,
      utili[sz]ation, (open|total) accounts, d-?u-?n-?s, days beyond terms, bankruptc(y|ies), liens, judgments, delinquen\\w+`,
  },
  application: {
    title: `(loan|funding|credit|merchant|financing|finance|business|advance|capital|lending|borrower|mortgage|lease)\\b.*\\bapplication,
      ^application, application (form|for), pre-?qualification, (borrower|merchant|business|client) (information|intake|profile) (form|sheet),
      questionnaire, intake( form)?$, apply for (funding|financing|capital), (loan|funding|financing|capital|credit) (request|inquiry), (deal|new|form) submission, submission (form|sheet)`,
    titleWeight: OF_A_FORM,
    terms: `legal (business )?name, funding (requested|amount), business (legal )?name, company name, dba, d/b/a, tax id, ein,
      ownership, percent owned, amount requested, requested amount, loan amount, (use|purpose) of (funds|loan|proceeds),
      loan purpose, date of birth, ssn, social security, applicant, signature, entity type, start date, home address,
      (annual|monthly) (gross )?(revenue|sales|income), authoriz\\w+, employer, e-?mail, taxpayer id, how much, borrow, open advances,
      (time|years) in business, industry, guarantor, desired, seeking, name of (your |the )?(business|company), owner name`,
  },
} satisfies Record<string, PaperWords>;

export const FINANCIAL_REPORTS = {
  profit_and_loss: {
    title: `(?<!(projected|forecast|forma|budgeted) )(profit (and|&|/) ?loss|p ?& ?l|income statements?)(?! (projection|forecast)),
      statements? of (operations|income|activit(y|ies)|revenues?.*)( [(-].*)?$,
      operating statement, (income|revenues?) (and|&) (expenses?|expenditures?), statements? of (earnings|profit.*|income and.*|comprehensive income), trading account`,
    titleWeight: DECISIVE,
    terms: `gross (profit|margin), net (operating |ordinary )?(income|profit|loss|earnings), cost of (goods sold|sales|revenue), cogs,
      total (for )?(operating |other )?(expenses?|income|revenues?), operating (expenses|income), ebitda, (accrual|cash) basis`,
  },
  balance_sheet: {
    title: 'balance sheets?, statements? of (financial (position|condition)|assets.*)',
    titleWeight: DECISIVE,
    terms: `total (for )?(current |fixed |other )?assets, total (for )?(current |long.term )?liabilities, retained earnings, total equity,
      liabilities (and|&) (\\S+ )?equity, accounts (receivable|payable), accumulated depreciation, net assets`,
  },
  debt_schedule: {
    title: `(debt|loan|liabilit(y|ies)|indebtedness) (schedule|listing), (existing|current|outstanding) (business )?(debts?|positions|obligations)$,
      schedule of (business |outstanding |existing |long.term )?(debts?|liabilities|indebtedness|loans|notes payable|obligations),
      ^(outstanding|existing|open|current|list of) (business |mca )?(loans|advances|debts|positions|financing), ^(business )?debts? (summary|worksheet|list|sheet),
      ^business (debts|indebtedness), ^loans (and|&) (advances|leases), (notes payable|mca|positions?) (schedule|worksheet|sheet|summary)`,
    titleWeight: DECISIVE,
    terms: `creditors?, lenders?, funders?, original (amount|balance|date|loan), (present|outstanding) balance, maturity, collateral,
      monthly (payment|pmt), secured by, origination, date (funded|opened), interest rate, factor rate, matures, payable to, payoff,
      (remaining|current|unpaid) (balance|principal), balance (owed|remaining), ^(daily|weekly) (payment|pmt), ^frequency$`,
  },
  receivables_aging: {
    title: `(a/?r|receivables?|customer|debtors?|invoice) age?ing, aged (accounts )?(receivables?|debtors?|trial balance|a/?r),
      ^age?ing (report|summary|detail|schedule), age?ing of (accounts )?receivables?, receivables? (by age|summary|report|schedule),
      (unpaid|outstanding) (customer )?(invoices|receivables)( by age)?$`,
    titleWeight: DECISIVE,
    terms: `[01] ?(-|–|to) ?30, 31 ?(-|–|to) ?60, 61 ?(-|–|to) ?90, over (90|120), 91 (and|&) over, 91 ?(-|–|to) ?120, age?ing,
      open balance, ^(customer|client)( name)?$, 9[01] ?\\+, days (past due|overdue|outstanding)`,
  },
  processor_statement: {
    title: `(card|merchant|payment) processing (statement|summary|report), merchant (billing |account |services )?statement,
      processing statement, payments statement, (card|merchant) (sales|activity|deposit|funding) (statement|summary|report), (settlement|payouts?|batch) (report|summary|statement|reconciliation)`,
    titleWeight: 2 * TELLING,
    terms: `merchant (number|id|no|#), (amounts?|total) (submitted|funded), funded amount, batch(es)?, chargebacks?, interchange,
      discount (rate|fees?|paid|due), gross (sales|volume), net sales, processing fees, payouts?, card type, average ticket,
      assessments?, net of fees, ^gross$, disputes$, sales volume,
      ^paid out$, ^mid:?$, card (sales|volume|brand), gross amount, net (deposits?|settlement), amount processed, effective rate`,
    telltales: `merchant (number|id|no|#), chargebacks, interchange, amounts? (submitted|funded), gross (sales|volume),
      ^batch( number| no| #)?$`,
  },
} satisfies Record<string, PaperWords>;

/** Papers from which nothing is read. Many list dated amounts, and some keep a running balance. */
export const OTHER_PAPERS = {
  'an accounting report': {
    title: `general ledger, (general|sales|purchases?|cash (receipts|disbursements)) journal, ^journal( entries| report)?$, trial balance,
      ^g/?l (detail|report|activity), transaction (list|detail|report) by, account quickreport, (check|cheque|bank) register,
      (?<!(payout|settlement|batch) )reconciliation (detail|report|summary), bank reconciliation, cash ?book, petty cash, (a/?p|payables?|vendor) age?ing,
      aged (accounts )?(payables?|creditors), (sales|purchases|expenses|income) by \\w+, (customer|vendor) (balance|ledger),
      (statements? of )?cash ?flows?( statement)?$, forecast$, projections?$, statements? (analysis|review), (depreciation|fixed asset) (schedule|register|report),
      budget (vs|overview|report), \\S+ budget$, ^(projected|pro ?forma),
      (profit (and|&) loss|balance sheet) detail, ^(deposit|check) detail$, open invoices,
      (expense|sales|commission|inventory|donation|mileage) (report|log|summary|register), ^subledger, ledger (report|detail)`,
    titleWeight: DECISIVE,
    terms: `journal( entry| no| id)?, ^num$, memo/description, g/?l (account|code|acct), ^clr$, ^payee$,
      accounts (receivable|payable), account code, cost cent(er|re), ^vendor( name)?$, ^supplier$, ^contra,
      retained earnings, fiscal (year|period), voucher, net (change|movement), ^source$, ^class$`,
    telltales: `^split$, (accrual|cash) basis, ^journal( entry| no| id)?$, undeposited funds, ^nsfs$, negative days, true revenue, register balance,
      ^je( #| no)?$`,
    rows: 'journal entry, bill pmt, bill payment \\(\\w+, sales receipt, receivable invoice, payable (invoice|payment), spend money, je-?\\d+',
  },
  'a schedule of payments': {
    title:
      'amorti[sz]ation, ^(loan |lease )?(re)?payment (schedule|plan), payoff (letter|quote|statement), promissory note',
    titleWeight: 2 * TELLING,
    terms: `^principal( paid)?$, ^interest( paid)?$, (pmt|payment) (no|#|number), scheduled payment,
      loan (amount|term|period), (cumulative|total) interest, annual interest rate, remaining (balance|principal),
      ^period$`,
    telltales: `scheduled payment$, extra payment, cumulative interest, number of payments, (pmt|payment) (no|#)`,
  },
  'a lender’s statement': {
    title:
      'mortgage statement, (remittance|advance|funding|loan) (history|ledger), payment history$, factoring (statement|report), reserve (report|statement)',
    titleWeight: TELLING,
    terms: `principal balance, purchased? (amount|price), factor rate, (daily|weekly) (remittance|payment),
      funded (amount|date), reinstatement, regular monthly payment, debtor`,
    telltales: `escrow, outstanding principal, property address, purchased (amount|receivables), payback, rtr,
      daily remittance, specified percentage, ^debtor$`,
  },
  'a rent roll': {
    title: 'rent roll, (tenant|resident|lease|owner) (ledger|statement), rental (ledger|statement)',
    titleWeight: DECISIVE,
    terms: `residents?, ^unit( no| #| type)?$, lease (start|end|from|to|expir\\w+), (market|monthly|base) rent,
      security deposit, vacant, occupancy, landlord`,
    telltales: `tenants?, ^residents?(?=:|$), lease (start|end|expir\\w+), move.(in|out), market rent, sq\\.? ?ft`,
    rows: 'rent charge, monthly rent, base rent',
  },
  'an investment statement': {
    title: `(brokerage|investment|portfolio|retirement|401\\(?k\\)?|ira) (account |plan |savings )?(statement|report|summary),
      trade confirmation`,
    titleWeight: TELLING,
    terms: `holdings, (account|portfolio) value, sipc, ^shares$, ^price$, ^quantity$, equities, mutual funds,
      change in (investment )?value, securities, (trade|settlement) date`,
    telltales: `^(\\w+ )?holdings$, ^symbol, cusip, ticker, market value, portfolio value, cost basis,
      (un)?realized (gain|loss), vested, asset allocation, (employee|employer|your) contributions`,
    rows: 'bought, sold, buy, sell, reinvest\\w*, shares',
  },
  'a bill': {
    title: `(utility|electric(ity)?|gas|water|energy|phone|wireless|internet|tax|premium|medical) (bill|statement|notice), your bill,
      (patient|customer|vendor|supplier|tuition|student) (account )?statement, explanation of benefits, remittance advice`,
    titleWeight: TELLING,
    terms: `gallons, usage, service (address|period|dates?|from|location), bill(ing)? date, current charges,
      (delivery|supply|customer|energy) charges?, surcharges?, amount enclosed, remit( payment)? to, premium,
      (total )?amount due, invoices?( no| #| number)?$, ^terms$, [01] ?- ?30, tuition, sewer`,
    telltales: `kwh, therms?, ccf, meter, service (address|location), (delivery|supply|energy) charges?,
      policy (number|period), patient, date of service, transponder, folio, wireless,
      (electric|gas|water) (service|charges|usage), power (&|and) light, 31 ?- ?60`,
    rows: 'inv(oice)?[ #.-]*(no\\.? )?#?\\d+, ^invoice, credit (memo|note), office visit',
  },
  'an invoice': {
    title: 'invoice, purchase order, quotation, ^quote, ^estimate, ^receipt$, sales (order|receipt), packing slip',
    titleWeight: WEAK,
    terms: `sold to, invoice (date|no|number|#|total), invoice(?=:), sub ?total, unit (price|cost), quantity, qty,
      sales tax, p\\.?o\\.? (number|no|#), net (15|30|60), sku, ^hours$, ^rate$, balance due`,
    telltales: `bill(ed)? to, ship to, unit price`,
  },
  'a pay stub': {
    title: `pay ?(stub|slip|statement|advice), earnings statement, statement of earnings, payroll (register|summary|journal|report|details?),
      time ?sheet, wage and tax statement`,
    titleWeight: 2 * TELLING,
    terms: `gross (pay|wages|earnings), pay (period|date|rate), ytd, ^earnings$, ^deductions$, social security,
      federal (income tax|withholding|tax), employee( id| name| no)?, overtime, ^hours$, ^regular$, filing status`,
    telltales: `gross pay, net pay, pay period, medicare, fica`,
  },
  'a tax record': {
    title: 'account transcript, form (941|940|1099|1098)\\S*, notice cp\\d+, sales (and use )?tax return',
    titleWeight: 2 * TELLING,
    terms: `taxpayer, tax period, accrued penalty, internal revenue service, explanation of transaction, taxable (sales|wages), payer's`,
  },
  'a legal paper': {
    title: `(lease|rental|operating|purchase|loan|advance|security) agreement, articles of (organization|incorporation),
      driver'?s? licen[sc]e, certificate of, (closing|settlement) (statement|disclosure), personal financial statement, loss runs?`,
    titleWeight: TELLING,
    terms:
      'hereby, whereas, witness, governing law, registered agent, dob, expires, lessee, lessor, guarantor, borrower, seller, net worth, claim (no|number)',
  },
} satisfies Record<string, PaperWords>;

/** What only banks and card issuers print outside their rows. Each line counts once. */
export const BANKING_CUES = [
  'member fdic, ncua, fdic.insured, credit union, cdic, fscs, building society',
  `(?<!(to|from) (your )?)(checking|chequing|(?<!retirement |total )savings), money market, share draft, (current|cheque|business|everyday|transaction) account, dda, ckg, girokonto,
    compte (courant|cheques?), cuenta (corriente|de cheques), conta corrente, conto corrente, betaalrekening`,
  `(bank|card( account)?) statement, kontoauszug, releve (de compte|bancaire), estado de cuenta, extra[ct]+o, estratto conto,
    \\w*afschrift, kontoutdrag, penyata, rekening koran, wyciag, выписка`,
  'deposits?( (and|&|/) ?(other )?(credits|additions))?$, deposits, (money|paid) in, ^incoming$, lodgements, depots, depositos, abonos, haben, gutschrift(en)?',
  'withdrawals?, money out, ^outgoing$, other (debits|subtractions), retraits, retiros, cargos, soll, belastung(en)?',
  'daily (ending |ledger )?balances?, (average|available|collected|ledger) (daily |ledger |collected )?balance, annual percentage yield',
  'checks (paid|cleared|posted), overdraft, returned item fees, atm, debit card',
  'minimum (monthly |total )?(payment|repayment|amount due), min\\.? (payment|amount due), paiement minimum, pago minimo',
  '^credit card (no|number|account)\\S*( \\S+)?, ^minimum$, credit (access )?(limit|line), available credit, cash advances?, card ?member, cardholder, annual percentage rate',
  `total (fees|interest) (charged|for this period), interest charge(d| calculation| on purchases), merchant name, transactions this cycle,
    payments(,| and| &) (other )?credits, purchases (and|&) (adjustments|other charges|debits), ^new charges$, foreign (currency|transaction)`,
];

/** What statements print, but ledgers and bills too. The opening and the closing balance come first. */
export const ACCOUNT_CUES = [
  '(beginning|opening|starting|previous|prior) (\\w+ )?balance, balance (brought |carried )?forward, saldo (anterior|inicial), alter (kontostand|saldo), ancien solde',
  '(ending|closing|new) (\\w+ )?balance, balance after, saldo (final|actual), neuer (kontostand|saldo), nouveau solde',
  'statement (period|ending|date|cycle), (account|transaction) (activity|history|summary), (posted|pending|recent) transactions, post(ing|ed)? date',
  '(account|acct\\.?|a/c|card) (number|no|#|ending), account:? [x*•.]*\\d{4}\\d*',
];

/** Invoices print these too, but only to be paid. */
export const BANK_NAMES = '\\w*bank, banking, banque, banco, banca, sparkasse, caisse, iban, sort code, bsb, ifsc';

/** How a card's rows end: with the merchant's town and state. */
export const CARD_ROWS = `\\S+ \\S+ \\S+ (a[klrz]|c[aot]|d[ce]|fl|ga|i[adl]|k[sy]|la|m[adinost]|n[cdehjmvy]|o[hk]|pa|ri|s[cd]|t[nx]|ut|v[at]|w[aivy])$`;

/** How banks describe their rows. */
export const BANK_ROWS = `pos, ach, atm, (debit|check) ?card, checkcard, zelle, wire, deposit, withdrawal, e-?transfer, xfer, (online|internet) transfer,
  transfer (to|from), ccd, ppd, des:\\S*, direct (debit|dep), standing order, card (purchase|payment), purchase, debit, check \\d+, overdraft, nsf, service charge, sepa, upi, neft, imps`;
