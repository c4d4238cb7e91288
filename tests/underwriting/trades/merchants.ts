import type { Tag } from '../../../src/underwriting/book-data.ts';
import { dates, QUARTER } from '../books.ts';
import type { Flow, Merchant } from './simulate.ts';

const [START, END] = QUARTER;
const daily = (from: string = START, to: string = END) => dates(from, to);
const weekly = (from = '2026-01-06', to: string = END) => dates(from, to, 7);
const biweekly = (from = '2026-01-09') => dates(from, END, 14);
const monthly = (day: string) => ['01', '02', '03'].flatMap((month) => dates(`2026-${month}-${day}`, END).slice(0, 1));
const about = (base: number) => (index: number) => Math.round(base * (60 + ((index * 7919 + 13) % 83)) + index) / 100;

function flow(tag: Tag, sign: number) {
  return (text: string, days: string[], amount: Flow['amount'], more: Partial<Flow> = {}): Flow => {
    const [name = '', entry = ''] = text.split('/');
    const signed = (index: number) => sign * (typeof amount === 'number' ? amount : amount(index));
    return { name, entry, days, amount: signed, tag, ...more };
  };
}

const sale = flow('revenue', 1);
const cost = flow('expense', -1);
const wages = flow('payroll', -1);
const tax = flow('tax', -1);
const draw = flow('owner_draw', -1);
const contribution = flow('owner_contribution', 1);
const refund = flow('refund', 1);
const debt = (position: string, text: string, days: string[], amount: Flow['amount'], bounces?: number[]) =>
  flow('loan_payment', -1)(text, days, amount, { position, bounces });
const funding = (position: string, text: string, date: string, amount: number, via?: Flow['via']) =>
  flow('loan_disbursement', 1)(text, [date], amount, { position, via });

function merchant(business: string, owner: string, flows: Flow[]): Merchant {
  const usual = [
    tax('IRS/USATAXPYMT', monthly('15'), about(3_100)),
    cost('VERIZON WIRELESS/PAYMENTS', monthly('21'), about(220)),
    cost('INTUIT *QBOOKS ONLINE', monthly('08'), 99, { via: 'card' }),
    cost('COSTCO WHSE #0481', weekly(), about(140), { via: 'card' }),
    refund('COSTCO WHSE #0481', ['2026-02-24'], 61.34, { via: 'card' }),
    draw(`${owner}/Owner Draw`, biweekly('2026-01-14'), about(1_400), { via: 'zelle' }),
    contribution(`${owner}/From Personal`, ['2026-02-05'], 4_500, { via: 'zelle' }),
  ];
  return { business, owner, flows: [...usual, ...flows] };
}

