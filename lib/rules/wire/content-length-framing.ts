import { HOST_SOURCES } from '@/lib/problems/host-sources';
import { specification, type Rule } from '@/lib/problems/rule';
import { HeaderFraming } from './header-framing';

const FOR_A_HOST =
  'Make the server start faster, or give its entry in Cline\'s settings a longer "timeout", in seconds. If it starts quickly, the trace of the start before this one shows why Cline gave up.';

export const contentLengthFraming: Rule = {
  id: 'content-length-framing',
  severity: 'error',
  message: 'Messages on stdio have Content-Length headers',
  fix: 'Write each message as one line of JSON, with no header before it. Read them in the same way.',
  sources: [specification('basic/transports#stdio'), HOST_SOURCES.cline],
  watch(report, run) {
    const framing = new HeaderFraming();
    let isReported = false;
    return {
      text({ event: { kind, from, raw } }) {
        if (isReported || run.overHttp || run.version || kind === 'stderr') return;
        if (!framing.covers(from, raw, false)) return;
        isReported = true;
        if (from === 'server')
          report('The server sent a Content-Length header, which MCP does not have.');
        else
          report(
            'The client sent a Content-Length header, which an MCP server cannot read. Cline tries this after it has given up on a first start, as when initialize takes over 10 seconds. Then it goes on without the server.',
            { fix: FOR_A_HOST },
          );
      },
    };
  },
};
