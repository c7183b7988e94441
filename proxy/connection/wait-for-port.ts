import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

const RETRY_MS = 50;

/**
 * Resolves to the address once something on this machine accepts connections at its port. The
 * address is asked for anew each time, as a server may take another port than it did before.
 */
export async function waitForPort(address: () => string, signal: AbortSignal): Promise<string> {
  for (;;) {
    const { port, hostname, href } = new URL(address());
    const hosts =
      hostname === 'localhost' ? ['127.0.0.1', '::1'] : [hostname.replace(/[[\]]/g, '')];
    if ((await Promise.all(hosts.map((host) => accepts(host, Number(port || 80))))).includes(true))
      return href;
    await delay(RETRY_MS, undefined, { signal });
  }
}

async function accepts(host: string, port: number): Promise<boolean> {
  const socket = connect(port, host);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
