import { msg } from '@/lib/i18n/text';
import type { HttpCause } from '../cause';

/** A body parser has read the request, so the TypeScript SDK finds nothing left to read. */
export const bodyAlreadyRead: HttpCause = ({ status, body = '', rpcMethod }) => {
  if (status !== 400) return undefined;
  const pass = (call: string): string =>
    msg`Pass the parsed body on: \`transport.${call}(req, res, req.body)\`.`;
  if (body.includes('stream is not readable')) {
    return {
      cause: msg`A body parser, such as express.json(), read the request before the SDK could (HTTP 400).`,
      fix: pass('handlePostMessage'),
    };
  }
  // The message was valid JSON if we could read its method.
  if (rpcMethod === undefined || !/Parse error: Invalid JSON"/.test(body)) return undefined;
  return {
    cause: msg`The server found no JSON in a request that had it (HTTP 400). Most likely a body parser, such as express.json(), read it before the SDK could.`,
    fix: pass('handleRequest'),
  };
};
