import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { APPS_SDK } from './sources';

/** Only the SDK can see when a handler is set, and it warns of this. */
const WARNING = /"(\w{1,40})" handler registered after connect\(\)/;

export const viewLateHandler: Rule = {
  id: 'view-late-handler',
  severity: 'warning',
  message: msg`A view sets a handler too late, and may miss its input or result`,
  fix: msg`Set the handler before app.connect(). With useApp of React, set it in onAppCreated.`,
  sources: [APPS_SDK],
  watch: (report) => ({
    viewReport({ level, raw }) {
      const event = level === 'warn' ? WARNING.exec(raw)?.[1] : undefined;
      if (event)
        report(msg`It set on${event} after its handshake, and a host sends that only once.`);
    },
  }),
};
