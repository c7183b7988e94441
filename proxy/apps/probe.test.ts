import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withProbe } from './probe';

const SCRIPT = withProbe('');

test.each([
  ['', '<p>No doctype'],
  ['<!DOCTYPE html>', '\r\n<script>first()</script>'],
  ['\uFEFF<!doctype html>', '<p>'],
  ['<!-- <!doctype x> -->\n<!doctype html>', '<p>'],
  ['<?xml version="1.0"?>\n<!doctype html>', '<p>'],
  ['', '<!-- a --><script>"<!doctype html>"</script>'],
  ['', '<!-- never closed <!doctype html>'],
])('the probe goes between %j and %j', (before, after) => {
  expect(withProbe(before + after)).toBe(before + SCRIPT + after);
});

test('the probe takes no line, changes nothing else, and precedes every script', () => {
  expect(SCRIPT).not.toMatch(/\n|<\/script>./);
  const unit = fc.constantFrom('<!doctype html>', '<!-- a -->', '<script id=own>', '\n', '$&', '<');
  fc.assert(
    fc.property(fc.string({ unit }), (html) => {
      const [before, after] = withProbe(html).split(SCRIPT);
      expect(before + after).toBe(html);
      expect(before).not.toContain('<script');
    }),
  );
});
