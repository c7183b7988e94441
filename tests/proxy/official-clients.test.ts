// @module-tag extended
import { expect, test, vi } from 'vitest';
import { defer } from '../support/connect';
import { compare, expectAgreement } from '../support/differential/compare';
import { mutatedSessions, sessionWith } from '../support/differential/mutations';
import { outputSession, SESSIONS } from '../support/differential/sessions';
import { hasPython, NO_PYTHON } from '../support/python';

const OUTPUT = '/tools/0/outputSchema';
const returning = (value, schema) =>
  outputSession('legacy', { type: 'object', properties: { value: schema } }, { value });

/** One session for each way in which a client is known to be stricter than the protocol's schema. */
const KNOWN = [
  ['boolean-schema', sessionWith('a tool (legacy)', '/tools/0/inputSchema/properties/city', true)],
  ['invalid-uri', sessionWith('resources/list (legacy)', '/resources/0/uri', 'my notes.txt')],
  [
    'invalid-last-modified',
    sessionWith(
      'resources/list (legacy)',
      '/resources/0/annotations/lastModified',
      '2026-01-12T15:00:58',
    ),
  ],
  [
    'unknown-dialect',
    sessionWith(
      'an output schema (modern)',
      `${OUTPUT}/$schema`,
      'http://json-schema.org/draft-04/schema#',
    ),
  ],
  [
    'refused-output-schema',
    sessionWith('an output schema (legacy)', `${OUTPUT}/properties/note/nullable`, true),
  ],
  ['refused-output-schema', returning('a', { type: 'string', pattern: '^\\p{L}$' })],
  [
    'repeated-schema-id',
    sessionWith(
      'two output schemas (legacy)',
      '/tools/1/outputSchema/$id',
      'https://example.com/a',
    ),
  ],
  ['refused-result', returning(['a'], { prefixItems: [{ type: 'string' }], items: false })],
  ['dangling-ref', returning(1, { $dynamicRef: '#none' })],
  ['refused-result', returning(0.07, { multipleOf: 0.01 })],
  [
    'refused-result',
    sessionWith('an error result (legacy)', '/structuredContent', { error: 'No.' }),
  ],
  ['output-schema-mismatch', returning(null, { type: 'string', nullable: true })],
  ['output-schema-mismatch', returning('2026-01-12T15:00:58', { format: 'date-time' })],
  ['nonempty-result', sessionWith('a ping (legacy)', '/status', 'ok')],
  ['unparsable-in-python', sessionWith('a result (modern)', '/content/0/text', 'cut \ud83d')],
];

// One test, so that each Python SDK is imported once. A field test tries many more sessions.
test('the rules report whatever an official client refuses', async ({ skip }) => {
  skip(!hasPython, NO_PYTHON);
  // The clients' validators print a warning for each format that they do not know.
  vi.spyOn(console, 'warn').mockReturnValue();
  const known = KNOWN.map(([, session]) => session);
  const outcomes = await compare([...SESSIONS, ...known, ...mutatedSessions(40)], defer);

  for (const { name, isRefused, problems } of outcomes.slice(0, SESSIONS.length))
    expect([isRefused, problems], name).toEqual([false, []]);
  for (const [index, [rule]] of KNOWN.entries()) {
    const { name, isRefused, problems } = outcomes[SESSIONS.length + index];
    expect([isRefused, problems[0]], name).toEqual([true, expect.stringContaining(`${rule}:`)]);
  }
  expectAgreement(outcomes);
}, 120_000);
