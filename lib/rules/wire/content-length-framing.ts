import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import { specification, type Rule } from '@/lib/problems/rule';
import { HeaderFraming } from './header-framing';

const FOR_A_HOST = msg`Make the server start faster, or give its entry in Cline's settings a longer "timeout", in seconds. If the server already starts quickly, the trace of the previous start shows why Cline gave up.`;

export const contentLengthFraming: Rule = {
  id: 'content-length-framing',
  severity: 'error',
  message: msg`Messages on stdio have Content-Length headers`,
  fix: msg`Write and read each message as one line of JSON, with no header before it.`,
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
          report(msg`The server sent a Content-Length header, which MCP does not use on stdio.`);
        else
          report(
            msg`The client sent a Content-Length header, which an MCP server cannot read. Cline tries this after it gives up on its first attempt, for example when initialize takes over 10 seconds. Then it continues without the server.`,
            { fix: FOR_A_HOST },
          );
      },
    };
  },
};
