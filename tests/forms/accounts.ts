/** P&Ls and balance sheets for `report-printer.ts`, with what each must give. Every business is made up. */

const profit = (fields, start, end) => ({ kind: 'profit_and_loss', fields, start, end });
const balance = (fields, end) => ({ kind: 'balance_sheet', fields, start: null, end });

export const ACCOUNTS = {
  'a P&L with sub-accounts, over two pages': {
    gives: [
      profit(
        { revenue: 412_380.55, gross_profit: 291_180.35, net_income: 61_020.25, interest_expense: 4100 },
        '2025-01-01',
        '2025-12-31',
      ),
    ],
    text: `
^Juniper Tile LLC
^Profit and Loss
^January - December 2025
|TOTAL
Income
 4000 Sales|10,000.00
  4010 Retail|250,100.30
  4020 Contract|150,000.25
 Total 4000 Sales|410,100.55
 Billable Expense Income|3,280.00
 Discounts given|-1,000.00
Total Income|$412,380.55
Cost of Goods Sold
 Materials|121,200.20
Total Cost of Goods Sold|$121,200.20
GROSS PROFIT|$291,180.35
Expenses
 Insurance|2000
 Interest Paid|4,100.00
^Accrual Basis Tuesday, January 6, 2026 09:14 AM GMT-08:00 1/2
---
^Juniper Tile LLC
^Profit and Loss
^January - December 2025
|TOTAL
 Payroll Expenses
  Wages|170,000.00
  Taxes|15,060.10
 Total Payroll Expenses|185,060.10
 Rent|36,000.00
Total Expenses|$227,160.10
NET OPERATING INCOME|$64,020.25
Other Income
 Interest Earned|200.00
Total Other Income|$200.00
Other Expenses
 Depreciation|3,200.00
Total Other Expenses|$3,200.00
NET OTHER INCOME|$ -3,000.00
NET INCOME|$61,020.25`,
  },
  'a P&L by month, with two-digit years': {
    gives: [profit({ revenue: 96_500.5, net_income: -1499.5 }, '2026-01-01', '2026-03-31')],
    text: `
3:12 PM
^Orchard Lane Dental
^Profit & Loss
^January through March 2026
|Jan 26|Feb 26|Mar 26|TOTAL
Ordinary Income/Expense
 Income
  Patient Fees|30,000.50|31,500.00|35,000.00|96,500.50
 Total Income|30,000.50|31,500.00|35,000.00|96,500.50
 Expense
  Wages|28,000.00|28,000.00|28,000.00|84,000.00
  Lab|4,000.00||10,000.00|14,000.00
 Total Expense|32,000.00|28,000.00|38,000.00|98,000.00
Net Ordinary Income|-1,999.50|3,500.00|-3,000.00|-1,499.50
Net Income|-1,999.50|3,500.00|-3,000.00|-1,499.50`,
  },
  'a P&L of trading income, latest year first': {
    gives: [profit({ revenue: 688_400, net_income: -12_300, operating_expenses: 402_000 }, '2024-07-01', '2025-06-30')],
    text: `
Profit and Loss
Kestrel Print Ltd
For the year ended 30 June 2025
Account|2025|2024
Trading Income
Sales|680,000.00|590,000.00
Other Revenue|8,400.00|-
Total Trading Income|688,400.00|590,000.00
Cost of Sales
Purchases|300,000.00|250,000.00
Total Cost of Sales|300,000.00|250,000.00
Gross Profit|388,400.00|340,000.00
Other Income
Grants|1,300.00|-
Total Other Income|1,300.00|-
Operating Expenses
Bad debts|-|-
Rent|72,000.00|70,000.00
Wages and Salaries|330,000.00|240,000.00
Total Operating Expenses|402,000.00|310,000.00
Net Profit|(12,300.00)|30,000.00`,
  },
  'an accountant’s statement in thousands, oldest year first': {
    look: { farDollar: true, titles: 'centre' },
    gives: [profit({ revenue: 1_410_000, net_income: 87_000, income_tax: 23_000 }, '2025-01-01', '2025-12-31')],
    text: `
^MARLOW FREIGHT, INC.
^STATEMENTS OF OPERATIONS
^Years Ended December 31, 2024 and 2025
^(in thousands)
|2024|2025
Gross sales|$ 1,230|$ 1,452
Less: returns and allowances|30|42
Net sales|1,200|1,410
Cost of sales|700|815
Gross profit|500|595
Operating expenses:
 Selling|120|141
 General and administrative|300|326
|420|467
Income from operations|80|128
Interest expense|(15)|(18)
Income before income taxes|65|110
Provision for income taxes|14|23
Net income|$ 51|$ 87
Retained earnings, beginning of year|100|151
Retained earnings, end of year|$ 151|$ 238
^See accountant's compilation report.`,
  },
  'a P&L with shares of sales, a month and the year to date': {
    gives: [profit({ revenue: 250_000, net_income: 30_000 }, '2026-01-01', '2026-05-31')],
    text: `
^Saltmarsh Cafe
^Income Statement
^For the Five Months Ending May 31, 2026
|Current Month|%|Year to Date|%
Revenues
Food|40,000.00|80.00|200,000.00|80.00
Drinks|10,000.00|20.00|50,000.00|20.00
Total Revenues|50,000.00|100.00|250,000.00|100.00
Expenses
Food cost|18,000.00|36.00|90,000.00|36.00
Labor|27,000.00|54.00|130,000.00|52.00
Total Expenses|45,000.00|90.00|220,000.00|88.00
Net Income|5,000.00|10.00|30,000.00|12.00`,
  },
  'a P&L with details in an inner column, and an unsigned loss': {
    gives: [profit({ revenue: 184_250, net_income: -6750 }, '2025-01-01', '2025-12-31')],
    text: `
^Pinewood Movers
^Income Statement
^For the Year Ended 12/31/2025
Revenues:
 Moving fees|$160,000
 Storage fees|24,250
  Total revenues||$184,250
Expenses:
 Wages|150,000
 Fuel|29,000
 Rent|12,000
  Total expenses||191,000
Net loss||$6,750`,
  },
  'a P&L against budget, with account numbers in a column': {
    look: { widths: [50, 200, 90, 90, 90] },
    gives: [profit({ revenue: 75_300, net_income: 20_100 }, '2026-04-01', '2026-06-30')],
    text: `
^Profit & Loss Statement
^Q2 2026
Acct|Description|Budget|Actual|Variance
4000|Service revenue|80,000|75,300|(4,700)
|Total revenue|80,000|75,300|(4,700)
6000|Salaries|50,000|48,000|(2,000)
6100|Rent|7,000|7,200|200
|Total expenses|57,000|55,200|(1,800)
|Net profit (loss)|23,000|20,100|(2,900)
|Net margin|28.8%|26.7%|`,
  },
  'an owner’s own flat list': {
    gives: [profit({ revenue: 98_000, net_income: 41_500 }, '2026-01-01', '2026-08-15')],
    text: `
Dee's Mobile Grooming P&L
1/1/2026 - 8/15/2026
Sales|$98,000
Van lease|$9,000
Supplies|$14,500
Card fees|$3,000
Helper|$30,000
Total Expenses|$56,500
Profit|$41,500`,
  },
  'a P&L by location': {
    gives: [profit({ revenue: 300_000, net_income: 45_000 }, '2025-01-01', '2025-12-31')],
    text: `
^Profit and Loss by Class
^January 1-December 31, 2025
Distribution account|Downtown|Airport|Total
Income
Sales|180,000.00|120,000.00|300,000.00
Total for Income|$180,000.00|$120,000.00|$300,000.00
Expenses
Wages|100,000.00|90,000.00|190,000.00
Rent|35,000.00|30,000.00|65,000.00
Total for Expenses|$135,000.00|$120,000.00|$255,000.00
Net Income|$45,000.00|$0.00|$45,000.00`,
  },
  'a balance sheet with nested groups': {
    gives: [
      balance(
        { cash: 23_450.1, total_assets: 118_450.1, total_liabilities: 92_300, total_equity: 26_150.1 },
        '2026-03-31',
      ),
    ],
    text: `
^Juniper Tile LLC
^Balance Sheet
^As of March 31, 2026
|TOTAL
ASSETS
 Current Assets
  Bank Accounts
   Operating 4471|18,450.10
   Savings|5,000.00
  Total Bank Accounts|$23,450.10
  Accounts Receivable
   Accounts Receivable (A/R)|40,000.00
  Total Accounts Receivable|$40,000.00
 Total Current Assets|$63,450.10
 Fixed Assets
  Truck|70,000.00
  Accumulated Depreciation|-15,000.00
 Total Fixed Assets|$55,000.00
TOTAL ASSETS|$118,450.10
LIABILITIES AND EQUITY
 Liabilities
  Current Liabilities
   Accounts Payable|12,300.00
  Total Current Liabilities|$12,300.00
  Long-Term Liabilities
   Bank Loan|80,000.00
  Total Long-Term Liabilities|$80,000.00
 Total Liabilities|$92,300.00
 Equity
  Owner's Draw|-30,000.00
  Retained Earnings|41,150.10
  Net Income|15,000.00
 Total Equity|$26,150.10
TOTAL LIABILITIES AND EQUITY|$118,450.10`,
  },
  'a balance sheet that ends in net assets': {
    gives: [
      balance({ cash: 9100, total_assets: 59_100, total_liabilities: 71_000, total_equity: -11_900 }, '2025-06-30'),
    ],
    text: `
Balance Sheet
Kestrel Print Ltd
As at 30 June 2025
Account|30 Jun 2025|30 Jun 2024
Assets
 Bank
  Business Account|9,100.00|20,400.00
 Total Bank|9,100.00|20,400.00
 Fixed Assets
  Press|50,000.00|60,000.00
 Total Fixed Assets|50,000.00|60,000.00
Total Assets|59,100.00|80,400.00
Liabilities
 Non-current Liabilities
  Loan|71,000.00|80,000.00
 Total Non-current Liabilities|71,000.00|80,000.00
Total Liabilities|71,000.00|80,000.00
Net Assets|(11,900.00)|400.00
Equity
 Current Year Earnings|(12,300.00)|30,000.00
 Retained Earnings|400.00|(29,600.00)
Total Equity|(11,900.00)|400.00`,
  },
  'a balance sheet with two sides, and no total of liabilities': {
    look: { widths: [170, 100, 190, 90] },
    gives: [balance({ cash: 14_000, total_assets: 164_000, total_liabilities: 109_000 }, '2025-12-31')],
    text: `
^Pinewood Movers
^Statement of Financial Position
^December 31, 2025
ASSETS||LIABILITIES AND MEMBERS' EQUITY|
Cash|$14,000|Accounts payable|$9,000
Accounts receivable|30,000|Line of credit|25,000
Total current assets|44,000|Total current liabilities|34,000
Trucks, net|120,000|Notes payable|75,000
||Members' equity|55,000
Total assets|$164,000|Total liabilities and members' equity|$164,000`,
  },
  'a balance sheet and a P&L on one page': {
    gives: [
      balance({ total_assets: 50_000, total_liabilities: 20_000 }, '2025-12-31'),
      profit({ revenue: 210_000, net_income: 35_000 }, '2025-01-01', '2025-12-31'),
    ],
    text: `
^Tern Electric
^Balance Sheet
^December 31, 2025
Cash in bank|$ 20,000
Tools|30,000
Total Assets|$ 50,000
Credit cards|$ 5,000
Van loan|15,000
Total Liabilities|20,000
Owner's Equity|30,000
Total Liabilities & Owner's Equity|$ 50,000
^Income Statement
^Twelve months ended December 31, 2025
Revenue|$ 210,000
Cost of goods sold|(100,000)
Gross profit|110,000
Operating expenses|(75,000)
Net income|$ 35,000`,
  },
  'a P&L with its headline figures in a band': {
    gives: [profit({ revenue: 88000, net_income: 21000 }, '2026-01-01', '2026-06-30')],
    text: `
Profit and Loss
Fern Studio
Date Range: Jan 01, 2026 to Jun 30, 2026
Report Type: Accrual (Paid & Unpaid)
Income|Cost of Goods Sold|Operating Expenses|Net Profit
$88,000.00|$17,000.00|$50,000.00|$21,000.00
ACCOUNTS|||Jan 01, 2026
|||to Jun 30, 2026
Income
Sales|||$88,000.00
Total Income|||$88,000.00
Cost of Goods Sold
Materials|||$17,000.00
Total Cost of Goods Sold|||$17,000.00
Gross Profit|||$71,000.00
As a percentage of Total Income|||80.68%
Operating Expenses
Rent|||$20,000.00
Payroll|||$30,000.00
Total Operating Expenses|||$50,000.00
Net Profit|||$21,000.00
As a percentage of Total Income|||23.86%`,
  },
  'a P&L beside last year’s and the change': {
    gives: [profit({ revenue: 500000, net_income: 60000 }, '2026-01-01', '2026-09-30')],
    text: `
^Acme Paving
^Profit and Loss Comparison
^January - September, 2026
||TOTAL|
|JAN - SEP, 2026|JAN - SEP, 2025 (PY)|% CHANGE
Income
Services|500,000.00|400,000.00|25.00 %
Total Income|$500,000.00|$400,000.00|25.00 %
GROSS PROFIT|$500,000.00|$400,000.00|25.00 %
Expenses
Fuel|140,000.00|100,000.00|40.00 %
Wages|300,000.00|250,000.00|20.00 %
Total Expenses|$440,000.00|$350,000.00|25.71 %
NET INCOME|$60,000.00|$50,000.00|20.00 %`,
  },
  'a P&L on the tax basis, with shares': {
    gives: [profit({ revenue: 2450300, net_income: 130100 }, '2025-01-01', '2025-12-31')],
    text: `
^BRIGHT DENTAL, P.C.
^STATEMENT OF REVENUES AND EXPENSES - INCOME TAX BASIS
^FOR THE YEAR ENDED DECEMBER 31, 2025
|Amount|Percent
REVENUES
Professional fees|$ 2,480,300|101.2
Patient refunds|(30,000)|(1.2)
Net revenues|2,450,300|100.0
OPERATING EXPENSES
Salaries - officers|900,000|36.7
Salaries - staff|1,100,000|44.9
Occupancy|300,000|12.2
Total operating expenses|2,300,000|93.9
OPERATING INCOME|150,300|6.1
OTHER INCOME (EXPENSE)
Interest income|800|0.0
Interest expense|(21,000)|(0.9)
Total other income (expense)|(20,200)|(0.8)
NET INCOME (LOSS)|$ 130,100|5.3`,
  },
  'a P&L of fiscal years in tenths of a thousand': {
    gives: [profit({ revenue: 1284500, net_income: -42300 }, '2025-01-01', '2025-12-31')],
    text: `
Northwind Fabrication
Consolidated Statements of Income
($ in 000s)
|FY2023|FY2024|FY2025
Revenue|1,010.2|1,190.0|1,284.5
Cost of revenue|600.0|700.0|850.0
Gross margin|410.2|490.0|434.5
SG&A|350.0|400.0|420.0
EBITDA|60.2|90.0|14.5
Depreciation & amortization|30.0|35.0|40.0
Interest expense, net|10.0|12.0|16.8
Net (loss) income|20.2|43.0|(42.3)`,
  },
  'a P&L by quarter': {
    gives: [profit({ revenue: 400000, net_income: 40000 }, '2025-01-01', '2025-12-31')],
    text: `
Lark Cleaning 2025 P&L
|Q1|Q2|Q3|Q4|Full Year
Sales|90,000|100,000|100,000|110,000|400,000
Wages|60,000|60,000|60,000|60,000|240,000
Supplies|30,000|30,000|30,000|30,000|120,000
Total costs|90,000|90,000|90,000|90,000|360,000
Net profit|0|10,000|10,000|20,000|40,000`,
  },
  'a P&L whose months have no year': {
    gives: [profit({ revenue: 33000, net_income: 9000 }, '2026-01-01', '2026-03-31')],
    text: `
Income & Expense Report
Year: 2026
Category|January|February|March|YTD
Gross Receipts|10,000|11,000|12,000|33,000
Rent|3,000|3,000|3,000|9,000
Labor|5,000|5,000|5,000|15,000
Total Expenses|8,000|8,000|8,000|24,000
Net Income / (Loss)|2,000|3,000|4,000|9,000`,
  },
  'a P&L of three months and six': {
    gives: [profit({ revenue: 610000, net_income: 50000 }, '2026-01-01', '2026-06-30')],
    text: `
^Statements of Operations (Unaudited)
|Three Months Ended|Six Months Ended
|June 30, 2026|June 30, 2026
Net sales|$320,000|$610,000
Cost of goods sold|200,000|380,000
Gross profit|120,000|230,000
Selling, general and administrative expenses|90,000|180,000
Net earnings|$30,000|$50,000`,
  },
  'a P&L with totals above their lines': {
    gives: [profit({ revenue: 120000, net_income: 30000 }, '2025-01-01', '2025-12-31')],
    text: `
Profit & Loss
For Jan 1, 2025 - Dec 31, 2025
Income|$120,000.00
 Design|$70,000.00
 Printing|$50,000.00
Expenses|$90,000.00
 Contractors|$60,000.00
 Software|$30,000.00
Net Profit (USD)|$30,000.00`,
  },
  'a P&L with a total beside its last line': {
    gives: [profit({ revenue: 305000, net_income: 25000 }, '2025-01-01', '2025-12-31')],
    text: `
Income Statement
Year ended December 31, 2025
Sales|$305,000
Cost of goods sold:
 Beginning inventory|20,000
 Purchases|150,000
 Goods available for sale|170,000
 Less ending inventory|25,000
Total cost of goods sold||145,000
Gross profit||160,000
Expenses:
 Wages|100,000
 Rent|35,000|135,000
Net income||$25,000`,
  },
  'a balance sheet over two pages, with unlabelled totals': {
    gives: [balance({ total_assets: 842000, total_liabilities: 515000, cash: 96000 }, '2025-12-31')],
    look: { farDollar: true },
    text: `
^MARLOW FREIGHT, INC.
^BALANCE SHEETS
^December 31, 2025 and 2024
^(Dollars in thousands)
^ASSETS
|2025|2024
Current assets
 Cash and cash equivalents|$ 96|$ 80
 Accounts receivable, less allowance of $5 and $4|210|190
 Total current assets|306|270
Property and equipment|800|700
 Less accumulated depreciation|274|200
|526|500
Deposits|10|10
|$ 842|$ 780
---
^MARLOW FREIGHT, INC.
^BALANCE SHEETS (CONTINUED)
^December 31, 2025 and 2024
^LIABILITIES AND STOCKHOLDERS' EQUITY
|2025|2024
Current liabilities
 Accounts payable|$ 115|$ 100
 Current portion of long-term debt|60|60
 Total current liabilities|175|160
Long-term debt, net of current portion|340|400
Stockholders' equity
 Common stock, $1 par value; 1,000 shares|1|1
 Retained earnings|326|219
 Total stockholders' equity|327|220
|$ 842|$ 780`,
  },
  'a balance sheet with an overdraft and a deficit': {
    gives: [balance({ total_assets: 45000.5, total_liabilities: 52000, cash: -1200 }, '2025-12-31')],
    text: `
11:02 AM|
01/15/26|
Accrual Basis|
^Balance Sheet
^As of December 31, 2025
|Dec 31, 25
ASSETS
 Current Assets
  Checking/Savings
   1000 · Operating|-1,200.00
  Total Checking/Savings|-1,200.00
  Other Current Assets
   Inventory|46,200.50
  Total Other Current Assets|46,200.50
 Total Current Assets|45,000.50
TOTAL ASSETS|45,000.50
LIABILITIES & EQUITY
 Liabilities
  Current Liabilities
   Credit Cards
    Visa|52,000.00
   Total Credit Cards|52,000.00
  Total Current Liabilities|52,000.00
 Total Liabilities|52,000.00
 Equity
  Opening Balance Equity|1,000.00
  Net Income|-7,999.50
 Total Equity|-6,999.50
TOTAL LIABILITIES & EQUITY|45,000.50`,
  },
  'a P&L with a column of notes': {
    gives: [profit({ revenue: 900000, net_income: 72000 }, '2025-01-01', '2025-12-31')],
    text: `
Statement of profit or loss and other comprehensive income
for the year ended 31 December 2025
|Note|2025|2024
||$|$
Revenue|4|900,000|850,000
Cost of sales||(500,000)|(480,000)
Gross profit||400,000|370,000
Other income|5|10,000|8,000
Administrative expenses||(300,000)|(290,000)
Finance costs|6|(14,000)|(15,000)
Profit before tax||96,000|73,000
Income tax expense|7|(24,000)|(18,000)
Profit for the year||72,000|55,000
Other comprehensive income||-|-
Total comprehensive income for the year||72,000|55,000`,
  },
  'a P&L whose years end on different days': {
    gives: [profit({ revenue: 52300000, net_income: 4100000 }, '2024-09-29', '2025-09-28')],
    look: { farDollar: true },
    text: `
^CONSOLIDATED STATEMENTS OF OPERATIONS
^(In thousands, except per share amounts)
|Years ended|
|September 28,|September 29,
|2025|2024
Net sales:
 Products|$ 40,000|$ 38,000
 Services|12,300|10,000
 Total net sales|52,300|48,000
Cost of sales:
 Products|25,000|24,000
 Services|4,000|3,500
 Total cost of sales|29,000|27,500
 Gross margin|23,300|20,500
Operating expenses:
 Research and development|8,000|7,000
 Selling, general and administrative|10,000|9,000
 Total operating expenses|18,000|16,000
Operating income|5,300|4,500
Other income/(expense), net|(200)|100
Income before provision for income taxes|5,100|4,600
Provision for income taxes|1,000|900
Net income|$ 4,100|$ 3,700
Earnings per share:
 Basic|$ 1.10|$ 0.99`,
  },
};
