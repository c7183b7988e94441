import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Trace } from '@/proxy/store/trace';
import { markAsWriting, releaseTrace } from '@/proxy/store/trace-writers';
import { JoinedTraces } from '@/proxy/timeline/joined-traces';
import { runCli } from '../support/cli';
import { defer } from '../support/connect';
import {
  hostSession,
  listedTool,
  lostToolSession,
  prefixed,
  storedTap,
  textResult,
} from '../support/host-session';
import { scratchFolder } from '../support/paths';

test("log finds a model tap's servers, takes named ones, and leads back from a server's", async () => {
  const [home, elsewhere] = [scratchFolder(defer), scratchFolder(defer)];
  const { model, server } = lostToolSession(home);
  const copy = join(elsewhere, 'server.jsonl');
  copyFileSync(server, copy);
  const [found, named, ofServer, swapped, twoModels] = await Promise.all([
    runCli(['log', model], defer, { home }),
    runCli(['log', model, '--with', copy, '--filter', 'problem:tool-not-offered'], defer, { home }),
    runCli(['log', server], defer, { home }),
    runCli(['log', server, '--with', model], defer),
    runCli(['log', model, '--with', model], defer),
  ]);
  expect(found.stderr).toBe(`With the trace of shop: ${server}\n`);
  expect(found.stdout).toMatch(
    /turns both.*\[tool-not-offered\]\n +Fix: .*↳ shop: 查询订单, tools\/call 3 .*Inferred.*returned: 已发货\n.*given: <result>已发货/s,
  );
  expect(named.stderr).toBe(`With the trace of shop: ${copy}\n`);
  expect(named.stdout.match(/→ +model/g)).toHaveLength(1);
  expect(named.stdout).toContain('[tool-not-offered]');
  expect(ofServer.stderr).toContain(model);
  expect([swapped.code, twoModels.code]).toEqual([1, 1]);
  expect(swapped.stderr).toContain('is not the trace of a model tap');
  expect(twoModels.stderr).toContain("is not the trace of a server's tap");
});

test('live traces gain a server that starts later, and lose a finding that turns out wrong', async () => {
  const home = scratchFolder(defer);
  const [weather, alerts] = [listedTool('weather', 'Forecasts.'), listedTool('alerts', 'Warns.')];
  const session = hostSession();
  const [modelPath, serverPath] = [storedTap(home, 1), storedTap(home, 2)];
  session.ask([listedTool('shell', 'Runs.')]);
  const trace = new Trace(session.model.save(modelPath), 'read');
  const joined = await JoinedTraces.of(trace, home);
  defer(() => (joined.close(), trace.close(), releaseTrace(serverPath)));
  const rulesFound = async () => {
    session.model.save(modelPath);
    trace.read({ isGrowing: true });
    await joined.update();
    return trace.history.problems.current().map(({ rule }) => rule.id);
  };
  expect([await rulesFound(), joined.related]).toEqual([[], []]);

  const server = session.startServer([weather, alerts]);
  server.save(serverPath);
  markAsWriting(serverPath);
  session.wait(600_000);
  const [id] = session.ask(prefixed([weather]), [['s__weather', {}]]);
  expect(await rulesFound()).toEqual(['tool-not-offered']);
  expect(joined.serverSides(2)).toMatchObject([{ link: 'awaited' }]);

  server.call('weather', {}, textResult('Sunny.'));
  server.save(serverPath);
  session.give(id, 'Sunny.');
  session.ask(prefixed([weather, alerts]));
  expect(await rulesFound()).toEqual([]);
  expect(trace.history.row(2).severity).toBeUndefined();
  expect(joined.serverSides(2)).toMatchObject([{ link: 'arguments', sent: { outcome: 'Sunny.' } }]);

  // Withdrawing the finding changed a row, which counts as news once.
  await joined.update();
  server.add({ from: 'server', kind: 'stderr', raw: 'Still here.' });
  server.save(serverPath);
  expect(await joined.update()).toBe(false);
  server.send('tools/call', { name: 'alerts' });
  server.save(serverPath);
  expect(await joined.update()).toBe(true);
});
