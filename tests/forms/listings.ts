/** Debt schedules, aging reports and processors' statements for `report-printer.ts`. Every party is made up. */

const debts = (fields, end, names) => [{ kind: 'debt_schedule', fields, start: null, end, names }];
const aging = (fields, end, names) => [{ kind: 'receivables_aging', fields, start: null, end, names }];
const cards = (fields, start, end) => [{ kind: 'processor_statement', fields, start, end }];

export const LISTINGS = {
  'a bank’s debt schedule with wrapped titles': {
    look: { widths: [110, 65, 60, 65, 45, 60, 60, 85], size: 7 },
    gives: debts({ total_balance: 231_450.25, total_monthly_payment: 4262 }, '2026-04-30', [
      'Harbor Bank',
      'Cascade Auto',
      'SBA EIDL',
    ]),
    text: `
^BUSINESS DEBT SCHEDULE
Company: Juniper Tile LLC
As of: 04/30/2026
Creditor|Original|Original|Present|Interest|Maturity|Monthly|Collateral
Name|Amount|Date|Balance|Rate|Date|Payment|
Harbor Bank|$100,000|03/01/2023|$64,200.25|8.5%|03/01/2028|$2,919.00|All assets
Cascade Auto|$38,000|06/15/2024|$18,400.00|6.9%|06/15/2029|$612.00|2024 van
SBA EIDL|$150,000|07/01/2020|$148,850.00|3.75%|07/01/2050|$731.00|Blanket
TOTAL|$288,000||$231,450.25|||$4,262.00|
Signature: ____________`,
  },
  'a broker’s list of positions with no total': {
    look: { titles: 'left' },
    gives: debts({ total_balance: 52_700, total_monthly_payment: 14_650 }, null, [
      'Swift Advance',
      'Total Merchant Funding',
    ]),
    text: `
Existing Positions
Funder|Funded Amount|Payment|Frequency|Balance Remaining
Swift Advance|$50,000|$450|Daily|$31,500
Total Merchant Funding|$30,000|$1,200|Weekly|$21,200`,
  },
  'a debt schedule in groups, with frequencies beside the payments': {
    look: { widths: [30, 170, 110, 110, 110] },
    gives: debts({ total_balance: 97_000, total_monthly_payment: 8000 }, '2025-12-31', [
      'Harbor Bank',
      'Lantern Leasing',
      'Swift Advance',
    ]),
    text: `
^Schedule of Liabilities
^December 31, 2025
#|Lender|Type|Amount Owed|Payment
|Term debt
1|Harbor Bank|Term loan|60,000.00|$1,100/mo
2|Lantern Leasing|Lease|12,000.00|$600.00 monthly
|Subtotal||72,000.00|
|Advances
3|Swift Advance|MCA|25,000.00|$300/day
|Subtotal||25,000.00|
|Total debt||97,000.00|`,
  },
  'a debt schedule with a block for each debt': {
    gives: debts({ total_balance: 45_500 }, '2026-02-01', ['Harbor Bank', 'Lantern Leasing']),
    text: `
Business Debt Schedule
Date: February 1, 2026
Lender: Harbor Bank
Original amount:|$60,000
Current balance:|$40,000
Monthly payment:|$1,250
Lender: Lantern Leasing
Original amount:|$9,000
Current balance:|$5,500
Monthly payment:|$300`,
  },
  'an aging summary with empty buckets': {
    gives: aging({ total: 48_350.5, current: 20_000, over_90_days: 3100 }, '2026-03-31', [
      'Acme Builders',
      'Total Comfort HVAC',
      'Birch School',
    ]),
    text: `
^Juniper Tile LLC
^A/R Aging Summary
^As of March 31, 2026
|CURRENT|1 - 30|31 - 60|61 - 90|91 AND OVER|TOTAL
Acme Builders|20,000.00|5,250.50||||$25,250.50
Total Comfort HVAC|||20,500.00|||$20,500.00
Birch School||-500.00|||3,100.00|$2,600.00
TOTAL|$20,000.00|$4,750.50|$20,500.00|$0.00|$3,100.00|$48,350.50`,
  },
  'aged receivables by month, with shares': {
    gives: aging({ total: 10_000 }, '2025-06-30', ['Acme Builders', 'Birch School']),
    text: `
Aged Receivables Summary
Kestrel Print Ltd
As at 30 June 2025
Ageing by due date
Contact|Current|< 1 Month|1 Month|2 Months|Older|Total
Acme Builders|4,000.00|1,000.00|-|-|-|5,000.00
Birch School|-|-|2,500.00|-|2,500.00|5,000.00
Total|4,000.00|1,000.00|2,500.00|-|2,500.00|10,000.00
Percentage of total|40.00%|10.00%|25.00%|-|25.00%|100.00%`,
  },
  'an aging of invoices, grouped by age': {
    look: { widths: [70, 70, 50, 130, 70, 80, 80] },
    gives: aging({ total: 9300, over_90_days: 1800 }, '2026-03-31', ['Birch School', 'Acme Builders', 'Acme Builders']),
    text: `
^A/R Aging Detail
^As of March 31, 2026
Date|Transaction type|Num|Customer|Due date|Amount|Open balance
> 90
11/02/2025|Invoice|1041|Birch School|12/02/2025|2,800.00|1,800.00
Total > 90|||||$2,800.00|$1,800.00
Current
03/10/2026|Invoice|1102|Acme Builders|04/09/2026|4,500.00|4,500.00
03/21/2026|Invoice|1107|Acme Builders|04/20/2026|3,000.00|3,000.00
Total for Current|||||$7,500.00|$7,500.00
TOTAL|||||$10,300.00|$9,300.00`,
  },
  'an aging of invoices, grouped by customer, with the total first': {
    look: { widths: [110, 70, 75, 75, 75, 75, 70] },
    gives: aging({ total: 7700, over_90_days: 700 }, '2026-01-31', ['Acme Builders', 'Acme Builders', 'Birch School']),
    text: `
^Accounts Receivable Aging Report
^Aged as of 1/31/2026
Invoice|Date|Balance|0-30|31-60|61-90|90+
Acme Builders
 INV-204|01/12/2026|3,000.00|3,000.00|||
 INV-188|12/15/2025|4,000.00||4,000.00||
Total Acme Builders||7,000.00|3,000.00|4,000.00||
Birch School
 INV-120|09/30/2025|700.00||||700.00
Total Birch School||700.00||||700.00
Report Total||7,700.00|3,000.00|4,000.00|0.00|700.00`,
  },
  'a processor’s statement with a summary and days': {
    gives: cards({ gross_volume: 41_250.75, fees: 1190.4, net_deposits: 39_910.35 }, '2026-03-01', '2026-03-31'),
    text: `
YOUR CARD PROCESSING STATEMENT
Statement Period 03/01/26 - 03/31/26
Merchant Number 5180 2231 0044
SUMMARY
Total Amount Submitted|||$41,250.75
Third Party Transactions|||0.00
Chargebacks/Reversals|||-$150.00
Fees Charged|||-$1,190.40
Total Amount Funded to Your Bank|||$39,910.35
SUMMARY BY DAY
Date|Submitted Amount|Chargebacks|Funded Amount
03/09/26|$20,000.25|0.00|$20,000.25
03/23/26|$21,250.50|-$150.00|$21,100.50
Month End Charge|0.00|0.00|-$1,190.40
Total|$41,250.75|-$150.00|$39,910.35`,
  },
  'a processor’s table of card brands': {
    gives: cards({ gross_volume: 30_500, refunds: 400 }, '2026-02-01', '2026-02-28'),
    text: `
^Merchant Statement
Processing Month: February 2026
Merchant ID: 88120045
Card Type|Items|Sales|Refunds|Net Sales|Average Ticket
Visa|310|18,000.00|300.00|17,700.00|58.06
Mastercard|150|9,000.00|100.00|8,900.00|60.00
Amex|40|3,500.00|0.00|3,500.00|87.50
Total|500|30,500.00|400.00|30,100.00|61.00
Fees
Interchange|||||520.00
Discount|||||150.00
Total Fees|||||670.00`,
  },
  'a payout summary with figures under their labels': {
    look: { widths: [130, 130, 130, 130], titles: 'left' },
    gives: cards({ gross_volume: 12_800, net_deposits: 12_228.8 }, '2026-05-01', '2026-05-31'),
    text: `
Payout Summary
May 1 - May 31, 2026
Gross volume|Refunds|Processing fees|Net payouts
$12,800.00|($200.00)|($371.20)|$12,228.80
Year to date gross volume|||$61,000.00`,
  },
  'a processor’s summary with counts': {
    gives: cards({ gross_volume: 22_400, refunds: 310, net_deposits: 21_440 }, '2026-01-01', '2026-01-31'),
    text: `
^Merchant Services Statement
^Period: January 1, 2026 through January 31, 2026
Description|Count|Amount
Card sales|412|22,400.00
Returns|6|(310.00)
Net sales|406|22,090.00
Processing fees||(650.00)
Net deposits||21,440.00`,
  },
  'a schedule of liabilities on a government form': {
    look: { size: 6.5, widths: [95, 60, 55, 65, 45, 55, 65, 60, 55] },
    gives: debts({ total_balance: 88000 }, '2026-03-31', ['First Plains Bank', 'Deere Financial']),
    text: `
^U.S. SMALL BUSINESS ADMINISTRATION
^SCHEDULE OF LIABILITIES
^(Notes, Mortgages and Accounts Payable)
Applicant's Name: Tern Electric|||||Date of Schedule: 3/31/2026
Name of|Original|Original|Current|Current or|Maturity|Payment Amount|How
Creditor|amount|date|balance|Delinquent?|date|(Month-Year)|Secured
First Plains Bank|120,000|1/5/2021|70,000|Current|1/5/2028|1,800|Building
Deere Financial|30,000|6/1/2023|18,000|Current|6/1/2028|590|Loader`,
  },
  'a debt schedule with wrapped rows and its total in a sentence': {
    look: { widths: [130, 90, 90, 90, 70, 80] },
    gives: debts({ total_balance: 130500 }, null, ['Riverbend Community', 'Apex Equipment']),
    text: `
Debt Schedule
Lender / Purpose|Original Balance|Current Balance|Mo. Pmt|Rate|Collateral
Riverbend Community|$200,000|$110,000|$2,400|7.00%|Real estate
Bank - building|||||and fixtures
Apex Equipment|$45,000|$20,500|$900|9.25%|Oven
Total Current Balance: $130,500`,
  },
  'an aging with customers’ codes': {
    gives: aging({ total: 15750, over_90_days: 1250 }, '2026-02-28', ['Acme Builders', 'Birch School']),
    look: { widths: [60, 130, 70, 70, 70, 70, 80] },
    text: `
^Aged Receivables
^As of Feb 28, 2026
Customer ID|Customer|0-30|31-60|61-90|Over 90 days|Amount Due
ACM01|Acme Builders|10,000.00|2,000.00|||12,000.00
BIR02|Birch School|2,500.00|||1,250.00|3,750.00
|Report Total|12,500.00|2,000.00||1,250.00|15,750.00
||79.4%|12.7%||7.9%|100%`,
  },
  'an aging with bare numbers for titles': {
    gives: aging({ total: 6000 }, '2026-02-28', ['Acme Builders', 'Birch School']),
    text: `
Customer Aging
Report date: 02/28/2026
Client|Current|30|60|90|120+|Total
Acme Builders|1,000|2,000|0|0|0|3,000
Birch School|0|0|500|500|2,000|3,000
Totals|1,000|2,000|500|500|2,000|6,000`,
  },
  'a processor’s list of payouts': {
    gives: cards({ gross_volume: 9000, fees: 270 }, '2026-04-01', '2026-04-30'),
    look: { widths: [90, 110, 80, 80, 80, 90] },
    text: `
Payout reconciliation report
2026-04-01 to 2026-04-30
Date|Payout ID|Gross|Refunds|Fees|Net
2026-04-03|po_1|4,000.00|0.00|120.00|3,880.00
2026-04-17|po_2|5,000.00|100.00|150.00|4,750.00
Total||9,000.00|100.00|270.00|8,630.00`,
  },
  'a processor’s statement with stars for a total': {
    gives: cards({ gross_volume: 52000 }, '2026-03-01', '2026-03-31'),
    look: { size: 7 },
    text: `
MERCHANT STATEMENT
Processing Month: 03-26
Merchant Number: 4445 0012 3456
Amount Deducted: $1,310.00
Plan Summary
Plan|Number of|Amount of|Number of|Amount of|Net|Average|Discount
Code|Sales|Sales|Credits|Credits|Sales|Ticket|Due
VS|400|32,000.00|2|150.00|31,850.00|80.00|640.00
MC|250|20,000.00|0|0.00|20,000.00|80.00|400.00
**|650|52,000.00|2|150.00|51,850.00|80.00|1,040.00
Deposits
Day|Reference|Tran|Number of|Amount of|Amount of|Net
|Number|Code|Sales|Sales|Credits|Deposit
09|90001234|D|300|25,000.00|150.00|24,850.00
23|90001299|D|350|27,000.00|0.00|27,000.00
Deposit Totals|||650|52,000.00|150.00|51,850.00`,
  },
  'a processor’s summary in two columns': {
    gives: cards({ gross_volume: 61200.4 }, '2026-07-01', '2026-07-31'),
    look: { widths: [170, 90, 190, 100] },
    text: `
Merchant Processing Statement
Statement Date: 07/31/2026
Total Sales Volume|$61,200.40|Number of Transactions|1,204
Total Refunds|$410.00|Average Ticket|$50.83
Total Fees|$1,700.10|Effective Rate|2.78%
Total Deposited|$59,090.30|YTD Sales Volume|$400,100.00`,
  },
  'a debt schedule with last year’s balances too': {
    gives: debts({ total_balance: 150000 }, '2025-12-31', ['Harbor Bank', 'Lantern Leasing']),
    look: { size: 7 },
    text: `
Schedule of Long-Term Debt
December 31, 2025
Lender|Rate|Balance 12/31/24|Additions|Payments|Balance 12/31/25|Current Portion
Harbor Bank|7.0%|140,000|0|20,000|120,000|21,000
Lantern Leasing|9.0%|0|36,000|6,000|30,000|7,000
Totals||140,000|36,000|26,000|150,000|28,000`,
  },
  'an aging of buckets alone': {
    gives: aging({ total: 20000, current: 12000 }, '2026-03-31', []),
    text: `
Accounts Receivable Aging
As of March 31, 2026
Age|Amount
Current|12,000.00
1-30 days|5,000.00
31-60 days|3,000.00
Total receivables|20,000.00`,
  },
  'a processor that keeps a balance': {
    gives: cards({ gross_volume: 7400 }, '2026-06-01', '2026-06-30'),
    text: `
Merchant Account Statement
Statement for June 2026
Activity Summary (6/1/26 - 6/30/26)
Beginning available balance|100.00
Payments received|7,400.00
Refunds sent|-90.00
Fees|-230.00
Transfers to bank|-7,000.00
Ending available balance|180.00`,
  },
  'a processor whose total of sales is net': {
    gives: cards({ gross_volume: 26000 }, '2026-06-01', '2026-06-30'),
    text: `
Merchant Billing Statement
Cycle: 06/01/2026 to 06/30/2026
Summary|Number of Items|Dollar Amounts
Sales|300|26,000.00
Returns|2|120.00
Net Sales|302|25,880.00
Chargebacks|0|0.00
Adjustments|0|0.00
Total Sales|302|25,880.00
Total Charges and Fees||702.00`,
  },
};
