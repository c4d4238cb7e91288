import type { ReactNode } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Card, Facts } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { BookLink } from '../book-link.tsx';
import { showFailure, useCorrect } from '../corrections/use-correct.ts';
import { CorrectButton, CorrectInPlace } from './correct-form.tsx';
import { type FieldSource, type Form, fieldLabel, formatValue, type Value } from './form-fields.ts';
import { SourceLink } from './source-link.tsx';

/** Only the ways of reading that call for care are named. */
const READ_BY: Partial<Record<FieldSource['read_by'], string>> = {
  model: 'Model',
  computed: 'Added up',
  person: 'Corrected',
};

interface PaperCardProps {
  paper: Pick<Form, 'id' | 'document_id' | 'sources' | 'doubts'>;
  title: string;
  values: Record<string, Value>;
  /** The document is open beside it, so its values are typed in place. */
  besidePage?: boolean | undefined;
  children?: ReactNode;
}

/** What was read from a form or report, with its doubts. */
export function PaperCard({ paper, title, values, besidePage, children }: PaperCardProps): ReactNode {
  const { data, canEdit } = useBook();
  const { id, document_id, sources, doubts } = paper;
  const known = Object.entries(values).filter(([key, value]) => value !== null || sources[key]);
  const link = (
    <BookLink tab="documents" document={document_id}>
      {data.parsed.documents.find((each) => each.id === document_id)?.name}
    </BookLink>
  );
  return (
    <Card
      title={title}
      description={!besidePage && link}
      actions={
        <>
          {canEdit && doubts.length > 0 && <MarkChecked formId={id} />}
          {!besidePage && <CorrectButton formId={id} name={title} values={values} />}
        </>
      }
      flush
    >
      <div className="flex flex-col gap-3 px-4 py-3">
        {doubts.map((doubt) => (
          <Notice key={doubt} tone="warning">
            {doubt}
          </Notice>
        ))}
        {besidePage && canEdit ? (
          <CorrectInPlace formId={id} values={values} sources={sources} />
        ) : (
          <Facts
            facts={known.map(([key, value]) => [
              fieldLabel(key),
              <Sourced key={key} field={key} value={value} source={sources[key]} />,
            ])}
          />
        )}
      </div>
      {children}
    </Card>
  );
}

function MarkChecked({ formId: form_id }: { formId: string }): ReactNode {
  const correct = useCorrect();
  const mark = (): Promise<void> =>
    correct('Marked as checked', { type: 'set_form_value', form_id, field: 'doubts', value: null });
  return (
    <Button size="sm" onClick={() => mark().catch(showFailure)}>
      Mark as checked
    </Button>
  );
}

export function Sourced({
  field,
  value,
  source,
}: {
  field: string;
  value: Value;
  source: FieldSource | undefined;
}): ReactNode {
  const readBy = source && (source.unsure ? 'Unsure' : READ_BY[source.read_by]);
  return (
    <>
      {readBy && (
        <Badge tone={source.unsure ? 'warning' : 'neutral'} className="mr-2">
          {readBy}
        </Badge>
      )}
      <SourceLink source={source}>{formatValue(field, value)}</SourceLink>
    </>
  );
}
