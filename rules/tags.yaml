# What a row's words say about it. Every rule that matches adds evidence for its tag; their order does not matter.
# docs/rules.md explains the fields and the weights.

# ---------------------------------------------------------------- Sales
- reason: A card processor’s payout
  credit: revenue
  category: card_sales
  weight: strong
  names: processors
  not_by: [peer]
  unless: "@platform_lending"
- reason: Card sales
  credit: revenue
  category: card_sales
  weight: strong
  words: "@card_settlement"
  counterparty: Card processor
  # Card sales come by ACH, so a wire from some "merchant services" may be a funder's.
  not_by: [peer, wire, card]
- reason: A marketplace’s payout
  credit: revenue
  category: marketplace
  weight: strong
  names: marketplaces
  not_by: [peer, card]
  unless: "@platform_lending"
- reason: A sale that the customer financed
  credit: revenue
  category: card_sales
  weight: certain
  names: customer_financiers
- reason: A health insurer’s payment
  credit: revenue
  category: insurance_claim
  weight: certain
  words: HCCLAIMPMT, HCCLAIM*, MEDICARE, MEDICAID, CAPITATION, DELTA DENTAL, TRICARE
- reason: Pays an invoice
  credit: revenue
  weight: certain
  words: "@pays_a_bill"
  unless: FACTORING, FINANCING, INVOICE/INV ADVANCE/FIN*/FUNDING
- reason: Says what was sold
  credit: revenue
  weight: strong
  outside: party
  words: |
    ORDER, JOB, PROJECT, RETAINER, RETAINAGE, PROGRESS, PAY APP*, MILESTONE, FINAL PAY*/PMT/BAL*/DRAW, BALANCE DUE, CHANGE ORDER
    DRAW 0, DRAW PMT/REQ*, CONSTRUCTION DRAW, DOWN PAYMENT, DEPOSIT FOR/ON, ADVANCE PAY*/PMT/ON, PREPAY*, ESTIMATE, QUOTE, WORK, LABOR
    REPAIR*, INSTALL, INSTALLATION, REMODEL, SERVICES, CONSULTING, CATERING, WEDDING, EVENT, TUITION, LESSON*, SESSION*, COMMISSION*
    COMM, FREIGHT, LOAD, SHIPMENT, GOODS, ROYALT*, SPONSOR*, DUES, MEMBERSHIP FEE, BOOKING, RO 0, WO 0, SOW, SUBCONTRACT*, SUB PAY
    RELO, DEALER PMT/PAY*, MERCH PMT, CACFP, SUBSIDY
  unless: MONEY/LEGAL/COURT ORDER, LOAN, LOC, LINE OF CREDIT
- reason: A customer’s check, deposited again
  credit: revenue
  category: deposit
  weight: strong
  words: REDEPOSIT*, RE DEPOSIT*, REDEP, RE PRESENT*, REPRESENTED, REPRESENTMENT
  unless: CASHIERS, OFFICIAL
  nameless: true
- reason: A payout of sales
  credit: revenue
  category: card_sales
  weight: likely
  words: PAYOUT, PAYOUTS, SETTLEMENT, SETTLE, STLMT
  not_by: [wire, card, peer]
- reason: Takings cashed out of a payment app
  credit: revenue
  weight: likely
  words: CASHOUT, CASH OUT, ^VENMO, CASH APP, CASHAPP
  by: [peer]
- reason: Rent or a fee paid to the business
  credit: revenue
  weight: likely
  outside: party
  words: RENT, RENTAL, LEASE
- reason: Worded as a customer’s payment
  credit: revenue
  weight: hint
  words: PAYMENT, PAYMENTS, PMT, PMTS, PYMT, PYMNT*, PAY, EDI, CTX, REMIT*, BILL COM, MELIO, AVIDPAY, TIPALTI, COUPA, TEXTURA
  by: [ach, unknown]
- reason: A draw on a construction job
  sale_for: [building]
  credit: revenue
  weight: strong
  words: DRAW, DRAWS
  unless: LOC, LINE, LOAN, OWNER*
- reason: From a customer of this trade
  sale_for: [building]
  credit: revenue
  weight: hint
  words: |
    CONSTRUCTION, CONSTR*, CONTRACT*, GENERAL CONT*, BUILDER*, BUILDING, HOMES, DEVELOP*, PROPERT*, HOA, HOMEOWNERS, CONDO*, APARTMENT*
    SCHOOL*, CHURCH, CITY/TOWN/COUNTY/VILLAGE OF, ISD
  within: party
  not_by: [peer]

