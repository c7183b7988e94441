import { messageOf } from '@/lib/errors';
import { syntaxErrorIn } from '@/lib/json/text';
import { fixForUnreadable } from '@/lib/problems/advice';
import { specification, type Rule, type Sights } from '@/lib/problems/rule';
import { readSpoiledLine } from '@/lib/protocol/spoiled-line';

export const invalidJson: Rule = {
  id: 'invalid-json',
  severity: 'error',
  message: 'A message is not valid JSON',
  fix: fixForUnreadable(),
  sources: [specification('basic/index#messages')],
  watch: (report, run) => ({
    unreadFrame({ error }) {
      if (error) report(`${messageOf(error)}.`, { fix: fixForUnreadable(error) });
    },
    text({ event }) {
      const error = run.overHttp ? faultInStream(event) : faultInOutput(event);
      if (error) report(`${messageOf(error)}.`, { fix: fixForUnreadable(error) });
    },
  }),
};

function faultInOutput({ kind, raw }: Sights['text']['event']): unknown {
  const line = kind === 'stdout' ? readSpoiledLine(raw) : undefined;
  return line?.fault === 'unreadable' ? line.error : undefined;
}

function faultInStream(event: Sights['text']['event']): unknown {
  if (event.kind !== 'http-body' || !event.sse || event.raw === '') return undefined;
  return (event.sse.event ?? 'message') === 'message' ? syntaxErrorIn(event.raw) : undefined;
}
