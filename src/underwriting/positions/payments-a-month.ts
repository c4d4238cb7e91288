/** A year has about 252 banking days and 52 weeks. */
export const PAYMENTS_A_MONTH = { daily: 21, weekly: 52 / 12, biweekly: 26 / 12, monthly: 1 } as const;
