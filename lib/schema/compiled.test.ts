import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { METHOD_SCHEMAS } from '@/lib/protocol/method-schemas';
import { traceEventSchema } from '@/lib/trace/format';
import { compiledIfBusy, USES_BEFORE_COMPILING } from './compiled';

const REPLACEMENTS = [undefined, null, 1.5, 'text', [], {}];

/** The value, and a copy for each way to replace one part of it or to add a key. */
function variantsOf(value, depth = 5) {
  if (typeof value !== 'object' || value === null || depth === 0) return [value];
  const changed = Object.keys(value)
    .slice(0, 12)
    .flatMap((key) =>
      [...REPLACEMENTS, ...variantsOf(value[key], depth - 1).slice(1)].map((part) =>
        Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part }),
      ),
    );
  return [value, ...changed, ...(Array.isArray(value) ? [] : [{ ...value, unknown: 1 }])];
}

const events = readdirSync('tests/formats')
  .filter((name) => name.startsWith('trace-'))
  .flatMap((name) => readFileSync(`tests/formats/${name}`, 'utf8').trim().split('\n').slice(1))
  .map((line) => JSON.parse(line));

function expectSameResults(schema, values) {
  for (let use = 0; use < USES_BEFORE_COMPILING; use++) compiledIfBusy(schema);
  const compiled = compiledIfBusy(schema);
  // Compared as text, since the order of an event's keys shows in an export.
  const outcomes = (one) =>
    values.map((value) => {
      const { data, error } = one.safeParse(value);
      return JSON.stringify(error?.issues ?? data);
    });
  expect(outcomes(compiled)).toEqual(outcomes(schema));
  const verdicts = values.map((value) => schema.safeParse(value).success);
  expect(values.map((value) => z.validate(compiled, value))).toEqual(verdicts);
  expect(values.map((value) => z.validate(schema, value, { jitless: true }))).toEqual(verdicts);
  return compiled;
}

test('the compiled schema reads whole and damaged events as the plain one does', () => {
  const oneOfEachShape = new Map(events.map((event) => [Object.keys(event).join(), event]));
  const variants = [...oneOfEachShape.values()].flatMap((event) => variantsOf(event, 2));
  expect(expectSameResults(traceEventSchema, variants)).not.toBe(traceEventSchema);
});

test.each([
  ['tools/call', 0, { params: { name: 'a', arguments: { b: 1 }, _meta: { progressToken: 1 } } }],
  ['notifications/message', 0, { params: { level: 'info', logger: 'a', data: 1 } }],
  ['notifications/progress', 0, { params: { progressToken: 1, progress: 1, total: 2 } }],
  ['resources/read', 1, { contents: [{ uri: 'a:b', mimeType: 'a/b', blob: 'AA==' }] }],
  [
    'tools/call',
    1,
    {
      content: [
        { type: 'text', text: 'a', annotations: { priority: 1, audience: ['user'] } },
        { type: 'image', mimeType: 'image/png', data: 'AA==' },
        { type: 'resource', resource: { uri: 'a:b', text: 'c' } },
      ],
      structuredContent: { a: 1 },
      isError: false,
    },
  ],
])('the compiled schema finds the same faults in %s (%i)', (method, side, fields) => {
  const value = side === 0 ? { method, ...fields } : fields;
  expectSameResults(METHOD_SCHEMAS.get(method)[side], variantsOf(value));
});
