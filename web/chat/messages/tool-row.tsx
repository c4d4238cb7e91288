import {
  Code,
  Eye,
  FileDown,
  FilePen,
  FolderPlus,
  type LucideIcon,
  Mail,
  NotebookPen,
  Search,
  SquareTerminal,
  Tags,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ToolPart } from '../types.ts';
import { CodeBlock } from './code-block.tsx';
import { InlineFile } from './inline-file.tsx';
import { assetUrlsIn, fieldsOf } from './parts.ts';
import { ProposalCard } from './proposal-card.tsx';
import { StepRow } from './step-row.tsx';

// Nothing here knows any tool by name: a call is drawn from what the server says of it, and from its output's shape.

const ICONS: Record<ToolPart['toolMetadata']['icon'], LucideIcon> = {
  terminal: SquareTerminal,
  code: Code,
  file: FilePen,
  folder: FolderPlus,
  eye: Eye,
  download: FileDown,
  board: NotebookPen,
  mail: Mail,
  search: Search,
  edit: Tags,
  tool: Wrench,
};

const GLIMPSED_LINES = 8;
const SAYS_LITTLE = /^\s*($|import |from \S+ import |python3? - <<|cd )/;

/** `printed` is what the command has printed so far. */
export function ToolRow({ part, printed }: { part: ToolPart; printed: string | undefined }): ReactNode {
  const { title, toolMetadata: look, state, errorText } = part;
  const output = fieldsOf(part.output);
  const running = state === 'input-streaming' || state === 'input-available';
  const latest = printed?.trimEnd().split('\n').slice(-GLIMPSED_LINES).join('\n');
  return (
    <>
      <StepRow
        icon={ICONS[look.icon] ?? Wrench}
        label={title}
        state={running ? 'running' : endOf(part)}
        summary={summaryOf(part)}
        glimpse={running && latest && <CodeBlock label="Output so far" code={latest} language="log" />}
      >
        <Input part={part} />
        {running && printed && <CodeBlock label="Output so far" code={printed} language="log" />}
        {errorText && <CodeBlock label="Error" code={errorText} language="log" />}
        {state === 'output-available' && <Output output={part.output} />}
      </StepRow>
      {typeof output.proposal_id === 'string' && <ProposalCard proposalId={output.proposal_id} />}
    </>
  );
}

function endOf({ errorText, output }: ToolPart): 'done' | 'stopped' | 'failed' {
  const { exit_code, note } = fieldsOf(output);
  if (String(errorText ?? note).startsWith('Stopped before')) return 'stopped';
  return errorText !== undefined || exit_code ? 'failed' : 'done';
}

function summaryOf({ input, toolMetadata }: ToolPart): string | undefined {
  const fields = fieldsOf(input);
  const text = [fields.path, fields[toolMetadata.code_field ?? ''], ...Object.values(fields)].find(
    (value) => typeof value === 'string',
  );
  const lines = text?.slice(0, 2000).split('\n');
  return (lines?.find((line) => !SAYS_LITTLE.test(line)) ?? lines?.[0])?.replace(/^[\s#]+/, '').slice(0, 200);
}

export function Input({ part: { input, toolMetadata: look } }: { part: ToolPart }): ReactNode {
  const { [look.code_field ?? '']: code, ...others } = fieldsOf(input);
  if (typeof code !== 'string') return <CodeBlock label="Input" code={asJson(input ?? {})} language="json" />;
  const language = look.language ?? String(others.path).split('.').at(-1);
  const details = Object.entries(others).map(([name, value]) => `${name}: ${value}`);
  return <CodeBlock label={['Input', ...details].join(' · ')} code={code} language={language} />;
}

/** Text of several lines reads better outside JSON, so each such field gets a block of its own. */
export function Output({ output }: { output: unknown }): ReactNode {
  const fields = Array.isArray(output) ? [] : Object.entries(fieldsOf(output));
  const texts = fields.flatMap(([name, value]) =>
    typeof value === 'string' && (name === 'stdout' || name === 'stderr' || value.includes('\n'))
      ? [{ name, value }]
      : [],
  );
  const rest = Object.fromEntries(fields.filter(([name]) => !texts.some((text) => text.name === name)));
  const urls = assetUrlsIn(output);
  return (
    <>
      {texts.map(
        ({ name, value }) =>
          value && (
            <CodeBlock key={name} label={name} code={value} language={/^\s*[{[]\s*["{]/.test(value) ? 'json' : 'log'} />
          ),
      )}
      <CodeBlock label="Output" code={texts.length > 0 ? JSON.stringify(rest) : asJson(output)} language="json" />
      {urls.length > 0 && (
        <div className="px-3 py-1">
          {urls.map((url) => (
            <InlineFile key={url} url={url} />
          ))}
        </div>
      )}
    </>
  );
}

function asJson(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
