import type { Category } from '../schema/tags.ts';
import { anyOf } from './words.ts';

type Named = [name: string, pattern: RegExp];

function named(patterns: Record<string, string>): Named[] {
  return Object.entries(patterns).map(([name, list]) => [name, anyOf(list)]);
}

export function nameIn(text: string, names: readonly Named[]): string | null {
  return names.find(([, pattern]) => pattern.test(text))?.[0] ?? null;
}

export const TRANSFER = anyOf('TRANSFERS?, XFER, XFR, TRNSFR, TRNSF, TRANSF, TFR, TRF, TRSF, ETRANSFER');

export const ANY_PROCESSOR = 'Card processor';

export const PROCESSORS = named({
  Stripe: 'STRIPE',
  Square: 'SQUARE INC, ^SQUARE, SQUAREUP, SQ\\d{6}',
  Shopify: 'SHOPIFY, SHOPPAY',
  PayPal: 'PAYPAL',
  Toast: 'TOAST',
  Clover: 'CLOVER (?:NETWORK|DEP(?:OSIT)?|APP|SETTLE*|GO), ^CLOVER$',
  Intuit: 'INTUIT, QUICKBOOKS, QB PAYMENTS',
  'American Express':
    '(?:AMERICAN EXPRESS|AMEX) (?:SETTLE*|AXP DISCNT|COLLECTION|DISCOUNT), SETTLEMENT AMERICAN EXPRESS',
  Worldpay: 'WORLDPAY, VANTIV',
  Elavon: 'ELAVON',
  Heartland: 'HRTLAND, HEARTLAND (?:PMT|PAYMENT*)',
  TSYS: 'TSYS',
  Fiserv: 'FISERV, FDMS, FIRST DATA',
  Paymentech: 'PAYMENTECH',
  'Global Payments': 'GLOBAL PAYMENTS',
  Adyen: 'ADYEN',
  Braintree: 'BRAINTREE',
  SpotOn: 'SPOTON',
  Shift4: 'SHIFT4',
  SumUp: 'SUMUP',
  [ANY_PROCESSOR]: `BANKCARD, BANKCD, BKCD, [BM]TOT, MERCH* (?:SVCS?|SERV|SERVICES?|BNKCD|DEP(?:OSIT)?|SETTLE*), CARD SETTLE*
    CARDCONNECT, NET SETLMT, CR CD DEP`,
});

export const MARKETPLACES = named({
  Amazon: 'AMAZON, AMZN*',
  DoorDash: 'DOORDASH',
  Uber: 'UBER',
  Grubhub: 'GRUBHUB',
  Etsy: 'ETSY',
  eBay: 'EBAY',
  Airbnb: 'AIRBNB',
  Instacart: 'INSTACART',
  ezCater: 'EZCATER',
  Faire: 'FAIRE',
});

export const CUSTOMER_FINANCIERS = named({
  Acima: 'ACIMA',
  Affirm: 'AFFIRM',
  Afterpay: 'AFTERPAY',
  CareCredit: 'CARE ?CREDIT',
  Cherry: 'CHERRY TECH*',
  GreenSky: 'GREENSKY',
  Klarna: 'KLARNA',
  Koalafi: 'KOALAFI',
  'Progressive Leasing': 'PROG(?:RESSIVE)? LEAS*',
  Scratchpay: 'SCRATCHPAY',
  Sezzle: 'SEZZLE',
  'Snap Finance': 'SNAP FINANCE',
  Sunbit: 'SUNBIT',
  Wisetack: 'WISETACK',
});

export const PAYROLL_SERVICES = named({
  ADP: 'ADP',
  Gusto: 'GUSTO',
  Paychex: 'PAYCHEX',
  Paylocity: 'PAYLOCITY',
  Paycom: 'PAYCOM',
  Paycor: 'PAYCOR',
  Rippling: 'RIPPLING',
  TriNet: 'TRINET',
  Justworks: 'JUSTWORKS',
  Insperity: 'INSPERITY',
  OnPay: 'ONPAY',
  SurePayroll: 'SUREPAYROLL',
  PrimePay: 'PRIMEPAY',
  Zenefits: 'ZENEFITS',
});

