import { once } from 'node:events';
import { createServer } from 'node:http';

export const BRAVE_KEY = 'BSA-test-key';

export const PAGES = [
  {
    url: 'https://www.alderstreetcycles.example/about',
    title: 'Alder Street Cycles',
    text: 'Bicycle repair in <strong>Salem</strong> &amp; Keizer.',
  },
  {
    url: 'https://www.yelp.example/biz/alder',
    title: 'ALDER STREET CYCLES - Salem, Oregon',
    text: '4.5 stars from 88 reviews',
  },
  {
    url: 'https://courts.example/case/81',
    title: 'Swift Advance v. Alder Street Cycles LLC',
    text: 'Judgment entered.',
    date: '2025-11-04T00:00:00',
  },
  { url: 'https://dentist.example/', title: 'Birch Dental of Salem', text: 'Another business altogether.' },
  { url: 'javascript:alert(1)', title: 'Alder Street Cycles', text: 'Not a page.' },
];

/** Answers as SearXNG and the Brave Search API document that they do. Set `fault` to answer otherwise. */
export async function startSearchStandIn() {
  const standIn = { queries: [], fault: null };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://stand-in');
    const query = searchParams.get('q');
    standIn.queries.push(query);
    const send = (status, body, headers) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    if (standIn.fault) return standIn.fault(send);
    if (pathname === '/search' && searchParams.get('format') === 'json') {
      const results = PAGES.map(({ url, title, text, date = null }) => ({
        url,
        title,
        content: text,
        publishedDate: date,
        engine: 'bing',
      }));
      return send(200, { query, results, answers: [], suggestions: [], unresponsive_engines: [] });
    }
    if (pathname !== '/res/v1/web/search') return send(404, {});
    if (request.headers['x-subscription-token'] !== BRAVE_KEY)
      return send(422, { type: 'ErrorResponse', error: { code: 'SUBSCRIPTION_TOKEN_INVALID' } });
    const results = PAGES.map(({ url, title, text, date }) => ({
      type: 'search_result',
      url,
      title,
      description: text,
      page_age: date,
    }));
    return send(200, { type: 'search', query: { original: query }, web: { type: 'search', results } });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(standIn, { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() });
}
