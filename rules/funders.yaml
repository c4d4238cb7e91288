# Lenders, by the kind of debt that they sell. One a line: its name, then any other spellings after a colon.
# Names that a bank cuts short or runs together match by themselves.
# No spelling may be a word that other businesses use alone, such as Delta, Triumph or Shopify.

mca: |
  Accord Business Funding
  Alpine Advance
  ARF Financial
  BFS Capital
  Bitty Advance: Bitty
  Biz2Credit
  Bizfund
  Breakout Capital
  Byzfunder
  CAN Capital: CanCap
  Capchase
  Capital Infusion: Cap Infusion
  Capybara Capital
  Capytal
  Cedar Advance
  CFG Merchant Solutions: CFGMS, CFG Merchant
  Clearco: Clearbanc
  Cloudfund
  Clover Capital
  Cobalt Funding
  Credibly: Retail Capital
  Delta Bridge Funding: Delta Bridge
  DoorDash Capital
  eFinancialTree
  Elevate Funding
  Eminent Funding
  Everest Business Funding: EBF Holdings, EBF Debit, Everest Business, Everest Bus
  Expansion Capital Group: Expansion Capital, Exp Capital
  Fenix Capital Funding: Fenix Capital
  Fintegra
  Fora Financial
  Forward Financing
  Fox Business Funding: Fox Capital, Ivy Receivables
  Funderial
  Fundfi
  Fundkite
  Fundomate
  Fundry
  Fusion Funding
  Giggle Finance
  Global Funding Experts: Global Funding, GFE, UFCE
  Global Merchant Cash: GBL Merchant
  Greenbox Capital
  Highland Hill Capital
  IOU Financial: IOU Central
  Iruka Capital: Iruka
  Itria Ventures: Itria
  Kalamata Capital
  Kapitus: Strategic Funding
  Knight Capital Funding: Knight Capital
  Legend Funding: Legend Advance
  Lending Valley
  Lendini: Funding Metrics
  Lendr
  LG Funding
  Liberis
  Libertas Funding
  Lifetime Funding
  Lily Advance
  Liquidibee
  Mantis Funding
  Max Advance
  Meged Funding
  Merchant Capital Source
  Mr. Advance
  Mulligan Funding
  National Funding
  NewCo Capital
  OnDeck: On Deck Capital, ODK Capital, On Deck
  One Park Financial
  Par Funding
  Parafin
  Parkview Advance
  Payability
  PayPal Working Capital: PayPal WC, PPWC
  Pearl Capital
  Pipe Advance: Pipe Technologies
  PIRS Capital
  Platinum Rapid Funding
  Premium Merchant Funding
  QuarterSpot
  Queen Funding
  QuickBridge: Quick Bridge Funding
  Rapid Finance: Rapid Advance, SBFS
  Reliant Funding
  Retro Advance
  Revenued
  Samson MCA: Samson Funding
  SellersFi: SellersFunding
  Shopify Capital
  Slate Advance
  Smart Business Funding
  Snap Advances
  Spartan Capital
  Splash Advance
  SpotOn Capital: SpotOn MinPmt
  Square Capital: SQ Capital, Square Loans
  Stripe Capital
  The Business Backer: Business Backer
  The Fundworks: Fundworks, FW Capital
  The LCF Group: LCF Group
  Toast Capital
  Torro Funding: Torro LLC
  True Business Funding
  TVT Capital
  Unique Funding Solutions: Unique Funding
  Uplyft Capital
  Upwise Capital
  Vader Servicing: Vader Mountain
  Velocity Capital
  Vox Funding
  Wayflyer
  Wellen Capital
  Wide Merchant Group: Wide Merchant
  Wynwood Capital
  Yellowstone Capital
  YouLend
  Zlur Funding

term_loan: |
  Accion Opportunity Fund
  Amazon Lending: Amazon Capital
  Avant LLC
  Bank of America Practice Solutions: BofA Practice
  Best Egg: Marlette Funding
  BHG Financial: Bankers Healthcare
  Camino Financial
  Celtic Bank
  Channel Partners Capital: Channel Partners
  Community Reinvestment Fund
  DreamSpring
  Farm Credit: AgDirect, Compeer Financial, AgCountry, GreenStone FCS, Farm Cred
  Fundation
  Funding Circle
  Happy Money
  Huntington Practice Finance
  Intuit Financing: QuickBooks Capital, QB Capital
  Kanmon
  Kiva
  LendingClub: Lending Club
  LendingPoint
  Lendistry
  LiftFund
  LightStream
  LoanMe
  Marcus by Goldman Sachs: Marcus Loan, GS Bank Loan
  Mariner Finance
  OneMain Financial: OneMain
  Oportun
  Panacea Financial
  PayPal LoanBuilder: LoanBuilder, LoanBuilde, Swift Financial, WebBank
  Payro Finance
  Prosper Marketplace: Prosper Funding
  Pursuit Lending
  SmartBiz
  SoFi: Social Finance
  Upgrade Inc: Bank Upgrade
  Upstart Network: Upstart
  Wells Fargo Practice Finance: WF Practice
  World Business Lenders

