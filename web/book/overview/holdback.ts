import type { Analytics } from '../../api/types.ts';
import { formatPercent } from '../../ui/format.ts';

export function holdbackInWords({ holdback, unpriced_positions, active_positions }: Analytics['debt']): string {
  if (holdback === null || (unpriced_positions > 0 && unpriced_positions === active_positions))
    return 'holdback unknown';
  return `${unpriced_positions > 0 ? 'over ' : ''}${formatPercent(holdback)} holdback`;
}