# ---------------------------------------------------------------- Money that is not earned
- reason: Proceeds of a property closing, not a sale
  credit: owner_contribution
  category: asset_sale
  weight: certain
  words: SELLER/SELLERS/SALE/CLOSING/NET/ESCROW/REFI/REFINANCE PROCEEDS, PROCEEDS (OF/FROM) SALE, CASH OUT REFI*, 1031 EXCH*, EXCHANGE FUNDS
  by: [wire, ach, unknown, transfer]
  unless: LOAN, @lender_name
- reason: From a title or escrow company, which pays out property sales
  credit: owner_contribution
  category: asset_sale
  weight: likely
  words: TITLE, ESCROW, ABSTRACT, SETTLEMENT SERVICES/AGENT/CO, CLOSING
  within: party
  unless: ESCROW COM
  sale_for: [real_estate, law]
- reason: Worded as the sale of something that the business owned
  credit: owner_contribution
  category: asset_sale
  weight: strong
  words: |
    SALE/PURCHASE/PURCH OF ... TRUCK/VAN/VEHICLE/CAR/TRAILER/EQUIP*/MACHINE*/LAND/BUILDING/PROPERTY/BUSINESS/ASSET*/LIFT/BOAT/ROUTE
    TRUCK/VAN/VEHICLE/CAR/TRAILER/EQUIP*/LAND/BUILDING/PROPERTY/BUSINESS/ASSET/HOME/HOUSE SALE/PURCHASE, SALE/PURCHASE/PURCH OF USED/SURPLUS, BILL OF SALE, TRADE IN
    SOLD ... TRUCK/VAN/CAR/TRAILER/EQUIP*, CARMAX, CARVANA, VROOM, RITCHIE BROS, IRONPLANET, PURPLE WAVE, OPENDOOR
  sale_for: [vehicle_sales]
- reason: From an auction house, which sells what a business owned
  credit: owner_contribution
  category: asset_sale
  weight: likely
  words: AUCTION*, MANHEIM, COPART, ADESA, IAA
  sale_for: [vehicle_sales, farming]
- reason: An insurer’s payment for a loss, not a sale
  credit: refund
  category: insurance_payout
  weight: certain
  words: |
    BLDG/BUILDING/PROPERTY/PROP/FIRE/WATER/FLOOD/STORM/HAIL/WIND/THEFT/TOTAL/CONTENTS/INVENTORY/BUSINESS LOSS/DAMAGE/DMG/CLAIM/CLM
    ROOF/BLDG/BUILDING HAIL/WIND/STORM/FIRE, BURGLARY, VANDALISM, LOSS DRAFT, NFIP
  sale_for: [building]
- reason: Paid out on the business’s or its owner’s own policy
  credit: refund
  category: insurance_payout
  weight: conclusive
  words: BUS/BUSINESS INTERRUPT*/INCOME, LIFE INS* PROCEEDS, CASH SURRENDER, POLICY LOAN/SURRENDER
- reason: From an insurer, which this trade does not usually sell to
  credit: refund
  category: insurance_payout
  weight: likely
  words: "@insurer, CLAIM, CLAIMS, CLM"
  unless: "@refund"
  sale_for: [vehicle_repair, health, building, law, financial_services]
- reason: From a lawyer’s trust account or a settlement, not a customer
  credit: refund
  category: legal_settlement
  weight: likely
  words: IOLTA, IOTA, CLIENT TRUST, ATTORNEY/ATTY TRUST, LAW ... TRUST, LAWSUIT, CLASS ACT*, SETTLEMENT FUND/ADMIN*/PROCEEDS/OF, RESTITUTION, DAMAGES
  sale_for: [health, law, real_estate]
- reason: From a law firm
  sale_for: [health]
  credit: revenue
  weight: hint
  words: LAW, ATTORNEY*, LEGAL
  within: party
- reason: A government benefit paid to a person
  credit: owner_contribution
  category: personal_income
  weight: certain
  words: |
    SSA TREAS, SSI TREAS, XXSOC SEC, SOC SEC, SOCIAL SECURITY, XXSUPP SEC, VACP TREAS, VAED TREAS, XXVA, VA BENEF*/COMP*, XXCIV SERV
    OPM1, DFAS ... RET*/ANN*, RRB, UI BENEFIT*/BEN/PAYMENT/PMT/DD/DEPOSIT/INS, UNEMPLOY*, UNEMP*, UC BENEFITS, EDD UI/DI, CHILD SUPPORT/SUPP/SUP
    CHILDSUPP*, DISABILITY, ALIMONY, CHILDCTC, STIMULUS, PAID FAMILY LEAVE
  # The same agencies pay their suppliers under this entry.
  unless: MISC PAY, @pays_a_bill
