import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { TraceFile } from '@/proxy/store/trace-file';
import { runCli } from '@/tests/support/cli';
import { scratchFolder, type Defer } from '@/tests/support/paths';
import { STREAMS } from '@/tests/support/scripted-model';
import { answer } from './host-traces';
import { countOf, expectCount, METERED, type Load, type Outcome } from './load';
import { recordSession } from './model-tap';

const JWT_HEADER = 'eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9';
const REPLY = STREAMS['chat-completions']({ text: 'abc '.repeat(100) });

export const EXPORT_LOADS: Load[] = [
  {
    title: 'An export',
    unit: 'calls with a new token each',
    usual: 2000,
    async run(count, defer) {
      const path = traceOf(count, defer, (trace, index) => {
        const hash = createHash('sha256').update(String(index)).digest('base64url');
        const content = [{ type: 'text', text: `Use ${JWT_HEADER}.eyJ${hash}.${hash} to go on.` }];
        answer(trace, 'tools/call', { name: 'sign_in', arguments: { index } }, { content });
      });
      const { cli, exported } = await exportOf(path, defer);
      expectCount('masks', countOf('***', readFileSync(exported, 'utf8')), count);
      return { cli };
    },
  },
  {
    title: 'An export of streams',
    unit: 'replies of 100 tokens',
    usual: 200,
    run(count, defer) {
      const path = traceOf(count, defer, (trace) => {
        const asked = { api: 'chat-completions', url: 'http://localhost/', headers: [], raw: '{}' };
        const { event } = trace.append(1, { from: 'client', kind: 'model-request', ...asked });
        const request = event.seq;
        trace.append(1, {
          from: 'server',
          kind: 'model-response',
          request,
          status: 200,
          headers: [],
        });
        for (const raw of REPLY)
          trace.append(1, { from: 'server', kind: 'model-chunk', request, raw });
        trace.append(1, { from: 'inspector', kind: 'model-end', request });
      });
      return exportOf(path, defer);
    },
  },
  {
    title: "An export of a host's session",
    unit: 'turns',
    usual: 20,
    async run(count, defer) {
      const { path } = await recordSession(count, defer);
      return { ...(await exportOf(path, defer)), bytes: statSync(path).size };
    },
  },
];

function traceOf(
  count: number,
  defer: Defer,
  write: (trace: TraceFile, index: number) => void,
): string {
  const trace = new TraceFile(join(scratchFolder(defer), 'trace.jsonl'), 'record');
  for (let index = 0; index < count; index++) write(trace, index);
  trace.close();
  return trace.path;
}

async function exportOf(path: string, defer: Defer): Promise<Outcome & { exported: string }> {
  const exported = join(scratchFolder(defer), 'export.jsonl');
  return { cli: await runCli(['log', path, '--export', exported], defer, METERED), exported };
}
