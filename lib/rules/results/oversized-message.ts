import { msg } from '@/lib/i18n/text';
import { TYPESCRIPT_SDK } from '@/lib/problems/clients';
import type { Rule } from '@/lib/problems/rule';
import { formatBytes } from '@/lib/text/units';

const SDK_STDIO_BUFFER_BYTES = 10 * 1024 * 1024;

export const oversizedMessage: Rule = {
  id: 'oversized-message',
  severity: 'warning',
  message: msg`A message is too large for the stdio client of the TypeScript SDK`,
  fix: msg`Send less data in each message, or send a resource_link. A host built on that client drops the connection.`,
  sources: [TYPESCRIPT_SDK],
  watch: (report, run) => ({
    text({ event, size }) {
      if (event.kind === 'frame' && !run.overHttp && size > SDK_STDIO_BUFFER_BYTES)
        report(msg`The message is ${formatBytes(size)}, and the limit is 10 MiB.`);
    },
  }),
};
