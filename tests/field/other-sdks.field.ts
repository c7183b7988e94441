// A server on the Go SDK and one on the Java SDK. A real client confirms each fault, and each fix.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from 'vitest';
import { installed, programOnPath, run, runOrThrow } from '../support/installs';
import { projectWith } from '../support/paths';
import { pythonEnvironment } from '../support/python-environments';
import { checked } from './support/checked';
import { defer, test } from './support/field-test';

const GO_SDK = 'github.com/modelcontextprotocol/go-sdk/mcp@v1.8.0';
const COPY_JARS = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';
const LIST_RESOURCES = `
import sys, anyio
from mcp import ClientSession, StdioServerParameters, stdio_client
async def main():
    server = StdioServerParameters(command=sys.argv[1], args=sys.argv[2:])
    async with stdio_client(server) as streams, ClientSession(*streams) as client:
        await client.initialize()
        await client.list_resources()
anyio.run(main)
`;

const fixture = (...path: string[]) => join(import.meta.dirname, 'servers', ...path);

async function buildGo(source: string) {
  const go = programOnPath(['go'], 'Install Go.');
  const folder = await installed('go-server', [GO_SDK, source], async (cwd) => {
    writeFileSync(join(cwd, 'main.go'), source);
    await runOrThrow([go, 'mod', 'init', 'server'], { cwd });
    await runOrThrow([go, 'get', GO_SDK], { cwd });
    await runOrThrow([go, 'build', '-o', 'server.exe', '.'], { cwd });
  });
  return join(folder, 'server.exe');
}

async function listWithTypeScript1(command: string) {
  const client = new Client({ name: 'c', version: '1' });
  defer(() => client.close());
  await client.connect(new StdioClientTransport({ command }));
  return client.listTools();
}

test('the Go SDK writes true for a field of type any', async ({ need }) => {
  const source = readFileSync(fixture('go-sdk', 'main.go'), 'utf8');
  const calls = { forecast: { city: '杭州' }, store: { key: 'a', value: 1 } };
  const faulty = await need(() => buildGo(source));
  const tag = 'jsonschema:"What it holds"';
  expect(await checked([faulty], calls)).toMatchObject({
    passed: false,
    failedSteps: [],
    faults: [{ rule: 'boolean-schema', item: 'tool store', fix: expect.stringContaining(tag) }],
  });
  await expect(listWithTypeScript1(faulty)).rejects.toThrow('"value"');

  const fixed = await buildGo(source.replace('json:"value"', `json:"value" ${tag}`));
  expect(await checked([fixed], calls)).toMatchObject({ failedSteps: [], problems: [] });
  expect((await listWithTypeScript1(fixed)).tools).toHaveLength(2);
});

test('the Java SDK lists a URI that is none', async ({ need }) => {
  const java = await need(() => programOnPath(['java'], 'Install a JDK, 17 or later.'));
  const maven = await need(() => programOnPath(['mvn'], 'Install Maven.'));
  const { python } = await need(() => pythonEnvironment('mcp-1'));
  const pom = fixture('java-sdk', 'pom.xml');
  const jars = await installed('java-sdk', readFileSync(pom, 'utf8'), (cwd) => {
    cpSync(pom, join(cwd, 'pom.xml'));
    return runOrThrow([maven, '-q', '-B', COPY_JARS, '-DoutputDirectory=lib'], { cwd });
  });
  const commandFor = (source: string) => {
    const file = join(projectWith({ 'Server.java': source }, defer), 'Server.java');
    return [java, '-XX:TieredStopAtLevel=1', '-cp', join(jars, 'lib', '*'), file];
  };
  const source = readFileSync(fixture('java-sdk', 'Server.java'), 'utf8');
  const calls = { forecast: { city: '杭州' } };
  const uri = 'file:///my%20notes.txt';

  const faulty = commandFor(source);
  expect(await checked(faulty, calls)).toMatchObject({
    passed: false,
    failedSteps: [],
    problems: [{ rule: 'invalid-uri', fix: expect.stringContaining(uri) }],
  });
  expect((await run([python, '-c', LIST_RESOURCES, ...faulty])).stderr).toContain('valid URL');

  const fixed = commandFor(source.replace('my notes.txt', uri));
  const options = { flags: ['--protocol', 'legacy'] };
  expect(await checked(fixed, calls, options)).toMatchObject({ failedSteps: [], problems: [] });
  await runOrThrow([python, '-c', LIST_RESOURCES, ...fixed]);
});
