/** How banks wrap the same events in words. Each takes the parts that an ACH entry, wire or card payment carries. */
export interface BankStyle {
  ach(name: string, entry: string, credit: boolean, holder: string, id: string): string;
  card(shop: string): string;
  cardRefund(shop: string): string;
  wireIn(sender: string, memo: string, holder: string): string;
  zelle(person: string, credit: boolean): string;
  transfer(last4: string, credit: boolean): string;
  returned(name: string): string;
  nsfFee(name: string, amount: string): string;
  overdraftFee(name: string): string;
  bouncedDeposit: string;
  bouncedDepositFee: string;
  deposit: string;
  serviceFee: string;
}

const fromOrTo = (credit: boolean) => (credit ? 'From' : 'To');

const plain: Omit<BankStyle, 'ach'> = {
  card: (shop) => `DEBIT CARD PURCHASE ${shop} DAYTON OH`,
  cardRefund: (shop) => `DEBIT CARD CREDIT ${shop} DAYTON OH`,
  wireIn: (sender, memo) => `INCOMING WIRE ${sender} ${memo}`,
  zelle: (person, credit) => `ZELLE ${fromOrTo(credit)} ${person}`,
  transfer: (last4, credit) => `TRANSFER ${fromOrTo(credit)} SAVINGS XXXXXX${last4}`,
  returned: (name) => `RETURNED ITEM ${name}`,
  nsfFee: () => 'NSF RETURNED ITEM FEE',
  overdraftFee: () => 'OVERDRAFT CHARGE',
  bouncedDeposit: 'DEPOSITED ITEM RETURNED',
  bouncedDepositFee: 'Dep Item Ret Chrg',
  deposit: 'DEPOSIT',
  serviceFee: 'SERVICE CHARGE',
};

