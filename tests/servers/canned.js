// Answers from a file that maps each method to the JSON text of its result, or of its error if
// that begins with a code. A tool call with no canned result gets its own line back.
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { greeting, serve, write } from './by-hand.js';

const canned = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const answers = Object.entries(canned).map(([method, result]) => [
  method,
  ({ id }) =>
    void write(
      `{"jsonrpc":"2.0","id":${id},"${result.startsWith('{"code":') ? 'error' : 'result'}":${result}}\n`,
    ),
]);

serve({
  initialize: () => greeting({ tools: {}, resources: {}, prompts: {} }),
  'resources/list': () => ({ resources: [] }),
  'prompts/list': () => ({ prompts: [] }),
  'resources/read': ({ params: { uri } }) => ({ contents: [{ uri, text: `read <${uri}>` }] }),
  ...Object.fromEntries(answers),
});