- reason: Retirement money
  credit: owner_contribution
  category: personal_income
  weight: strong
  words: PENSION, ANNUITY, RETIREMENT DIST*/PAY*/BEN*/PLAN, 401K, 401 K, 403B, IRA DIST*/WITHDRAWAL/WD, ROTH, ROLLOVER, CALPERS, TIAA, THRIFT SAVINGS
- reason: Worded as somebody’s wages from an employer
  credit: owner_contribution
  category: personal_income
  weight: likely
  words: PAYROLL, SALARY, DIR/DIRECT DEP, NET PAY, REG SALARY, PAYCHECK, FED SAL
  outside: party
  by: [ach, unknown]
  unless: "@payroll_services, @processors, @lender_name"
  sale_for: [business_services, transport]
- reason: A grant, gift or inheritance
  credit: owner_contribution
  category: grant_or_gift
  weight: strong
  words: |
    GRANT PMT/PAYMENT/AWARD/FUNDS/DISB*/PROCEEDS/PROGRAM, BUSINESS/RELIEF/RECOVERY/STATE/FACADE/BIZ GRANT*, GRANTS, GRNT, RELIEF FUND, FEMA, GOFUNDME, KICKSTARTER
    INHERITANCE, ESTATE OF, BEQUEST, GIFT FROM/FUNDS, FAMILY/LIVING/REVOCABLE TRUST
  unless: REAL ESTATE
- reason: The memo calls it a grant or a gift
  credit: owner_contribution
  category: grant_or_gift
  weight: strong
  outside: party
  words: GRANT, GIFT, BIRTHDAY, FROM MOM/DAD
  unless: GIFT CARD*/CERT*/BASKET*/BOX*, CAKE, PARTY
- reason: Winnings from gambling
  credit: owner_contribution
  category: personal_income
  weight: certain
  words: DRAFTKINGS, FANDUEL, BETMGM, SPORTSBOOK, POKERSTARS, BOVADA, BET365, PRIZEPICKS, BETRIVERS, TWINSPIRES, CHUMBA, WINNINGS, JACKPOT
- reason: From a casino or a lottery
  credit: owner_contribution
  category: personal_income
  weight: likely
  words: CASINO, CAESARS, LOTTERY, LOTTO
  sale_for: [lottery_retail]
- reason: Worded as an investment in the business
  credit: owner_contribution
  counterparty: Owner
  weight: certain
  words: |
    OWNER*/MEMBER/MEMBERS/SHAREHOLDER*/STOCKHOLDER*/OFFICER*/PARTNER*/FOUNDER CONTRIB*/INVESTMENT/LOAN/CAPITAL/FUNDS/EQUITY/INJECTION/DEPOSIT/ADVANCE
    CAPITAL/CAP/EQUITY/CASH CONTRIB*/INJECT*/CALL, BUY IN, BUYIN, MEMBERSHIP UNITS/INTEREST, SHARE/STOCK/UNIT SUBSCRIPTION/PURCHASE
    EQUITY INVEST*/STAKE/PURCHASE, SAFE NOTE/AGREEMENT/INVEST*/SUBSCRIPTION/ROUND, SUBSCRIPTION AGREEMENT/AGMT, PURCHASE OF SHARES/STOCK/UNITS, SEED ROUND/INVEST*/CAPITAL/MONEY, SERIES A/SEED, CONVERTIBLE NOTE, ANGEL INVEST*
    WEFUNDER, STARTENGINE, REG CF/D, CROWDFUND*
    FROM OWNER, FROM (MY) PERSONAL$, FROM PERSONAL 0, FROM (MY) PERSONAL CHK/CHECKING/SAV*/ACC*/CONF/REF, PERSONAL/MY/OWN FUNDS/MONEY, FROM MY SAV*/CHECKING/ACC*/IRA/401K
- reason: The memo speaks of an investment
  credit: owner_contribution
  weight: strong
  outside: party
  words: INVESTMENT, INVEST, INVESTOR, EQUITY, CONTRIBUTION, INFUSION, OWNERSHIP, COVER PAYROLL/OVERDRAFT/RENT/BILLS, FOR PAYROLL, TO HELP
  unless: HOME EQUITY
