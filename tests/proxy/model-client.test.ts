import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { ModelChoice } from '@/lib/model/choice';
import { Conversation } from '@/proxy/chat/conversation';
import type { Connection } from '@/proxy/connection/connection';
import { ModelClient, type ModelClientOptions } from '@/proxy/model/model-client';
import { Models } from '@/proxy/model/models';
import { Pipeline } from '@/proxy/pipeline/pipeline';
import { MODEL_KEY } from '../support/chat';
import { englishLeftIn } from '../support/chinese';
import { defer, faulty, prepare } from '../support/connect';
import { serve, unusedPort } from '../support/http-servers';
import { scratchFolder } from '../support/paths';
import { scriptedModel, STREAMS, type Scripted } from '../support/scripted-model';

const CHOICE = { api: 'chat-completions', name: 'scripted', toolStyle: 'native' } as const;
const HELLO = STREAMS['chat-completions']({ text: 'Hello there' });
const keyOf = (value: string) => ({ key: { value, from: 'MY_KEY' } });
const refuse =
  (status: number, body: string, headers = {}): Scripted =>
  (_, response) =>
    void response.writeHead(status, headers).end(body);

const englishIn = ({ diagnosis: { cause, fix } }) => englishLeftIn(cause) ?? englishLeftIn(fix);

