import { Download, RefreshCw, Settings2, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ApiBody, api } from '../../api/client.ts';
import { refresh, useApi } from '../../api/queries.ts';
import type { StoredDocument } from '../../api/types.ts';
import { Dialog, FormDialog } from '../../ui/dialog.tsx';
import { Field, Options, Select } from '../../ui/fields.tsx';
import { saveFile } from '../../ui/files.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { MenuItem, MoreMenu } from '../../ui/menu.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useBookId } from '../book-context.ts';
import { ExcludeItem } from '../corrections/exclude-item.tsx';
import { changeBook, refreshBook, showFailure } from '../corrections/use-correct.ts';
import type { CurrentDocument } from './current-document.ts';

type ReadOptions = ApiBody<'POST', '/api/books/{id}/documents/{document}/read'>;

const KINDS: StoredDocument['kind'][] = [
  'bank_statement',
  'card_statement',
  'tax_return',
  'credit_report',
  'application',
  'financial_report',
  'other',
];
export const DATE_ORDERS = { month_first: 'Month first: 03/04 is March 4', day_first: 'Day first: 03/04 is April 3' };

export async function readAgain(
  bookId: string,
  document: string,
  body: ReadOptions = {},
  seen?: object,
): Promise<void> {
  await api.post('/api/books/{id}/documents/{document}/read', { params: { id: bookId, document }, body, seen });
  await Promise.all([refreshBook(), refresh('/api/books/{id}/documents/{document}')]);
}

export function DocumentMenu({ document }: { document: CurrentDocument }): ReactNode {
  const bookId = useBookId();
  const { id, name } = document;
  const [open, setOpen] = useState<'options' | 'delete' | null>(null);
  const close = (): void => setOpen(null);
  return (
    <>
      <MoreMenu label={`Actions for ${name}`}>
        <MenuItem icon={Download} onSelect={() => saveFile(`${document.url}?download=true`)}>
          Download
        </MenuItem>
        <MenuItem icon={RefreshCw} onSelect={() => readAgain(bookId, id).catch(showFailure)}>
          Read again
        </MenuItem>
        <MenuItem icon={Settings2} onSelect={() => setOpen('options')}>
          Change kind or date order
        </MenuItem>
        <ExcludeItem
          name={name}
          ids={[id]}
          excluded={document.excluded}
          exclusion={{ type: 'exclude_document', document_id: id }}
        />
        <MenuItem icon={Trash2} danger onSelect={() => setOpen('delete')}>
          Delete
        </MenuItem>
      </MoreMenu>
      {open === 'options' && <ReadOptionsDialog document={document} onClose={close} />}
      {open === 'delete' && (
        <FormDialog
          title={`Delete ${name}?`}
          description="The file and its rows leave the Book for good. To keep the file, exclude it instead."
          submitLabel="Delete document"
          variant="danger"
          onClose={close}
          onSubmit={() =>
            changeBook(bookId, () =>
              api.delete('/api/books/{id}/documents/{document}', { params: { id: bookId, document: id } }),
            )
          }
        />
      )}
    </>
  );
}

function ReadOptionsDialog({ document, onClose }: { document: StoredDocument; onClose(): void }): ReactNode {
  const bookId = useBookId();
  const details = useApi('/api/books/{id}/documents/{document}', { params: { id: bookId, document: document.id } });
  function save({ text, seen }: FormValues): Promise<void> {
    const options = { kind: text('kind') || null, date_order: text('date_order') || null } as ReadOptions;
    return readAgain(bookId, document.id, options, seen).then(onClose);
  }
  return (
    <Dialog title={`How to read ${document.name}`} onClose={onClose}>
      <Loaded query={details}>
        {({ chosen }) => (
          <Form
            submitLabel="Read again"
            draft={`reading ${document.id}`}
            saved={{ kind: chosen.kind ?? null, date_order: chosen.date_order ?? null }}
            onCancel={onClose}
            onSubmit={save}
          >
            <Field label="Kind of document">
              <Select name="kind" defaultValue={chosen.kind}>
                <option value="">Detect it automatically</option>
                <Options values={KINDS} />
              </Select>
            </Field>
            <Field label="Date order">
              <Select name="date_order" defaultValue={chosen.date_order}>
                <option value="">Detect it automatically</option>
                <Options values={Object.keys(DATE_ORDERS)} labels={DATE_ORDERS} />
              </Select>
            </Field>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
