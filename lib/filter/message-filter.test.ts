import { expect, test } from 'vitest';
import { compileMessageFilter } from './message-filter';

const RESPONSE = {
  method: 'tools/call',
  name: 'get_weather',
  id: '"7"',
  size: 2000,
  status: 'tool error',
  texts: ['{"city":"\\u5317\\u4eac"}', '{"text":"No data"}'],
} as const;

test.each([
  ['', true],
  ['method:tools/ name:*weather id:7 size:>1kB', true],
  ['status:error 北京 "no data"', true],
  ['name：add，weather', true],
  ['-name:weather', false],
  ['status:ok,rpc-error', false],
  ['上海', false],
])('the filter %j gives %s', (filter, matches) => {
  expect(compileMessageFilter(filter, 'response')(RESPONSE)).toBe(matches);
});

test.each([
  ['status:ok', 'request', 'A request has no status yet'],
  ['status:ok,timeout', 'response', 'No response has status:timeout'],
  ['-duration:>1s', 'response', 'duration: cannot apply'],
  ['problem:any', 'response', 'problem: cannot apply'],
  ['from:server', 'request', 'from: cannot apply'],
  ['nmae:add', 'request', 'Did you mean name:?'],
])('refuses %s for a %s', (filter, side, message) => {
  expect(() => compileMessageFilter(filter, side)).toThrow(message);
});
