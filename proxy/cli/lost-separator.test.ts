import { afterAll, expect, test, vi } from 'vitest';
import { loadCommand } from './program';
import { tell } from './terminal';
import { withServer } from './with-server';

// Test files share their worker's modules. A module that another file has loaded would miss these
// mocks, and one that is loaded here would keep them.
vi.hoisted(() => vi.resetModules());
afterAll(() => {
  for (const path of ['./with-server', './terminal', 'which']) vi.doUnmock(path);
  vi.resetModules();
});

vi.mock('./with-server');
vi.mock('./terminal');
vi.mock('which', () => ({
  default: { sync: (word) => (/^(?:node|echo|reboot|srv|\.\/srv)$/.test(word) ? word : null) },
}));

/** The server and the operands that a command line parses to. */
async function read(line: string) {
  const [name, ...argv] = line.split(' ');
  const { module, command } = await loadCommand(name);
  await module.run(command.configureOutput({ writeErr: tell }), argv);
  const [{ target, operands }] = vi.mocked(withServer).mock.lastCall;
  return { target, operands };
}

test.each([
  'list -- node s.js',
  'list tools --json -- uv run main.py --verbose',
  'list tools -- srv',
  'list prompts -- s.ts --verbose',
  'ping --timeout 5 -e A=1 --cwd=. -- npx -y some-server .',
  'ping -- docker run -i -e KEY image',
  'ping -- npm start -- --stdio',
  'ping -- ./srv --flag',
  'call add a=1 b=2 -- uv run main.py',
  'call echo --args {} -- node s.js',
  'call add -- ./srv',
  'call add a=1 -- python3.12 -m weather',
  'prompt review -- node s.js',
  'read users://7/profile -- node s.js',
  'read file:///a.py -- node s.js',
  'send tools/list -- node s.js',
  'send x/y {"a":1} -- node s.js',
])('%s means the same without its --', async (line) => {
  expect(await read(line.replace(' -- ', ' '))).toEqual(await read(line));
});

test.each([
  ['list srv tools --json', ['srv'], ['tools']],
  ['call srv node a=1', ['srv'], ['node', 'a=1']],
  ['call ./missing node', ['./missing'], ['node']],
  ['call s.py python', ['s.py'], ['python']],
  ['call sevrer reboot', ['sevrer'], ['reboot']],
  ['call --demo node', [], ['node']],
  ['call node -- uv run main.py', ['uv', 'run', 'main.py'], ['node']],
  ['send srv tools/list', ['srv'], ['tools/list']],
])('%s keeps its meaning', async (line, target, operands) => {
  expect(await read(line)).toEqual({ target, operands });
});

test.each([
  'list node s.js --json',
  'list node s.js tools',
  'list s.ts data',
  'ping uv run main.py --transport stdio',
  'ping node s.js --jsno',
  'call add node s.js a=1',
  'call add a=1 srv',
  'call say text=please reboot node s.js',
  'read https://example.com/a node s.js',
])("%s is refused, with the advice to write '--'", async (line) => {
  await expect(read(line)).rejects.toThrow("write '--' with the quotes");
});

test.each(['list s.ts --verbose', 'call add srv'])("%s is told of '--'", async (line) => {
  vi.mocked(tell).mockClear();
  await read(line).catch(() => undefined);
  expect(vi.mocked(tell).mock.calls.join()).toContain("write '--' with the quotes");
});