export const CARD_ISSUERS = named({
  'Capital One': 'CAPITAL ONE, CAPITALONE, CAP ONE',
  'American Express': 'AMEX, AMERICAN EXPRESS',
  'Chase card': 'CHASE (?:CREDIT|CARD|CRD)',
  Discover: 'DISCOVER',
  'Citi card': 'CITI (?:CARD|AUTOPAY), CITICARD*, CITICTP',
  Barclaycard: 'BARCLAYCARD',
  Synchrony: 'SYNCHRONY, SYNCB',
  Brex: 'BREX',
  Divvy: 'DIVVY',
  'Credit card': `CREDIT (?:CARD|CRD), CRCARDPMT, CCPYMT, CARDMEMBER, CARD SERVICES, APPLECARD, TO (?:CRD|CARD|VISA)
    (?:VISA|MASTERCARD|BUSINESS CARD) (?:PAYMENT|PMT)`,
});

/** Costs that recur like a debt and are not one, even under a name with FINANCE or CAPITAL in it. */
export const NEVER_DEBT: [Category, RegExp][] = [
  [
    'insurance',
    anyOf(`INSUR*, INS, INSPRM, PREM, PREMIUMS?, ASSURANCE, CASUALTY, INDEMNITY, MUTUAL, POLICY, LIAB*, WORK(?:ERS)? COMP*, WC, IPFS, AFCO
      GEICO, PROGRESSIVE, STATE FARM, ALLSTATE, HARTFORD, TRAVELERS, NATIONWIDE, HISCOX, BIBERK, AFLAC, CHUBB, AMTRUST, BERKSHIRE HATH*,
      BCBS, BLUE CROSS, BLUE SHIELD, AETNA, CIGNA, HUMANA, KAISER, UNITEDHEALTH*, METLIFE, (?:LINCOLN|PRINCIPAL) FINANCIAL`),
  ],
  [
    'rent',
    anyOf(
      'RENT, PROPERT*, REALTY, REAL ESTATE, LANDLORD, PLAZA, MALLS?, SHOPPING, APPFOLIO, YARDI, STORAGE, (?:OFFICE|BUSINESS|INDUSTRIAL) PARK',
    ),
  ],
  ['fuel', anyOf('FUEL*, WEX, COMDATA, FLEETCOR, EFS, CORPAY, FLEET (?:CARD|ONE)')],
  ['supplies', anyOf('FLOOR ?PLAN*, NEXTGEAR')],
  [
    'other',
    anyOf(
      `401K, 401 K, RETIREMENT, PENSION, JOHN HANCOCK, EMPOWER, VOYA, VANGUARD, FIDELITY INV*, AMERICAN FUNDS, EDWARD JONES
      CHILD ?SUPP*, FRANCHISE, (?:AD|BRAND|MKTG) FUND, ROYALT*, DUES, TITHE, DONATION, LOTTERY, LOTTO`,
    ),
  ],
];

