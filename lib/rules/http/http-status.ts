import { msg } from '@/lib/i18n/text';
import { numberAt } from '@/lib/json/value';
import type { HttpFacts } from '@/lib/problems/http-facts';
import { specification, type Report, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND, UNSUPPORTED_VERSION } from '@/lib/protocol/error-codes';
import { isModern } from '@/lib/protocol/versions';
import { quoted } from '@/lib/text/plain';

/** In 2026-07-28, each of these errors requires a specific HTTP status. */
const STATUS_OF_ERROR = new Map([
  [METHOD_NOT_FOUND, { status: 404, refused: msg`An unknown method` }],
  [-32020, { status: 400, refused: msg`A header that does not match the body` }],
  [UNSUPPORTED_VERSION, { status: 400, refused: msg`An unsupported protocol version` }],
]);

/** Other error statuses for a GET are caused by the client, or come from a gateway. */
const WRONG_FOR_GET = [400, 404, 500, 501];
const FIX_FOR_GET = msg`Pass GET to the transport too, or answer it with 405. In Express: \`app.get('/mcp', (req, res) => res.sendStatus(405))\`, with your own path.`;

export const httpStatus: Rule = {
  id: 'http-status',
  severity: 'error',
  message: msg`An HTTP response has the wrong status`,
  fix: msg`Answer a request with 200, a notification or a response with 202, and a GET with a stream or 405.`,
  sources: [
    specification('basic/transports#sending-messages-to-the-server'),
    specification('basic/transports/streamable-http', '2026-07-28'),
  ],
  watch(report, run) {
    const checkGet = watchRefusedGet(report);
    return {
      httpResponse(http) {
        if (!run.isStreamable) return;
        const { carried, status = 0 } = http;
        if (status < 300 && status !== 202 && needsNoAnswer(http))
          report(
            carried === 'response'
              ? msg`A response was accepted with ${status}, not 202.`
              : msg`A notification was accepted with ${status}, not 202.`,
          );
        if (status < 300 && status !== 200 && carried === 'request')
          report(msg`A request was answered with ${status}, which carries no response.`);
        checkGet(http);
      },
      text({ event }) {
        const http = event.kind === 'http-body' && run.isStreamable && run.http.get(event.http);
        if (http && http.status === 202 && needsNoAnswer(http))
          report(msg`A 202 response has the body ${quoted(event.raw)}, but must have no body.`, {
            fix: msg`Send 202 with no body: \`res.status(202).end()\` in Express, or \`Response(status_code=202)\` in FastAPI.`,
          });
      },
      message({ event, message }) {
        const expected = STATUS_OF_ERROR.get(numberAt(message.error, 'code') ?? 0);
        if (!expected || event.from !== 'server' || event.sse || !isModern(run.version)) return;
        if (run.http.get(event.http)?.status === 200)
          report(msg`${expected.refused} was refused with 200, not ${expected.status}.`, {
            fix: msg`Send this error with the status ${expected.status}.`,
          });
      },
    };
  },
};

function needsNoAnswer({ carried }: HttpFacts): boolean {
  return carried === 'notification' || carried === 'response';
}

/**
 * A server rightly refuses the GET of a session that has ended. So a refusal counts only once a
 * POST of the same session, sent after the GET, has been accepted. Either response may come first.
 */
function watchRefusedGet(report: Report): (http: HttpFacts) => void {
  let refused: HttpFacts | undefined;
  let accepted: HttpFacts | undefined;
  return (http) => {
    const { method, acceptsStream, isResuming, session, status = 0 } = http;
    if (method === 'POST' && status < 300 && http.seq > (accepted?.seq ?? -1)) accepted = http;
    if (method === 'GET' && acceptsStream && !isResuming && WRONG_FOR_GET.includes(status)) {
      if (session === undefined && status === 404)
        report(msg`The GET for a stream got ${status}, not 405.`, { fix: FIX_FOR_GET });
      else refused = http;
    }
    if (!refused || !accepted || accepted.seq < refused.seq) return;
    if (accepted.session === refused.session) {
      const got = refused.status ?? 0;
      report(
        refused.session === undefined
          ? msg`The GET for a stream got ${got}, not 405.`
          : msg`The GET for the stream of a live session got ${got}, not 405.`,
        { fix: FIX_FOR_GET },
      );
    }
    refused = undefined;
  };
}
