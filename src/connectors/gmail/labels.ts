import { type Gathered, gather, type Mailbox, UNITS } from './mailbox.ts';

export interface Label {
  name: string;
  type: string;
  total: number;
  unread: number;
}

/** The list has no counts: each label is asked for its own. */
export async function readLabels(mailbox: Mailbox): Promise<Gathered<Label>> {
  const { labels } = await mailbox.call(UNITS.label, (users) => users.labels.list({ userId: 'me' }));
  const ids = (labels ?? []).flatMap(({ id }) => id ?? []);
  return gather(ids, async (id) => {
    const label = await mailbox.call(UNITS.label, (users) => users.labels.get({ userId: 'me', id }));
    const { name, type, messagesTotal, messagesUnread } = label;
    return { name: name ?? id, type: type ?? 'user', total: messagesTotal ?? 0, unread: messagesUnread ?? 0 };
  });
}