/** What a payee sells, by its name. */
export const TRADES: [Category, RegExp][] = [
  ['supplies', anyOf('SUPPL*, DEPOT, HARBOR FREIGHT')],
  [
    'utilities',
    anyOf(`UTILIT*, UTIL, ELECTRIC, ELEC, ENERGY, POWER, WATER, SEWER, GAS, EDISON, PG&E, WASTE, DISPOSAL, SANITATION
      RECYCLING, REPUBLIC (?:SERVICES|SVCS), RECOLOGY, CULLIGAN, READYREFRESH, COMCAST, XFINITY, SPECTRUM, VERIZON, AT&T, ATT, T MOBILE, COX, TELECOM, WIRELESS, CABLE`),
  ],
  [
    'fuel',
    anyOf(
      'SHELL, CHEVRON, EXXON*, SUNOCO, VALERO, BP, PILOT, LOVES, SPEEDWAY, PETRO*, DIESEL, OIL, PROPANE, TOLLS?, EZ ?PASS',
    ),
  ],
  [
    'shipping',
    anyOf(
      'UPS, USPS, FEDEX, DHL, SHIP*, POSTAGE, FREIGHT, COURIER, LOGISTICS, DELIVERY, FULFIL*, TRUCKING, TRANSPORT*',
    ),
  ],
  ['advertising', anyOf('ADS, ADVERTIS*, MARKETING, MEDIA, FACEBK, FACEBOOK, META, YELP, ANGI, LEADS')],
  ['software', anyOf('SOFTWARE, SUBSCRI*, ADOBE, MICROSOFT, GOOGLE, ZOOM, DROPBOX, AWS, HOSTING, QBOOKS')],
  [
    'travel_and_meals',
    anyOf('AIRLINES?, AIR LINES, HOTELS?, MOTEL, INN, GRILLE?, CAFE, RESTAURANT, PIZZA, STARBUCKS, MCDONALDS, LYFT'),
  ],
  [
    'professional_services',
    anyOf(`CPA, ACCOUNTING, BOOKKEEP*, LAW, LEGAL, ATTORNEYS?, CONSULT*, STAFFING, CLEAN*, JANITOR*, PEST, SECURITY, ALARM
      COACH*, TRAINING, TUTOR*, DESIGN*, SHRED*, ARMORED, VALET, ANSWERING, MONITORING, EXTERMINAT*, HAULING, DUMPSTER
      LANDSCAP*, LAWN, REPAIRS?, MAINT*, PLUMBING, HVAC, LABS?, LABORATOR*, DISPATCH*, TOWING, PRINT*, YMCA, GYM, FITNESS
      ORKIN, TERMINIX, BRINKS, LOOMIS, PARKING, HEALTH, HEALTHCARE`),
  ],
  [
    'supplies',
    anyOf(`WHOLESALE*, WHSL*, DISTRIB*, DIST, FOODS?, FOODSERVICE, PRODUCE, MEATS?, SEAFOOD, POULTRY, DAIRY, CREAMERY
      BAKERY, BAKING, PASTR*, BREAD, FLOUR, COFFEE, ROAST*, BEVERAGES?, BOTTLING, BREW*, WINES?, LIQUORS?, SPIRITS, ICE, FARMS?, GROWERS?
      NURSERY, FEEDS?, SEEDS?, GRAIN, MILLS?, MILLING, LINENS?, UNIFORMS?, LAUNDRY, TOWEL, PAPER, PACKAGING, CHEMICALS?
      PARTS, TIRES?, TOOLS?, HARDWARE, LUMBER, CONCRETE, STEEL, MATERIALS?, PRODUCTS?, PAINTS?, RENTALS?, IMPORTS?, MFG
      MANUFACTUR*, PHARMA*, MEDICAL, DENTAL, BEAUTY, GROCER*, MARKET, PROVISIONS, VENDING, INVOICE, INV, VENDOR
      SYSCO, CINTAS, ARAMARK, UNIFIRST, ALSCO, VESTIS, ECOLAB, ULINE, GRAINGER, FASTENAL, FERGUSON, MCKESSON, MCLANE
      SCHEIN, PATTERSON, NAPA, AUTOZONE, OREILLY, ADVANCE AUTO, SNAP ON, LOWES, COSTCO, SAMS CLUB, WALMART, STAPLES
      FLORAL, FLOWERS?, FISH, EGGS?, CHEESE, BAGELS?, TORTILLA*, MEALS?, MATS?, MULCH, SOD, GRAVEL, OXYGEN, CO2, BEER
      BEV, RNDC, BEN E KEITH, COSMOPROF, SALONCENTRIC, WORLDPAC, PEPSI*, COCA COLA, AIRGAS, SHERWIN`),
  ],
];

export function categoryIn(text: string, categories: readonly [Category, RegExp][]): Category | null {
  return categories.find(([, pattern]) => pattern.test(text))?.[0] ?? null;
}
