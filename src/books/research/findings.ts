import { decodeHTMLStrict } from 'entities/decode';
import { calendarDateSchema } from '../../ledger/dates.ts';
import { destinationOf, isPublicAddress, literalAddress } from '../../platform/network/addresses.ts';
import { cleanText } from '../../platform/text.ts';
import type { Finding } from '../../underwriting/schema/papers.ts';
import { nameWords, plainWords } from '../../underwriting/verification/matching.ts';
import type { Hit } from './search-services.ts';
import type { Subject } from './subject.ts';

const MAX_FINDINGS = 30;
const CONFIDENCE: Finding['confidence'][] = ['high', 'medium', 'low'];
const LEGAL_WORDS =
  /\b(?:law ?suits?|sue[ds]|liens?|bankrupt(?:cy)?|judge?ments?|plaintiffs?|defendants?|chapter (?:7|11)|docket|UCC|indicted|foreclosure)\b|\w v\. \w/i;
const LEGAL_SITES = /(?:^|\.)(?:justia|courtlistener|pacermonitor|unicourt|trellis|casetext|docketbird|uscourts)\./;
const REVIEW_SITES = /(?:^|\.)(?:yelp|trustpilot|tripadvisor|angi|glassdoor|birdeye|houzz|homeadvisor)\./;
const LISTING_SITES =
  /(?:^|\.)(?:bbb|facebook|linkedin|instagram|yellowpages|mapquest|manta|dnb|opencorporates|bizapedia|zoominfo|chamberofcommerce|nextdoor|google|doordash)\.|\.gov$/;

/** The results that name the business, each once, the surest first. */
export function findingsOf(hits: Hit[], subject: Subject): Finding[] {
  const links = hits.filter(({ url }) => url.length <= 1000 && isPublicLink(url));
  const findings = links.flatMap((hit) => findingOf(hit, subject) ?? []);
  const rank = ({ confidence, kind }: Finding): number =>
    2 * CONFIDENCE.indexOf(confidence) - (kind === 'legal' ? 1 : 0);
  const ranked = findings.sort((a, b) => rank(a) - rank(b));
  return ranked
    .filter(({ url }, index) => ranked.findIndex((other) => other.url === url) === index)
    .slice(0, MAX_FINDINGS);
}

/** A namesake in another town has a site too, so only a sure match is called the business's own. */
export function websiteAmong(findings: Finding[]): string | null {
  const site = findings.find(({ kind, confidence }) => kind === 'website' && confidence === 'high');
  return site ? new URL(site.url).origin : null;
}

/** Results are never fetched, but people click them: only ordinary public pages are kept. */
export function isPublicLink(link: string): boolean {
  if (!URL.canParse(link)) return false;
  const url = new URL(link);
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) return false;
  const { host } = destinationOf(url);
  if (literalAddress(url)) return isPublicAddress(host);
  return host.includes('.') && !/\.(?:local|localhost|internal|lan|home|corp|arpa)$/.test(host);
}

function findingOf(hit: Hit, subject: Subject): Finding | null {
  const { hostname, href } = new URL(hit.url);
  const [title, excerpt] = [plainText(hit.title, 200), plainText(hit.excerpt, 400)];
  const names = [subject.name, subject.dba ?? []]
    .flat()
    .map(nameWords)
    .filter((words) => words.length > 0);
  const words = nameWords(`${title} ${excerpt}`);
  const isOwnSite = names.some((name) => isDomainOf(hostname, name));
  const inFull = names.some((name) => ` ${words.join(' ')} `.includes(` ${name.join(' ')} `));
  const inPart = names.some(
    (name) => name.length > 2 && ` ${words.join(' ')} `.includes(` ${name.slice(0, -1).join(' ')} `),
  );
  if (!inFull && !inPart && !isOwnSite) return null;

  const city = plainWords(subject.city ?? '').join(' ');
  const inCity = city !== '' && ` ${plainWords(`${title} ${excerpt} ${href}`).join(' ')} `.includes(` ${city} `);
  const named = inFull ? 'The full name' : inPart ? 'Part of the name' : 'The name in the domain';
  return {
    kind: kindOf(hostname, `${title} ${excerpt}`, isOwnSite),
    title: title || hostname,
    url: href,
    excerpt,
    date: calendarDateSchema.safeParse(hit.date?.slice(0, 10)).data ?? null,
    confidence: inFull && inCity ? 'high' : inFull || inCity ? 'medium' : 'low',
    match_reason: `${named}${inCity ? ' and the city' : ', but not the city'}`,
  };
}

function kindOf(hostname: string, text: string, isOwnSite: boolean): Finding['kind'] {
  if (isOwnSite) return 'website';
  if (LEGAL_SITES.test(hostname) || LEGAL_WORDS.test(text)) return 'legal';
  if (REVIEW_SITES.test(hostname) || /\breviews?\b|\brated\b|\bstars\b/i.test(text)) return 'review';
  return LISTING_SITES.test(hostname) ? 'listing' : 'mention';
}

function isDomainOf(hostname: string, name: string[]): boolean {
  const label =
    hostname
      .replace(/^www\./, '')
      .split('.')[0]
      ?.replaceAll('-', '') ?? '';
  const opening = name.slice(0, 2).join('');
  return (
    opening.length >= 6 &&
    [label, label.replace('and', '')].some((form) => form.replace(/^the/, '').startsWith(opening))
  );
}

function plainText(html: string, length: number): string {
  const text = decodeHTMLStrict(html.slice(0, 5 * length).replace(/<\/?[a-z][^>]*>/gi, ''));
  return cleanText(text.replace(/\s+/g, ' ').trim().slice(0, length));
}
