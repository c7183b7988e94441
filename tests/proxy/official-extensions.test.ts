// The field tests compare these outputs, and many more, with the official Inspector's.
import { expect, test } from 'vitest';
import { runCli } from '../support/cli';
import { defer } from '../support/connect';
import { lastError } from '../support/official-cases';
import { appsServer, skill, skillsServer } from '../support/official-servers';

async function official(server: string[], flags: string) {
  const { code, stdout, stderr } = await runCli(
    ['--cli', ...server, '--method', ...flags.split(' ')],
    defer,
  );
  const lines = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { code, lines, error: code === 0 ? undefined : lastError(stderr).code };
}

test('--app-info describes each tool, and exits with 2 for a named tool that has no app', async () => {
  const { code, lines } = await official(appsServer(defer), 'tools/list --app-info');
  expect(code).toBe(0);
  expect(lines[1]).toMatchObject({ hasApp: true, visibility: ['app'], prefersBorder: false });
  expect(lines.find(({ toolName }) => toolName === 'missing').resourceError).toBe(
    'Unknown: ui://missing',
  );
  expect(await official(appsServer(defer), 'tools/call --tool-name plain --app-info')).toEqual({
    code: 2,
    lines: [{ hasApp: false, toolName: 'plain' }],
    error: 'no_app',
  });
});

test.each([
  ['', 'undeclared'],
  [' --advertise-apps', { mimeTypes: ['text/html;profile=mcp-app'] }],
])('only --advertise-apps declares the extension:%s', async (flag, declared) => {
  const call =
    'tools/call --tool-name full --tool-arg extension=io.modelcontextprotocol/ui --format json';
  const [{ result, appInfo }] = (await official(appsServer(defer), call + flag)).lines;
  expect(JSON.parse(result.content[0].text)).toEqual(declared);
  expect(appInfo.resourceUri).toBe('ui://full');
});

const dynamic = skill('made', ({ entry }) => (entry.resources = 'dynamic'));
const resized = skill('resized', ({ entry }) => entry.resources[1].size++);

test.each([
  [7, '--skill-catalog-max-skills 2', [skill('a'), resized, dynamic], 'verified failed incomplete'],
  [8, '--skill-catalog-max-bytes 1', [dynamic, skill('a')], 'unverifiable incomplete'],
  [9, '--require-digests', [skill('a'), dynamic], 'verified unverifiable'],
])('--verify exits with %i under %s', async (code, flags, skills, outcomes) => {
  const ours = await official(skillsServer(skills, defer), `skills/list --verify ${flags}`);
  expect([ours.code, ours.lines.map(({ outcome }) => outcome).join(' ')]).toEqual([code, outcomes]);
});