- reason: Worded as the owner’s money
  debit: owner_draw
  counterparty: Owner
  weight: certain
  words: |
    OWNER*/MEMBER/MEMBERS/PARTNER/SHAREHOLDER*/OFFICER* DRAW*/DISTRIBUTION*/DIST/PAY/LOAN, TO OWNER/SHAREHOLDER, TO PERSONAL$, TO PERSONAL 0
    TO PERSONAL CHK/CHECKING/SAV*/ACC*/CONF/REF
- reason: Moved from a brokerage or crypto account
  credit: internal_transfer
  category: investment
  weight: certain
  names: brokerages
  sale_for: [financial_services]
- reason: Moved from an investment account
  credit: internal_transfer
  category: investment
  weight: strong
  words: BROKERAGE, SECURITIES, MONEYLINK, MONEYLINE, CRYPTO, BITCOIN, REDEMPTION, CD MATURITY/REDEMP*/CLOSE*/PROCEEDS/WITHDRAWAL, CD/CERT/CERTIFICATE ... MATUR*, CERTIFICATE OF DEPOSIT, CLOSED ACCOUNT TRANSFER
  unless: "@refund, FREIGHT, LOGISTICS, TRUCK*, TRANSPORT*, CUSTOMS"
  sale_for: [financial_services, transport, real_estate]
- reason: Paid into a brokerage or crypto account
  debit: expense
  category: investment
  weight: certain
  names: brokerages
- reason: Worded as a transfer between related companies
  credit: internal_transfer
  debit: internal_transfer
  category: related_company
  weight: certain
  words: INTERCO*, INTER CO/COMPANY, INTRACO*, IC TRANSFER/XFER, DUE TO/FROM, AFFILIATE TRANSFER/XFER/LOAN
- reason: Worded as a move between the business’s accounts at two banks
  credit: internal_transfer
  debit: internal_transfer
  weight: strong
  words: A2A, ME2ME, EXT/EXTERNAL TRANSFER/TRNSFR/XFER, EXTRNLTFR, BANK TO BANK, DDA TO DDA, ACCT/ACCOUNT TO ACCT/ACCOUNT, OPENING/INITIAL DEPOSIT, ACCOUNT OPENING, CASH CONCENTRATION/CONC*
  unless: "@fee"
- reason: Pulled from an account at another bank
  credit: internal_transfer
  debit: internal_transfer
  weight: strong
  words: "@banks"
  with: "@transfer, DDA TO DDA, WEBXFR, P2P"
  unless: "@pays_a_bill, @card_settlement, @fee, LOAN, CARD, CRD, BAL/BALANCE"
  by: [ach]
- reason: From a bank where the business may have another account
  credit: internal_transfer
  weight: likely
  words: ^MERCURY, ^RELAY, ^NOVO, ^CHIME, ^LILI, ^WISE, ^REVOLUT
  within: party
  by: [ach, transfer, unknown]
- reason: An overdraft-protection transfer
  credit: internal_transfer
  debit: internal_transfer
  category: overdraft_protection
  weight: certain
  words: OVERDRAFT/OD PROT*/TRANSFER/XFER/COVER*, ODP
  nameless: true
- reason: A sweep between the business’s accounts
  credit: internal_transfer
  debit: internal_transfer
  weight: certain
  words: ^SWEEP, SWEEP TO/FROM/TRANSFER/CREDIT/DEBIT, ZBA, KEEP THE CHANGE, ZERO BALANCE
  not_by: [ach]
  nameless: true

# ---------------------------------------------------------------- Money back, and the bank's interest
- reason: A tax refund
  credit: refund
  category: tax_refund
  weight: conclusive
  words: TAX REF*/RFD/RFND, TAXREF*, TAXRFD, *TAXRFD, *STTAXRFD, IRS TREAS, FRANCHISE TAX, DEPT (OF) REV*, ERC, ERTC, RETENTION CREDIT, TAX CREDIT/RETURN, CBP TREAS
  unless: RETURNED, REVERSAL, REVERSE, UNPAID, ^RETURN, ACH RETURN, @no_funds, @pays_a_bill, @refund_in_a_name
  not_by: [peer]
- reason: Money back on a purchase
  credit: refund
  weight: conclusive
  words: "@refund"
  unless: "@refund_in_a_name"
