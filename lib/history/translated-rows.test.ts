import PO from 'pofile';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { completionsOf } from '@/lib/filter/completions';
import { parseFilter } from '@/lib/filter/parse-filter';
import { setTranslator } from '@/lib/i18n/text';
import { Translator } from '@/lib/i18n/translator';
import { localizeRow } from '@/lib/session/own-words';
import { ROW_STATUSES } from '@/lib/session/rows';
import { filterForStatus } from '@/lib/session/status-words';
import { textOf } from '@/lib/text/styled';
import { compile } from '@/scripts/i18n/catalogues';
import { recorded } from '@/tests/support/recorded';
import { exchange, legacy, list, tool } from '@/tests/support/rule-events';
import { reported, running } from '@/tests/support/view-events';
import { rowLines } from './row-line';

const LONG_CAUSE = `It ${'really '.repeat(20)}ended.`;
const ENTRIES = [
  ['Failed', '失败'],
  ['Started', '已启动'],
  ['uncaught error', '未捕获的错误'],
  ['{0} tool', '{0} 个工具', 'count'],
  [LONG_CAUSE, '它已结束。'],
  ['Fix: {0}', '修复方法：{t0}'],
  ['Start it.', '请启动它。'],
  ['tool error', '工具错误', 'shown', 'status'],
];

beforeEach(() => {
  const po = new PO();
  po.items = ENTRIES.map(([msgid, text, flag = 'recorded', msgctxt]) =>
    Object.assign(new PO.Item(), { msgid, msgctxt, msgstr: [text], flags: { [flag]: true } }),
  );
  setTranslator(new Translator(compile('zh', po)));
});
afterEach(() => setTranslator(undefined));

const lifecycle = (fields) => ({ from: 'client', kind: 'lifecycle', ...fields });
const crash = lifecycle({
  phase: 'end',
  diagnosis: { cause: LONG_CAUSE, evidence: [], fix: 'Start it.' },
});
const refusal = { error: { code: 1, message: 'Failed' } };

function lastRow(events) {
  const { history, event } = recorded(events);
  return { row: history.row(history.rows.length - 1), event };
}

test.each([
  [legacy(list(tool())), { method: 'tools/list', name: '1 个工具' }],
  [legacy(crash), { method: '失败', name: '它已结束。' }],
  [lifecycle({ phase: 'start', target: 'Failed' }), { method: '已启动', name: 'Failed' }],
  [running(reported('error', 'Failed')), { method: '未捕获的错误', name: 'Failed' }],
  [legacy({ from: 'server', kind: 'stderr', raw: 'Started' }), { name: 'Started' }],
  [
    legacy(exchange('Started', { name: '1 tool' }, refusal)),
    { method: 'Started', name: '1 tool', reason: 'Failed' },
  ],
])('%#: only our own words in a row are translated', (events, shown) => {
  expect(localizeRow(lastRow(events).row)).toMatchObject(shown);
});

test('log translates a row that History keeps in English', () => {
  const { row, event } = lastRow(legacy(crash));
  expect(row).toMatchObject({ method: 'Failed', name: `${LONG_CAUSE.slice(0, 100)}…` });
  const lines = rowLines(row, [], event).map((line) => line.map(textOf).join(''));
  expect(lines.join('\n')).toMatch(/-- 失败 它已结束。\n +修复方法：请启动它。$/);
});

test.each(ROW_STATUSES.filter((status) => status !== 'none'))(
  'the filter that is named for the status %s finds it',
  (status) => {
    const [{ byOperator }] = parseFilter(filterForStatus(status));
    expect(byOperator({ statusAt: () => status })(0)).toBe(true);
  },
);

test('a translated status is completed to the word that the filter takes', () => {
  expect(completionsOf('status:ok,工具')).toEqual([
    { label: 'tool-error', help: '工具错误', filter: 'status:ok,tool-error ' },
  ]);
});
