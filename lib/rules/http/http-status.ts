import { numberAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { isModern } from '@/lib/protocol/versions';

export const httpStatus: Rule = {
  id: 'http-status',
  severity: 'error',
  message: 'An HTTP response has the wrong status',
  fix: 'Answer a request with 200, a notification or a response with 202, and a GET with a stream or 405.',
  sources: [
    specification('basic/transports#sending-messages-to-the-server'),
    specification('basic/transports/streamable-http', '2026-07-28'),
  ],
  watch: (report, run) => ({
    httpResponse({ method, carried, hasSession, acceptsStream, status = 0 }) {
      if (!run.isStreamable) return;
      const isAccepted = status < 300;
      if (isAccepted && status !== 202 && (carried === 'notification' || carried === 'response'))
        report(`A ${carried} was accepted with ${status}, not 202.`);
      if (isAccepted && status !== 200 && carried === 'request')
        report(`A request was answered with ${status}, which carries no response.`);
      // The other refusals of a GET are about the session or the client, not the stream.
      if (method === 'GET' && acceptsStream && status === 404 && !hasSession)
        report('The GET for a stream got 404, not 405.');
    },
    message({ event, message }) {
      const status = run.http.get(event.http)?.status;
      const isUnknown = numberAt(message.error, 'code') === METHOD_NOT_FOUND;
      if (isUnknown && status === 200 && !event.sse && isModern(run.version))
        report('An unknown method was refused with 200, not 404.', {
          fix: 'Send "Method not found" with the status 404.',
        });
    },
  }),
};
