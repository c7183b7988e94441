import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { describeRpcError } from '@/lib/protocol/message';
import { excerpt } from '@/lib/text/plain';
import { DISCOVERY } from './sources';

export const viewUnreadable: Rule = {
  id: 'view-unreadable',
  severity: 'error',
  message: msg`The server does not give a tool's view`,
  fix: msg`Serve a resource at exactly the address that the tool names. If there is one, fix the error of its handler, such as a file that was not built.`,
  sources: [DISCOVERY],
  watch: (report) => ({
    viewRead({ uri, error }) {
      // view-uri reports any other address.
      if (error !== undefined && uri.startsWith('ui://'))
        report(msg`resources/read was answered with ${excerpt(describeRpcError(error), 300)}.`, {
          path: ['error'],
        });
    },
  }),
};
