import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';

export const DEFAULT_PORT = 6274;
const PORTS_TO_TRY = 100;

/** EACCES is how Windows refuses a port that Hyper-V has reserved. */
const PORT_UNAVAILABLE = ['EADDRINUSE', 'EACCES'];
const NO_IPV6 = ['EADDRNOTAVAIL', 'EAFNOSUPPORT'];

export interface Listening {
  port: number;
  servers: Server[];
}

/** With no port, takes the first free one from the default up. With no host, listens on loopback. */
export async function listen(
  port: number | undefined,
  host: string | undefined,
  prepare: (server: Server) => void,
  portFlag = '--port',
): Promise<Listening> {
  for (let tries = 0; ; tries++) {
    const wanted = port ?? DEFAULT_PORT + tries;
    try {
      return await listenOnPort(wanted, host, prepare);
    } catch (error) {
      if (!PORT_UNAVAILABLE.includes(codeOf(error) ?? '')) {
        // Only the page has --host, and only there can a host have been given.
        const fix =
          host === undefined
            ? msg`Check that a firewall or a sandbox lets programs listen on 127.0.0.1.`
            : msg`Give --host an address of this machine.`;
        throw new InputError(
          msg`Cannot listen on ${host ?? 'localhost'} (${messageOf(error)}). ${fix}`,
        );
      }
      if (port || tries === PORTS_TO_TRY) {
        throw new InputError(
          msg`Port ${wanted} is in use or reserved. Choose another with ${portFlag}, where 0 picks a free one.`,
        );
      }
    }
  }
}

async function listenOnPort(
  wanted: number,
  host: string | undefined,
  prepare: (server: Server) => void,
): Promise<Listening> {
  const bind = async (port: number, address: string): Promise<Server> => {
    const server = createServer();
    prepare(server);
    await once(server.listen(port, address), 'listening');
    return server;
  };
  const loopback = host === undefined || host === 'localhost';
  const first = await bind(wanted, loopback ? '127.0.0.1' : host);
  const { port } = first.address() as AddressInfo;
  if (!loopback) return { port, servers: [first] };
  try {
    // `localhost` may resolve to either address. Bind both, so that no other program gets the token.
    return { port, servers: [first, await bind(port, '::1')] };
  } catch (error) {
    if (NO_IPV6.includes(codeOf(error) ?? '')) return { port, servers: [first] };
    first.close();
    throw error;
  }
}