- reason: A deposit that the business had paid, given back
  credit: refund
  weight: certain
  words: SECURITY/SEC/UTILITY/RENTAL DEPOSIT/DEP RETURN*/RTN/RT/RET/REF/RF/RELEASE, RETURN/RELEASE (OF) SECURITY/EARNEST/BOND, EARNEST MONEY, PATRONAGE, CAPITAL CREDIT*, POLICYHOLDER DIV*
- reason: A payroll service giving money back
  credit: refund
  weight: strong
  names: payroll_services
- reason: A test of the account, not a sale
  credit: refund
  weight: conclusive
  words: ACCTVERIFY, ACCT/ACCOUNT VERIF*, VERIFYBANK, MICRO/TRIAL/TEST DEP*, VERIFICATION, TRIALCREDT, SDV VRFY
- reason: A fee given back
  credit: refund
  weight: conclusive
  words: "@fee"
  with: WAIVE*, COURTESY, ADJ*, REV, REVERS*, REIMB*, MAX, CAP, FORGIV*, CREDIT, OFFSET, @refund
  not_by: [peer, wire, ach]
  unless: "@processors, @card_settlement"
  nameless: true
- reason: The bank putting right its own mistake
  credit: refund
  weight: strong
  words: BANK ERROR/ADJUSTMENT/CORRECTION, ENCODING ERROR, POSTED/DEBITED/PAID/CHARGED IN ERROR, DUPLICATE, DUP POST*, MISPOST*, ERROR CORRECTION, CHECK ADJUSTMENT/CORRECTION
  nameless: true
- reason: Worded as an adjustment by the bank
  credit: refund
  weight: likely
  words: ^(CR/CREDIT/MISC/MISCELLANEOUS) ADJUSTMENT/ADJ/CORRECTION, ^CREDIT MEMO, ^MISC/MISCELLANEOUS CREDIT
  unless: DEPOSIT
- reason: The bank’s bonus
  credit: interest
  weight: strong
  words: ACCOUNT/CHECKING/PROMO*/WELCOME/REFERRAL/CASH/OPENING/SIGNUP BONUS, BONUS OFFER, PROMOTIONAL CREDIT
  nameless: true
- reason: Interest from the bank
  credit: interest
  weight: certain
  words: |
    ^INTEREST, INTEREST PAID/PAYMENT/EARNED/CREDIT/DEPOSIT/PYMT, INTEREST$, ^INT PAID/EARNED/PMT/CREDIT, ^IOD INTEREST
    ^DEPOSIT/SAVINGS/CHECKING INTEREST, ^EARNINGS CREDIT, ^YIELD PAY*, ^(CREDIT/DEPOSIT/SHARE/MONTHLY) DIVIDEND*, APY, ACCR EARNING
  not_by: [peer, wire]
  nameless: true
- reason: A payment that was stopped
  credit: returned_payment
  category: stop_payment
  weight: conclusive
  words: STOP PAY*/PMT, STOPPED, R08, R10, R29, UNAUTHORIZED, UNAUTHORISED, NOT AUTHORIZED/AUTHORISED
  not_by: [peer, wire]
- reason: The business’s own payment, which could not be delivered
  credit: returned_payment
  category: refund
  weight: conclusive
  words: "@undeliverable"

# ---------------------------------------------------------------- Debts. Lenders are listed in funders.yaml
- reason: Paid to a collector or a debt-settlement firm
  debit: loan_payment
  debt: collection
  weight: conclusive
  words: |
    DEBT/DEBTS/CREDITOR*/MCA SETTLE*/RELIEF/RESOL*/RESTRUCT*/COLLECT*/RECOVERY/ADVIS*/SOLUTION*/NEGOTIAT*/HELP/LAW/MEDIAT*/CONSULT*/ASSIST*/DEFENSE/FREE*/MANAGE*/MGMT/REDUC*/WORKOUT
    BUSINESS/BIZ/CORPORATE/COMMERCIAL/NATIONAL DEBT, DEBT ADV/REL/RES/SOL/SET/PROG*/PLAN/GROUP/FIRM, SETTLEMENT GROUP/FIRM/LAW/ADVIS*/PARTNERS/PROGRAM, CREDITOR/CREDITORS, COLLECTION/COLLECTIONS AGENCY/BUREAU/SERV*/SVC*
    ASSET/CREDIT/FINANCIAL/RECEIVABLES RECOVERY, RESTRUCTURING, TURNAROUND, DEBTBLUE, CREDIT COUNSEL*
  unless: "@levy"
- reason: Names a factor
  credit: loan_disbursement
  debit: loan_payment
  debt: factoring
  weight: certain
  words: FACTORING, FACTORS
  not_by: [card, cash]
