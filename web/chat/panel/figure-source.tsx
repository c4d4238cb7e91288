import type { ReactNode } from 'react';
import { useApi } from '../../api/queries.ts';
import { useChatScope } from '../chat-context.ts';
import { CodeBlock } from '../messages/code-block.tsx';
import { isTool } from '../messages/parts.ts';
import { Input, Output } from '../messages/tool-row.tsx';
import type { Figure } from '../types.ts';

const ORIGINS = {
  tool: 'was printed by a tool:',
  user: 'comes from a message in this chat:',
  server: 'was given to the agent by Underwright:',
};

/** The line that a figure was traced to, and the call that printed it. */
export function FigureSource({ figure: { text, source } }: { figure: Figure }): ReactNode {
  const { id } = useChatScope();
  const messages = useApi('/api/chats/{id}', { params: { id } }).data?.messages ?? [];
  if (!source) return null;
  const reply = messages.find((message) => message.role === 'assistant' && message.id.startsWith(source.turn_id));
  const call = reply?.parts.filter(isTool).find(({ toolCallId }) => toolCallId === source.tool_call_id);
  return (
    <div className="flex flex-col gap-3 overflow-y-auto p-4">
      <p>
        <strong className="font-semibold">{text}</strong> {ORIGINS[source.from]}
      </p>
      <p className="rounded-lg bg-primary-soft px-3 py-2 font-mono text-xs wrap-anywhere">{source.line}</p>
      {call && (
        <div className="divide-y rounded-lg border bg-background">
          <Input part={call} />
          {call.errorText ? (
            <CodeBlock label="Error" code={call.errorText} language="log" />
          ) : (
            <Output output={call.output} />
          )}
        </div>
      )}
      <p className="text-xs text-muted-foreground">This shows where it came from, and not that it is correct.</p>
    </div>
  );
}
