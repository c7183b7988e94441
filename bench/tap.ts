import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { createInterface } from 'node:readline';
import { startService } from '@/tests/support/cli';
import { serve } from '@/tests/support/http-servers';
import { CLI, scratchFolder, testServer, type Defer } from '@/tests/support/paths';
import { cleaningUp, compare, timed, type Measure } from './measure';

const CALLS = 2000;
const SERVER = [testServer('faulty.js'), 'healthy'];
const CALL = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/call',
  params: { name: 'go', arguments: { text: 'x'.repeat(200) } },
});

const CHUNK = `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: '晴天' } }] })}\n\n`;

type Call = () => Promise<unknown>;

/** The time of one call, and of a start up to the first answer, with and without the tap. */
export async function benchTap(): Promise<void> {
  await cleaningUp(async (defer) => {
    await printCalls('stdio', overStdio(SERVER, defer), overStdio(tapping(SERVER), defer));

    const { origin } = await serve((request, response) => {
      request
        .resume()
        .on('end', () => response.end('{"jsonrpc":"2.0","id":1,"result":{"content":[]}}'));
    }, defer);
    const { link } = await startService(['tap', origin, '--port', '0'], defer);
    const overHttp = (url: string) => async () =>
      (await fetch(url, { method: 'POST', body: CALL })).text();
    await printCalls('HTTP', overHttp(origin), overHttp(link));

    await printChunks(defer);

    const start =
      (args: readonly string[]): Measure =>
      () =>
        cleaningUp((later) => timed(() => overStdio(args, later)()));
    const empty: Measure = () => timed(() => once(spawn(process.execPath, ['-e', '']), 'exit'));
    for (const [title, server] of [
      ['Start to the first answer', SERVER],
      ["The same, on the SDK's server", ['bench/server.js']],
    ] as const)
      await compare(title, {
        tapped: start(tapping(server)),
        direct: start(server),
        'empty program': empty,
      });
  });
}

/** The time from a provider's write of one chunk until the host has read it. */
async function printChunks(defer: Defer): Promise<void> {
  let latest: ServerResponse;
  const { origin } = await serve((_, response) => {
    latest = response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.flushHeaders();
  }, defer);
  const { link } = await startService(['tap', '--model-api', origin, '--port', '0'], defer);
  const streamFrom = async (base: string): Promise<Measure> => {
    const { body } = await fetch(`${base}/chat/completions`, { method: 'POST', body: '{}' });
    const [provider, host] = [latest, body?.getReader()];
    defer(() => host?.cancel());
    return () => timed(async () => (provider.write(CHUNK), host?.read()));
  };
  const measures = { tapped: await streamFrom(link), direct: await streamFrom(origin) };
  await compare("A chunk of a model's stream", measures, CALLS);
}

function tapping(server: readonly string[]): string[] {
  return [CLI, 'tap', '--', process.execPath, ...server];
}

function overStdio(args: readonly string[], defer: Defer): Call {
  const env = { ...process.env, MCP_INSPECT_HOME: scratchFolder(defer) };
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: child.stdout });
  defer(() => (child.stdin.end(), once(child, 'close')));
  return () => (child.stdin.write(`${CALL}\n`), once(lines, 'line'));
}

function printCalls(transport: string, direct: Call, tapped: Call): Promise<void> {
  return compare(
    `A call over ${transport}`,
    { tapped: () => timed(tapped), direct: () => timed(direct) },
    CALLS,
  );
}
