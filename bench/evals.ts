import { join } from 'node:path';
import { runCli } from '@/tests/support/cli';
import { projectWith, ROOT } from '@/tests/support/paths';
import { scriptedModel } from '@/tests/support/scripted-model';
import { cleaningUp, compare, timed, type Measure } from './measure';

const RUNS = '1000';
const SERVER = [join(ROOT, 'bench', 'server.js'), '10'];
const CASE = { name: 'works', prompt: 'Do some work.', expect: { calls: [{ tool: 'trivial' }] } };

/** Both start the server, list its tools, and ask a model that answers at once, four requests at a time. */
export async function benchEvals(): Promise<void> {
  await cleaningUp(async (defer) => {
    const model = await scriptedModel(defer, { text: 'I will do it.', calls: [['trivial', '{}']] });
    const evals = JSON.stringify({ version: 1, evals: [CASE] });
    const cwd = projectWith({ 'mcp-inspect.evals.json': evals }, defer);
    const timeOf =
      (args: string[], cli?: string): Measure =>
      () =>
        cleaningUp((later) =>
          timed(async () => {
            const { code, stdout, stderr } = await runCli(args, later, { cwd, cli });
            model.requests.length = 0;
            if (code !== 0) throw new Error(`exit code ${String(code)}: ${stderr}${stdout}`);
          }),
        );
    await compare('1,000 eval runs', {
      ours: timeOf(['eval', '--runs', RUNS, ...model.flags, '--', process.execPath, ...SERVER]),
      'a bare script': timeOf(
        [model.baseUrl, RUNS, ...SERVER],
        join(ROOT, 'bench', 'bare-evals.js'),
      ),
    });
  });
}
