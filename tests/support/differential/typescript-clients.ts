// Plays sessions to the two official TypeScript clients, over a transport in memory.
import * as second from '@modelcontextprotocol/client';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { deserializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { HANDSHAKES, PARAMS, type Session } from './sessions';

/** The request that failed, and the client's error. It is null if the client accepted everything. */
export type Refusal = { method: string; reason: string } | null;

const INFO = { name: 'c', version: '1' };
export const CAPABILITIES = { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} };

const CALLS = {
  ping: 'ping',
  'tools/list': 'listTools',
  'tools/call': 'callTool',
  'resources/list': 'listResources',
  'resources/templates/list': 'listResourceTemplates',
  'resources/read': 'readResource',
  'prompts/list': 'listPrompts',
  'prompts/get': 'getPrompt',
  'completion/complete': 'complete',
};

/** It parses each line as the SDK's stdio transport does. A line that is dropped fails its request. */
function transportFor({ results }: Session, parse) {
  const asked = new Set();
  const transport = {
    start: async () => undefined,
    close: async () => transport.onclose?.(),
    async send({ id, method }) {
      if (id === undefined) return;
      const result = results[method][asked.has(method) ? 1 : 0];
      asked.add(method);
      let message;
      try {
        message = parse(JSON.stringify({ jsonrpc: '2.0', id, result }));
      } catch (error) {
        message = { jsonrpc: '2.0', id, error: { code: -32700, message: `Dropped: ${error}` } };
      }
      queueMicrotask(() => transport.onmessage(message));
    },
  };
  return transport;
}

async function play(client, session: Session, parse): Promise<Refusal> {
  let method = HANDSHAKES[session.era];
  try {
    await client.connect(transportFor(session, parse));
    for (method of session.methods) await client[CALLS[method]](PARAMS[method]);
    return null;
  } catch (error) {
    return { method, reason: String(error).replace(/\s+/g, ' ').slice(0, 300) };
  } finally {
    await client.close();
  }
}

export function playToTypeScript1(session: Session) {
  // This is the client's default validator. Building it is slow, and most sessions never use it.
  let validator;
  const getValidator = (schema) =>
    (validator ??= new AjvJsonSchemaValidator()).getValidator(schema);
  const client = new FirstClient(INFO, { jsonSchemaValidator: { getValidator } });
  return play(client, session, deserializeMessage);
}

export function playToTypeScript2(session: Session) {
  const mode = session.era === 'modern' ? { pin: '2026-07-28' } : 'legacy';
  const options = { capabilities: CAPABILITIES, versionNegotiation: { mode } };
  const client = new second.Client(INFO, options);
  client.setRequestHandler('elicitation/create', () => ({ action: 'decline' }));
  client.setRequestHandler('roots/list', () => ({ roots: [] }));
  client.setRequestHandler('sampling/createMessage', () => ({
    model: 'm',
    role: 'assistant',
    content: { type: 'text', text: 'Yes.' },
  }));
  return play(client, session, second.deserializeMessage);
}
