import { readdirSync } from 'node:fs';
import pidtree from 'pidtree';
import { Workspace } from '@/proxy/connection/workspace';
import { Driver } from '@/proxy/driver/driver';
import { scratchFolder, testServer } from '@/tests/support/paths';
import { cleaningUp } from './measure';

const [CALLS, RESTARTS, REPORTS] = [100_000, 200, 5];

/** Calls and restarts on one connection. File handles are counted in /dev/fd, so this needs a POSIX system. */
export function soak(): Promise<void> {
  return cleaningUp(async (defer) => {
    const workspace = new Workspace(scratchFolder(defer));
    defer(() => workspace.closeAll());
    const connection = workspace.open({
      target: { kind: 'file', path: testServer('faulty.js'), args: ['healthy'] },
      watch: false,
    });
    const driver = new Driver(connection);
    for (let restarts = 1; restarts <= RESTARTS; restarts++) {
      await connection.restart();
      for (let call = 0; call < CALLS / RESTARTS; call++)
        await driver.request('tools/call', { name: 'go', arguments: { call } });
      if (restarts % (RESTARTS / REPORTS) !== 0) continue;
      if (!globalThis.gc) throw new Error('The soak needs --expose-gc. Run npm run bench soak.');
      globalThis.gc();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
      console.log(
        `Soak, ${(restarts * CALLS) / RESTARTS} calls and ${restarts} restarts: heap ${megabytes(heapUsed)}; index and buffers ${megabytes(arrayBuffers)}; ${readdirSync('/dev/fd').length} file handles; ${(await pidtree(process.pid)).length} processes`,
      );
    }
  });
}
