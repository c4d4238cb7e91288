/** Lines for `pdfOfLines`. Every person and business here is made up. */

const at =
  (xs) =>
  (...texts) =>
    texts.map((text, index) => [xs[index], text]);
const bureaus = at([40, 220, 340, 460]);
const BUREAUS = bureaus('', 'TransUnion', 'Experian', 'Equifax');

export const THREE_BUREAU_REPORT = [
  [
    'Three Bureau Credit Report',
    'Report Date: 03/18/2026',
    'Personal Information',
    BUREAUS,
    bureaus('Name:', 'ROSA OKAFOR', 'ROSA M OKAFOR', 'ROSA OKAFOR'),
    bureaus('SSN:', '123-45-6789', '123-45-6789', '123-45-6789'),
    'Credit Score',
    BUREAUS,
    bureaus('Credit Score:', '688', '702', '695'),
    bureaus('Score Scale:', '300-850', '300-850', '300-850'),
    'Summary',
    BUREAUS,
    bureaus('Total Accounts:', '2', '3', '3'),
    bureaus('Public Records:', '0', '1', '0'),
    bureaus('Inquiries (2 years):', '4', '2', '3'),
    'Account History',
    'CASCADE AUTO FINANCE',
    BUREAUS,
    bureaus('Account #:', '5521****', '5521****', '5521****'),
    bureaus('Account Type:', 'Installment', 'Installment', 'Installment'),
    bureaus('Account Status:', 'Open', 'Open', 'Open'),
    bureaus('Monthly Payment:', '$612.00', '$612.00', '$612.00'),
    bureaus('Balance:', '$18,400.00', '$18,400.00', '$17,850.00'),
    bureaus('Past Due:', '$0.00', '$0.00', '$0.00'),
  ],
  ['HARBOR CARD', 'LANTERN STORE'].flatMap((creditor, only) => [
    creditor,
    BUREAUS,
    bureaus('Account #:', only ? '-' : '4010****', '4010****', '4010****'),
    bureaus('Account Type:', only ? '-' : 'Revolving', 'Revolving', 'Revolving'),
    bureaus('Account Status:', only ? '-' : 'Open', 'Open', 'Open'),
    bureaus('Monthly Payment:', ...(only ? ['-', '$25.00', '$25.00'] : ['$90.00', '$90.00', '$90.00'])),
    bureaus('Balance:', ...(only ? ['-', '$310.00', '$310.00'] : ['$3,000.00', '$3,000.00', '$3,000.00'])),
    bureaus('Credit Limit:', only ? '-' : '$8,000.00', '$8,000.00', '$8,000.00'),
  ]),
];

const pair = at([40, 320]);
export const APPLICATION = [
  'Business Funding Application',
  'Business Information',
  pair('Legal Business Name: Alder Street Cycles LLC', 'DBA: Alder Cycles'),
  pair('Business Address: 18 Alder St', 'Business Phone: (503) 555-0144'),
  'City: Salem State: OR Zip: 97301',
  pair('Federal Tax ID: 931234567', 'Entity Type: LLC'),
  pair('Industry: Bicycle sales and repair', 'Business Start Date: 06/2017'),
  'Funding Request',
  pair('Amount Requested: $75k', 'Use of Funds: Spring inventory'),
  pair('Average Monthly Revenue: $______48,000______', 'Annual Revenue: ____________'),
  'Owner Information',
  pair('Name: Rosa Okafor', 'Name: Daniel Reyes'),
  pair('Title: President', 'Title: Partner'),
  pair('Ownership %: 60', 'Ownership %: 40%'),
  pair('SSN: 123 45 6789', 'SSN: 987-65-4321'),
  pair('Home Address: 4 Fern Ct, Salem, OR 97302', 'Home Address: 90 Mill Rd, Keizer, OR 97303'),
  'Landlord Information',
  pair('Name: Alder Holdings', 'Phone: (503) 555-0190'),
  'Applicant Signature: ____________',
];
