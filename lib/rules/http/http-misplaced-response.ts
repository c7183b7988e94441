import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';

export const httpMisplacedResponse: Rule = {
  id: 'http-misplaced-response',
  severity: 'error',
  message: msg`A response came on the GET stream`,
  fix: msg`Send each response in answer to the POST that carried its request. The GET stream is for the server's own requests and notifications.`,
  sources: [specification('basic/transports#listening-for-messages-from-the-server')],
  watch: (report, run) => ({
    message({ event, request }) {
      if (!request || !event.sse || !run.isStreamable) return;
      const http = run.http.get(event.http);
      if (http?.method === 'GET' && !http.isResuming)
        report(
          msg`The response to ${request.method} came on a GET stream that does not resume an earlier stream.`,
        );
    },
  }),
};
