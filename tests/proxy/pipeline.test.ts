import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { parseTarget } from '@/lib/target/target';
import { TraceFile } from '@/proxy/store/trace-file';
import { HttpTap } from '@/proxy/tap/http-tap';
import { TapLog } from '@/proxy/tap/tap-log';
import { connect, defer, prepare, textOf } from '../support/connect';
import { openHost } from '../support/hosts';
import { legacyHandler, modernHandler, serve } from '../support/http-servers';
import { ROOT, scratchFolder, sdkServer } from '../support/paths';
import { reopened } from '../support/reopened';
import { sampleStep } from '../support/steps';

const STDIO_SERVER = [process.execPath, sdkServer('legacy')];
const urlOf = async (handler, path: string) => (await serve(handler, defer)).origin + path;

async function httpTap(url: string, steps = []) {
  const path = join(scratchFolder(defer), 'tap.jsonl');
  const log = new TapLog(() => new TraceFile(path, 'record'), expect.fail);
  const tap = new HttpTap(url, { target: parseTarget(url, []) }, log, steps);
  const { origin } = await serve(
    async (request, response) => tap.handle(request, await buffer(request), response),
    defer,
  );
  const close = () => tap.close().then(() => log.flush());
  defer(close);
  return { url: origin + new URL(url).pathname, path, close };
}

async function throughClient(words: string[]) {
  const { connection, call, trace } = prepare(words, {}, undefined, { steps: [sampleStep()] });
  await connection.restart();
  const add = async (a: number) => textOf(await call('add', { a, b: 0 }));
  return { add, close: () => connection.close(), path: trace.path };
}

async function throughTap(words: string[], path: string, closeTap = () => undefined) {
  const host = await openHost(words);
  defer(() => host.close());
  const add = async (a: number) =>
    (await host.callTool({ name: 'add', arguments: { a, b: 0 } })).content[0].text;
  return { add, close: () => host.close().then(closeTap), path };
}

async function throughHttpTap(endpoint: string) {
  const { url, path, close } = await httpTap(await urlOf(legacyHandler(), endpoint), [
    sampleStep(),
  ]);
  return throughTap([url], path, close);
}

test.each(
  Object.entries({
    'the client on stdio': () => throughClient(STDIO_SERVER),
    'the client with streams': async () => throughClient([await urlOf(legacyHandler(), '/mcp')]),
    'the client with JSON bodies': async () => throughClient([await urlOf(modernHandler(), '/')]),
    'the client on HTTP+SSE': async () => throughClient([await urlOf(legacyHandler(), '/sse')]),
    'the HTTP tap': () => throughHttpTap('/mcp'),
    'the HTTP tap on HTTP+SSE': () => throughHttpTap('/sse'),
    'the stdio tap': () => {
      const path = join(scratchFolder(defer), 'tap.jsonl');
      const tap = ['--import', 'tsx', join(ROOT, 'tests', 'support', 'tap-with-step.ts'), path];
      return throughTap([process.execPath, ...tap, ...STDIO_SERVER], path);
    },
  }),
)('a step can hold, change and answer a message of %s', async (_, open) => {
  const { add, close, path } = await open();
  expect([await add(1), await add(10), await add(30), await add(50)]).toEqual([
    '1',
    '20',
    'by a step',
    '51',
  ]);
  const order = [];
  await Promise.all([40, 41].map(async (a) => order.push(await add(a))));
  expect(order).toEqual(['41', '40']);
  await close();

  const trace = reopened(path);
  expect(trace.history.callsAbout('tools:add').map(({ last }) => last.status)).toEqual(
    Array(6).fill('ok'),
  );
  expect(trace.history.problems.current().filter(({ rule }) => rule.severity === 'error')).toEqual(
    [],
  );
  const events = readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse);
  const substitutions = events
    .filter(({ from, kind }) => from === 'inspector' && kind === 'frame')
    .map(({ parent, raw }) => [events.find(({ seq }) => seq === parent).raw, raw]);
  expect(substitutions).toEqual(
    [
      ['"a":10', '"a":20'],
      ['"a":30', 'by a step'],
      ['"text":"50"', '"text":"51"'],
    ].map((pair) => pair.map((part) => expect.stringContaining(part))),
  );
});

describe('the client and the HTTP tap record the same', () => {
  test.each([
    [401, '{"jsonrpc":"2.0","id":0,"error":{"code":-32001,"message":"No s3cret-key-1"}}'],
    [500, 'ok=0&api_key=s3cret-4 <a href="/back#access_token=s3cret-5">'],
    [502, '{"code":"BadGateway","access_token":"s3cret-2","see":"https://a.test/?key=s3cret-3"}'],
  ])('of a refusal with status %i', async (status, body) => {
    const url = await urlOf((_, response) => {
      const headers = { 'content-type': 'application/json', 'set-cookie': 'sid=s3cret-cookie' };
      response.writeHead(status, headers).end(body);
    }, '/mcp');
    const tap = await httpTap(url);
    const { traceText } = await connect([tap.url], {
      transport: 'http',
      protocol: 'legacy',
      headers: { 'x-api-key': 's3cret-key-1' },
    });
    await tap.close();

    const texts = [traceText(), readFileSync(tap.path, 'utf8').trim()];
    const [ofClient, ofTap] = texts.map((text) =>
      text
        .split('\n')
        .map(JSON.parse)
        .filter(({ from }) => from === 'server')
        .map(({ kind, raw, headers }) => [kind, raw ?? new Map(headers).get('set-cookie')]),
    );
    expect(ofTap).toEqual(ofClient);
    expect(ofTap).toEqual([
      ['http-response', 'sid=***'],
      ['http-body', body.replace(/s3cret-[\w-]+/g, '***')],
    ]);
    expect(texts.join()).not.toContain('s3cret');
  });
});
