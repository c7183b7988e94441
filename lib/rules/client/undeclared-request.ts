import { msg } from '@/lib/i18n/text';
import { at, stringAt } from '@/lib/json/value';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { whenTapped } from './tapped';

const CAPABILITY = /^(tools|prompts|resources)\//;

export const undeclaredRequest: Rule = {
  id: 'undeclared-request',
  severity: 'hint',
  message: msg`The client used a capability that the server did not declare`,
  fix: msg`Some hosts, such as Qwen Code, ask anyway. "Method not found" is the right answer, and the server needs no change.`,
  sources: [specification('basic/lifecycle#operation'), HOST_SOURCES.qwenCode],
  watch: whenTapped((report, run) => ({
    message({ event, message, kind }) {
      if (event.from !== 'client' || kind !== 'request' || !run.serverCapabilities) return;
      const method = stringAt(message.method) ?? '';
      const capability = CAPABILITY.exec(method)?.[1];
      if (capability && !at(run.serverCapabilities, capability))
        report(
          msg`The client sent ${quoted(method)}, though the server declares no ${capability}.`,
          { path: ['method'] },
        );
    },
  })),
};
