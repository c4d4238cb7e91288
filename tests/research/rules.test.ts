import { describe, expect, it } from 'vitest';
import { isPublicLink } from '../../src/books/research/findings.ts';
import { placeOf, queriesFor, subjectOf } from '../../src/books/research/subject.ts';
import { mayConnect } from '../../src/platform/network/addresses.ts';

// These rules are pure functions: nothing here connects to anything.

describe('addresses', () => {
  it.each([
    ['93.184.216.34', true, true],
    ['2606:2800:220:1::1', true, true],
    ['10.1.2.3', false, true],
    ['127.0.0.1', false, true],
    ['::ffff:192.168.0.9', false, true],
    ['fd12::1', false, true],
    ['169.254.169.254', false, false],
    ['::ffff:a9fe:a9fe', false, false],
    ['64:ff9b::a9fe:a9fe', false, false],
    ['fd00:ec2::254', false, false],
    ['100.100.100.200', false, false],
    ['0.0.0.0', false, false],
    ['not an address', false, false],
  ])('%s: by default %s, with an admin’s allowance %s', (ip, byDefault, allowed) => {
    expect([mayConnect(ip, false), mayConnect(ip, true)]).toEqual([byDefault, allowed]);
  });

  it('keeps only links to public web pages', () => {
    const others = [
      'http://0x7f.1/',
      'http://[::1]/',
      'http://intranet/',
      'http://nas.local./',
      'https://me:pw@example.com/',
      'file:///etc/hosts',
      'javascript:1',
      '',
    ];
    expect(['https://example.com/a?b', ...others].filter(isPublicLink)).toEqual(['https://example.com/a?b']);
  });
});

describe('what is searched for', () => {
  it.each([
    ['18 Alder St, Salem, OR 97301', 'Salem, OR'],
    ['7720 COMMERCE LOOP LAREDO TX 78045-1234', 'LAREDO, TX'],
    ['9 Main St Suite 400 San Luis Obispo CA 93401', 'San Luis Obispo, CA'],
    ['PO Box 12\nSt. Paul, MN 55101', 'St. Paul, MN'],
    ['18 Alder St', null],
    ['18 ALDER ST', null],
    [null, null],
  ])('takes only the city and state from %j', (address, place) => {
    expect(placeOf(subjectOf({ name: 'Alder', dba: null, address }))).toBe(place);
  });

  it('keeps a name from acting as a search operator', () => {
    const [query] = queriesFor(subjectOf({ name: 'Acme" site:x.example !!g :fr, Inc.', dba: null, address: null }));
    expect(query).toBe('"Acme site x.example g fr"');
  });
});
