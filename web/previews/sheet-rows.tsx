import { read, utils } from '@e965/xlsx';
import { type ReactNode, useMemo, useState } from 'react';
import { Options, Select } from '../ui/fields.tsx';
import { Failure } from '../ui/states.tsx';
import { CellGrid } from './cell-grid.tsx';

interface Sheet {
  name: string;
  rows: string[][];
}

/** Empty if the file cannot be opened. Rows keep the numbers that a spreadsheet program shows. */
function sheetsOf(bytes: ArrayBuffer): Sheet[] {
  try {
    const { Sheets } = read(new Uint8Array(bytes), { dense: true, raw: true });
    const options = { header: 1, range: 0, raw: false, defval: '', blankrows: true };
    return Object.entries(Sheets)
      .filter(([, sheet]) => sheet['!ref'])
      .map(([name, sheet]) => ({ name, rows: utils.sheet_to_json<string[]>(sheet, options) }));
  } catch {
    return [];
  }
}

/** The values in any kind of spreadsheet, without its formatting. */
export default function SheetRows({
  label,
  bytes,
  row,
  sheet: named,
}: {
  label: string;
  bytes: ArrayBuffer;
  row?: number;
  sheet?: string;
}): ReactNode {
  const sheets = useMemo(() => sheetsOf(bytes), [bytes]);
  const [chosen, choose] = useState<string>();
  const sheet =
    sheets.find(({ name }) => name === (chosen ?? named)) ??
    sheets.find(({ rows }) => rows.length >= (row ?? 1)) ??
    sheets[0];
  if (!sheet) return <Failure error="This spreadsheet cannot be drawn here. Download it instead." />;
  const names = sheets.map(({ name }) => name);
  return (
    <>
      <CellGrid
        key={sheet.name}
        label={label}
        rows={sheet.rows}
        highlightedRow={named && named !== sheet.name ? undefined : row}
      />
      {sheets.length > 1 && (
        <div className="flex items-center gap-3 border-t p-2 text-muted-foreground">
          <Select aria-label="Sheet" value={sheet.name} onChange={({ target }) => choose(target.value)}>
            <Options values={names} labels={Object.fromEntries(names.map((name) => [name, name]))} />
          </Select>
          {row && !named && 'The row may be on another sheet.'}
        </div>
      )}
    </>
  );
}