function setEnv(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A conversation in a trace of its own, with no server. */
function clientOf(baseUrl: string, settings: Partial<ModelChoice & ModelClientOptions> = {}) {
  const { trace, traceText } = prepare(faulty('unused'));
  const connection = { trace, pipeline: new Pipeline(trace) } as Connection;
  const model = new ModelClient(
    { baseUrl, ...CHOICE, ...settings },
    { ...keyOf(MODEL_KEY), ...settings },
  );
  defer(() => model.close());
  const conversation = Conversation.begin(connection, { purpose: 'chat', title: 'Test' });
  const { signal } = new AbortController();
  const next = (system: string, description: string) => {
    conversation.say([{ type: 'text', text: 'Hi' }]);
    const tools = [{ name: 'add', description, schema: {} }];
    return { system, tools, messages: conversation.transcript.messagesFor(model.recordedUrl) };
  };
  return {
    traceText,
    /** With retries. */
    ask: (system = '', description = '') =>
      conversation.ask(next(system, description), { model, signal }),
    send: () => model.send(next('', ''), connection, { conversation: conversation.id, signal }),
  };
}

async function scripted(script: Scripted[], settings?: Parameters<typeof clientOf>[1]) {
  const { baseUrl, requests } = await scriptedModel(defer, ...script);
  return { requests, ...clientOf(baseUrl, settings) };
}

describe('a key', () => {
  test.each([MODEL_KEY, 'short-key'])(
    '%s is not recorded when the provider quotes it',
    async (key) => {
      const body = JSON.stringify({ error: { message: `Incorrect API key provided: ${key}` } });
      const { send, traceText } = await scripted(
        [refuse(401, body, { 'x-seen': key }), refuse(200, `data: ${body}\n\n`)],
        keyOf(key),
      );
      for (const { failure } of [await send(), await send()])
        expect(failure?.diagnosis.cause).toContain('refused the key from MY_KEY');
      expect(traceText()).not.toContain(key);
    },
  );

  test.each([
    ['//', '//me:p%40ss-word@', 'p@ss-word', `Basic ${btoa('me:p@ss-word')}`],
    ['/v1', '/v1?api-version=1&key=in-the-query', 'in-the-query', 'key=in-the-query'],
  ])(
    'in the base URL (%s as %s) is sent, and not recorded',
    async (part, replacement, secret, sent) => {
      const echo: Scripted = ({ path, headers }, response) =>
        void response.writeHead(401).end(`${secret} ${path} ${headers.authorization}`);
      const { baseUrl, requests } = await scriptedModel(defer, echo);
      const { send, traceText } = clientOf(baseUrl.replace(part, replacement), { key: undefined });
      expect((await send()).failure?.diagnosis.cause).toContain('credential in the base URL');
      expect(JSON.stringify(requests)).toContain(sent);
      for (const hidden of [secret, encodeURIComponent(secret), sent])
        expect(traceText()).not.toContain(hidden);
    },
  );

  test("that is only a placeholder does not change a call's arguments", async () => {
    const call = {
      id: 'a',
      function: { name: 'add', arguments: '{"error":"x","a":1234567890123456789}' },
    };
    const body = JSON.stringify({ choices: [{ message: { tool_calls: [call] } }] });
    const { send } = await scripted([refuse(200, body)], keyOf('123456'));
    expect((await send()).reply.calls[0]?.arguments).toBe(call.function.arguments);
  });

  test.each(['sk-one\ntwo', 'sk-密钥', 'sk-\u200bhidden'])(
    '%j is refused, and not quoted',
    (key) => {
      setEnv('MCP_INSPECT_API_KEY', key);
      const choice = { ...CHOICE, baseUrl: 'https://llm.test/v1' };
      const models = new Models(scratchFolder(defer), [choice]);
      expect(() => models.clientFor(choice)).toThrow(
        /^The key from MCP_INSPECT_API_KEY (?!.*sk-).*Copy the key again/,
      );
    },
  );

  test('does not follow a redirect', async () => {
    const other = await scriptedModel(defer, { text: 'Hello' });
    const { ask } = await scripted([
      refuse(307, '', { location: `${other.baseUrl}/chat/completions` }),
    ]);
    expect((await ask()).failure?.diagnosis.fix).toContain(`set the base URL to ${other.baseUrl}`);
    expect(other.requests).toEqual([]);
  });
});

describe('a retry', () => {
  test.each([
    ['a rate limit', 'Slow down', '0', 3],
    ['an empty balance', '余额不足', '0', 1],
    ['a long wait', 'Slow down', '60', 1],
  ])('after %s (%s, Retry-After: %s) makes %i requests', async (_, body, wait, count) => {
    const { ask, requests } = await scripted([refuse(429, body, { 'retry-after': wait })]);
    expect((await ask()).status).toBe('failed');
    expect(requests).toHaveLength(count);
  });

  test('is offered for a stream that breaks', async () => {
    const { send } = await scripted([
      (_, response) => void response.write(HELLO[0], () => response.destroy()),
    ]);
    const { failure } = await send();
    expect(englishIn(failure)).toBeUndefined();
    expect(failure).toMatchObject({
      diagnosis: { cause: expect.stringContaining('broke off') },
      retry: {},
    });
  });
});

describe('the network', () => {
  test('a stall names the variable that sets its limit', async () => {
    setEnv('MCP_INSPECT_MODEL_TIMEOUT_MS', '50');
    const { ask } = await scripted([(_, response) => void response.write(HELLO[0])]);
    const { failure } = await ask();
    expect(englishIn(failure)).toBeUndefined();
    expect(failure).toEqual({
      diagnosis: {
        cause: expect.stringContaining('sent nothing for 50 ms'),
        evidence: [expect.stringContaining('POST')],
        fix: expect.stringContaining('MCP_INSPECT_MODEL_TIMEOUT_MS=600000'),
      },
    });
    setEnv('MCP_INSPECT_MODEL_TIMEOUT_MS', '10m');
    await expect(scripted([])).rejects.toThrow('Give milliseconds');
  });

  test.each(['chat-completions', 'messages', 'responses'] as const)(
    'a whole %s reply is not held up by a response that stays open',
    async (api) => {
      const stream = STREAMS[api]({ text: 'Hello' }).join('');
      const { ask } = await scripted([(_, response) => void response.write(stream)], { api });
      expect(await ask()).toMatchObject({ status: 'done', reply: { text: 'Hello' } });
    },
  );

  test('a server that is not running is named', async () => {
    const host = `127.0.0.1:${await unusedPort()}`;
    const { failure } = await clientOf(`http://${host}/v1`).ask();
    expect(failure?.diagnosis.cause).toContain(`Nothing is listening at ${host}`);
    expect(englishIn(failure)).toBeUndefined();
    expect(failure?.retry).toBeUndefined();
  });

  test("the user's proxy carries requests, but not to loopback, and its refusal is named", async () => {
    const proxy = await serve((_, response) => response.end(HELLO.join('')), defer);
    proxy.server.on('connect', (_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
    for (const name of ['http_proxy', 'https_proxy']) setEnv(name, proxy.origin);
    setEnv('no_proxy', '');
    expect((await clientOf('http://llm.test/v1').ask()).reply.text).toBe('Hello there');
    expect((await (await scripted([{ text: 'Direct' }])).ask()).reply.text).toBe('Direct');
    const { failure } = await clientOf('https://llm.test/v1').ask();
    expect(failure?.diagnosis.cause).toMatch(/your HTTP proxy .* refuses to connect to llm.test/);
    expect(englishIn(failure)).toBeUndefined();
  });
});

test.each([
  ['claude-opus-5', [[], [0], [], [2], []]],
  ['deepseek-chat', [[], [0], [0, 1], [0, 1, 2], [0, 1, 2, 3]]],
])(
  '%s gets back only the thinking that is valid after tools or the system prompt change',
  async (name, turns) => {
    const { ask, requests } = await scripted([{ reasoning: 'So', text: 'Hello' }], {
      api: 'messages',
      name,
    });
    for (const [system, description] of ['a1', 'a1', 'a2', 'a2', 'b2'])
      await ask(system, description);
    const signed = requests.map(({ raw }) => (raw.match(/(?<=signed-)\d/g) ?? []).map(Number));
    expect(signed).toEqual(turns);
    expect(requests.at(-1)?.raw.match(/Hello/g)).toHaveLength(4);
  },
);
