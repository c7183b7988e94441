import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { syntaxErrorIn } from '@/lib/json/text';
import { fixForUnreadable } from '@/lib/problems/advice';
import { specification, type Rule, type RuleInputs } from '@/lib/problems/rule';
import { HeaderFraming } from './header-framing';

export const invalidJson: Rule = {
  id: 'invalid-json',
  severity: 'error',
  message: msg`A message is not valid JSON`,
  fix: fixForUnreadable(),
  sources: [specification('basic/index#messages')],
  watch(report, run) {
    const reportError = (error: unknown): void => {
      if (error) report(`${messageOf(error)}.`, { fix: fixForUnreadable(error) });
    };
    const framing = new HeaderFraming();
    let isFraming = false;
    return {
      unreadFrame({ error }) {
        if (!isFraming) reportError(error);
      },
      strayLine({ raw, corrupted }) {
        if (framing.covers('server', raw, Boolean(run.version))) return;
        if (corrupted?.fault === 'unreadable') reportError(corrupted.error);
      },
      text({ event }) {
        if (run.overHttp) reportError(faultInStream(event));
        else if (event.from === 'client')
          isFraming = framing.covers('client', event.raw, Boolean(run.version));
      },
    };
  },
};

function faultInStream(event: RuleInputs['text']['event']): unknown {
  if (event.kind !== 'http-body' || !event.sse || event.raw === '') return undefined;
  return (event.sse.event ?? 'message') === 'message' ? syntaxErrorIn(event.raw) : undefined;
}
