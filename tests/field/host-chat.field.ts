import { join } from 'node:path';
import { expect } from 'vitest';
import { setupOf } from '@/lib/host-chat/views';
import { hostChatsOf } from '@/proxy/store/host-chats';
import { Trace } from '@/proxy/store/trace';
import { conversationsIn } from '../support/host-views';
import { scratchFolder, testServer } from '../support/paths';
import { defer, test } from './support/field-test';
import { HOST_RUNNERS } from './support/host-runners';
import { realHost } from './support/real-host';

test.for(HOST_RUNNERS)(
  'The requests of $name are read as one conversation',
  async (runner, { need }) => {
    const host = await need(() => realHost(runner, defer));
    const path = join(scratchFolder(defer), 'model.jsonl');
    host.configureServer('s', [process.execPath, testServer('awkward.js')]);
    const asked = await host.promptThroughTap(
      ['s'],
      runner.calls('s', 'give', { kind: '北京' }),
      path,
    );

    const trace = new Trace(path, 'read');
    defer(() => trace.close());
    trace.read({});
    const turns = (await conversationsIn(trace)).find(({ length }) => length > 1);
    expect(turns).toHaveLength(asked.length);
    const lines = turns
      .flatMap((turn) => turn.lines)
      .filter((line) => !line.startsWith('context:'));
    expect(lines.filter((line) => !line.startsWith('tool_search'))).toEqual([
      expect.stringMatching(/^user: "?Use the tool\."?$/),
      expect.stringMatching(/^\w*give → .*give got.*北京/s),
      'model: Done.',
    ]);
    expect(turns.map(({ notes }) => notes)).toEqual(turns.map(() => ({})));

    const { system, tools } = setupOf(await hostChatsOf(trace), turns.at(-1).seq);
    expect(system).not.toBe('');
    expect(tools.find(({ name }) => name.endsWith('give'))).toMatchObject({
      description: expect.stringContaining('About give.'),
      schema: { required: ['kind'] },
    });
  },
);
