import { setTimeout as delay } from 'node:timers/promises';
import type { Target } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';
import type { Step } from '@/proxy/pipeline/pipeline';
import { readAnnouncements } from './announcements';
import { interceptStep } from './intercept-step';
import { RemoteInspector } from './remote-inspector';

const LOOK_EVERY_MS = 300;
/** How long a frozen inspector can delay the server's start. */
const MAX_START_WAIT_MS = 1000;

/**
 * Puts a tap under the control of the user's inspectors, both those that run now and those that start
 * later. Resolves once the rules that are set already are known, so that they catch the handshake.
 */
export async function tapStep(home: string, target: Target): Promise<Step> {
  const name = describeTarget(target);
  const inspectors = new Map<string, RemoteInspector>();
  const connectToNew = (): void => {
    for (const [address, { isClosed }] of inspectors) if (isClosed) inspectors.delete(address);
    for (const announced of readAnnouncements(home))
      if (!inspectors.has(announced.address))
        inspectors.set(announced.address, new RemoteInspector(announced, name));
  };
  connectToNew();
  setInterval(connectToNew, LOOK_EVERY_MS).unref();
  const waited = new AbortController();
  await Promise.race([
    Promise.all(Array.from(inspectors.values(), ({ ready }) => ready)),
    delay(MAX_START_WAIT_MS, undefined, { signal: waited.signal }),
  ]);
  waited.abort();
  return interceptStep(() => inspectors.values());
}
