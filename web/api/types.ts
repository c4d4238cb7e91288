import type { InUnits } from '@server/http/client-types';
import type { BookData as StoredBookData } from '@server/underwriting/book-data';
import type { ApiBody, ApiReply } from './client.ts';

// The server's types as the browser receives them: money is in currency units.

export type { Box, Source } from '@server/documents/facts/source';
export type { Role } from '@server/identity/actor';
export type { Category, PositionType, Tag } from '@server/underwriting/book-data';
export type { Policy, RevenuePolicy } from '@server/underwriting/policy';

export type Session = ApiReply<'GET', '/api/session'>;
export type Book = ApiReply<'GET', '/api/books/{id}'>;
export type DealStatus = Book['deal_status'];
export type StoredDocument = Book['documents'][number];
export type Correction = ApiBody<'POST', '/api/books/{id}/corrections'>['corrections'][number];

export type BookData = InUnits<StoredBookData>;
export type Parsed = BookData['parsed'];
export type Analytics = BookData['analytics'];
export type Account = Parsed['accounts'][number];
export type Statement = Account['statements'][number];
export type Transaction = Parsed['transactions'][number];
export type Position = Parsed['positions'][number];
