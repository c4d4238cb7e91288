import type { PositionType } from '../schema/positions.ts';

/**
 * One funder a line: its name, then any aliases after a colon. Names cut short or run together match by themselves.
 * No alias may be a word that other businesses use alone, such as Delta, Triumph or Shopify.
 */
export const FUNDER_LISTS: Partial<Record<PositionType, string>> = {
  mca: `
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
    Idea Financial: Idea 247, Idealoan
    IOU Financial: IOU Central
    Iruka Capital: Iruka
    Itria Ventures: Itria
    Kalamata Capital
    Kapitus: Strategic Funding
    Knight Capital Funding: Knight Capital
    Legend Funding: Legend Advance
    Lendini: Funding Metrics
    Lending Valley
    Lendr
    LG Funding
    Libertas Funding
    Lifetime Funding
    Lily Advance
    Mantis Funding
    Max Advance
    Meged Funding
    Mr. Advance
    Mulligan Funding
    National Funding
    NewCo Capital
    OnDeck: On Deck Capital, ODK Capital, On Deck
    Par Funding
    Parafin
    Parkview Advance
    Payability
    PayPal Working Capital: PayPal WC, PPWC
    Pearl Capital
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
    Shopify Capital
    Slate Advance
    Smart Business Funding
    Snap Advances
    Spartan Capital
    SpotOn Capital: SpotOn MinPmt
    Square Capital: SQ Capital, Square Loans
    Stripe Capital
    The Business Backer: Business Backer
    The Fundworks: Fundworks, FW Capital
    The LCF Group: LCF Group
    Toast Capital
    Torro Funding: Torro LLC
    TVT Capital
    Unique Funding Solutions: Unique Funding
    Upwise Capital
    Vader Servicing: Vader Mountain
    Velocity Capital
    Vox Funding
    Wayflyer
    Wellen Capital
    Wynwood Capital
    Yellowstone Capital`,
  term_loan: `
    Accion Opportunity Fund
    Amazon Lending: Amazon Capital
    BHG Financial: Bankers Healthcare
    Channel Partners Capital: Channel Partners
    Fundation
    Funding Circle
    Intuit Financing: QuickBooks Capital, QB Capital
    Kanmon
    Lendistry
    LoanMe
    PayPal LoanBuilder: LoanBuilder, LoanBuilde, Swift Financial, WebBank
    World Business Lenders`,
  sba: `
    BayFirst
    CDC Small Business Finance: CDC Small Bus
    Live Oak Bank: Live Oak Banking
    Newtek
    Ready Capital: ReadyCap
    Small Business Administration: SBA, SBAD, EIDL`,
  line_of_credit: `
    Amex Business Line of Credit: Kabbage, Amex Business Line, Amex Blueprint
    Bluevine
    Fundbox
    Headway Capital`,
  lease: `
    Amur Equipment Finance: Amur Equipment
    Ascentium Capital: Ascentium
    Balboa Capital
    Beacon Funding
    Canon Financial
    Caterpillar Financial: Cat Financial
    CNH Industrial Capital
    Crest Capital
    Dell Financial
    De Lage Landen: DLL Finance
    Financial Pacific Leasing: Financial Pacific
    FDGL: First Data Leasing
    GreatAmerica Financial: GreatAmerica
    John Deere Financial: Deere Credit
    Kubota Credit
    LEAF Capital: Leaf Commercial
    Marlin Capital: Marlin Leasing, Marlin Business
    Mitsubishi HC Capital: Mitsubishi HC
    Navitas Credit: Navitas
    North Mill Equipment Finance: NMEF, North Mill Equipment
    Pawnee Leasing
    TimePayment
    Wells Fargo Equipment Finance
    Xerox Financial`,
  auto: `
    Ally Auto: Ally Financial, Ally Paymt, Ally Payment
    Capital One Auto Finance: Capital One Auto
    Chase Auto
    Chrysler Capital
    Daimler Truck Financial: Daimler Truck Fin
    Ford Credit: Ford Motor Credit, Ford Motor Cr
    GM Financial
    Honda Financial: American Honda Finance, Honda Pmt
    Hyundai Motor Finance
    Mercedes-Benz Financial: MBFS
    Nissan Motor Acceptance: NMAC
    PACCAR Financial
    Santander Consumer
    Toyota Financial: Toyota Motor Credit, Toyota ACH
    Volvo Financial
    Wells Fargo Auto: Wells Fargo Dealer, Wells Fargo DLR
    Westlake Financial`,
  mortgage: `
    Mr. Cooper: Nationstar
    PennyMac
    Rocket Mortgage`,
  factoring: `
    altLINE
    Apex Capital
    eCapital
    OTR Solutions: OTR Capital
    Riviera Finance
    RTS Financial
    TAFS
    TBS Factoring
    Triumph Business Capital: Triumph Business, Triumph Financial, Triumph Bus`,
  collection: `
    Corporate Turnaround
    Freedom Debt Relief
    Midland Credit Management: Midland Credit
    National Debt Relief
    Portfolio Recovery
    Rauch-Milliken
    SL Recovery`,
};