- reason: Worded as a mortgage
  debit: loan_payment
  debt: mortgage
  weight: conclusive
  words: MORTGAGE, MTG, MTGE, HOME LOAN*
  not_by: [card, cash]
- reason: Worded as a vehicle loan
  debit: loan_payment
  debt: auto
  weight: conclusive
  words: AUTO/VEHICLE/TRUCK/CAR/MOTOR LOAN*/LN/NOTE/FIN/FINANC*/LEASE/CREDIT, TRUCK PMT/PYMT
  unless: INS, INSUR*, PREM, INVOICE
  not_by: [card, cash]
- reason: Paid to a maker of vehicles or machines, which may be its finance arm
  debit: loan_payment
  debt: auto
  weight: hint
  words: |
    MERCEDES, BMW, AUDI, VOLKSWAGEN, PORSCHE, LEXUS, TOYOTA, HONDA, ACURA, NISSAN, INFINITI, HYUNDAI, KIA, SUBARU, MAZDA, VOLVO
    TESLA, FORD, CHRYSLER, ISUZU, HINO, FREIGHTLINER, NAVISTAR, KUBOTA, BOBCAT, KOMATSU, YAMAHA, DEERE
  within: party
  unless: PARTS, SUPERCHARG*, @says_what_for, @says_service
  by: [ach, unknown]
- reason: A dealer’s floor plan, which is credit as well as a way to pay for stock
  credit: loan_disbursement
  debit: loan_payment
  debt: line_of_credit
  weight: certain
  words: FLOOR PLAN*, FLOORPLAN*, NEXTGEAR, CURTAIL*, AUTOMOTIVE FINANCE
- reason: Worded as a line of credit
  credit: loan_disbursement
  debit: loan_payment
  debt: line_of_credit
  counterparty: Line of credit
  weight: conclusive
  words: |
    LINE OF CREDIT/CR/CRED, CREDIT LINE, CREDITLINE, BUSINESSLINE, BLOC, RLOC, HELOC, CLOC, ODLOC, HOME EQUITY, REVOLVER, REVOLVING LINE/CREDIT/LOAN
    TO/FROM/FRM/FR LOC/LINE, TO/FROM BUSINESS/BUS/COMMERCIAL/EQUITY LINE/LOC, LOC PAYMENT/PMT/PYMT/ADV*/DRAW/TRANSFER/XFER/PRIN*, LOC/LINE INT/INTEREST
    LINE ADVANCE/DRAW, CASH/READY/CREDIT RESERVE ADV*/PAYMENT/PMT/LINE, OVERDRAFT/OD LINE/LOC
  not_by: [card, cash]
- reason: Worded as a lease
  debit: loan_payment
  debt: lease
  weight: certain
  words: LEASING, LEASEDIRECT, LEASESERVICES, *LEASE CORP, COPIER LEASE, CREDIT LEASE, @lender_name ... LEASE, @finance_name ... LEASE
  unless: "@premises, INSUR*, INS, PREM, EMPLOYEE"
  not_by: [card, cash, peer]
- reason: Worded as a lease
  debit: loan_payment
  debt: lease
  weight: likely
  words: LEASE, LEASEPMT, LEASEPYMT, LEASEPAY, LSE PMT/PYMT
  # A landlord's entry may say "lease" too.
  unless: "@premises, CENTER, TOWER, TOWERS, BUILDING, BLDG, INSUR*, INS, PREM, FUEL*, FRANCHIS*, EMPLOYEE"
  not_by: [card, cash, peer]
- reason: Worded as equipment finance
  debit: loan_payment
  debt: lease
  weight: conclusive
  words: EQUIP*/EQP/EQPT FI/FIN/FINANC*/LSE/LEASE/LEASING/PMT/PYMT/NOTE/LOAN
  not_by: [card, cash]
- reason: Worded as a merchant cash advance
  credit: loan_disbursement
  debit: loan_payment
  debt: mca
  weight: certain
  words: MCA, MERCHANT CASH/ADVANCE, FUTURE RECEIVABLES/RECEIPTS, REVENUE PURCHASE/BASED, PURCHASE OF RECEIV*
  not_by: [cash]
