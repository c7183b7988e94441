import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, testServer, type Defer } from './paths';

/** The words for a server that answers each method with the given JSON, or JSON text. */
export function cannedServer(results: Record<string, unknown>, defer: Defer) {
  const file = join(scratchFolder(defer), 'canned');
  const texts = Object.entries(results).map(([method, result]) => [
    method,
    typeof result === 'string' ? result : JSON.stringify(result),
  ]);
  writeFileSync(file, JSON.stringify(Object.fromEntries(texts)));
  return [testServer('canned.js'), file];
}

/** The canned list of one tool with these properties. */
export const toolWith = (properties: object, schema = {}, tool = {}) => ({
  'tools/list': {
    tools: [{ name: 'go', inputSchema: { type: 'object', properties, ...schema }, ...tool }],
  },
});

/** Definitions from `d0` to `d40`, each of which refers to the next more than once. */
export function doublingDefinitions() {
  return Object.fromEntries(
    Array.from({ length: 41 }, (_, level) => {
      const twice = Array(2).fill({ $ref: `#/$defs/d${level + 1}` });
      return [`d${level}`, level === 40 ? { type: 'number' } : { allOf: twice, anyOf: twice }];
    }),
  );
}
