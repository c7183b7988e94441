import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { PYTHON_SDK } from '@/lib/problems/clients';
import { specification, type Rule } from '@/lib/problems/rule';
import { missingServerCapability } from '@/lib/protocol/needed-capabilities';

const FOR_LOGGING = msg`The SDK is the cause: ctx.info() and similar methods send logs, but the SDK does not declare logging. Log to stderr instead: add "import logging" and logging.basicConfig(level=logging.INFO), and change await ctx.info(…) to logging.info(…).`;

export const undeclaredBySdk: Rule = {
  id: 'undeclared-by-sdk',
  severity: 'warning',
  message: msg`The Python SDK sent a notification that it did not declare`,
  fix: msg`The SDK is the cause, because it writes the capabilities. A host may ignore the notification. Remove the call that sends it, or silence this rule.`,
  sources: [specification('basic/lifecycle#operation'), PYTHON_SDK],
  watch: (report, run) => ({
    message({ event, message }) {
      const method = stringAt(message.method) ?? '';
      const missing = missingServerCapability(method, run.serverCapabilities);
      if (missing && event.from === 'server' && run.isFastMcp)
        report(msg`The server sent ${method} without declaring ${missing}.`, {
          fix: missing === 'logging' ? FOR_LOGGING : undefined,
        });
    },
  }),
};
