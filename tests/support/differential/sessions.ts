// Sessions in which a server does everything right. The differential tests change their answers.
import { PNG } from '../rule-events';

export type Era = 'legacy' | 'modern';

export interface Session {
  name: string;
  era: Era;
  /** What a client asks for after the handshake, in order. */
  methods: string[];
  /** By method, the first result and then the one for each later request, such as a next page. */
  results: Record<string, [first: unknown, later?: unknown]>;
  /** The method whose first result is there to be changed. */
  subject: string;
}

export const HANDSHAKES = { legacy: 'initialize', modern: 'server/discover' };
export const PARAMS = {
  'tools/call': { name: 'go' },
  'resources/read': { uri: 'notes://a' },
  'prompts/get': { name: 'go' },
  'completion/complete': {
    ref: { type: 'ref/prompt', name: 'go' },
    argument: { name: 'city', value: '' },
  },
};

const _meta = { 'example.com/key': 1 };
const icons = [{ src: 'https://example.com/a.png', sizes: ['48x48'], theme: 'dark' }];
const about = { name: 'go', title: 'Go', description: 'Goes.', icons, _meta };
const annotations = { audience: ['user'], priority: 0.5, lastModified: '2026-01-12T15:00:58Z' };
const resource = { ...about, uri: 'notes://a', mimeType: 'text/plain', size: 5, annotations };
const text = { type: 'text', text: '你好', annotations, _meta };
const contents = [
  { uri: 'notes://a', mimeType: 'text/plain', text: 'A', _meta },
  { uri: 'file:///a.png', mimeType: 'image/png', blob: PNG },
];
const blocks = [
  text,
  { type: 'image', mimeType: 'image/png', data: PNG },
  { type: 'audio', mimeType: 'audio/wav', data: 'AAAA' },
  { type: 'resource_link', ...resource },
  ...contents.map((one) => ({ type: 'resource', resource: one })),
];
const schema = {
  type: 'object',
  properties: {
    city: { type: 'string', description: 'A city.', pattern: '^\\w+$' },
    days: { type: 'array', items: { $ref: '#/$defs/Day' } },
    note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
  },
  required: ['city'],
  $defs: { Day: { type: 'integer', minimum: 1 } },
};
const other = { $id: 'https://example.com/a', type: 'object', maxProperties: 0 };
const structuredContent = { city: 'Oslo', days: [1, 2], note: null };
const tool = { name: 'go', description: 'Goes.', inputSchema: { type: 'object' } };
const serverInfo = {
  name: 's',
  title: 'S',
  version: '1',
  websiteUrl: 'https://example.com',
  icons,
};
const capabilities = {
  tools: { listChanged: true },
  resources: { subscribe: true },
  prompts: {},
  logging: {},
  completions: {},
  experimental: { trial: {} },
  extensions: { 'com.example/trial': {} },
};
const form = {
  type: 'object',
  properties: { age: { type: 'integer', minimum: 1 }, nick: { type: 'string', maxLength: 9 } },
  required: ['age'],
};
const inputRequests = {
  form: { method: 'elicitation/create', params: { message: 'Who?', requestedSchema: form } },
  link: {
    method: 'elicitation/create',
    params: { mode: 'url', message: 'Sign in.', url: 'https://example.com/in' },
  },
  model: {
    method: 'sampling/createMessage',
    params: { messages: [{ role: 'user', content: text }], maxTokens: 9 },
  },
  roots: { method: 'roots/list' },
};

/** `results` maps each method to its first result. The last method is the subject, by default. */
function session(name: string, era: Era, results: object, subject?: string): Session {
  const handshake =
    era === 'legacy'
      ? { protocolVersion: '2025-11-25', capabilities, serverInfo, instructions: 'Go.' }
      : {
          supportedVersions: ['2026-07-28'],
          capabilities,
          _meta: { 'io.modelcontextprotocol/serverInfo': serverInfo },
        };
  const inEra = (method, result) => {
    const hints = /list|read|discover/.test(method) && { ttlMs: 0, cacheScope: 'private' };
    return era === 'legacy' ? result : { resultType: 'complete', ...hints, ...result };
  };
  const empty = { tools: [], resources: [], resourceTemplates: [], prompts: [], content: [text] };
  const all = Object.entries({ [HANDSHAKES[era]]: handshake, ...results });
  return {
    name: `${name} (${era})`,
    era,
    methods: Object.keys(results),
    results: Object.fromEntries(
      all.map(([method, result]) => [method, [inEra(method, result), inEra(method, empty)]]),
    ),
    subject: subject ?? all.at(-1)[0],
  };
}

/** A tool with this `outputSchema` is listed, and returns this value. */
export function outputSession(era: Era, outputSchema, value, subject = 'tools/call') {
  const results = {
    'tools/list': { tools: [{ ...tool, outputSchema }] },
    'tools/call': { content: [{ type: 'text', text: 'Done.' }], structuredContent: value },
  };
  return session(
    subject === 'tools/list' ? 'an output schema' : 'an output',
    era,
    results,
    subject,
  );
}

function sessionsOf(era: Era) {
  const calling = (name, result, listed = tool, subject?) =>
    session(name, era, { 'tools/list': { tools: [listed] }, 'tools/call': result }, subject);
  const listing = (method, key, item) =>
    session(method, era, { [method]: { [key]: [item], nextCursor: 'next', _meta } });
  const described = {
    ...about,
    inputSchema: schema,
    annotations: { title: 'Go', readOnlyHint: true },
    execution: { taskSupport: 'forbidden' },
  };
  return [
    session('the handshake', era, {}),
    calling('a tool', { content: [text] }, described, 'tools/list'),
    outputSession(era, schema, structuredContent, 'tools/list'),
    outputSession(era, schema, structuredContent),
    session(
      'two output schemas',
      era,
      {
        'tools/list': {
          tools: [
            // It is never called, so it is frozen: nothing in it will be changed.
            Object.freeze({ ...tool, name: 'other', outputSchema: other }),
            { ...tool, outputSchema: { type: 'object', properties: { city: { type: 'string' } } } },
          ],
        },
        'tools/call': { content: [text], structuredContent },
      },
      'tools/list',
    ),
    calling('a result', { content: blocks, structuredContent, isError: false, _meta }),
    calling(
      'an error result',
      { content: [text], structuredContent, isError: true },
      { ...tool, outputSchema: schema },
    ),
    listing('resources/list', 'resources', resource),
    listing('resources/templates/list', 'resourceTemplates', {
      ...about,
      uriTemplate: 'notes://a/{id}',
      mimeType: 'text/plain',
      annotations,
    }),
    listing('prompts/list', 'prompts', {
      ...about,
      arguments: [{ name: 'city', title: 'City', description: 'A city.', required: true }],
    }),
    session('a resource', era, { 'resources/read': { contents } }),
    session('a prompt', era, {
      'prompts/get': {
        description: 'Goes.',
        messages: blocks.map((content) => ({ role: 'user', content })),
      },
    }),
    session('a completion', era, {
      'completion/complete': { completion: { values: ['Oslo'], total: 1, hasMore: false } },
    }),
    era === 'legacy'
      ? session('a ping', era, { ping: {} })
      : calling('a round of input', {
          resultType: 'input_required',
          inputRequests,
          requestState: 'a',
        }),
  ];
}

export const SESSIONS = [...sessionsOf('legacy'), ...sessionsOf('modern')];
