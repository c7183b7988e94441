import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openBridge } from '../support/bridge';
import { runCli, startCli } from '../support/cli';
import { defer } from '../support/connect';
import { projectWith } from '../support/paths';

const fileWith = (env: object) =>
  JSON.stringify({ mcpServers: { 天气: { demo: true, env }, other: { demo: true } } });

test('a server that is opened by its name follows its entry, and loses no change', async () => {
  const home = projectWith({ 'servers.json': fileWith({ A: '1' }) }, defer);
  const path = join(home, 'servers.json');
  const cli = await startCli(['天气', '--port', '0', '-e', 'B=2'], defer, { home });
  const { ask, connections } = await openBridge(cli, defer);
  await expect.poll(() => connections()?.[0]?.status).toBe('Connected');
  const expectOnly = (env: object, saved: object | undefined) =>
    expect(connections().map((open) => [open.spec.env, open.saved])).toEqual([[env, saved]]);
  expectOnly({ A: '1', B: '2' }, { name: '天气', unsaved: ['env'], isOutdated: false });

  writeFileSync(path, fileWith({ A: 'by hand' }));
  await ask('openSaved', { name: '天气' });
  await ask('renameServer', { name: '天气', newName: '__proto__' });
  expectOnly({ A: '1', B: '2' }, { name: '__proto__', unsaved: ['env'], isOutdated: true });
  await ask('openSaved', { name: '__proto__', reverts: true });
  await ask('switchProtocol', { connection: connections()[0].id, protocol: 'legacy' });
  expectOnly({ A: 'by hand' }, { name: '__proto__', unsaved: [], isOutdated: false });

  const { message } = await ask('renameServer', { name: '__proto__', newName: 'other' });
  expect(message).toContain('Choose another name');
  await ask('duplicateServer', { name: 'other' });
  await ask('duplicateServer', { name: 'other' });
  await ask('forgetServer', { name: '__proto__' });
  expectOnly({ A: 'by hand' }, undefined);
  const { mcpServers } = JSON.parse(readFileSync(path, 'utf8'));
  expect(Object.keys(mcpServers)).toEqual(['other', 'other copy', 'other copy 2']);
});

test('a saved name takes no arguments', async () => {
  const home = projectWith({ 'servers.json': fileWith({}) }, defer);
  expect(await runCli(['--no-open', '天气', 'extra'], defer, { home })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is a saved server, so it takes no "extra"'),
  });
});
