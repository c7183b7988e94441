import { english, msg } from '@/lib/i18n/text';
import type { HttpCause } from '../cause';

const PER_CLIENT = msg`Create the McpServer inside the request handler, next to its transport, and not once at startup.`;

/** One McpServer of the TypeScript SDK is connected to a second transport. */
export const sharedServer: HttpCause = ({ status, body = '', probes = [] }) => {
  if (status !== 500) return undefined;
  if (body.includes(english`Already connected to a transport`)) {
    return {
      cause: msg`The server connects one McpServer to each new transport, but it can have only one at a time (HTTP 500).`,
      fix: PER_CLIENT,
    };
  }
  if (probes.length === 0 || probes.some((probe) => probe.status !== 500)) return undefined;
  return {
    cause: msg`The server answered the first request, and fails each later one with HTTP 500.`,
    fix: msg`Look for the error in its log. In TypeScript, the usual cause is one McpServer or one stateless transport that is reused for every request. ${PER_CLIENT}`,
  };
};
