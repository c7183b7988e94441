import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

const RETRY_MS = 50;

/** Resolves once something on this machine accepts connections at the URL's port. */
export async function waitForPort({ port, hostname }: URL, signal: AbortSignal): Promise<void> {
  const hosts = hostname === 'localhost' ? ['127.0.0.1', '::1'] : [hostname.replace(/[[\]]/g, '')];
  while (
    !(await Promise.all(hosts.map((host) => accepts(host, Number(port || 80))))).includes(true)
  ) {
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
