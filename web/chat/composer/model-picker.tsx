import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';

export function ModelPicker({ value, onChange }: { value: string | null; onChange(id: string): void }): ReactNode {
  const models = useApi('/api/models').data?.models ?? [];
  const chosen = models.find(({ id }) => id === value) ?? models[0];
  if (!chosen) return null;
  const trigger = (
    <Button variant="ghost" size="sm" aria-label={`Model: ${chosen.model}`}>
      <span className="max-w-24 truncate sm:max-w-48">{chosen.model}</span>
      <ChevronDown />
    </Button>
  );
  const options = models.map(({ id }) => ({ value: id, label: id }));
  return (
    <Menu trigger={trigger}>
      <MenuChoice label="Model" value={chosen.id} options={options} onChange={onChange} />
    </Menu>
  );
}
