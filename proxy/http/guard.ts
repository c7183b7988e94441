import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { credentialFor } from '@/lib/bridge/address';
import { msg } from '@/lib/i18n/text';
import { isSameSecret } from '@/proxy/secrets';

export interface GuardOptions {
  /** Undefined only under `--no-token`. */
  token: string | undefined;
  /** The name given to `--host`. */
  host: string | undefined;
}

export interface Refusal {
  status: 401 | 403;
  reason: string;
}

export class Guard {
  constructor(private readonly options: GuardOptions) {}

  /** Applies to every request. Refuses cross-origin requests and DNS rebinding. */
  checkSource({ headers }: IncomingMessage): Refusal | undefined {
    const host = headers.host?.toLowerCase() ?? '';
    const name = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?$/.exec(host)?.slice(1).join('') ?? '';
    if (name !== 'localhost' && !isIP(name) && name !== this.options.host?.toLowerCase()) {
      return {
        status: 403,
        reason: msg`This host name is not allowed. Use localhost, or start mcp-inspect with --host and the name.`,
      };
    }
    const { origin } = headers;
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
      return { status: 403, reason: msg`Requests from other origins are not allowed.` };
    }
    return undefined;
  }

  /** Applies to all but static files. A browser's WebSocket can set only the subprotocol header. */
  checkToken({ headers }: IncomingMessage): Refusal | undefined {
    const { token } = this.options;
    if (token === undefined) return undefined;
    const presented =
      headers['sec-websocket-protocol'] ?? headers.authorization?.replace(/^Bearer /, '') ?? '';
    if (isSameSecret(presented, credentialFor(token))) return undefined;
    return {
      status: 401,
      reason: msg`The token is missing or wrong. Open the link that mcp-inspect printed.`,
    };
  }
}
