import { expect, test } from 'vitest';
import { readConfig } from './config';
import { readEntry } from './entry';
import { HOSTS } from './hosts';
import { writeEntry } from './write-entry';

const around = {
  env: { KEY: 'sk-1' },
  inputs: {},
  workspaceFolder: '/',
  userHome: '/',
  pathSeparator: '/',
};
const key = { variable: 'KEY' };

function readBack(host, reach) {
  const { text } = writeEntry(host, '天气', reach);
  const [{ name, entry }] = readConfig(text, 'f', '/');
  expect(name).toBe('天气');
  return readEntry(entry, host, around).spec;
}

test.each(HOSTS)('an entry for $name reads back as the same server', (host) => {
  const secret = host.variable ? 'sk-1' : '<KEY>';
  const [command, args, cwd] = ['C:\\Program Files\\uv.exe', ['run', 'E:\\lab\\"a".py'], 'E:\\lab'];
  expect(readBack(host, { transport: 'stdio', command, args, cwd, env: [['K', key]] })).toEqual({
    target: { kind: 'command', command, args },
    env: { K: secret },
    cwd: host.takesCwd ? cwd : undefined,
  });

  const remote = { transport: 'http', url: 'http://localhost:1/mcp', headers: [['K', key]] };
  if (host.urlKeys === null)
    expect(writeEntry(host, 'a', remote)).toEqual({
      text: undefined,
      notes: [expect.stringContaining('takes no URL')],
    });
  else
    expect(readBack(host, remote)).toMatchObject({
      target: { url: remote.url },
      headers: { K: secret },
    });
});
