import { expect, test } from 'vitest';
import { BannerTrimmer } from './banner';

function trimmed(lines) {
  const banner = new BannerTrimmer();
  return lines.flatMap((line) => banner.trim(line) ?? []);
}

test.each(['╭╮╰╯', '┌┐└┘'])('a banner with the corners %s keeps only its words', ([a, b, c, d]) => {
  const box = [`${a}────${b}`, '│    │', '│ ▄▀█ │', '│  外卖 3.4  │\r', `${c}────${d}`];
  expect(trimmed(['', ...box, '', '  INFO up'])).toEqual(['外卖 3.4', '  INFO up']);
});

test.each([
  ['a traceback', ['╭─ Traceback ─╮', '│   raise x   │', '│   ^^^^^     │', '╰─────────────╯']],
  ['a table', ['┌───┬───┐', '│ a │ - │', '└───┴───┘']],
])('%s stays as it is', (_, lines) => {
  expect(trimmed(lines)).toEqual(lines);
});

test('a box that is never closed ends at the first other line', () => {
  expect(trimmed(['╭──╮', '  ^^^', '│ a │'])).toEqual(['  ^^^', '│ a │']);
});
