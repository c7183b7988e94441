// HTTP servers on the official SDKs, as source text, so that a test can apply a fix to it.
import { expect } from 'vitest';
import { runCli } from '../../support/cli';
import { unusedPort } from '../../support/http-servers';
import { nodeProjectWith, projectWith } from '../../support/paths';
import { defer } from './field-test';
import { listening } from './nginx';

const PRELUDE = `
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import express from 'express';
import { z } from 'zod';

function createServer() {
  const server = new McpServer({ name: 'echo', version: '1' });
  const inputSchema = {
    text: z.string().describe('Any text.'),
    ms: z.number().optional().describe('How long to wait.'),
  };
  server.registerTool('count', { description: 'Counts characters.', inputSchema }, async ({ text, ms }) => {
    await delay(ms);
    return { content: [{ type: 'text', text: text.length + ' characters' }] };
  });
  return server;
}
`;

export const STATELESS = `
const app = express();
app.use(express.json());
app.post('/mcp', async (req, res) => {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await createServer().connect(transport);
  await transport.handleRequest(req, res, req.body);
});
app.get('/mcp', (req, res) => res.sendStatus(405));
`;

export const STATEFUL = `
const app = express();
app.use(express.json());
const transports = {};
app.all('/mcp', async (req, res) => {
  const id = req.headers['mcp-session-id'];
  if (id && !transports[id]) return res.status(404).send('Session not found');
  const transport = transports[id] ?? new StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (made) => (transports[made] = transport),
  });
  if (!id) await createServer().connect(transport);
  await transport.handleRequest(req, res, req.body);
});
`;

export const SSE = `
const app = express();
app.use(express.json());
const transports = {};
app.get('/sse', async (req, res) => {
  const transport = new SSEServerTransport('/messages', res);
  transports[transport.sessionId] = transport;
  await createServer().connect(transport);
});
app.post('/messages', async (req, res) => {
  const transport = transports[req.query.sessionId];
  if (!transport) return res.status(400).send('No transport found for sessionId');
  await transport.handlePostMessage(req, res, req.body);
});
`;

export async function startExpress(source: string) {
  const port = await unusedPort();
  const text = `${PRELUDE}${source}\napp.listen(${port}, '127.0.0.1');`;
  const cwd = nodeProjectWith({ 'server.js': text }, defer);
  return listening([process.execPath, 'server.js'], port, { cwd });
}

const PYTHON_CLASSES = {
  'mcp-1': 'from mcp.server.fastmcp import FastMCP as Server',
  'mcp-2': 'from mcp.server.mcpserver import MCPServer as Server',
};

/**
 * Starts a Python server. `settings` are keyword arguments for the place where that SDK takes them.
 * With `app`, which is code that defines `app`, uvicorn's own command serves that.
 */
export async function startPython(
  { sdk, python }: { sdk: string; python: string },
  {
    imports = '',
    settings = '',
    transport = 'streamable-http',
    app = '',
    flags = [] as string[],
  } = {},
) {
  const port = await unusedPort();
  const all = `port=${port}, ${settings}`;
  const source = `${PYTHON_CLASSES[sdk] ?? 'from fastmcp import FastMCP as Server'}
${imports}
mcp = Server("echo", ${sdk === 'mcp-1' ? all : ''})
@mcp.tool()
def count(text: str) -> str:
    """Counts characters."""
    return f"{len(text)} characters"
${app || `mcp.run(transport="${transport}", ${sdk === 'mcp-1' ? '' : all})`}
`;
  const cwd = projectWith({ 'server.py': source }, defer);
  const words = app
    ? ['-m', 'uvicorn', 'server:app', '--port', `${port}`, ...flags]
    : ['server.py'];
  const env = { ...process.env, FASTMCP_CHECK_FOR_UPDATES: 'off' };
  return listening([python, ...words], port, { cwd, env });
}

/** Calls the servers' tool. `said` is all that the program told on stderr. */
export async function call(url: string, { text = 'abc', ms = 0, flags = [] as string[] } = {}) {
  const input = JSON.stringify({ text, ...(ms && { ms }) });
  const { code, stdout, stderr } = await runCli(
    ['call', url, 'count', '--args', '-', ...flags],
    defer,
    {
      input,
      env: { NO_COLOR: '1' },
    },
  );
  return { code, said: stderr, worked: code === 0 && stdout.includes(`${text.length} characters`) };
}

export async function expectWorking(...given: Parameters<typeof call>) {
  const { worked, said } = await call(...given);
  expect({ worked, said }).toEqual({
    worked: true,
    said: expect.not.stringMatching(/error|warning/),
  });
}

/** The piece of code in a fix that starts with these words. */
export function codeIn(said: string, start: string) {
  const pieces = [...said.matchAll(/`([^`]+)`/g)].map(([, code]) => code);
  const code = pieces.find((piece) => piece.startsWith(start));
  expect(code, said).toBeDefined();
  return code;
}
