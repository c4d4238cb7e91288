import { listen } from './listen.ts';

const APP = { client_id: 'the-consumer-key', client_secret: 'the-consumer-secret' };

const field = (name, type, more = {}) => ({
  name,
  label: name.replace(/__c$/, '').replaceAll('_', ' '),
  type,
  length: 0,
  scale: 2,
  updateable: true,
  ...more,
});
const FIELDS = [
  field('Name', 'string', { length: 120 }),
  field('Amount', 'currency'),
  field('ExpectedRevenue', 'currency', { updateable: false }),
  field('True_Revenue__c', 'currency'),
  field('NSF_Count__c', 'double', { scale: 0 }),
  field('Debt_To_Income__c', 'percent'),
  field('Business__c', 'string', { length: 10 }),
  field('Unreconciled__c', 'boolean'),
];

export function salesforceError(status, errorCode, message = errorCode) {
  return Response.json([{ errorCode, message, fields: [] }], { status });
}

/** An org with Opportunities and Files. Set `fault` to a function of the request to answer in its place. */
export async function startSalesforce() {
  const records = new Map();
  const documents = [];
  const tokens = new Set();
  let serial = 0;
  const newId = (prefix) => `${prefix}${String(++serial).padStart(12, '0')}AAA`;

  function signIn({ body }) {
    const { grant_type, client_id, client_secret } = Object.fromEntries(new URLSearchParams(body));
    if (grant_type !== 'client_credentials' || client_id !== APP.client_id || client_secret !== APP.client_secret) {
      return Response.json(
        { error: 'invalid_client', error_description: 'invalid client credentials' },
        { status: 400 },
      );
    }
    const access_token = newId('00D');
    tokens.add(access_token);
    return Response.json({ access_token, instance_url: server.url, token_type: 'Bearer' });
  }

  function query(soql) {
    const linked = /FROM ContentDocumentLink WHERE LinkedEntityId = '(\w+)'$/.exec(soql);
    if (linked) return documents.filter(({ on }) => on === linked[1]).map(asLink);
    const shape =
      /^SELECT Id, Name FROM Opportunity (?:WHERE Id = '(\w+)'|(?:WHERE Name LIKE '%((?:[^'\\]|\\.)*)%' )?ORDER BY .*)$/;
    const [whole, id = '', text = ''] = shape.exec(soql) ?? [];
    if (!whole) return null;
    const named = ({ Name }) => Name.toLowerCase().includes(text.replace(/\\(.)/g, '$1').toLowerCase());
    return [...records.values()].filter((record) => record.Id.startsWith(id) && named(record));
  }

  function asLink({ Id, versions }) {
    const { Id: LatestPublishedVersionId, Title, Description = null, PathOnClient, bytes } = versions.at(-1);
    const FileExtension = PathOnClient.split('.').at(-1);
    const about = { FileExtension, FileType: FileExtension.toUpperCase(), ContentSize: bytes.length };
    return { ContentDocument: { Id, Title, Description, LatestPublishedVersionId, ...about } };
  }

  function addVersion({ ContentDocumentId, FirstPublishLocationId, VersionData, ...about }) {
    if (ContentDocumentId && FirstPublishLocationId) return salesforceError(400, 'FIELD_INTEGRITY_EXCEPTION');
    const version = { Id: newId('068'), bytes: Buffer.from(VersionData, 'base64'), ...about };
    if (ContentDocumentId) documents.find(({ Id }) => Id === ContentDocumentId).versions.push(version);
    else documents.push({ Id: newId('069'), on: FirstPublishLocationId, versions: [version] });
    return Response.json({ id: version.Id, success: true, errors: [] }, { status: 201 });
  }

  function update(id, values) {
    if (!records.has(id)) return salesforceError(404, 'ENTITY_IS_DELETED', 'entity is deleted');
    for (const [name, value] of Object.entries(values)) {
      const described = FIELDS.find((each) => each.name === name && each.updateable);
      if (!described) return salesforceError(400, 'INVALID_FIELD');
      if (value?.length > described.length) return salesforceError(400, 'STRING_TOO_LONG');
    }
    Object.assign(records.get(id), values);
    return new Response(null, { status: 204 });
  }

  function answer(request) {
    const { method, url, headers, body } = request;
    if (url.pathname === '/services/oauth2/token') return signIn(request);
    if (!tokens.has(headers.authorization?.replace('Bearer ', ''))) return salesforceError(401, 'INVALID_SESSION_ID');
    const call = `${method} ${url.pathname.replace(/^\/services\/data\/v\d+\.0/, '')}`;
    const [, , , id] = call.split('/');
    if (call === 'GET /sobjects/Opportunity/describe') return Response.json({ name: 'Opportunity', fields: FIELDS });
    if (call === `PATCH /sobjects/Opportunity/${id}`) return update(id, JSON.parse(body));
    if (call === 'POST /sobjects/ContentVersion') return addVersion(JSON.parse(body));
    if (call === `GET /sobjects/ContentVersion/${id}/VersionData`) {
      return new Response(documents.flatMap(({ versions }) => versions).find(({ Id }) => Id === id).bytes);
    }
    if (call !== 'GET /query') return salesforceError(404, 'NOT_FOUND', 'The requested resource does not exist');
    const found = query(url.searchParams.get('q'));
    return found
      ? Response.json({ totalSize: found.length, done: true, records: found })
      : salesforceError(400, 'MALFORMED_QUERY');
  }

  const server = await listen(async (request) => {
    const fault = await org.fault?.(request);
    return fault === undefined ? answer(request) : fault;
  });
  const org = {
    ...server,
    fault: null,
    env: { UNDERWRIGHT_SALESFORCE_URL: server.url },
    connection: { url: server.url, ...APP },
    records,
    endSessions: () => tokens.clear(),
    filesOn: (id) => documents.filter(({ on }) => on === id),
    /** Files are `{ name, bytes }`. */
    addOpportunity(Name, files = []) {
      const record = { Id: newId('006'), Name };
      records.set(record.Id, record);
      for (const { name, bytes } of files) {
        const about = { Title: name.replace(/\.\w+$/, ''), PathOnClient: name, FirstPublishLocationId: record.Id };
        addVersion({ ...about, VersionData: Buffer.from(bytes).toString('base64') });
      }
      return record;
    },
  };
  return org;
}
