// Tells how it was started: its folder, its arguments, PYTHONPATH, and the variables named MY_…
import process from 'node:process';
import { serve, text } from './by-hand.js';

const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^MY_|^PYTHONPATH$/.test(name)),
);
const report = {
  name: 'report',
  description: 'Tells how it was started.',
  inputSchema: { type: 'object' },
};

serve({
  'tools/list': () => ({ tools: [report] }),
  'tools/call': () =>
    text(JSON.stringify({ cwd: process.cwd(), args: process.argv.slice(2), env })),
});
