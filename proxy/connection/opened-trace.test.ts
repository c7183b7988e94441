import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SLICE_BYTES } from '@/proxy/store/follow-trace';
import { TraceFile } from '@/proxy/store/trace-file';
import { scratchFolder } from '@/tests/support/paths';
import { OpenedTrace } from './opened-trace';

const SLICES = 10;

test('a large file is announced at intervals while it is read, and once more when it is whole', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const file = new TraceFile(join(scratchFolder(onTestFinished), 'trace.jsonl'), 'record');
  for (let line = 0; line < SLICES; line++)
    file.append(1, { from: 'server', kind: 'stderr', raw: 'x'.repeat(SLICE_BYTES) });
  file.close();

  const opened = new OpenedTrace('id', file.path);
  onTestFinished(() => opened.close());
  const announced = [];
  opened.on('reread', () => announced.push([opened.isReading, opened.trace.history.rows.length]));
  vi.advanceTimersToNextTimer();
  await once(opened, 'reread');

  expect(announced).toEqual([
    [true, 1],
    [false, SLICES],
  ]);
  expect(vi.getTimerCount()).toBe(0);
});
