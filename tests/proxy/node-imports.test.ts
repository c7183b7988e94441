import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnoseExit } from '@/proxy/diagnosis/exit';
import { connect, defer } from '../support/connect';
import { rewrite } from '../support/fixes';
import { projectWith } from '../support/paths';
import { expectTranslated } from '../support/chinese';

const SERVE = `\nimport { serve } from ${JSON.stringify(new URL('../servers/by-hand.js', import.meta.url))};\nserve();`;
const FILE = 'packages/mcp/src/index.js';
const WORKSPACE = {
  'package.json': '{"workspaces":["packages/*"]}',
  'tsconfig.json': '{}',
  'packages/mcp/package.json': '{"name":"mcp","type":"module","dependencies":{"asked":"1"}}',
  'packages/mcp/tsconfig.json': '{"compilerOptions":{"paths":{"@/*":["./src/*"]}}}',
  'packages/mcp/src/lib/rates.js': 'export const rate = 1;',
  'packages/core/package.json':
    '{"name":"core","exports":"./dist/index.js","scripts":{"build":"tsc"}}',
  'packages/loose/package.json': '{"name":"loose"}',
  'node_modules/kit/package.json':
    '{"name":"kit","version":"2.0.1","type":"module","exports":{"./stdio":"./stdio.js"}}',
  'node_modules/kit/stdio.js': '',
};

function workspaceWith(files: Record<string, string>) {
  const cwd = projectWith({ ...WORKSPACE, ...files }, defer);
  mkdirSync(join(cwd, 'node_modules'), { recursive: true });
  symlinkSync(join(cwd, 'packages/core'), join(cwd, 'node_modules/core'), 'junction');
  return cwd;
}
const stateOf = async (cwd: string, file = FILE) => (await connect([file], { cwd })).state;

test("a TypeScript file gets its own package's aliases, and a host is told how to", async () => {
  const file = 'packages/mcp/src/main.ts';
  const cwd = workspaceWith({ [file]: `import '@/lib/rates.js';${SERVE}` });
  const { state, connection, trace } = await connect([file], { cwd });
  const tsconfig = join(cwd, 'packages/mcp/tsconfig.json');
  expect(state.status).toBe('Connected');
  expect(connection.transportConfig).toMatchObject({ env: [['TSX_TSCONFIG_PATH', tsconfig]] });
  expect(trace.history.problems.ofRule('needs-launcher')).toHaveLength(1);
});

test.each([
  ['"@/lib/rates.js"', /not a package, but an alias/],
  ['"core"', /"core" has not been built\. In .*core, run: npm run build/],
  ['"loose"', /your workspace's package.*not linked/],
  ['"asked"', /though the project lists it.*run: npm install$/],
  ['"./lib/ratez.js"', /Did you mean "rates"/],
  ['{ Server } from "kit/stdio"', /installed kit 2\.0\.1, "kit\/stdio" exports no "Server"/],
])('import %s', async (imported, said) => {
  const cwd = workspaceWith({ [FILE]: `import ${imported};` });
  expect((await stateOf(cwd)).diagnosis?.fix).toMatch(said);
});

test.each([
  ['kit/stdio.js', /Did you mean "(.+)"\?/, (meant) => meant],
  ['./lib/rates', /Add (\.js) to that import/, (ending) => `./lib/rates${ending}`],
  ['lib/rates.js', /write "(.+)" in place of "lib"/, (start) => `${start}/rates.js`],
])('the fix for import "%s" works', async (written, said, corrected) => {
  const cwd = workspaceWith({ [FILE]: `import "${written}";${SERVE}` });
  const [, advice] = said.exec((await stateOf(cwd)).diagnosis?.fix);
  rewrite(join(cwd, FILE), (text) => text.replace(written, corrected(advice)));
  expect((await stateOf(cwd)).status).toBe('Connected');
});

test.each([
  [
    "ERROR:    [Errno 10048] error while attempting to bind on address ('127.0.0.1', 8000): [winerror 10048] 通常每个套接字地址(协议/网络地址/端口)只允许使用一次。",
    'port is taken',
  ],
  ['OSError: [WinError 10048] ����ÿ���׽��ֵ�ַ', 'port is taken'],
  ['Error: listen EACCES: permission denied 127.0.0.1:8000', 'another port'],
  ['Gave up after 10048 rows', 'does not recognize the cause'],
  [`SyntaxError: Unexpected token 'x', "x" is not valid JSON`, 'does not recognize the cause'],
])('the last line %s', async (line, said) => {
  const launch = { command: 'server', args: [], cwd: '.', env: {} };
  const { fix } = await diagnoseExit({ exitCode: 1 }, { launch, output: [line], connected: false });
  expectTranslated(fix);
  expect(fix).toContain(said);
});