export const MERCHANTS: Record<string, Merchant> = {
  dentist: merchant('BRIGHTWATER FAMILY DENTAL PC', 'ANITA RAO', [
    sale('DELTA DENTAL/HCCLAIMPMT', weekly(), about(4_200)),
    sale('METLIFE DENTAL/CLAIM PMT', weekly('2026-01-08'), about(2_100)),
    sale('SYNCHRONY BANK/MTOT DEP', weekly('2026-01-07'), about(1_900)),
    sale('CARECREDIT/FUNDING', biweekly(), about(2_600)),
    sale('LINCOLN FINANCIAL/HCCLAIMPMT', monthly('12'), about(3_000)),
    sale('MERCHANT BANKCD/DEPOSIT', daily(), about(1_500)),
    cost('MERCHANT BANKCD/DISCOUNT', monthly('03'), about(610)),
    cost('MERCHANT BANKCD/FEE', monthly('03'), 49.95),
    cost('HENRY SCHEIN/INVOICE', biweekly(), about(2_200)),
    cost('STERICYCLE/WASTE SVC', weekly(), 164.5),
    cost('GLIDEWELL LAB/AUTOPAY', weekly('2026-01-08'), 875),
    cost('MEDPRO GROUP/MALPRACTIC', monthly('05'), 612.4),
    wages('ADP WAGE PAY/WAGE PAY', biweekly(), about(14_000)),
    debt('other monthly 1', 'LIVE OAK BANK/LOAN PMT', monthly('05'), 4_318.27),
    debt('other monthly 2', 'PATTERSON FINANCIAL/EQUIP PMT', monthly('20'), 1_265.9),
    debt('other monthly 3', 'BANKERS HEALTHCARE/PAYMENT', monthly('10'), 2_140.55),
  ]),
  salon: merchant('VELVET & VINE SALON LLC', 'JADE THOMPSON', [
    sale('SQUARE INC/SQ260112', daily(), about(900)),
    sale('VENMO/CASHOUT', weekly(), about(420)),
    sale('MARIA THOMPSON/Booth rent', weekly('2026-01-05'), 250, { via: 'zelle' }),
    cost('SALONCENTRIC/AUTOSHIP', weekly(), 312.75, { bounces: [5] }),
    cost('ROSEWOOD CAPITAL/RENT', monthly('01'), 3_400),
    cost('BOULEVARD/SOFTWARE', monthly('09'), 295),
    wages('SQUARE INC/PAYROLL', biweekly(), 3_800),
    tax('CA DEPT TAX FEE/CDTFA EPMT', monthly('24'), about(700)),
    tax('EMPLOYMENT DEVEL/EDD EFTPMT', monthly('16'), about(500)),
    debt('mca daily 1', 'SQUARE CAPITAL/SQ CAP PMT', daily(), 96.4),
    funding('mca daily 2', 'NORTHGATE RECEIVABLES LLC/Contract 88120', '2026-02-09', 14_250, 'wire'),
    debt('mca daily 2', 'NORTHGATE RECEIVABLES/ACH DEBIT', daily('2026-02-11'), 179, [9, 10, 20]),
  ]),
  autoShop: merchant('IRONSIDE AUTO REPAIR INC', 'HECTOR SALAZAR', [
    sale('BANKCARD 8076/MTOT DEP', daily(), about(2_700)),
    sale('SNAP FINANCE/MERCH PMT', biweekly(), about(1_300)),
    sale('ENTERPRISE FLEET/VENDOR PAY', weekly(), about(1_800)),
    sale('STATE FARM/CLAIM PMT', monthly('18'), about(4_000)),
    cost('BANKCARD 8076/MTOT DISC', monthly('02'), about(900)),
    cost('ADVANCE AUTO PARTS/INVOICE', weekly(), about(1_500)),
    cost('ADVANCE AUTO PARTS #41', weekly('2026-01-07'), about(90), { via: 'card' }),
    cost('UNIFIRST CORP/UNIFORMS', weekly('2026-01-07'), 142.18),
    cost('SAFETY-KLEEN/OIL PICKUP', weekly('2026-01-08'), 225),
    cost('CAPITAL ONE/CRCARDPMT', monthly('17'), about(2_000)),
    wages('PAYCHEX-RCX/PAYROLL', weekly('2026-01-02'), 4_650),
    debt('other monthly', 'SNAP-ON CREDIT/LEASE PMT', monthly('12'), 689.12, [1]),
    debt('mca daily 1', 'ONDECK CAPITAL/PAYMENT', daily(), 284.62, [22]),
    funding('mca daily 2', 'ONDECK CAPITAL/FUNDING', '2026-02-02', 19_400),
    debt('mca daily 2', 'ONDECK CAPITAL/PAYMENT', daily('2026-02-04'), 211.9),
  ]),
  landscaper: merchant('GREENHOLLOW LANDSCAPING LLC', 'TOM BECKER JR', [
    sale('JOBBER PAYMENTS/TRANSFER', daily(), about(1_600)),
    sale('CAPITAL OAKS HOA/VENDOR PAY', monthly('06'), 5_000),
    sale('FIRST CAPITAL REALTY/Inv 2041', ['2026-02-17'], 18_000, { via: 'wire' }),
    sale('SUSAN BECKER/Patio deposit', ['2026-03-03'], 2_000, { via: 'zelle' }),
    cost('SITEONE LANDSCAPE/INVOICE', weekly(), about(1_900)),
    cost('COUNTY LANDFILL/TIPPING', weekly('2026-01-05'), 260),
    cost('SUNBELT RENTALS/EQUIP RENT', weekly('2026-01-07'), 540),
    cost('PIE INSURANCE/WORK COMP', weekly('2026-01-09'), 318.44),
    wages('GUSTO/NET', weekly('2026-01-02'), about(5_200)),
    debt('other monthly 1', 'JOHN DEERE FINANCIAL/PAYMENT', monthly('10'), 1_118.4),
    debt('other monthly 2', 'FORD MOTOR CR/FORDCREDIT', monthly('22'), 912.77),
    debt('other monthly 3', 'SHEFFIELD FIN/PAYMENT', monthly('04'), 344.1),
    debt('mca weekly', 'BLUE HERON GROUP/ACH PMT', weekly(), (index) => (index < 8 ? 1_450 : 725), [6]),
  ]),
  liquorStore: merchant('CORNER CASK WINE & SPIRITS INC', 'SAMIR PATEL', [
    sale('FISERV MERCHANT/DEPOSIT', daily(), about(3_900)),
    sale('DOORDASH, INC./PAYOUT', weekly(), about(700)),
    sale('SWITCH COMMERCE/ATM SETTLE', daily(), about(300)),
    cost('SOUTHERN GLAZERS/FINTECHEFT', weekly(), about(6_000)),
    cost('STATE LOTTERY/SWEEP', weekly('2026-01-07'), about(2_000)),
    cost('LOOMIS/CASH PICKUP', weekly('2026-01-08'), 210),
    cost('ARCTIC GLACIER/ICE DELIV', weekly('2026-01-09'), 385),
    cost('PATEL BROS WHSL/INVOICE', biweekly(), about(900)),
    tax('NYS DTF SALES/TAX PAYMNT', monthly('20'), about(6_500)),
    tax('TX COMPTROLLER/TAX PYMT', monthly('20'), about(1_500)),
    debt('mca daily 1', 'RAPID FINANCE/ACH PMT', daily(START, '2026-02-12'), 412.5),
    funding('mca daily 2', 'RAPID FINANCE/Renewal 55120', '2026-02-13', 21_300, 'wire'),
    debt('mca daily 2', 'RAPID FINANCE/ACH PMT', daily('2026-02-17'), 538.1),
  ]),
  staffing: merchant('KEYSTONE WORKFORCE PARTNERS LLC', 'DENISE OKAFOR', [
    sale('MERIDIAN FUNDING/AP PAYMENT', biweekly(), about(7_000)),
    sale('ALLIED PACKAGING/PAYABLES', weekly(), about(21_000)),
    sale('HARBOR CREDIT UNION/VENDOR PAY', monthly('11'), about(6_000)),
    sale('NORTHSTAR LOGISTICS INC/Inv 7741 temp payroll', biweekly(), about(15_000), { via: 'wire' }),
    wages('PAYLOCITY/DIR DEP', weekly('2026-01-02'), about(24_000)),
    wages('TRINET/PAYROLL', biweekly(), 8_200),
    cost('INDEED/JOB ADS', weekly(), 500),
    cost('AMTRUST/WC PREMIUM', weekly('2026-01-05'), 1_120.6),
    cost('GUIDELINE/401K', biweekly(), 640),
    cost('BCBS/PREMIUM', monthly('02'), 4_871.3),
    funding('other weekly', 'FUNDBOX/DRAW', '2026-01-13', 20_000),
    funding('other weekly', 'FUNDBOX/DRAW', '2026-03-02', 8_000),
    debt('other weekly', 'FUNDBOX/LOC PAYMENT', weekly('2026-01-21'), 932.15),
    debt('other monthly', 'SBA LOAN/PAYMENT', monthly('18'), 2_461),
  ]),
  gym: merchant('FORGE ATHLETIC CLUB LLC', 'CHRIS O’NEIL', [
    sale('MINDBODY/TRANSFER', daily(), about(1_200)),
    sale('ABC FINANCIAL/REMIT', weekly(), about(7_400)),
    sale('CLASSPASS/PAYOUT', monthly('15'), about(2_300)),
    cost('JANI-KING/CLEANING', weekly(), 475),
    cost('SNAP FITNESS/FRANCH FEE', weekly('2026-01-07'), 650),
    cost('WESTFIELD PLAZA/LEASE', monthly('01'), 9_200),
    cost('MARCUS REED/Coaching', weekly('2026-01-09'), 600, { via: 'zelle' }),
    wages('ONPAY/PAYROLL', biweekly(), about(6_000)),
    debt('other monthly', 'MACROLEASE CORP/LEASE PMT', monthly('15'), 2_310.45),
    funding('mca weekly', 'ASHGROVE PARTNERS LLC/Contract 4471', '2026-03-04', 33_950, 'wire'),
    debt('mca weekly', 'ASHGROVE PARTNERS/ACH PMT', weekly('2026-03-11'), 1_531.25),
    debt('mca biweekly', 'CREDIBLY/PAYMENT', biweekly('2026-01-07'), 2_050),
  ]),
  daycare: merchant('LITTLE ACORNS LEARNING CENTER INC', 'GRACE KIM', [
    sale('BRIGHTWHEEL/TUITION', daily(), about(1_900)),
    sale('STATE OF OHIO/CHILD CARE', biweekly(), about(6_000)),
    sale('ODE TREAS/CACFP REIMB', monthly('19'), about(2_400)),
    sale('GRACE KIMBALL/Tuition', weekly(), 310, { via: 'zelle' }),
    cost('FRESH START MEALS/CATERING', daily(), 148),
    cost('KIDS FIRST TRANSIT/BUS SVC', weekly(), 700),
    cost('ST MARKS CHURCH/FACILITY', monthly('01'), 3_000),
    wages('INTUIT/PAYROLL', biweekly(), about(15_000)),
    refund('IRS TREAS 310/TAX REF', ['2026-03-10'], 2_210),
    debt('other monthly', 'TOYOTA FINANCIAL/RETAIL PAY', monthly('14'), 588.23),
    debt('mca daily', 'WLM HOLDINGS/8005550142', daily(START, '2026-02-20'), 219.05, [30, 31, 32, 33]),
  ]),
  plumber: merchant('TRUE NORTH PLUMBING & HEATING', 'WALTER J DUBOIS', [
    sale('SERVICETITAN/DEPOSIT', daily(), about(3_300)),
    sale('GREENSKY/FUNDING', weekly(), about(6_100)),
    sale('SERVICE FINANCE/DEALER PMT', biweekly(), about(8_000)),
    sale('AMER HOME SHIELD/VENDOR PAY', weekly('2026-01-08'), about(900)),
    cost('ANGI LEADS/ADVERTISING', weekly(), 350),
    cost('WEX INC/FLEET DEBIT', weekly('2026-01-05'), about(800)),
    cost('AFCO CREDIT CORP/INS PREM', monthly('09'), 1_402.66),
    cost('AMEX EPAYMENT/ACH PMT', monthly('23'), about(5_000)),
    wages('PAYCOR INC/PAYROLL', weekly('2026-01-02'), about(9_000)),
    debt('other monthly 1', 'ALLY/ALLY PAYMT', monthly('07'), 804.19),
    debt('other monthly 2', 'ALLY/ALLY PAYMT', monthly('19'), 655.02),
    debt('other monthly 3', 'CEDAR VALLEY BANK/LN PMT', monthly('25'), 1_730),
    funding('mca daily', 'LIBERTAS FUNDING LLC/Purchase 1120', '2026-01-20', 72_750, 'wire'),
    debt('mca daily', 'LIBERTAS FUNDING/DAILY', daily('2026-01-22'), (index) => (index < 30 ? 780 : 390), [27, 29]),
  ]),
  printShop: merchant('INKWELL PRINT & SIGN CO', 'LENA FISCHER', [
    sale('PAYPAL/TRANSFER', weekly(), about(1_100)),
    sale('INTUIT 44120987/DEPOSIT', daily(), about(1_400)),
    sale('ADVANCE MEDIA GROUP/PAYMENT', ['2026-02-26'], 12_000),
    sale('SUMMIT MORTGAGE/INVOICE', monthly('13'), about(1_500)),
    cost('INTUIT 44120987/TRAN FEE', daily(), about(40)),
    cost('LINDENMEYR/PAPER', weekly(), 1_150),
    cost('PITNEY BOWES/POSTAGE', weekly('2026-01-08'), 400),
    cost('CITY COURIER/WEEKLY', weekly('2026-01-05'), 180),
    debt('other monthly 1', 'XEROX FINANCIAL/LEASE', monthly('03'), 1_489.3),
    debt('other monthly 2', 'GREATAMERICA FIN/CASH TRANS', monthly('16'), 412.66),
    debt('mca weekly 1', 'PAYPAL WORKING CAPITAL/PWC PMT', weekly('2026-01-07'), 615),
    debt('mca weekly 2', 'ORCHARD LANE CAP/REMIT', weekly('2026-01-09'), 987.5, [4, 8]),
  ]),
};
