// The server of every benchmark. Its argument is the number of tools to add. Each result begins with its number.
import { Buffer } from 'node:buffer';
import process from 'node:process';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const server = new McpServer({ name: 'bench', version: '1' }, { capabilities: { logging: {} } });
let calls = 0;
const result = (filler = '') => ({
  content: [{ type: 'text', text: `result-${++calls}. ${filler}` }],
});
const add = (name, work) => server.registerTool(name, { description: 'Does some work.' }, work);

/** A square BMP in base64, whose colour differs in each call, so that no browser has it cached. */
function bitmap(side) {
  const file = Buffer.alloc(26 + side * side * 3, calls);
  file.write('BM');
  for (const [index, field] of [file.length, 0, 26, 12].entries())
    file.writeUInt32LE(field, 2 + 4 * index);
  for (const [index, field] of [side, side, 1, 24].entries())
    file.writeUInt16LE(field, 18 + 2 * index);
  return file.toString('base64');
}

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
add('return_chinese', () => result(`${'一段中文的文本。'.repeat(4)}12\n`.repeat(100_000)));
// The same JSON is both the text and the structure, as the specification advises.
add('return_objects', () => {
  const items = Array.from({ length: 70_000 }, (_, id) => ({
    id,
    name: `item ${id}`,
    price: id / 4,
    tags: ['new', 'red'],
  }));
  const structuredContent = { title: `result-${++calls}.`, items };
  return {
    content: [{ type: 'text', text: JSON.stringify(structuredContent) }],
    structuredContent,
  };
});
add('return_image', () => ({
  content: [...result().content, { type: 'image', mimeType: 'image/bmp', data: bitmap(1580) }],
}));
for (let index = 0; index < Number(process.argv[2] ?? 0); index++)
  add(`${index % 2 ? 'odd' : 'zero'}_${index}`, () => result());

await server.connect(new StdioServerTransport());
