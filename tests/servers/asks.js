// Its tool sends the requests in its `requests` argument all at once, whatever the client has
// declared, and returns the responses. It agrees to the version in its first argument, if any.
import process from 'node:process';
import { greeting, send, serve, text } from './by-hand.js';

let call;

serve({
  initialize: ({ params }) => ({
    ...greeting(),
    protocolVersion: process.argv[2] ?? params.protocolVersion,
  }),
  'tools/call': ({ id, params: { arguments: given } }) => {
    call = { id, expected: given.requests.length, responses: [] };
    given.requests.forEach((request, index) => send({ id: `ask-${index}`, ...request }));
  },
  response: ({ result, error }) => {
    if (call.responses.push(result ?? error) === call.expected)
      send({ id: call.id, result: text(JSON.stringify(call.responses)) });
  },
});
