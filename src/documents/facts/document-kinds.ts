// It imports nothing, so that the command line can list them before the reader is loaded.
export const DOCUMENT_KINDS = [
  'bank_statement',
  'card_statement',
  'tax_return',
  'credit_report',
  'application',
  'financial_report',
  'email',
  'other',
] as const;
