import { expect, test } from 'vitest';
import { TapLog } from './tap-log';

test('without a file, events still get their own seq, so one abort withdraws one request', () => {
  const warnings = [];
  const fail = () => {
    throw new Error('The disk is full.');
  };
  const log = new TapLog(fail, (message) => warnings.push(message));
  const append = () => log.append(0, { from: 'client', kind: 'frame', raw: '{}' }).seq;
  expect([append(), append()]).toEqual([1, 2]);
  expect(warnings).toEqual(['The traffic goes on, but is not recorded. The disk is full.']);
});
