import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/paths';

const SIGNS = {
  "the readers of models' streams": 'reasoning_content',
  'the Chat panel': 'Chat message',
  'the Evals panel': 'Tune a description',
};

test("the page's first screen loads no code for models", () => {
  const page = readFileSync(join(ROOT, 'out/index.html'), 'utf8');
  const folder = join(ROOT, 'out/_next/static/chunks');
  const scripts = readdirSync(folder).filter((name) => name.endsWith('.js'));
  const first = scripts.filter((name) => page.includes(name));
  const isIn = (names: string[], sign: string) =>
    names.some((name) => readFileSync(join(folder, name), 'utf8').includes(sign));
  expect(first).not.toEqual([]);
  for (const [part, sign] of Object.entries(SIGNS))
    expect.soft(isIn(first, sign), part).toBe(false);
  expect(isIn(scripts, SIGNS['the Chat panel'])).toBe(true);
});

test("the page's first screen loads under 1.0 MB of scripts", () => {
  const page = readFileSync(join(ROOT, 'out/index.html'), 'utf8');
  // Only a browser without modules loads a `noModule` script.
  const sizes = Array.from(
    page.matchAll(/<script src="([^"]+)"(?![^>]*noModule)/g),
    ([, path]) => statSync(join(ROOT, 'out', path)).size,
  );
  const ROOM_FOR_LAZY_PARTS = 40_000;
  expect(sizes).not.toEqual([]);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000 - ROOM_FOR_LAZY_PARTS);
});