sba: |
  BayFirst
  CDC Small Business Finance: CDC Small Bus
  Live Oak Bank: Live Oak Banking
  Newtek
  Ready Capital: ReadyCap
  Small Business Administration: SBA, SBAD, EIDL

line_of_credit: |
  Amex Business Line of Credit: Kabbage, Amex Business Line, Amex Blueprint
  Bluevine
  Fundbox
  Headway Capital
  Idea Financial: Idea 247, Idealoan

lease: |
  Alliance Funding Group
  Ameris Equipment Finance
  Amur Equipment Finance: Amur Equipment
  Ascentium Capital: Ascentium
  Auxilior Capital
  Balboa Capital
  Beacon Funding
  BMO Transportation Finance: BMO Transport
  Canon Financial
  Caterpillar Financial: Cat Financial
  CIT Equipment Finance: CIT Bank, CIT Direct
  Clicklease
  CNH Industrial Capital
  Crest Capital
  De Lage Landen: DLL Finance
  Dell Financial
  Dext Capital
  ENGS Commercial Finance: ENGS
  FDGL: First Data Leasing
  Financial Pacific Leasing: Financial Pacific
  GreatAmerica Financial: GreatAmerica
  Henry Schein Financial
  HP Financial Services: HPFS
  John Deere Financial: Deere Credit
  Key Equipment Finance
  Komatsu Financial
  Kubota Credit
  LEAF Capital: Leaf Commercial
  Manufacturers Capital
  Marlin Capital: Marlin Leasing, Marlin Business
  Mitsubishi HC Capital: Mitsubishi HC
  Navitas Credit: Navitas
  North Mill Equipment Finance: NMEF, North Mill Equipment
  Patterson Financial
  Pawnee Leasing
  Quality Leasing
  Sheffield Financial
  Snap-on Credit
  Stearns Bank
  Taycor Financial
  TimePayment
  Toyota Industries Commercial Finance: TICF
  Transport Funding
  U.S. Bank Equipment Finance: USBEF, US Bank Equip
  Wells Fargo Equipment Finance
  Western Equipment Finance
  Xerox Financial

auto: |
  Ally Auto: Ally Financial, Ally Paymt, Ally Payment
  BMW Financial: BMWFS
  Bridgecrest
  Capital One Auto Finance: Capital One Auto
  CarMax Auto Finance
  Chase Auto
  Chrysler Capital
  Credit Acceptance
  Daimler Truck Financial: Daimler Truck Fi
  Exeter Finance
  Ford Credit: Ford Motor Credit, Ford Motor Cr
  GM Financial
  Honda Financial: AHFC, American Honda Finance, Honda Pmt
  Hyundai Capital: HMF
  Hyundai Motor Finance
  Isuzu Finance
  Kia Finance: Kia Motors Fin
  Mercedes-Benz Financial: MBFS, Mercedes Benz FS
  Navistar Capital
  Nissan Motor Acceptance: NMAC
  PACCAR Financial
  Regional Acceptance
  Santander Consumer
  Southeast Toyota Finance
  Stellantis Financial
  Subaru Motors Finance
  TD Auto Finance
  Toyota Financial: TMCC, Toyota Motor Credit, Toyota ACH
  Volvo Financial
  VW Credit
  Wells Fargo Auto: Wells Fargo Dealer, Wells Fargo DLR
  Westlake Financial
  World Omni

mortgage: |
  Carrington Mortgage
  Dovenmuehle
  Fay Servicing
  Flagstar Mortgage
  Freedom Mortgage
  Kiavi
  Lakeview Loan Servicing
  LoanCare
  loanDepot
  Mr. Cooper: Nationstar
  Newrez: Shellpoint, Shellpoin
  PennyMac
  PHH Mortgage
  Rocket Mortgage
  RoundPoint
  Select Portfolio Servicing: Select Portfolio
  ServiceMac
  Specialized Loan Servicing
  Velocity Commercial Capital: Velocity Commercial

factoring: |
  altLINE
  Apex Capital
  Bibby Financial
  eCapital
  FundThrough
  Loves Financial
  OTR Solutions: OTR Capital
  Porter Freight Funding
  Riviera Finance
  RTS Financial
  TAFS
  TBS Factoring
  Thunder Funding
  Triumph Business Capital: Triumph Business, Triumph Financial, Triumph Bus
  WEX Capital

collection: |
  Altus Receivables
  Beyond Finance
  Caine & Weiner
  Cavalry Portfolio
  Corporate Turnaround
  Freedom Debt Relief
  Global Client Solutions
  LVNV Funding
  Midland Credit Management: Midland Credit
  National Debt Relief
  Portfolio Recovery
  Rauch-Milliken
  Reliant Account Management: RAM Payment
  Second Wind Consultants
  Secure Account Service
  SL Recovery
  Transworld Systems
