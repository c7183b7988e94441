import fc from 'fast-check';
import { expect, test } from 'vitest';
import { englishLeftIn } from '@/tests/support/chinese';
import { HOST_PROFILES, profileNamed } from '.';
import { offerAs } from './offer';
import { describeImitation } from './profile';

const namesAs = (host: string, ...names: string[]) => {
  const tools = names.map((name) => ({ name }));
  const offer = offerAs(profileNamed(host), [{ name: 'my-Server', instructions: '', tools }]);
  return offer.tools.map(({ name, declared }) => `${name} ${declared.name}`);
};

test('names are those that the real hosts gave', () => {
  const twins = ['查询天气', '查询时间'];
  expect(namesAs('cline', ...twins)).toEqual([
    '查询天气 my-Server____c5a28cea',
    '查询时间 my-Server____cccfab37',
  ]);
  expect(namesAs('codex', ...twins)).toEqual([
    '查询时间 _____a5adb8a5183a',
    '查询天气 _____de59f78616fd',
  ]);
  expect(namesAs('Gemini CLI', ...twins)).toEqual(['查询时间 mcp_my-Server_____']);
  expect(namesAs('opencode', ...twins)).toEqual(['查询时间 my-Server_____']);
});

const KEYS = [
  ...['type', 'properties', 'items', 'anyOf', '$ref', '$defs', 'const', '__proto__'],
  ...['content', 'text', 'resource', 'blob', 'isError', 'structuredContent'],
];
const { json, object } = fc.letrec((tie) => ({
  object: fc.dictionary(fc.constantFrom(...KEYS), tie('json'), {
    maxKeys: 4,
    noNullPrototype: true,
  }),
  json: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, 1, 'object', 'null', 'image', '#/$defs/type', '42'),
    fc.array(tie('json'), { maxLength: 3 }),
    tie('object'),
  ),
}));

test.each(HOST_PROFILES)('$name takes any schema and result, and changes neither', (host) => {
  fc.assert(
    fc.property(object, json, (schema, result) => {
      const before = JSON.stringify([schema, result]);
      host.schemaFor(schema);
      const parts = host.resultFor({ server: 's', tool: 't', arguments: {}, result });
      expect(parts[0].type).toBe('text');
      expect(JSON.stringify([schema, result])).toBe(before);
    }),
  );
});

test.each(HOST_PROFILES)('what is said of $name leaves no English in Chinese', (host) => {
  const tools = [{ name: '查询天气' }, { name: '查询时间' }];
  const { lost } = offerAs(host, [{ name: 's', instructions: '', tools }]);
  for (const text of [describeImitation(host), ...lost.map(({ why }) => why)])
    expect(englishLeftIn(text)).toBeUndefined();
});

test.each(['gemini-cli', 'Gemini CLI', 'gemini'])('%s names the profile of Gemini CLI', (name) => {
  expect(profileNamed(name).id).toBe('gemini-cli');
});
