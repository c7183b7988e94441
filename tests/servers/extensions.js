// Serves the apps and skills of a JSON file: { capabilities, tools, pages, results, reads }.
// `pages` are the skills of each page, and `reads` the result of resources/read for each URI.
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { greeting, send, serve, text } from './by-hand.js';

const {
  capabilities,
  tools,
  pages = [],
  results = {},
  reads = {},
} = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const unknown = ({ id, params }) =>
  void send({ id, error: { code: -32602, message: `Unknown: ${params.uri}` } });
let clientExtensions;

serve({
  initialize: ({ params }) => {
    clientExtensions = params.capabilities.extensions ?? {};
    return greeting(capabilities);
  },
  'tools/list': () => ({ tools }),
  'tools/call': ({ params }) =>
    text(JSON.stringify(clientExtensions[params.arguments.extension] ?? 'undeclared')),
  'resources/list': () => ({ resources: [] }),
  'resources/read': (request) => reads[request.params.uri] ?? unknown(request),
  'resources/directory/read': (request) => {
    const { uri, cursor } = request.params;
    if (!uri.startsWith('skill://')) return unknown(request);
    const resources = [{ uri: `${uri}/${cursor ?? 'a'}`, mimeType: 'inode/directory', name: 'a' }];
    return { nextCursor: cursor ? undefined : 'b', resources };
  },
  'skills/list': ({ params }) => {
    const page = Number(params?.cursor ?? 0);
    return { skills: pages[page], nextCursor: pages[page + 1] && String(page + 1) };
  },
  'skills/get': (request) => {
    const skill = pages.flat().find(({ uri }) => uri === request.params.uri);
    return skill ? { note: 'kept', skill } : unknown(request);
  },
  ...Object.fromEntries(Object.entries(results).map(([method, result]) => [method, () => result])),
});
