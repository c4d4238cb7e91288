import { Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Correction } from '../../api/types.ts';
import { MenuItem } from '../../ui/menu.tsx';
import { showFailure, useCorrect } from './use-correct.ts';
import { useInclude } from './use-include.ts';

interface ExcludeItemProps {
  name: string;
  ids: string[];
  excluded: boolean;
  exclusion: Correction;
}

/** The menu item that leaves something out of the figures, or takes it back in. */
export function ExcludeItem({ name, ids, excluded, exclusion }: ExcludeItemProps): ReactNode {
  const correct = useCorrect();
  const include = useInclude();
  return excluded ? (
    <MenuItem icon={Eye} onSelect={() => include(ids)}>
      Include again
    </MenuItem>
  ) : (
    <MenuItem icon={EyeOff} onSelect={() => correct(`Excluded ${name}`, exclusion).catch(showFailure)}>
      Exclude from the figures
    </MenuItem>
  );
}
