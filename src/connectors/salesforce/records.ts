import { z } from 'zod';
import { AppError } from '../../platform/errors.ts';
import { cleanText } from '../../platform/text.ts';
import type { Org } from './org.ts';

const RECORD_ID = '[a-zA-Z0-9]{15}(?:[a-zA-Z0-9]{3})?';
/** Alone, or within a record's address. */
const PASTED_ID = new RegExp(`^(?:https?://.*/)?((?=[a-zA-Z]*\\d)${RECORD_ID})(?:/view.*)?$`);

export const recordIdSchema = z.string().regex(new RegExp(`^${RECORD_ID}$`), 'must be a Salesforce id');

export const recordSchema = z.object({ id: z.string(), name: z.string() });
export type SalesforceRecord = z.infer<typeof recordSchema>;

/** A string as SOQL reads it. */
export function quoted(text: string): string {
  return `'${escaped(text)}'`;
}

function escaped(text: string): string {
  return text.replace(/[\\'"]/g, '\\$&').replace(/\p{Cc}/gu, ' ');
}

/** By part of its name, its id or its address. With no text, those changed most recently. */
export async function searchRecords(org: Org, object: string, text: string): Promise<SalesforceRecord[]> {
  const id = PASTED_ID.exec(text)?.[1];
  if (id) return select(org, object, `WHERE Id = ${quoted(id)}`);
  const where = text ? `WHERE Name LIKE '%${escaped(text).replace(/[%_]/g, '\\$&')}%' ` : '';
  return select(org, object, `${where}ORDER BY LastModifiedDate DESC LIMIT 20`);
}

export async function getRecord(org: Org, object: string, id: string): Promise<SalesforceRecord> {
  const [record] = await select(org, object, `WHERE Id = ${quoted(id)}`);
  if (!record) throw new AppError('not_found', `Salesforce has no such ${object}, or the app’s user may not see it.`);
  return record;
}

async function select(org: Org, object: string, clauses: string): Promise<SalesforceRecord[]> {
  const soql = `SELECT Id, Name FROM ${object} ${clauses}`;
  const { records } = await org.call((client) => client.query<{ Id: string; Name: string | null }>(soql));
  return records.map(({ Id, Name }) => ({ id: Id, name: cleanText(Name ?? Id) }));
}
