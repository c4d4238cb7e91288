# Well-known parties, by kind. Each line gives the name to show, then how rows spell it.
# A rule in tags.yaml uses a kind with `names: processors`, or its spellings with `@processors`.

processors:
  Stripe: STRIPE
  Square: SQUARE INC, ^SQUARE, SQUAREUP
  Shopify: SHOPIFY, SHOPPAY
  PayPal: PAYPAL
  Toast: TOAST
  Clover: CLOVER NETWORK/DEP/DEPOSIT/APP/SETTLE*/GO, ^CLOVER$
  Intuit: INTUIT, QUICKBOOKS, QB PAYMENTS
  American Express: AMERICAN EXPRESS SETTLE*/AXP/COLLECTION/DISCOUNT, AMEX SETTLE*/AXP/COLLECTION/DISCOUNT, SETTLEMENT AMERICAN EXPRESS
  Worldpay: WORLDPAY, VANTIV
  Elavon: ELAVON
  Heartland: HRTLAND, HEARTLAND PMT/PAYMENT*
  TSYS: TSYS
  Fiserv: FISERV, FDMS, FIRST DATA
  Paymentech: PAYMENTECH
  Global Payments: GLOBAL PAYMENTS
  Adyen: ADYEN
  Braintree: BRAINTREE
  SpotOn: SPOTON
  Shift4: SHIFT4
  SumUp: SUMUP
  CardConnect: CARDCONNECT
  Helcim: HELCIM
  Lightspeed: LIGHTSPEED
  Nuvei: NUVEI
  Paysafe: PAYSAFE
  Payroc: PAYROC
  Authorize.net: AUTHNET, AUTHORIZE NET
  WePay: WEPAY
  Zettle: ZETTLE
  LawPay: LAWPAY, AFFINIPAY
  Mindbody: MINDBODY
  Vagaro: VAGARO
  Booksy: BOOKSY
  Housecall Pro: HOUSECALL
  Jobber: JOBBER PAY*
  ServiceTitan: SERVICETITAN
  Brightwheel: BRIGHTWHEEL
  HoneyBook: HONEYBOOK
  Wix: WIX

marketplaces:
  Amazon: AMAZON, AMZN*
  DoorDash: DOORDASH
  Uber: UBER
  Lyft: LYFT
  Grubhub: GRUBHUB
  Etsy: ETSY
  eBay: EBAY
  Airbnb: AIRBNB
  Vrbo: VRBO, HOMEAWAY
  Expedia: EXPEDIA
  Booking.com: BOOKING COM
  Instacart: INSTACART
  ezCater: EZCATER
  Faire: FAIRE
  Walmart Marketplace: WALMART MARKETPL*/MKTPL*
  TikTok Shop: TIKTOK
  Groupon: GROUPON
  Eventbrite: EVENTBRITE
  Upwork: UPWORK
  Turo: TURO

# These lend to the merchant's customers, so what they call funding is a sale.
customer_financiers:
  Acima: ACIMA
  Affirm: AFFIRM
  Afterpay: AFTERPAY
  Alphaeon: ALPHAEON
  American First Finance: AMERICAN FIRST FIN*/F
  CareCredit: CARECREDIT, CARE CREDIT
  Cherry: CHERRY TECH*
  EasyPay Finance: EASYPAY
  EnerBank: ENERBANK
  Foundation Finance: FOUNDATION FIN*
  GoodLeap: GOODLEAP
  GreenSky: GREENSKY
  Katapult: KATAPULT
  Klarna: KLARNA
  Koalafi: KOALAFI
  Mosaic: SOLAR MOSAIC
  PatientFi: PATIENTFI
  Proceed Finance: PROCEED FIN*
  Progressive Leasing: PROG/PROGRESSIVE LEAS*
  Scratchpay: SCRATCHPAY
  Service Finance: ^SERVICE FINANCE, SERVICE FINANCE DEALER/FUNDING
  Sezzle: SEZZLE
  Snap Finance: SNAP FINANCE
  Sunbit: SUNBIT
  Sunlight Financial: SUNLIGHT FIN*
  Wisetack: WISETACK

# Those whose rows hide their names.
suppliers:
  Amazon Web Services: AWS, AMAZON WEB
  Amazon: AMAZON, AMZN*
  Facebook: FACEBK, FACEBOOK
  Google: GOOGLE
  Microsoft: MICROSOFT, MSFT
  Apple: APPLE COM
  Walmart: WALMART, WAL MART, WM SUPERCENTER
  Verizon: VERIZON, VZWRLSS
  PG&E: PG&E, PGANDE

payroll_services:
  ADP: ADP
  Gusto: GUSTO
  Paychex: PAYCHEX
  Paylocity: PAYLOCITY
  Paycom: PAYCOM
  Paycor: PAYCOR
  Rippling: RIPPLING
  TriNet: TRINET
  Justworks: JUSTWORKS
  Insperity: INSPERITY
  OnPay: ONPAY
  SurePayroll: SUREPAYROLL
  PrimePay: PRIMEPAY
  Zenefits: ZENEFITS

card_issuers:
  Capital One: CAPITAL ONE, CAPITALONE, CAP ONE
  American Express: AMEX, AMERICAN EXPRESS
  Chase card: CHASE CREDIT/CARD/CRD
  Discover: DISCOVER
  Citi card: CITI CARD/CARDS/AUTOPAY, CITICARD*, CITICTP
  Barclaycard: BARCLAYCARD
  Synchrony: SYNCHRONY, SYNCB
  Credit One Bank: CREDIT ONE
  Comenity: COMENITY
  Apple Card: APPLECARD, APPLE CARD
  Brex: BREX
  Ramp: ^RAMP, RAMP STATEMENT
  Divvy: DIVVY
  Capital on Tap: CAPITAL ON TAP

brokerages:
  Charles Schwab: SCHWAB
  Fidelity: FID BKG, FIDELITY INV*/BROKERAGE
  Vanguard: VANGUARD BUY/SELL/GROUP/BROKERAGE/REDEMP*
  Robinhood: ROBINHOOD
  E*Trade: ETRADE, E TRADE
  TD Ameritrade: AMERITRADE
  Merrill: MERRILL LYNCH/EDGE, MLPF&S
  Morgan Stanley: MORGAN STANLEY, MSPBNA
  Edward Jones: EDWARD JONES
  Raymond James: RAYMOND JAMES
  Ameriprise: AMERIPRISE
  LPL Financial: LPL
  Interactive Brokers: INTERACTIVE BROK*
  Webull: WEBULL
  Wealthfront: WEALTHFRONT
  Betterment: BETTERMENT
  Acorns: ACORNS INVEST*/LATER/GROW
  Stash: STASH CAPITAL/FINANCIAL
  Apex Clearing: APEX CLEARING
  Pershing: PERSHING LLC/BROKERAGE
  TreasuryDirect: TREASURY DIRECT, TREASURYDIRECT
  Coinbase: COINBASE
  Kraken: PAYWARD, KRAKEN EXCH*/COM/WITHDRAWAL/TRANSFER
  Gemini: GEMINI TRUST
  Binance: BINANCE, BAM TRADING
  Crypto.com: CRYPTO COM, FORIS
