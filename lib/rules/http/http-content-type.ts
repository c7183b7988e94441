import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

const STREAM = 'text/event-stream';

export const httpContentType: Rule = {
  id: 'http-content-type',
  severity: 'error',
  message: msg`An HTTP response has the wrong content type`,
  fix: msg`Answer a request as application/json or ${STREAM}, and a GET as ${STREAM} or with 405.`,
  sources: [specification('basic/transports#sending-messages-to-the-server')],
  watch(report, run) {
    return {
      httpResponse({ method, status, mediaType, acceptsStream }) {
        const isWrong = method === 'GET' && acceptsStream && status === 200 && mediaType !== STREAM;
        if (isWrong && run.isStreamable)
          report(
            mediaType
              ? msg`The GET for a stream got ${quoted(mediaType)}.`
              : msg`The GET for a stream got no Content-Type.`,
          );
      },
      message({ event, request }) {
        const { status, mediaType } = run.http.get(event.http) ?? {};
        if (request && event.from === 'server' && status === 200)
          if (mediaType !== STREAM && mediaType !== 'application/json')
            report(
              mediaType
                ? msg`A response came with ${quoted(mediaType)}.`
                : msg`A response came with no Content-Type.`,
            );
      },
    };
  },
};
