import ipaddr from 'ipaddr.js';

/** Where an organisation's own servers live. Link-local addresses, where clouds keep credentials, are not among them. */
const OWN_NETWORK = new Set(['private', 'loopback', 'uniqueLocal', 'carrierGradeNat']);
/** The metadata services that lie inside those ranges. */
const METADATA = new Set(['100.100.100.200', 'fd00:ec2::254']);

/** Whether a search service may be called at this IP address. */
export function mayConnect(ip: string, allowPrivate: boolean): boolean {
  if (!ipaddr.isValid(ip)) return false;
  const address = ipaddr.process(ip);
  if (METADATA.has(address.toString())) return false;
  return address.range() === 'unicast' || (allowPrivate && OWN_NETWORK.has(address.range()));
}

/** The IP address that a URL names directly, if it does. `URL` has already undone hexadecimal and other spellings. */
export function literalAddress({ hostname }: URL): string | null {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(bare) ? bare : null;
}

/** Results are never fetched, but people click them: only ordinary public pages are kept. */
export function isPublicLink(link: string): boolean {
  if (!URL.canParse(link)) return false;
  const url = new URL(link);
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) return false;
  const ip = literalAddress(url);
  if (ip) return mayConnect(ip, false);
  const host = url.hostname.replace(/\.$/, '');
  return host.includes('.') && !/\.(?:local|localhost|internal|lan|home|corp|arpa)$/.test(host);
}
