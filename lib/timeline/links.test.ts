import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '@/tests/support/arbitraries';
import { hostSession, listedTool, prefixed, textResult } from '@/tests/support/host-session';
import { joinSession } from '@/tests/support/joined-session';

const TOOLS = [
  listedTool('roll', 'Rolls a die.', { sides: { type: 'integer' } }),
  listedTool('read_file', 'Reads a file of the archive.', { path: { type: 'string' } }),
];
const OWN = listedTool('read_file', 'Reads a local file.', { path: { type: 'string' } });
const OFFERED = [OWN, ...prefixed(TOOLS)];
const ROLL = ['s__roll', { sides: 6 }];

/** The model makes `calls`, the host sends `sent` in that order, and gives the model `given`. */
function linksOf(calls, sent, given) {
  const session = hostSession();
  const server = session.startServer(TOOLS);
  const ids = session.ask(OFFERED, calls);
  for (const [tool, args, text, meta] of sent) server.call(tool, args, textResult(text), meta);
  for (const [index, text] of given.entries()) session.give(ids[index], text);
  session.ask(OFFERED);
  return joinSession(session, [server]).links;
}

const rolled = (text, meta?) => ['roll', { sides: 6 }, text, meta];

test.each([
  ['one call', [ROLL], [rolled('four')], ['four'], ['demo 0 by arguments']],
  [
    'identical calls, by their ids',
    [ROLL, ROLL],
    [rolled('one', { callId: 'call_2' }), rolled('one', { 'x/toolUseId': 'call_1' })],
    ['one', 'one'],
    ['demo 1 by id', 'demo 0 by id'],
  ],
  [
    'identical calls, by their results',
    [ROLL, ROLL],
    [rolled('two'), rolled('five')],
    ['five', 'two'],
    ['demo 1 by result', 'demo 0 by result'],
  ],
  [
    'calls that are alike in all',
    [ROLL, ROLL],
    [rolled('two'), rolled('two')],
    ['two', 'two'],
    ['demo 0 by order', 'demo 1 by order'],
  ],
  [
    'identical calls whose results the host replaced',
    [ROLL, ROLL],
    [rolled('two'), rolled('five')],
    ['Saved.', 'Saved.'],
    ['ambiguous', 'ambiguous'],
  ],
  [
    'the first of two identical calls is refused',
    [ROLL, ROLL],
    [rolled('two')],
    ['The user said no.', 'two'],
    ['not sent', 'demo 0 by result'],
  ],
  [
    'a refused call, and one with other arguments',
    [['s__roll', { sides: 20 }], ROLL],
    [rolled('two')],
    ['The user said no.', 'two'],
    ['not sent', 'demo 0 by arguments'],
  ],
  [
    "a refused call, and another client's that has no argument in common with it",
    [['s__roll', { faces: 20 }], ROLL],
    [rolled('two'), ['roll', { sides: 8 }, 'seven']],
    ['params must have required property "sides"', 'two'],
    ['not sent', 'demo 0 by arguments'],
  ],
  [
    "the host's own tool of the same name",
    [
      ['read_file', { path: 'a' }],
      ['s__read_file', { path: 'a' }],
    ],
    [['read_file', { path: 'a' }, 'text']],
    ['text', 'text'],
    ['own tool', 'demo 0 by arguments'],
  ],
  [
    'arguments that the host converted',
    [['s__roll', { sides: '6' }]],
    [rolled('two')],
    ['two'],
    ['demo 0 by similar'],
  ],
  [
    'a progress token that looks like an id',
    [['read_file', { path: 'a' }]],
    [rolled('two', { progressToken: 'call_1' })],
    ['text'],
    ['own tool'],
  ],
])('links: %s', (_, calls, sent, given, expected) => {
  expect(linksOf(calls, sent, given)).toEqual(expected);
});

test('a refused call does not take the tools/call of its repeat', () => {
  const session = hostSession();
  const server = session.startServer(TOOLS);
  session.give(session.ask(OFFERED, [ROLL])[0], 'The user said no.');
  const [id] = session.ask(OFFERED, [ROLL]);
  server.call('roll', { sides: 6 }, textResult('two'));
  session.give(id, 'two');
  session.ask(OFFERED);
  expect(joinSession(session, [server]).links).toEqual(['not sent', 'demo 0 by arguments']);
});

test('a server that the host runs twice has each call in its own trace', () => {
  const session = hostSession();
  const [a, b] = ['a', 'b'].map((name) => session.startServer(TOOLS, { name }));
  const offered = [...prefixed(TOOLS, 'a__'), ...prefixed(TOOLS, 'b__')];
  const ids = session.ask(offered, [
    ['a__roll', { sides: 6 }],
    ['b__roll', { sides: 6 }],
  ]);
  b.call('roll', { sides: 6 }, textResult('five'));
  a.call('roll', { sides: 6 }, textResult('two'));
  session.give(ids[0], 'two');
  session.give(ids[1], 'five');
  session.ask(offered);
  expect(joinSession(session, [a, b])).toMatchObject({
    links: ['a 0 by result', 'b 0 by result'],
    found: [],
  });
});

test('parallel calls are linked rightly, whichever the host refuses and in any order', () => {
  const call = fc.record({ sides: fc.constantFrom(6, 20), isRun: fc.boolean(), turn: fc.nat() });
  fc.assert(
    fc.property(fc.array(call, { minLength: 1, maxLength: 6 }), (calls) => {
      const resultOf = (one) => `Roll ${calls.indexOf(one)} fell.`;
      const run = calls.filter(({ isRun }) => isRun).sort((a, b) => a.turn - b.turn);
      const links = linksOf(
        calls.map(({ sides }) => ['s__roll', { sides }]),
        run.map((one) => ['roll', { sides: one.sides }, resultOf(one)]),
        calls.map((one) => (one.isRun ? resultOf(one) : 'Refused.')),
      );
      expect(links.map((link) => link.replace(/ by .*/, ''))).toEqual(
        calls.map((one) => (one.isRun ? `demo ${run.indexOf(one)}` : 'not sent')),
      );
    }),
    runs(30),
  );
});
