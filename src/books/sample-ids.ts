// A sample Book is known by its id, which no edit changes and which an event still holds once the Book is deleted.

export const SAMPLE_ID_PREFIX = 'book_sample';

export function isSample(bookId: string): boolean {
  return bookId.startsWith(SAMPLE_ID_PREFIX);
}
