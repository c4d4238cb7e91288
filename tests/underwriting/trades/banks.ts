/** How one bank words each kind of row. A bounced debit without `bounce` is refused and never posts. */
export interface Bank {
  ach(name: string, entry: string, credit: boolean, holder: string): string;
  card(shop: string): string;
  cardRefund(shop: string): string;
  wire(name: string, memo: string, credit: boolean): string;
  zelle(name: string, memo: string, credit: boolean): string;
  savings(credit: boolean): string;
  deposit: string;
  bouncedDeposit: [row: string, fee: string];
  bounce?(name: string): string;
  nsfFee?(name: string, amount: string): string;
  overdraftFee(name: string, amount: string): string;
  fees: string[];
}

const way = (credit: boolean) => (credit ? 'From' : 'To');

export const BANKS: Record<string, Bank> = {
  pnc: {
    ach: (name, entry, credit) => `${credit ? 'Corporate ACH' : 'ACH Debit'} ${entry} ${name} 00025311004417`,
    card: (shop) => `4417 Debit Card Purchase ${shop} Erie PA`,
    cardRefund: (shop) => `Debit Card Credit ${shop} Erie PA`,
    wire: (name, memo, credit) => `${credit ? 'Fed Wire In' : 'Fed Wire Out'} 25Bc1201 ${name} ${memo}`,
    zelle: (name, _memo, credit) => `Zel ${way(credit)} ${name}`,
    savings: (credit) => `Online Transfer ${way(credit)} 0000004910229034`,
    deposit: 'Deposit 031882014',
    bouncedDeposit: ['Ret Dep Item 0000001042', 'Returned Deposited Item Fee'],
    bounce: (name) => `Reverse ACH Debit ${name} Effective 02-10-26`,
    nsfFee: () => 'Returned Item Fee (nsf)',
    overdraftFee: () => 'Overdraft Item Fee',
    fees: ['Service Charge Period Ending 01/30/2026', 'Counter Check Fee'],
  },
  td: {
    ach: (name, entry, credit) => `${credit ? 'CCD DEPOSIT' : 'CCD DEBIT'}, ${name} ${entry} ****88120`,
    card: (shop) => `DEBIT CARD PURCHASE, *****04417, AUT 011226 VISA DDA PUR ${shop} TRENTON * NJ`,
    cardRefund: (shop) => `DEBIT CARD CREDIT, *****04417, AUT 011226 VISA DDA REF ${shop} TRENTON * NJ`,
    wire: (name, _memo, credit) => `WIRE TRANSFER ${credit ? 'INCOMING' : 'OUTGOING'}, ${name}`,
    zelle: (name, _memo, credit) => `TD ZELLE ${credit ? 'RECEIVED' : 'SENT'}, 601200K0B7TQ Zelle ${name}`,
    savings: (credit) => `eTransfer ${credit ? 'Credit' : 'Debit'}, Online Xfer Transfer ${way(credit)} SV 4410229034`,
    deposit: 'SBB MDEPOSIT',
    bouncedDeposit: ['DEP RETURN CHARGEBACK', 'DEP RETURN FEE'],
    bounce: () => 'RETURNED ITEM',
    nsfFee: () => 'OVERDRAFT RET',
    overdraftFee: () => 'OVERDRAFT PD',
    fees: ['MAINTENANCE FEE', 'PAPER STATEMENT FEE'],
  },
  usBank: {
    ach: (name, entry, credit) =>
      `Electronic ${credit ? 'Deposit From' : 'Withdrawal To'} ${name} REF=260120098812340N00 1841170012${entry} 5521`,
    card: (shop) => `Debit Purchase - VISA On 011226 Duluth MN REF # 24692166012100 ${shop} ************4417`,
    cardRefund: (shop) => `Debit Purchase Ret - VISA On 011226 Duluth MN REF # 74692166012100 ${shop}`,
    wire: (name, _memo, credit) =>
      `Wire ${credit ? 'Credit' : 'Debit'} REF002211 FIRST ATLANTIC 260112B00Q ${credit ? 'ORG' : 'BNF'}=${name}`,
    zelle: (name, _memo, credit) => `Zelle Instant PMT ${way(credit)} ${name} On 01/12/26 PMT ID=USB4kQ81`,
    savings: (credit) => `Internet Banking Transfer ${way(credit)} Account 104790229034`,
    deposit: 'Customer Deposit 8654410021',
    bouncedDeposit: ['Deposited Item Returned', 'Returned Deposited Item Charge'],
    nsfFee: () => 'Overdraft Returned Fee',
    overdraftFee: () => 'Overdraft Paid Fee',
    fees: ['Analysis Service Charge'],
  },
  truist: {
    ach: (name, entry, credit, holder) =>
      `${credit ? '' : 'ACH CORP DEBIT '}${entry} ${name} ${holder.slice(0, 20)} CUSTOMER ID 771204`,
    card: (shop) => `DEBIT CARD PURCHASE ${shop} 01-12 MACON GA 4417`,
    cardRefund: (shop) => `DEBIT CARD RETURN ${shop} 01-12 MACON GA 4417`,
    wire: (name, _memo, credit) => `${credit ? 'INCOMING' : 'OUTGOING'} WIRE TRANSFER WIRE REF# 20260112-0041 ${name}`,
    zelle: (name, _memo, credit) => `ZELLE BUSINESS PAYMENT ${way(credit)} ${name} PAYMENT ID BBT2210441`,
    savings: (credit) => `TRUIST ONLINE TRANSFER ONLINE ${way(credit)} ****9034 -`,
    deposit: 'REMOTE DEPOSIT',
    bouncedDeposit: ['RETURN DEPOSIT ITEM 99001204', 'RETURN DEPOSIT ITEM CHARGE'],
    bounce: (name) => `ACH RETURN ITEM ${name}`,
    nsfFee: () => 'RETURNED ITEM FEE',
    overdraftFee: () => 'OVERDRAFT ITEM FEE ($36/ITEM) 36',
    fees: ['SERVICE CHARGES - PRIOR PERIOD'],
  },
  capitalOne: {
    ach: (name, entry, credit, holder) =>
      `ACH ${credit ? 'deposit' : 'Withdrawal'} ${name} ${entry} 011226 ${holder} 7712`,
    card: (shop) => `Debit Card Purchase 4417 ${shop} METAIRIE LA`,
    cardRefund: (shop) => `Debit Card Refund 4417 ${shop} METAIRIE LA`,
    wire: (name, _memo, credit) => `Wire transfer ${credit ? 'deposit' : 'withdrawal'} ${name} 011226 USD0004412`,
    zelle: (name, _memo, credit) => `Zelle money ${credit ? 'received from' : 'sent to'} ${name}`,
    savings: (credit) => `Online banking xfr ${credit ? 'deposit' : 'withdrawal'} ${way(credit)} ...9034`,
    deposit: 'Customer Deposit',
    bouncedDeposit: ['Chargeback Returned Check 1042', 'Chargeback fee'],
    bounce: (name) => `ACH reversal ${name}`,
    nsfFee: () => 'NSF charge',
    overdraftFee: () => 'Overdraft charge',
    fees: ['Maintenance charge', 'Cash deposit fee'],
  },
  fintech: {
    ach: (name, entry) => `${name} ${entry}`,
    card: (shop) => shop,
    cardRefund: (shop) => `Refund from ${shop}`,
    wire: (name, memo) => `${name} ${memo}`,
    zelle: (name, memo) => `${name} ${memo}`,
    savings: (credit) => `Transfer ${way(credit)} Savings ••9034`,
    deposit: 'Check Deposit',
    bouncedDeposit: ['Returned Check Deposit', 'Returned Deposit Fee'],
    bounce: (name) => `${name} Returned ACH`,
    overdraftFee: () => 'Overdraft Fee',
    fees: ['Monthly Service Fee', 'Wire Transfer Fee'],
  },
  creditUnion: {
    ach: (name, entry, credit) => `External ${credit ? 'Deposit' : 'Withdrawal'} ${name} - ${entry}`,
    card: (shop) => `Point Of Sale Withdrawal ${shop} SALEM ORUS`,
    cardRefund: (shop) => `Point Of Sale Deposit ${shop} SALEM ORUS`,
    wire: (name, memo, credit) => `${credit ? 'Deposit' : 'Withdrawal'} Wire ${name} ${memo}`,
    zelle: (name, memo, credit) => `${credit ? 'Deposit' : 'Withdrawal'} Zelle ${name} ${memo}`,
    savings: (credit) => `${credit ? 'Deposit' : 'Withdrawal'} Home Banking Transfer ${way(credit)} Share 0001`,
    deposit: 'Deposit by Check',
    bouncedDeposit: ['Withdrawal Returned Check', 'Withdrawal Returned Deposit Fee'],
    nsfFee: (name, amount) => `Withdrawal NSF Fee In the amount $${amount} ${name}`,
    overdraftFee: (name) => `Withdrawal Courtesy Pay Fee ${name}`,
    fees: ['Withdrawal Monthly Service Fee'],
  },
  memberOwned: {
    ach: (name, entry, credit) => `${credit ? 'Deposit' : 'Withdrawal'} ACH ${name} TYPE: ${entry} CO: ${name}`,
    card: (shop) => `Withdrawal Debit Card ${shop} EUGENE OR Date 02/01/26`,
    cardRefund: (shop) => `Withdrawal Adjustment Debit Card Credit Voucher ${shop} EUGENE OR`,
    wire: (name, memo, credit) => `${credit ? 'Deposit' : 'Withdrawal'} Wire ${name} ${memo}`,
    zelle: (name, memo, credit) => `${credit ? 'Deposit' : 'Withdrawal'} Zelle ${name} ${memo}`,
    savings: (credit) => `${credit ? 'Deposit' : 'Withdrawal'} Transfer ${way(credit)} Share 0001`,
    deposit: 'Deposit by Check Mobile',
    bouncedDeposit: ['Withdrawal Deposited Item Returned', 'Withdrawal Deposited Item Returned Fee'],
    bounce: (name) => `Deposit ACH Return ${name} Insufficient Funds`,
    nsfFee: (name) => `Withdrawal Fee ACH NSF ${name}`,
    overdraftFee: () => 'Withdrawal Fee Overdraft Privilege',
    fees: ['Withdrawal Wire Transfer Fee'],
  },
  community: {
    ach: (name, entry) => `${entry} ${name} CCD 330960954`.toUpperCase(),
    card: (shop) => `DBT CRD 1042 11/12/25 184210 ${shop} KEARNEY NE C#7969`,
    cardRefund: (shop) => `POS CRE 0000 01/28/26 740406 ${shop} RETURN`,
    wire: (name, _memo, credit) => `${credit ? 'INCOMING' : 'OUTGOING'} WIRE ${name}`,
    zelle: (name, memo, credit) => `ZELLE ${way(credit)} ${name} ${memo}`.toUpperCase(),
    savings: (credit) => `TRSF ${credit ? 'FRM' : 'TO'} SAV X9034`,
    deposit: 'REGULAR DEPOSIT',
    bouncedDeposit: ['CHARGEBACK ITEM', 'DEP ITEM RET CHRG'],
    bounce: (name) => `RETURN ITEM CREDIT-NSF ${name}`,
    nsfFee: () => 'RETURNED ITEM CHARGE',
    overdraftFee: () => 'PAID ITEM OD CHARGE',
    fees: ['COIN AND CURRENCY FEE', 'SERVICE CHARGE'],
  },
  chase: {
    ach: (name, entry, _credit, holder) =>
      `Orig CO Name:${name} Orig ID:${idOf(name)} Desc Date:260112 CO Entry Descr:${entry} Sec:CCD Trace#:0314536 Eed:260112 Ind ID:4799 Ind Name:${holder.slice(0, 22)} Trn: 3145366479Tc`,
    card: (shop) => `Card Purchase 01/12 ${shop} Columbus OH Card 5295`,
    cardRefund: (shop) => `Card Purchase Return 01/12 ${shop} Columbus OH Card 5295`,
    wire: (name, memo, credit) =>
      credit
        ? `Fedwire Credit Via: First Atlantic Bank/026013673 B/O: ${name} New York NY 10036 Ref: Obi=${memo} Imad: 2601B1Q3`
        : `Online Domestic Wire Transfer Via: First Atlantic Bank/026013673 A/C: ${name} Ref: ${memo} Imad: 2601B1Q3`,
    zelle: (name, _memo, credit) => `Zelle Payment ${way(credit)} ${name} 1644708485`,
    savings: (credit) => `Online Transfer ${way(credit)} Sav ...9034 Transaction#: 2210448812`,
    deposit: 'Deposit 6000646774',
    bouncedDeposit: ['Deposited Item Returned NSF 1st 099001204 # of Items00001', 'Deposit Item Returned Fee: 01'],
    bounce: (name) => `Reversal: ${name} ACH Debit Returned Unpaid 01/12`,
    nsfFee: (name, amount) => `Returned Item Fee For An Unpaid $${amount} Item - Details: ${name}`,
    overdraftFee: (name, amount) => `Overdraft Fee For A $${amount} Item - Details: ${name}`,
    fees: ['Monthly Service Fee', 'Domestic Incoming Wire Fee'],
  },
  bankOfAmerica: {
    ach: (name, entry, _credit, holder) =>
      `${name} DES:${entry} ID:232972711 INDN:${holder.slice(0, 22)} CO ID:${idOf(name)} CCD`,
    card: (shop) => `CHECKCARD 0112 ${shop} LAREDO TX 2415664558625385 CKCD 5542 XXXXXXXXXXXX1841`,
    cardRefund: (shop) => `CHECKCARD 0112 ${shop} LAREDO TX 7492953822311448 REFUND`,
    wire: (name, memo, credit) =>
      `WIRE TYPE:WIRE ${credit ? 'IN' : 'OUT'} DATE: 260112 TIME:1142 ET TRN:6497168 ${credit ? 'ORIG' : 'BNF'}:${name} ID:6497168084 PMT DET:${memo}`,
    zelle: (name, memo, credit) => `Zelle payment ${way(credit)} ${name} for "${memo}"; Conf# 843670036`,
    savings: (credit) => `Online Banking transfer ${way(credit)} SAV 9034 Confirmation# 8058066662`,
    deposit: 'Counter Credit',
    bouncedDeposit: ['RETURN ITEM CHARGEBACK', 'Returned Item Chargeback Fee'],
    bounce: () => 'RETURN OF POSTED CHECK / ITEM',
    overdraftFee: () => 'OVERDRAFT ITEM FEE FOR ACTIVITY OF 01-12',
    fees: ['Monthly Fee Business Adv Fundamentals', 'External transfer fee - 3 Day'],
  },
  wellsFargo: {
    ach: (name, entry, credit, holder) =>
      `${credit ? '' : 'Business to Business ACH Debit - '}${name} ${entry} 260112 3593725 ${holder.slice(0, 22)}`,
    card: (shop) => `Purchase authorized on 01/12 ${shop} Boise ID S95031401959719 Card 8399`,
    cardRefund: (shop) => `Purchase Return authorized on 01/12 ${shop} Boise ID S92425260182015 Card 8399`,
    wire: (name, _memo, credit) =>
      `WT Fed#04412 First Atlantic Bank /${credit ? 'Org' : 'Ftr/Bnf'}=${name} Srf# 2601 Trn#2601 Rfb#`,
    zelle: (name, memo, credit) => `Zelle ${way(credit)} ${name} on 01/12 Ref # Pp0187561 ${memo}`,
    savings: (credit) =>
      `Online Transfer ${way(credit)} Business Market Rate Savings xxxxxx9034 Ref #Ib0Q4K81 on 01/12/26`,
    deposit: 'eDeposit IN Branch 01/12/26 02:14:09 PM 877 W Main St Boise ID',
    bouncedDeposit: ['Deposited Item Retn Unpaid - Paper 260112', 'Cashed/Deposited Item Retn Unpaid Fee'],
    nsfFee: (name, amount) => `NSF Return Item Fee for a Transaction Received on 01/12 $${amount} ${name}`,
    overdraftFee: (name, amount) => `Overdraft Fee for a Transaction Posted on 01/12 $${amount} ${name}`,
    fees: ['Monthly Service Fee', 'Wire Trans Svc Charge - Sequence: 260112044'],
  },
};

function idOf(name: string): number {
  return [...name].reduce((id, letter) => (id * 31 + letter.charCodeAt(0)) % 899_999_999, 7) + 1_100_000_000;
}
