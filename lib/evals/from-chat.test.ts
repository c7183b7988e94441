import { expect, test } from 'vitest';
import { asJson } from '@/lib/checks/list-format';
import { stringifyJson } from '@/lib/json/text';
import { caseFrom, notesOnOffer, proposeCase } from './from-chat';
import { readEval } from './read';

const says = (text, ...parts) => ({ kind: 'message', parts: [{ type: 'text', text }, ...parts] });
const replies = (...calls) => ({ kind: 'turn', status: 'done', calls });
const call = (name, args, { result = {}, ...rest } = {}) => ({
  name: `mapped_${name}`,
  arguments: args,
  tool: { name, server: 'shop' },
  mistakes: [],
  result: { decision: 'allowed', parts: [{ type: 'text', text: `${name} done` }], ...result },
  ...rest,
});

/** The case as the file gets it. Reading it proves that it has no contradiction. */
function saved(items, choices = {}) {
  const { turns } = proposeCase(items);
  const text = stringifyJson(
    asJson(caseFrom({ name: 'a', turns, system: '', contains: '', runTools: false, ...choices })),
  );
  readEval(text);
  return text;
}

test('calls keep their digits and the server’s names, and no call means none', () => {
  expect(saved([says('查'), replies(call('查询', '{"id":9007199254740993}')), replies()])).toBe(
    '{"name":"a","prompt":"查","expect":{"calls":[{"tool":"查询","arguments":{"id":9007199254740993}}]}}',
  );
  expect(saved([says('hi'), replies()], { system: 'Be brief.' })).toBe(
    '{"name":"a","system":"Be brief.","prompt":"hi","expect":{"calls":[]}}',
  );
});

test('a result is saved only where the model must go on after it', () => {
  const items = [
    says('one'),
    replies(call('first', '')),
    replies(),
    says('two'),
    replies(call('find', '{}')),
    replies(call('order', '{}')),
  ];
  const resultsOf = (choices) => JSON.parse(saved(items, choices)).turns.map((one) => one.results);
  expect(resultsOf({})).toEqual([{ first: 'first done' }, { find: 'find done' }]);
  expect(resultsOf({ contains: 'ok' })[1]).toEqual({ find: 'find done', order: 'order done' });
  expect(resultsOf({ runTools: true })).toEqual([undefined, undefined]);
});

test('what went wrong is not expected again, and the user is told', () => {
  const mistakes = [{ kind: 'schema-mismatch', message: '' }];
  const items = [
    says('go', { type: 'image' }),
    { ...replies(call('cut', '{}')), status: 'failed' },
    replies(
      call('denied', '{}', { result: { decision: 'denied' } }),
      call('wrong', '{"a":"x"}', { mistakes }),
      call('edited', '{"a":"x"}', { mistakes, result: { edited: '{"a":1}' } }),
      call('far', '{}', { tool: { name: 'far', server: 'shop', connection: 'other' } }),
    ),
  ];
  expect(JSON.parse(saved(items)).expect.calls).toEqual([
    { tool: 'edited', arguments: { a: 1 } },
    { tool: 'far' },
  ]);
  expect(proposeCase(items).notes).toEqual([
    expect.stringContaining('images are left out'),
    expect.stringContaining('you denied it'),
    expect.stringContaining('made a mistake'),
    expect.stringContaining('is a tool of "shop"'),
  ]);
});

test('says how the tools of a case differ from those of its chat', () => {
  const notes = (...offered) => notesOnOffer('a', ['add', 'wait'], offered);
  expect(notes({ connection: 'a', without: ['gone'] })).toEqual([]);
  expect(notes({ connection: 'a', without: ['wait'] })).toEqual([
    expect.stringMatching(/: wait.$/),
  ]);
  expect(notes({ connection: 'b', without: [] })).toEqual([
    expect.stringMatching(/: add, wait.$/),
    expect.stringContaining('other servers'),
  ]);
});