- reason: Worded as a loan
  credit: loan_disbursement
  debit: loan_payment
  debt: term_loan
  counterparty: Loan
  weight: certain
  words: |
    LOAN, LOANS, MICROLOAN*, TO/FROM LN, NOTE PROCEEDS/ADV*, ^PRINCIPAL PAYMENT/PMT, LOANPMT, LOANPYMT, LOANPAY*, PROMISSORY
    LN/NOTE/PL PMT/PYMT/PAYMT/PAYMENT/DISB*/PROCEEDS/ADV*, TERM/COMM/COML LN/NOTE, NOTE/LN 0, PRIN/PRINCIPAL (&/AND) INT/INTEREST, PPP
  unless: INSUR*, INS, PREM, PREMIUM, IPFS, AFCO, FLOOR PLAN*, FLOORPLAN*, NEXTGEAR, 401K, 401 K, OWNER*/MEMBER/SHAREHOLDER*/OFFICER* LOAN, @pays_a_bill, ZELLE ... FROM/TO (*) LOAN
  not_by: [card, cash]
- reason: The sender says that it is lent
  credit: loan_disbursement
  debt: term_loan
  weight: certain
  outside: party
  words: LEND, LENDING, LENT, LOANED, LOANING, BORROW*, REPAY, PAY ME/IT/US BACK, PAY BACK, PAYBACK, IOU, BRIDGE, FLOAT, SPOT YOU, TIDE YOU, OWE ME, PRESTAMO
  by: [peer, wire]
- reason: Paid to a firm that finances purchases
  debit: loan_payment
  debt: term_loan
  weight: hint
  names: customer_financiers
  unless: "@says_service"
- reason: Cash taken on a credit card
  credit: loan_disbursement
  debt: card
  weight: certain
  words: CASH ADVANCE/ADV, BAL/BALANCE XFER/TRANS*/TRNSFR/TFR/TRF, CONVENIENCE/ACCESS CHECK, FROM (BUSINESS) CRD/CARD/VISA/MASTERCARD, FROM CREDIT CARD, FLEX LOAN, PLASTIQ
  not_by: [card]
- reason: From a card issuer, which may be cash taken on the card
  credit: loan_disbursement
  debt: card
  weight: likely
  names: card_issuers
  unless: SYNCHRONY, SYNCB, SETTLE*, @card_settlement, @transfer, @processors
  by: [ach, unknown]
- reason: A payment to a credit card
  debit: loan_payment
  debt: card
  weight: strong
  names: card_issuers
  unless: "@processors"
  not_by: [card, cash, peer]
- reason: A payment to a credit card
  debit: loan_payment
  debt: card
  weight: certain
  words: CREDIT CARD/CRD, CRCARDPMT, CCPYMT, CARDMEMBER, CARD SERVICES, TO CRD/CARD/VISA, VISA/MASTERCARD PAYMENT/PMT, BUSINESS CARD PAYMENT/PMT
  not_by: [card, cash, peer]

# ---------------------------------------------------------------- Wages and taxes
- reason: Taken under a tax levy
  debit: tax
  category: levy
  weight: conclusive
  words: "@levy"
  with: "@tax_agency, @tax"
  not_by: [card, peer]
- reason: Taken under a levy or legal order
  debit: expense
  category: levy
  weight: conclusive
  words: "@levy"
  unless: "@tax_agency, @tax, @payroll_services"
  not_by: [card, peer]
- reason: Paid through a payroll service
  debit: payroll
  weight: certain
  names: payroll_services
  unless: FEE, FEES, INVOICE, EIB, BILLING, TPS, @tax
  not_by: [card, peer]
- reason: Payroll tax, paid through a payroll service
  debit: payroll
  category: payroll_tax
  weight: conclusive
  names: payroll_services
  with: TPS, @tax
  not_by: [card, peer]
- reason: A payroll service’s own fee
  debit: expense
  category: professional_services
  weight: certain
  names: payroll_services
  with: FEE, FEES, INVOICE, EIB, BILLING
- reason: Worded as payroll
  debit: payroll
  weight: certain
  words: PAYROLL, PAYRLL, PAYRL, WAGE, WAGES, SALARY, SALARIES, NET PAY, PAYCHECK, PAYR/PR DD, DIR DEP
  unless: FEE, FEES, INVOICE, EIB, BILLING, TO PAYROLL ACC*/CHK/CHECKING/0, @tax, @lender_name, @says_repayment, CAP/CAPITAL/FIN/FINANCIAL PAYR*
  not_by: [card]
- reason: Paid to a tax agency
  debit: tax
  weight: certain
  words: "@tax_agency"
  not_by: [card, peer]
