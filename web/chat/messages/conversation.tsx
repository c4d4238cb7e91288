import { ArrowDown } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { ScrollRegion } from '../../ui/layout.tsx';
import type { Message } from '../types.ts';
import type { Chat } from '../use-chat.ts';
import { ReplyMessage } from './reply-message.tsx';
import { type Question, UserMessage } from './user-message.tsx';

const NEAR_THE_END = 40;
const NO_PARTS: Message['parts'] = [];

export function Conversation({ chat, messages }: { chat: Chat; messages: Message[] }): ReactNode {
  const { turnId, live } = chat;
  const questions = messages.filter((message) => message.role === 'user');
  const scroller = useRef<HTMLElement>(null);
  const { following, toEnd } = useFollowTheEnd(scroller, questions.at(-1)?.id);

  function replyTo(question: Question): ReactNode {
    const next = messages[messages.indexOf(question) + 1];
    const stored = next?.role === 'assistant' ? next : undefined;
    const running = question.id === turnId && !stored?.metadata.ending;
    if (!stored && !running) return null;
    // A replay starts from nothing, so what is stored shows until it has caught up.
    const streamed = running && live && live.parts.length >= (stored?.parts.length ?? 0) ? live : null;
    return (
      <ReplyMessage
        question={question}
        parts={streamed?.parts ?? stored?.parts ?? NO_PARTS}
        outcome={running ? undefined : stored?.metadata}
        live={running ? live : null}
        isLast={!turnId && question === questions.at(-1)}
      />
    );
  }

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <ScrollRegion ref={scroller} label="Conversation" className="flex-1">
        <div className="mx-auto flex max-w-3xl flex-col gap-2 px-4 pt-2 pb-6 sm:px-7">
          {questions.map((question) => (
            <Fragment key={question.id}>
              <UserMessage
                message={question}
                waiting={question.metadata.waiting && question.id !== turnId}
                canEdit={!turnId}
              />
              {replyTo(question)}
            </Fragment>
          ))}
        </div>
      </ScrollRegion>
      <p role="status" className="sr-only">
        {turnId ? 'The agent is working.' : 'The agent has finished.'}
      </p>
      {!following && (
        <Button
          size="icon"
          icon={ArrowDown}
          aria-label="Go to the end"
          className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full! shadow-md"
          onClick={toEnd}
        />
      )}
    </div>
  );
}

/** Keeps the end in view as it grows, until the reader scrolls up or opens something. A new message resumes it. */
function useFollowTheEnd(
  scroller: { current: HTMLElement | null },
  lastId: string | undefined,
): { following: boolean; toEnd(): void } {
  const [following, setFollowing] = useState(true);
  const pinned = useRef(true);

  useEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild || !lastId) return;
    const listening = new AbortController();
    const nearEnd = (): boolean => element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_THE_END;
    let lastTop = element.scrollTop;
    const onScroll = (): void => {
      if (nearEnd() || element.scrollTop < lastTop) pinned.current = nearEnd();
      lastTop = element.scrollTop;
      setFollowing(pinned.current);
    };
    const onClick = ({ target }: Event): void => {
      if (target instanceof Element && target.closest('[aria-expanded]')) pinned.current = false;
    };
    const sizes = new ResizeObserver(() => {
      if (pinned.current) element.scrollTop = element.scrollHeight;
      onScroll();
    });
    pinned.current = true;
    element.addEventListener('scroll', onScroll, listening);
    element.addEventListener('click', onClick, listening);
    sizes.observe(element);
    sizes.observe(element.firstElementChild);
    return () => {
      listening.abort();
      sizes.disconnect();
    };
  }, [scroller, lastId]);

  return { following, toEnd: () => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }) };
}
