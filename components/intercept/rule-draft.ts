import { InputError } from '@/lib/errors';
import { msg, t } from '@/lib/i18n/text';
import { SAMPLE_ERROR, SAMPLE_RESULT } from '@/lib/intercept/bodies';
import type { InterceptRule, Side } from '@/lib/intercept/schemas';
import { tryParseJson } from '@/lib/json/text';
import { at } from '@/lib/json/value';
import { MAX_RULE_DELAY_MS } from '@/lib/limits';
import { formatDuration } from '@/lib/text/units';

export const CHOICES = {
  hold: msg`Hold it`,
  delay: msg`Delay it`,
  error: msg`Give an error`,
  result: msg`Give a fixed result`,
};

/** A rule as its form holds it. What was typed for one choice is kept while another is chosen. */
export interface RuleDraft {
  filter: string;
  side: Side;
  choice: keyof typeof CHOICES;
  seconds: string;
  error: string;
  result: string;
}

const BLANK: RuleDraft = {
  filter: 'method:tools/call',
  side: 'request',
  choice: 'hold',
  seconds: '5',
  error: SAMPLE_ERROR,
  result: SAMPLE_RESULT,
};

export function draftOf(rule: InterceptRule | undefined): RuleDraft {
  if (!rule) return BLANK;
  const { filter, side, action } = rule;
  const draft = { ...BLANK, filter, side };
  if (action.type === 'hold') return draft;
  if (action.type === 'delay')
    return { ...draft, choice: 'delay', seconds: String(action.ms / 1000) };
  const choice = isError(action.body) ? 'error' : 'result';
  return { ...draft, choice, [choice]: action.body };
}

export function ruleOf(draft: RuleDraft): InterceptRule {
  const { filter, side, choice, seconds } = draft;
  if (choice === 'hold') return { filter, side, action: { type: 'hold' } };
  if (choice !== 'delay') return { filter, side, action: { type: 'answer', body: draft[choice] } };
  const ms = Number(seconds.normalize('NFKC')) * 1000;
  if (ms > 0 && ms <= MAX_RULE_DELAY_MS) return { filter, side, action: { type: 'delay', ms } };
  throw new InputError(
    msg`The delay must be a number of seconds, over 0 and up to ${MAX_RULE_DELAY_MS / 1000}.`,
  );
}

export function describeRule({ side, action }: InterceptRule): string {
  const isRequest = side === 'request';
  if (action.type === 'hold') return isRequest ? t`Hold requests` : t`Hold responses`;
  if (action.type === 'delay') {
    const time = formatDuration(action.ms);
    return isRequest ? t`Delay requests by ${time}` : t`Delay responses by ${time}`;
  }
  if (isError(action.body))
    return isRequest ? t`Answer requests with an error` : t`Replace responses with an error`;
  return isRequest ? t`Answer requests with a result` : t`Replace responses with a result`;
}

function isError(body: string): boolean {
  return at(tryParseJson(body), 'error') !== undefined;
}