- reason: Paid to a tax agency
  debit: tax
  weight: certain
  words: IRS, US TREAS*, DEPT/DEPARTMENT (OF) REV*/TAX*, TAX COLLECTOR, CDTFA, FRANCHISE TAX, COMPTROLLER
  by: [card]
- reason: A tax payment
  debit: tax
  weight: strong
  words: "@tax"
  unless: TAX SERVICE*/SVC*/PREP*/ADVIS*/PRO/PROS/GROUP/SOLUTIONS/&, LIBERTY/TURBO TAX, CPA, @account_word
  not_by: [card]

# ---------------------------------------------------------------- Costs that recur like a debt, and are not one
- reason: Charged by a payment processor
  debit: expense
  category: processor_fee
  weight: likely
  names: processors
  unless: "@platform_lending, PAYROLL, PAYR, @lender_name"
  not_by: [card, peer]
- reason: Charged by a card processor
  debit: expense
  category: processor_fee
  # Funders call themselves "merchant services" too, which the pattern of debits may yet show.
  weight: hint
  words: "@card_settlement"
  counterparty: Card processor
  not_by: [card, peer]
- reason: A card chargeback
  debit: expense
  category: chargeback
  weight: conclusive
  words: "@bounced_deposit"
  with: "@processors, @card_settlement"
- reason: Paid to a casino or betting site
  debit: expense
  category: gambling
  weight: certain
  words: CASINO, DRAFTKINGS, FANDUEL, BETMGM, SPORTSBOOK, POKER*, BOVADA, BET365, PRIZEPICKS, BETRIVERS, CAESARS, TWINSPIRES, CHUMBA, GAMBLING, WAGERING
- reason: Paid to a marketplace
  debit: expense
  weight: strong
  names: marketplaces
  unless: "@platform_lending"
  by: [ach, unknown]
- reason: Paid to a well-known supplier
  debit: expense
  weight: hint
  names: suppliers
- reason: Insurance
  debit: expense
  category: insurance
  weight: strong
  words: |
    @insurer, PREM, PREMIUM, PREMIUMS, POLICY, LIAB*, WORK/WORKERS COMP*, WC, IPFS, AFCO, MALPRACTIC*, BCBS, BLUE CROSS/SHIELD, AETNA
    CIGNA, HUMANA, KAISER, UNITEDHEALTH*, METLIFE, LINCOLN/PRINCIPAL FINANCIAL, GUARDIAN, ANTHEM
  unless: ADVANCE, ADVANC, FUNDING, FUNDIN, LENDING, CAPITAL, CAPITA
- reason: A financed insurance premium
  debit: expense
  category: insurance
  weight: certain
  words: PREMIUM/PREM FIN*/FUND*/ASSIGN*, INSURANCE/INS FUNDING/FIN*, IPFS, AFCO
- reason: Rent
  debit: expense
  category: rent
  weight: strong
  words: "@premises, CENTER/TOWER/TOWERS LEASE"
  unless: PLAZA/REALTY CAPITAL/FUNDING/FINANCE/BANK
- reason: Fuel or tolls
  debit: expense
  category: fuel
  weight: strong
  words: FUEL*, WEX, TOLL, TOLLS, EZPASS, ZPASS, EZ PASS, SUNPASS, PREPASS, BESTPASS, COMDATA, FLEETCOR, EFS, CORPAY, FLEET CARD/ONE
- reason: A dealer’s floor plan, which pays for stock
  debit: expense
  category: supplies
  weight: certain
  words: FLOOR PLAN*, FLOORPLAN*, NEXTGEAR
- reason: Franchise fees
  debit: expense
  category: franchise
  weight: certain
  words: FRANCHIS*, FRANCH, FRAN FEE*, AD/BRAND/MKTG/ADV/MARKETING FUND/FEE, ROYALT*
  unless: FRANCHISE TAX/FINANCE/FUNDING/CAPITAL/LENDING
- reason: Retirement savings
  debit: expense
  category: benefits
  weight: strong
  words: 401K, 401 K, RETIREMENT, PENSION, JOHN HANCOCK, EMPOWER, VOYA, VANGUARD, AMERICAN FUNDS, SIMPLE/SEP IRA, HSA
- reason: A regular payment that is not a debt
  debit: expense
  weight: strong
  words: CHILD SUPP*, CHILDSUPP*, DUES, TITHE*, DONATION, CHURCH, LOTTERY, LOTTO, TUITION, HOA, UNION LOCAL, AUTOSAVE, SAVINGS PLAN, SAVINGS$
