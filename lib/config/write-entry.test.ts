import { expect, test } from 'vitest';
import { readConfig } from './config';
import { readEntry } from './entry';
import { HOSTS } from './hosts';
import { writeEntry } from './write-entry';

const around = {
  env: { KEY: 'sk-1' },
  workspaceFolder: '/',
  userHome: '/',
  pathSeparator: '/',
};
const key = { variable: 'KEY' };

function readBack(host, config) {
  const { text } = writeEntry(host, '天气', config);
  const { spec, origin } = readEntry(readConfig(text, 'f', '/').entries[0], host, around);
  expect([origin.name, origin.faults]).toEqual([host.refusedInName ? 'server' : '天气', undefined]);
  return spec;
}

test.each(HOSTS)('an entry for $name reads back as the same server', (host) => {
  const secret = host.credentials ? 'sk-1' : '<KEY>';
  const [command, args, cwd] = ['C:\\Program Files\\uv.exe', ['run', 'E:\\lab\\"a".py'], 'E:\\lab'];
  expect(readBack(host, { transport: 'stdio', command, args, cwd, env: [['KEY', key]] })).toEqual({
    target: { kind: 'command', command, args },
    env: { KEY: secret },
    cleanEnv: host.cleansEnv,
    cwd: host.takesCwd ? cwd : undefined,
  });

  const remote = { transport: 'http', url: 'http://localhost:1/mcp', headers: [['K', key]] };
  if (host.name === 'Claude Desktop')
    expect(writeEntry(host, 'a', remote)).toEqual({
      text: undefined,
      notes: [expect.stringContaining('does not accept a URL')],
    });
  else
    expect(readBack(host, remote)).toMatchObject({
      target: { url: remote.url },
      headers: { K: secret },
    });
});
