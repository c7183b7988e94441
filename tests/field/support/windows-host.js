// A host that runs under Wine: it starts a command, calls the tool `go`, and stops the command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import process from 'node:process';
import { createInterface } from 'node:readline';

const [wayToStop, command, ...args] = process.argv.slice(2);
const server = spawn(command, args);
server.stderr.pipe(process.stderr);
const exited = once(server, 'exit');
const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

async function ask(id, method, params) {
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  return (await answers.next()).value;
}

const clientInfo = { name: 'host', version: '1' };
await ask(1, 'initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
process.stdout.write(
  `${await ask(2, 'tools/call', { name: 'go', arguments: { city: '杭州' } })}\n`,
);
if (wayToStop === 'kill') server.kill();
else server.stdin.end();
[process.exitCode] = await exited;
