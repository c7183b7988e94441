import fc from 'fast-check';
import { expect, test } from 'vitest';
import '@/tests/support/seed';
import { rewriteJson } from './rewrite';
import { at } from './value';

test('each string is met at its path, and only what is replaced changes', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.constantFrom(0, 2), (value, indent) => {
      const json = JSON.stringify(value, undefined, indent);
      const rewritten = rewriteJson(json, ({ kind, text, path }) => {
        if (kind !== 'string') return text;
        expect(at(value, ...path)).toBe(text);
        return `${text}"`;
      });
      const marked = (_, part) => (typeof part === 'string' ? `${part}"` : part);
      expect(rewritten).toBe(JSON.stringify(value, marked, indent));
    }),
  );
});
