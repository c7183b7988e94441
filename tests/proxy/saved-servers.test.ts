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

async function withSavedOpen() {
  const home = projectWith({ 'servers.json': fileWith({ A: '1' }) }, defer);
  const path = join(home, 'servers.json');
  const cli = await startCli(['天气', '--port', '0'], defer, { home });
  const { ask, connections } = await openBridge(cli, defer);
  await expect.poll(() => connections()?.[0]?.status).toBe('Connected');
  const [{ id, spec }] = connections();
  return {
    ask,
    connections,
    id,
    seen: (await ask('savedServers')).output[0],
    editByHand: (env: object) => writeFileSync(path, fileWith(env)),
    entries: () => JSON.parse(readFileSync(path, 'utf8')).mcpServers,
    save: async (input: object) =>
      (await ask('saveServer', { name: '天气', spec: { ...spec, timeoutMs: 9000 }, ...input }))
        .output,
  };
}

test.each(['a connection', 'the start page'])(
  'saving from %s replaces only the edit that the user was asked about',
  async (place) => {
    const { id, seen, save, editByHand, entries } = await withSavedOpen();
    const from = place === 'a connection' ? { connection: id } : { seen };
    const asked = { question: expect.stringContaining('changed elsewhere') };
    editByHand({ A: '1', B: '2' });
    const first = await save(from);
    expect(entries().天气.env).toEqual({ A: '1', B: '2' });
    expect(first).toMatchObject(asked);
    expect(await save({ ...from, name: 'new', formerName: '天气' })).toMatchObject(asked);
    expect((await save({ ...from, name: 'other' })).question).toContain('Replace the saved server');

    editByHand({ A: '1', C: 3 });
    const second = await save({ ...from, confirmed: first.token });
    expect(second).toMatchObject(asked);
    await save({ ...from, confirmed: second.token });
    expect(entries().天气).toEqual({ demo: true, env: { A: '1' }, timeoutMs: 9000 });
  },
);

test("the start page asks before it replaces a connection's unsaved changes", async () => {
  const { ask, connections, id, seen, save } = await withSavedOpen();
  await ask('restart', { connection: id, spec: { ...seen.spec, env: { A: 'tried' } } });
  const refusal = await save({ seen, connects: true });
  expect(connections()[0].spec.env).toEqual({ A: 'tried' });
  expect(refusal.question).toContain('unsaved changes (env)');
  await save({ seen, connects: true, confirmed: refusal.token });
  expect(connections().map(({ spec }) => spec.env)).toEqual([{ A: '1' }]);
});

test('a protocol that is saved as auto stays auto', async () => {
  const { ask, connections, id, save } = await withSavedOpen();
  await ask('switchProtocol', { connection: id, protocol: 'legacy' });
  await save({ connection: id, connects: true });
  await ask('close', { connection: id });
  await ask('openSaved', { name: '天气' });
  expect(connections().map(({ spec }) => spec.protocol)).toEqual([undefined]);
});
