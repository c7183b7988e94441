import { expect, test } from 'vitest';
import { SecretSearch } from './secret-search';

const START = 'eyJhbGciOiJIUzI1NiJ9';

test('a secret that was cut off is told from others that have the same start', () => {
  const secrets = ['m', 'z', 'a', 'Z', '0'].map((letter) => `${START}.${letter}123456789`);
  const search = new SecretSearch(secrets);
  for (const secret of secrets)
    expect(search.findCutOff(`got ${secret.slice(0, -3)}`)).toEqual([
      { start: 4, end: secret.length + 1, secret },
    ]);
  for (const other of ['!', 'b', '~']) expect(search.findCutOff(`${START}.${other}1`)).toEqual([]);
  expect(search.findCutOff(`it ends in ${START.slice(0, 11)}`)).toEqual([]);
});
