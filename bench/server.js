// The server of every benchmark. Its argument is the number of tools to add. Each result begins with its number.
import process from 'node:process';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const server = new McpServer({ name: 'bench', version: '1' }, { capabilities: { logging: {} } });
let calls = 0;
const result = (filler = '') => ({
  content: [{ type: 'text', text: `result-${++calls}. ${filler}` }],
});
const add = (name, work) => server.registerTool(name, { description: 'Does some work.' }, work);

add('trivial', () => result());
for (const count of [100, 100_000, 1_000_000]) {
  add(`notify_${count}`, async () => {
    for (let sent = 0; sent < count; sent++)
      await server.sendLoggingMessage({ level: 'info', data: `line ${sent}` });
    return result();
  });
}
for (const megabytes of [10, 50, 100])
  add(`return_${megabytes}_mb`, () => result(`${'x'.repeat(98)}\n`.repeat(megabytes * 10_000)));
for (let index = 0; index < Number(process.argv[2] ?? 0); index++)
  add(`${index % 2 ? 'odd' : 'zero'}_${index}`, () => result());

await server.connect(new StdioServerTransport());
