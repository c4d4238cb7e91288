/** By Book, so that a look at another tab comes back to the chat that was open. */
export const lastChats = new Map<string, string | undefined>();