export const BANK_STYLES: Record<string, BankStyle> = {
  'labelled fields': {
    ...plain,
    ach: (name, entry, _, holder, id) =>
      `Orig CO Name:${name} Orig ID:${id} Desc Date:260105 CO Entry Descr:${entry} Sec:CCD Trace#:0210${id} Eed:260105 Ind ID:${id} Ind Name:${holder} Trn: 00${id}Tc`,
    card: (shop) => `Card Purchase 01/04 ${shop} Dayton OH Card 4412`,
    cardRefund: (shop) => `Card Purchase Return 01/04 ${shop} Dayton OH Card 4412`,
    wireIn: (sender, memo, holder) =>
      `Fedwire Credit Via: Capital One NA/056073502 B/O: ${sender} Miami FL 33131 Ref: Chase Nyc/Ctr/Bnf=${holder} Obi=${memo} Imad: 0105B1Q Trn: 0412Ff`,
    zelle: (person, credit) => `Zelle Payment ${fromOrTo(credit)} ${person} Bac8x2k1`,
    transfer: (last4, credit) => `Online Transfer ${fromOrTo(credit)} Sav ...${last4} Transaction#: 2231190`,
    returned: (name) => `Reversal: Orig CO Name:${name} Orig ID:99120033`,
    nsfFee: (name, amount) =>
      `Returned Item Fee For An Unpaid $${amount} Item - Details: Orig CO Name:${name} Orig ID:99120033`,
    overdraftFee: (name) => `Overdraft Fee For A $912.00 Item - Details: ${name}`,
  },
  'DES and INDN': {
    ...plain,
    ach: (name, entry, _, holder, id) => `${name} DES:${entry} ID:${id} INDN:${holder} CO ID:1${id} CCD`,
    card: (shop) => `CHECKCARD 0104 ${shop} DAYTON OH 24692163 CKCD 5812`,
    cardRefund: (shop) => `CHECKCARD 0104 ${shop} DAYTON OH 74692163`,
    wireIn: (sender, memo) =>
      `WIRE TYPE:WIRE IN DATE: 260105 TIME:1142 ET TRN:2026 ORIG:${sender} ID:4410 SND BK:SIGNATURE BANK PMT DET:${memo}`,
    zelle: (person, credit) => `Zelle payment ${fromOrTo(credit)} ${person} Conf# a81kd02`,
    transfer: (last4, credit) => `Online Banking transfer ${fromOrTo(credit)} SAV ${last4} Confirmation# 1204418`,
    returned: () => 'RETURN OF POSTED CHECK / ITEM (RECEIVED ON 01-05)',
    nsfFee: () => 'NSF: RETURNED ITEM FEE FOR ACTIVITY OF 01-05',
    overdraftFee: () => 'OVERDRAFT ITEM FEE FOR ACTIVITY OF 01-05',
    bouncedDeposit: 'RETURN ITEM CHARGEBACK',
    bouncedDepositFee: 'RETURNED ITEM CHARGEBACK FEE',
  },
  'business to business': {
    ...plain,
    ach: (name, entry, credit, holder, id) =>
      `${credit ? '' : '< Business to Business ACH Debit - '}${name} ${entry} 260105 ${id} ${holder}`,
    card: (shop) => `Purchase authorized on 01/04 ${shop} Dayton OH S3860041 Card 4412`,
    cardRefund: (shop) => `Purchase Return authorized on 01/04 ${shop} Dayton OH S6260041 Card 4412`,
    wireIn: (sender, memo) => `WT Fed#04412 Live Oak Banking /Org=${sender} Srf# 2260 Trn#260105 Rfb# ${memo}`,
    zelle: (person, credit) => `Zelle ${fromOrTo(credit)} ${person} on 01/05 Ref # Pp0Qx41`,
    transfer: (last4, credit) =>
      `Online Transfer ${fromOrTo(credit)} Business Market Rate Savings xxxxxx${last4} Ref #Ib0K42`,
    nsfFee: (name, amount) => `NSF Return Item Fee for a Transaction Received on 01/05 $${amount} ${name}`,
    deposit: 'eDeposit IN Branch 01/05/26 02:14:09 PM 12 Main St Dayton OH',
  },
  'type and comma': {
    ...plain,
    ach: (name, entry, credit, _, id) => `${credit ? 'CCD DEPOSIT' : 'CCD DEBIT'}, ${name} ${entry} ${id}`,
    card: (shop) => `DEBIT POS, *****4412, AUT 010426 DDA PURCHASE ${shop} DAYTON * OH`,
    wireIn: (sender) => `WIRE TRANSFER INCOMING, ${sender}`,
    zelle: (person, credit) => `TD ZELLE ${credit ? 'RECEIVED' : 'SENT'}, 60050K0 Zelle ${person}`,
    transfer: (last4, credit) =>
      `eTransfer ${credit ? 'Credit' : 'Debit'}, Online Xfer Transfer ${fromOrTo(credit)} CK 43210${last4}`,
    returned: (name) => `ACH RETURNED ITEM, ${name}`,
    nsfFee: () => 'OVERDRAFT RET',
    overdraftFee: () => 'OVERDRAFT PD',
    bouncedDeposit: 'DEP RETURN CHARGEBACK',
    bouncedDepositFee: 'DEP RETURN FEE',
    serviceFee: 'MAINTENANCE FEE',
  },
  'electronic withdrawal': {
    ...plain,
    ach: (name, entry, credit, _, id) =>
      `Electronic ${credit ? 'Deposit From' : 'Withdrawal To'} ${name} REF=2600${id}N00 1${id} ${entry}`,
    card: (shop) => `Debit Purchase - VISA On 010426 ${shop} REF # 2469216`,
    cardRefund: (shop) => `Debit Purchase Ret - VISA On 010426 ${shop} REF # 7469216`,
    wireIn: (sender) => `Wire Credit REF000412 SIGNATURE BANK 260105B ORG=${sender}`,
    zelle: (person, credit) => `Zelle Instant PMT ${fromOrTo(credit)} ${person} PMT ID=USB41x9`,
    transfer: (last4, credit) => `Internet Banking Transfer ${fromOrTo(credit)} Account 15350000${last4}`,
    returned: (name) => `Returned Electronic Withdrawal To ${name}`,
    nsfFee: () => 'Overdraft Returned Fee',
    overdraftFee: () => 'Overdraft Paid Fee',
    serviceFee: 'Analysis Service Charge',
  },
  'description first': {
    ...plain,
    ach: (name, entry, _credit, _holder, id) => `Corporate ACH ${entry} ${name} ${id}`,
    card: (shop) => `4412 Debit Card Purchase ${shop}`,
    transfer: (last4, credit) => `Online Transfer ${fromOrTo(credit)} 000000482${last4}`,
    returned: () => 'Reverse ACH Debit Effective 01-05-26',
    nsfFee: () => 'Returned Item Fee (nsf)',
    overdraftFee: () => 'Overdraft Item Fee',
    bouncedDeposit: 'Ret Dep Item 00412',
    bouncedDepositFee: 'Returned Deposit Item Fee',
    serviceFee: 'Service Charge Period Ending 01/31/2026',
  },
  'description first, with holder': {
    ...plain,
    ach: (name, entry, credit, holder, id) =>
      `${credit ? '' : 'ACH CORP DEBIT '}${entry} ${name} ${holder} CUSTOMER ID ${id}`,
    zelle: (person, credit) => `ZELLE BUSINESS PAYMENT ${fromOrTo(credit)} ${person} PAYMENT ID BBT2841`,
    transfer: (last4, credit) => `ONLINE TRANSFER MOBILE ${fromOrTo(credit)} ****${last4}`,
    overdraftFee: () => 'NSF PAID ITEM FEE',
    serviceFee: 'SERVICE CHARGES - PRIOR PERIOD',
  },
  'ACH withdrawal': {
    ...plain,
    ach: (name, entry, credit, holder, id) =>
      `ACH ${credit ? 'deposit' : 'Withdrawal'} ${name} ${entry} 010526 ${holder} ${id}`,
    nsfFee: () => 'Returned Checks NSF Charge',
    deposit: 'Customer Deposit',
  },
  'credit union': {
    ...plain,
    ach: (name, entry, credit) => `External ${credit ? 'Deposit' : 'Withdrawal'} ${name} - ${entry}`,
    card: (shop) => `Point Of Sale Withdrawal ${shop} DAYTON OH`,
    cardRefund: (shop) => `Withdrawal Adjustment Debit Card Credit Voucher ${shop}`,
    wireIn: (sender, memo) => `Deposit Wire ${sender} ${memo}`,
    transfer: (last4, credit) => `${credit ? 'Deposit' : 'Withdrawal'} Transfer ${fromOrTo(credit)} Share ${last4}`,
    nsfFee: () => 'INSUFFICIENT CHARGE',
    overdraftFee: () => 'Withdrawal Courtesy Pay Fee',
    deposit: 'Deposit by Check',
  },
  'bare names': {
    ...plain,
    ach: (name, entry) => `${name} ${entry}`,
    card: (shop) => shop,
    cardRefund: (shop) => `Refund from ${shop}`,
  },
  'name and type column': {
    ...plain,
    ach: (name, entry, credit) => `${name} ${entry} ACH ${credit ? 'In' : 'Pull'}`,
    card: (shop) => `${shop} Card ••4412`,
    cardRefund: (shop) => `${shop} Card ••4412`,
    wireIn: (sender, memo) => `${sender} ${memo} Wire`,
    zelle: (person) => person,
    transfer: (last4, credit) => `Transfer ${fromOrTo(credit)} Savings ••${last4}`,
    returned: (name) => `${name} ACH Return`,
  },
};
