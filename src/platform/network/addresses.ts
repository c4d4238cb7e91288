import ipaddr from 'ipaddr.js';

/** Azure serves its hosts' control plane from an address in public space. */
const CLOUD_CONTROL = ['168.63.129.16'];
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
/** Where an organisation's own servers live. Link-local addresses, where clouds keep credentials, are not among them. */
const OWN_NETWORK = new Set(['private', 'loopback', 'uniqueLocal', 'carrierGradeNat']);
/** The metadata services that lie inside those ranges. */
const METADATA = new Set(['100.100.100.200', 'fd00:ec2::254']);

/** Whether an address belongs to the public internet, and is none of this machine's own. */
export function isPublicAddress(text: string, ownAddresses: string[] = []): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = unwrap(text);
  if (address instanceof ipaddr.IPv6 && (address.zoneId || !address.match(GLOBAL_UNICAST))) return false;
  const forbidden = [...CLOUD_CONTROL, ...ownAddresses].map((other) => unwrap(other).toNormalizedString());
  return address.range() === 'unicast' && !forbidden.includes(address.toNormalizedString());
}

/** Whether the server may call an address that someone typed in. `allowPrivate` is an admin's allowance. */
export function mayConnect(text: string, allowPrivate: boolean): boolean {
  if (isPublicAddress(text)) return true;
  if (!allowPrivate || !ipaddr.isValid(text)) return false;
  const address = unwrap(text);
  // Through its bytes, so that a zone such as %eth0 does not hide it.
  return OWN_NETWORK.has(address.range()) && !METADATA.has(ipaddr.fromByteArray(address.toByteArray()).toString());
}

/** An IPv4 address in an IPv6 form, mapped or through NAT64, is judged as itself. */
function unwrap(text: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const address = ipaddr.process(text);
  const isNat64 = address instanceof ipaddr.IPv6 && address.match(ipaddr.IPv6.parseCIDR('64:ff9b::/96'));
  return isNat64 ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

export interface Destination {
  /** In lower case, without brackets or a final dot. */
  host: string;
  port: number;
}

/** The URL parser has already turned forms such as 0x7f.1 and 2130706433 into plain addresses. */
export function destinationOf(url: URL): Destination {
  const host = url.hostname.replace(/^\[|\]$|\.$/g, '');
  return { host, port: Number(url.port || (url.protocol === 'https:' ? 443 : 80)) };
}

/** The IP address that a URL names directly, if it does. */
export function literalAddress(url: URL): string | null {
  const { host } = destinationOf(url);
  return ipaddr.isValid(host) ? host : null;
}
