import { testRules } from '@/tests/support/rule-cases';
import { block, image, padded, PNG, returning, TOTAL } from '@/tests/support/rule-events';
import { RESULT_RULES } from '.';

const text = (content) => block({ type: 'text', text: content });

testRules(RESULT_RULES, {
  'refused-result': [
    'data/total must be number',
    returning({ isError: true, structuredContent: { total: 'none' } }, TOTAL),
    returning({ isError: true, structuredContent: { total: 0 } }, TOTAL),
  ],
  'empty-result': [
    'found nothing',
    returning({}),
    text('Done.'),
    returning({ structuredContent: { a: 1 } }),
  ],
  'escaped-text': [
    'six characters',
    text('Result: {"city": "\\u5929\\u6d25"}'),
    text('{"city": "天津", "tag": "\\u003cb\\u003e", "path": "C:\\\\u5929"}'),
    text('const HAN = /[\\u4e00-\\u9fa5]/;'),
  ],
  'unparsable-in-python': ['\\ud83d', text('a😀'.slice(0, 2)), text('a😀'), text('\\ud83d')],
  'output-schema-mismatch': [
    '/total',
    returning({ structuredContent: { total: '18' } }, TOTAL),
    returning({ structuredContent: { total: 18 } }, TOTAL),
  ],
  'missing-structured-content': [
    'outputSchema',
    returning({}, TOTAL),
    returning({ isError: true }, TOTAL),
    returning({}),
  ],
  'unchecked-result': [
    'broken',
    returning({ structuredContent: {} }, { type: 'object', $ref: '#/none' }),
    returning({ structuredContent: {} }, TOTAL),
  ],
  'missing-text-fallback': [
    'shows its model nothing',
    returning({ structuredContent: { a: 1 } }),
    returning({ structuredContent: { result: null } }),
  ],
  'bad-base64': ['data:image', image(`data:image/png;base64,${PNG}`), image(PNG)],
  'mime-mismatch': [
    'but is image/png',
    image(PNG, 'image/jpeg'),
    image(PNG),
    image(btoa('<svg/>'), 'image/svg+xml'),
  ],
  'large-result': [
    'tokens',
    block({ type: 'text', text: 'many words '.repeat(9000) }),
    image(PNG.repeat(9000)),
  ],
  'oversized-message': ['10 MiB', padded(11e6), padded(10e6)],
});
