import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REFERENCE_PAGES, renewed } from './reference-pages';

test.each(Object.keys(REFERENCE_PAGES))(
  '%s is current; if not, run: npm run docs',
  async (path) => {
    const text = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
    expect(text).toBe(await renewed(path, text));
  },
);
