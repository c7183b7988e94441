// A host that runs under Wine. It calls `go`, then saves each given text and calls until the answer changes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';

const [file, texts, command, ...args] = process.argv.slice(2);
const tap = spawn(command, args);
const exited = once(tap, 'exit');
const answers = createInterface({ input: tap.stdout })[Symbol.asyncIterator]();
const watching = new Promise((resolve) =>
  tap.stderr.on('data', (text) => String(text).includes('Watching') && resolve()),
);
tap.stderr.pipe(process.stderr);

let id = 0;
async function ask(method, params) {
  tap.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
  return JSON.parse((await answers.next()).value).result;
}
const call = async () => (await ask('tools/call', { name: 'go', arguments: {} })).content[0].text;

const clientInfo = { name: 'host', version: '1' };
await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
tap.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
const results = [await call()];
await watching;
for (const text of texts.split('|')) {
  writeFileSync(file, text);
  let result;
  do await delay(300);
  while ((result = await call()) === results.at(-1) || result.includes('still restarting'));
  results.push(result);
}
process.stdout.write(JSON.stringify(results));
tap.stdin.end();
[process.exitCode] = await exited;
