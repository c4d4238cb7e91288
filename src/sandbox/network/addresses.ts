import ipaddr from 'ipaddr.js';

/** Azure serves its hosts' control plane from an address in public space. */
const CLOUD_CONTROL = ['168.63.129.16'];
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');

/** Whether an address belongs to the public internet, and is none of this machine's own. */
export function isPublicAddress(text: string, ownAddresses: string[] = []): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = unwrap(text);
  if (address instanceof ipaddr.IPv6 && (address.zoneId || !address.match(GLOBAL_UNICAST))) return false;
  const forbidden = [...CLOUD_CONTROL, ...ownAddresses].map((other) => unwrap(other).toNormalizedString());
  return address.range() === 'unicast' && !forbidden.includes(address.toNormalizedString());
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
