import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runCli } from '../support/cli';
import { commandIn } from '../support/fixes';
import { unusedPort } from '../support/http-servers';
import { npmProject, runOrThrow } from '../support/installs';
import { projectWith } from '../support/paths';
import { defer, test } from './support/field-test';

const PACKAGES = [
  '@modelcontextprotocol/sdk@1.32.3',
  '@nestjs/common@11.1.6',
  '@nestjs/core@11.1.6',
  'reflect-metadata@0.2.2',
  'rxjs@7.8.2',
  'typescript@5.9.3',
];
const COMPILING = {
  module: 'nodenext',
  target: 'es2022',
  rootDir: 'src',
  outDir: 'dist',
  noCheck: true,
};
const MAKE_SERVER = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
function make(answer: () => string) {
  const server = new McpServer({ name: 'sums', version: '1' });
  server.registerTool('go', { description: 'Goes.' }, () => ({ content: [{ type: 'text', text: answer() }] }));
  return server;
}
`;
const STDIO = "import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';\n";
const DONE = { code: 0, stdout: 'done\n' };

/** A project in the folder `app`, which finds the installed packages above it. */
async function projectOf(files: Record<string, string | object>) {
  const texts = Object.entries(files).map(([name, content]) => [
    `app/${name}`,
    typeof content === 'string' ? content : JSON.stringify(content),
  ]);
  const folder = projectWith(Object.fromEntries(texts), defer);
  const installed = await npmProject('typescript-projects', PACKAGES);
  symlinkSync(join(installed, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return join(folder, 'app');
}

const go = (cwd: string, file: string) => runCli(['call', file, 'go'], defer, { cwd });

/** Runs the command of a fix, in the folder that it names. */
function follow(fix: string) {
  const [, cwd, command] = /[Ii]n (\S+), (run: .+?)(?:\. Then.*)?$/m.exec(fix);
  return runOrThrow(commandIn(command), { cwd });
}

test('a workspace starts from its root, once it is linked and built as the fixes say', async ({
  need,
}) => {
  const cwd = await need(() =>
    projectOf({
      'package.json': { private: true, workspaces: ['packages/*'] },
      'packages/core/package.json': {
        name: '@sums/core',
        version: '1.0.0',
        type: 'module',
        exports: './dist/index.js',
        scripts: { build: 'tsc' },
      },
      'packages/core/tsconfig.json': { compilerOptions: COMPILING },
      'packages/core/src/index.ts': 'export const start: string = "do";',
      'packages/mcp/package.json': {
        name: 'mcp',
        type: 'module',
        dependencies: { '@sums/core': '*' },
      },
      'packages/mcp/tsconfig.json': { compilerOptions: { paths: { '@/*': ['./src/*'] } } },
      'packages/mcp/src/lib/end.ts': 'export const end: string = "ne";',
      'packages/mcp/src/index.ts': `import { start } from '@sums/core';
import { end } from '@/lib/end';
${STDIO}${MAKE_SERVER}await make(() => start + end).connect(new StdioServerTransport());`,
    }),
  );
  for (const said of ['npm install', 'has not been built']) {
    const { stderr } = await go(cwd, 'packages/mcp/src/index.ts');
    expect(stderr).toContain(said);
    await follow(stderr);
  }
  expect(await go(cwd, 'packages/mcp/src/index.ts')).toMatchObject(DONE);
});

test('NestJS is told to run its build, which then works', async ({ need }) => {
  const decorators = { experimentalDecorators: true, emitDecoratorMetadata: true };
  const cwd = await need(() =>
    projectOf({
      'package.json': { scripts: { build: 'tsc' }, dependencies: { '@nestjs/core': '11' } },
      'tsconfig.json': { extends: './base.json' },
      'base.json': { compilerOptions: { ...COMPILING, ...decorators } },
      'src/main.ts': `import 'reflect-metadata';
import { Injectable, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
${STDIO}${MAKE_SERVER}
@Injectable() class Words { last = 'done'; }
@Injectable() class Tools { constructor(readonly words: Words) {} }
@Module({ providers: [Words, Tools] }) class App {}
NestFactory.createApplicationContext(App, { logger: false }).then((app) =>
  make(() => app.get(Tools).words.last).connect(new StdioServerTransport()));`,
    }),
  );
  const { code, stderr } = await go(cwd, 'src/main.ts');
  expect([code === 0, stderr]).toEqual([false, expect.stringContaining('emits no such metadata')]);
  await follow(stderr);
  const [, compiled] = /compiled file, (.+)\.$/m.exec(stderr);
  expect(await go(cwd, compiled)).toMatchObject({ ...DONE, stderr: '' });
});

test('a file that serves Streamable HTTP passes a strict check', async ({ need }) => {
  const source = `import { createServer } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
${MAKE_SERVER}const port = ${await unusedPort()};
createServer(async (request, response) => {
  if (request.url !== '/mcp' || request.method !== 'POST') return response.writeHead(405).end();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await make(() => 'done').connect(transport);
  await transport.handleRequest(request, response);
}).listen(port, '127.0.0.1', () => console.log('MCP server listening on port ' + port));`;
  const cwd = await need(() => projectOf({ 'server.mts': source }));
  const { code, stdout } = await runCli(['check', '--strict', 'server.mts'], defer, { cwd });
  expect([stdout, code]).toEqual([expect.stringContaining('http, 2025-11-25'), 0]);
});
