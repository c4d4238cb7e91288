/** A quoted string or an innermost comment. Both may hold words that the sender chose. */
const QUOTED_OR_COMMENT = /"(?:[^"\\]|\\.)*"|\((?:[^()\\]|\\.)*\)/g;
const MAX_COMMENT_DEPTH = 5;

/**
 * Whether our own server found that the message comes from its From address's domain. A sender can write these headers
 * too, so only the topmost counts, and only under the server's name. Microsoft writes no name: give it as ''.
 */
export function isAuthenticated(topmostResults: string | undefined, trustedServer: string, sender: string): boolean {
  let text = (topmostResults ?? '').toLowerCase();
  for (let depth = 0; depth < MAX_COMMENT_DEPTH; depth++) text = text.replace(QUOTED_OR_COMMENT, ' ');
  if (/["()]/.test(text)) return false;

  const clauses = text.split(';').map((clause) => clause.trim().split(/\s+/));
  const opening = clauses[0]?.[0] ?? '';
  const server = opening.includes('=') ? '' : opening;
  const dmarc = clauses.filter(([result]) => result?.startsWith('dmarc='));
  const passes = ([result, ...properties]: string[]): boolean =>
    result === 'dmarc=pass' && properties.some((property) => isAligned(property, domainOf(sender)));
  return server === trustedServer && dmarc.length > 0 && dmarc.every(passes);
}

/** For mail from a subdomain, some servers name the parent domain whose policy they used. */
function isAligned(property: string, domain: string): boolean {
  const checked = /^header\.from=(.+\..+)$/.exec(property)?.[1];
  return checked !== undefined && (domain === checked || domain.endsWith(`.${checked}`));
}

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf('@') + 1);
}
