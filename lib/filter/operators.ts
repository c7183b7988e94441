import { InputError } from '@/lib/errors';
import type { History } from '@/lib/history/history';
import { msg } from '@/lib/i18n/text';
import { FAILED_STATUSES, ROW_KINDS, type RowStatus } from '@/lib/session/rows';
import { SEVERITIES } from '@/lib/severity';
import { fitsLiterals } from '@/lib/text/literal-pattern';
import { didYouMean } from '@/lib/text/near-match';

export type RowTest = (row: number) => boolean;

/** The part of `History` that operators read. */
export interface RowSource extends Pick<History, 'statusAt' | 'ruleIds'> {
  rows: Pick<History['rows'], 'field'>;
  problems: Pick<History['problems'], 'ofRow'>;
}

export interface Operator {
  key: string;
  help: string;
  example: string;
  /** The values to offer as completions. */
  values: readonly string[];
  /** Whether `values` are the only valid values. */
  isClosed?: true;
  /** Either step may throw. Rule ids are checked in the second, since the page loads no rules. */
  compile: (value: string) => (history: RowSource) => RowTest;
}

const STATUSES: Record<string, RowStatus[]> = {
  ok: ['ok'],
  error: FAILED_STATUSES,
  'rpc-error': ['error'],
  'tool-error': ['tool error'],
  timeout: ['timeout'],
  failed: FAILED_STATUSES,
  redirected: ['redirected'],
  'not-offered': ['not offered'],
  unanswered: ['unanswered'],
  cancelled: ['cancelled'],
  pending: ['pending'],
  'needs-input': ['needs input'],
  problem: ['problem'],
};

const DURATION_UNITS = { '': 1, ms: 1, s: 1000, min: 60_000 };
const SIZE_UNITS = { '': 1, b: 1, k: 1000, kb: 1000, m: 1e6, mb: 1e6 };

export const OPERATORS: Operator[] = [
  {
    key: 'method',
    help: msg`The method contains this text`,
    example: 'tools/call',
    values: [
      'tools/call',
      'tools/list',
      'resources/read',
      'prompts/get',
      'notifications/',
      'notifications/progress',
      'notifications/message',
      'initialize',
      'ping',
    ],
    compile: (value) => byText('method', value),
  },
  {
    key: 'name',
    help: msg`The name of the tool, resource or prompt contains this text`,
    example: 'create_order',
    values: [],
    compile: (value) => byText('name', value),
  },
  {
    key: 'status',
    help: msg`The outcome; error and failed match every kind of failure`,
    example: 'error',
    values: Object.keys(STATUSES),
    isClosed: true,
    compile(value) {
      const wanted = STATUSES[oneOf('status', value, this.values)] ?? [];
      return (history) => (row) => wanted.includes(history.statusAt(row));
    },
  },
  {
    key: 'duration',
    help: msg`The time until the answer, in ms, s or min`,
    example: '>500ms',
    values: ['>100ms', '>500ms', '>1s'],
    compile: (value) => byAmount('duration', value, DURATION_UNITS, '>500ms'),
  },
  {
    key: 'size',
    help: msg`The size of the answer, or else of the message, in B, kB or MB`,
    example: '>10kB',
    values: ['>1kB', '>100kB', '>1MB'],
    compile: (value) => byAmount('size', value, SIZE_UNITS, '>10kB'),
  },
  {
    key: 'problem',
    help: msg`Has a problem: any, of this severity, or from this rule`,
    example: 'any',
    values: ['any', ...SEVERITIES],
    compile(value) {
      const wanted = value.toLowerCase();
      return ({ problems, ruleIds }) => {
        const ids = this.values.includes(wanted)
          ? []
          : matchingRuleIds(wanted, ruleIds, this.values);
        return (row) =>
          problems
            .ofRow(row)
            .some(
              ({ rule }) => wanted === 'any' || rule.severity === wanted || ids.includes(rule.id),
            );
      };
    },
  },
  {
    key: 'kind',
    help: msg`The kind of row`,
    example: 'notification',
    values: ROW_KINDS,
    isClosed: true,
    compile: (value) => byChoice('kind', oneOf('kind', value, ROW_KINDS)),
  },
  {
    key: 'from',
    help: msg`The sender`,
    example: 'server',
    values: ['client', 'server'],
    isClosed: true,
    compile(value) {
      return byChoice('from', oneOf('from', value, this.values));
    },
  },
  {
    key: 'id',
    help: msg`The JSON-RPC id, as a number or a string`,
    example: '3',
    values: [],
    compile:
      (value) =>
      ({ rows }) =>
      (row) =>
        [value, `"${value}"`].includes(rows.field(row, 'id')),
  },
];

type Compiled = ReturnType<Operator['compile']>;

/** `*` stands for any text. */
function byText(field: 'method' | 'name', value: string): Compiled {
  const parts = `*${value.toLowerCase()}*`.split('*');
  return ({ rows }) =>
    (row) =>
      fitsLiterals(rows.field(row, field).toLowerCase(), parts);
}

function byChoice(field: 'kind' | 'from', wanted: string): Compiled {
  return ({ rows }) =>
    (row) =>
      rows.field(row, field) === wanted;
}

function byAmount(
  field: 'duration' | 'size',
  value: string,
  units: Record<string, number>,
  example: string,
): Compiled {
  const [, sign, orEqual, digits, unit = ''] =
    /^([<>])(=?)(\d+(?:\.\d+)?)([a-z]*)$/.exec(value.normalize('NFKC').toLowerCase()) ?? [];
  const limit = Number(digits) * Number(units[unit]);
  if (Number.isNaN(limit))
    throw new InputError(
      msg`${field}: takes > or <, a number and its unit, such as ${field}:${example}.`,
    );
  return ({ rows }) =>
    (row) => {
      const amount = rows.field(row, field);
      if (amount === undefined) return false;
      return amount === limit ? orEqual === '=' : amount > limit === (sign === '>');
    };
}

/** An exact id selects only that rule. Any other text selects the rules whose ids contain it. */
function matchingRuleIds(typed: string, ruleIds: string[], others: readonly string[]): string[] {
  const ids = ruleIds.includes(typed) ? [typed] : ruleIds.filter((id) => id.includes(typed));
  if (ids.length > 0) return ids;
  const meant = didYouMean(typed, [...others, ...ruleIds]);
  throw refusal('problem', typed, meant || msg`It takes ${others.join(', ')}, or a rule's id.`);
}

function oneOf(key: string, value: string, choices: readonly string[]): string {
  const typed = value.toLowerCase().replace(' ', '-');
  if (choices.includes(typed)) return typed;
  throw refusal(key, value, didYouMean(typed, choices) || msg`It takes ${choices.join(', ')}.`);
}

function refusal(key: string, value: string, advice: string): InputError {
  return new InputError([msg`${key}: cannot be "${value}".`, advice.trim()].join(' '));
}
