import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { droppedHeader } from '@/lib/protocol/http-refusals';
import { headerIn } from '@/lib/protocol/transport';

// A client that falls back to the legacy era still connects, so no diagnosis would show this.
export const httpDroppedHeader: Rule = {
  id: 'http-dropped-header',
  severity: 'error',
  message: msg`A request header does not reach the server`,
  fix: msg`Configure each proxy or gateway in front of the server to forward the headers that start with Mcp-, unchanged.`,
  sources: [specification('basic/transports/streamable-http#request-metadata', '2026-07-28')],
  watch: (report, run) => ({
    message({ event, message, request }) {
      const refusal = stringAt(message.error, 'message');
      const http = refusal !== undefined && event.from === 'server' && run.http.get(event.http);
      if (!http || http.status !== 400) return;
      const name = droppedHeader(refusal, {
        header: (sent) => headerIn(http.requestHeaders, sent),
        rpcMethod: request?.method,
      });
      if (name && /^mcp-/i.test(name))
        report(msg`${name} was sent, but the server says that the header is missing.`);
    },
  }),
};
