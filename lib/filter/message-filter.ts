import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { RowFields } from '@/lib/session/rows';
import type { Interception } from '@/lib/trace/events';
import type { RowSource } from './operators';
import { parseFilter, type Condition } from './parse-filter';
import { containing } from './text-test';

type Side = Interception['side'];

/** A message on its way, as its History row would show it. */
export interface PassingMessage extends Pick<
  RowFields,
  'method' | 'name' | 'id' | 'size' | 'status'
> {
  /** The request's text, and then the response's if there is one. */
  texts: string[];
}

const REQUEST_KEYS = ['method', 'name', 'id', 'size'];
/** The operators that can be tested before a message is delivered. */
const KEYS_BY_SIDE: Record<Side, string[]> = {
  request: REQUEST_KEYS,
  response: [...REQUEST_KEYS, 'status'],
};
const RESPONSE_STATUSES = ['ok', 'error', 'failed', 'rpc-error', 'tool-error', 'needs-input'];

/** History's filter for one message. Throws an `InputError` for a term that could never apply to it. */
export function compileMessageFilter(
  filter: string,
  side: Side,
): (message: PassingMessage) => boolean {
  const tests = parseFilter(filter).map((condition) => {
    refuseUnusable(condition, side);
    const { byOperator, value, isNegated } = condition;
    const contains = containing(value);
    return (message: PassingMessage): boolean =>
      (byOperator ? byOperator(asOnlyRow(message))(0) : message.texts.some(contains)) !== isNegated;
  });
  return (message) => tests.every((test) => test(message));
}

function refuseUnusable({ key, value }: Condition, side: Side): void {
  if (key === undefined) return;
  if (key === 'status' && side === 'request')
    throw new InputError(msg`A request has no status yet. Choose responses, or leave status: out.`);
  if (!KEYS_BY_SIDE[side].includes(key))
    throw new InputError(
      msg`${key}: cannot apply to a message that is on its way. Use method:, name:, id:, size:, text, or status: for a response.`,
    );
  const statuses = key === 'status' ? value.toLowerCase().split(/[,，]/).filter(Boolean) : [];
  const unusable = statuses.find((one) => !RESPONSE_STATUSES.includes(one.replace(' ', '-')));
  if (unusable)
    throw new InputError(
      msg`No response has status:${unusable}. A response can be ${RESPONSE_STATUSES.join(', ')}.`,
    );
}

function asOnlyRow(message: PassingMessage): RowSource {
  const fields: Partial<RowFields> = message;
  return {
    rows: {
      field: <Key extends keyof RowFields>(_: number, key: Key) => fields[key] as RowFields[Key],
    },
    statusAt: () => message.status,
    problems: { ofRow: () => [] },
    ruleIds: [],
  };
}
