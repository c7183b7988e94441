// A stdio tap with the sample step. It takes the trace's path, and then the server's command.
import { TraceFile } from '@/proxy/store/trace-file';
import { TapLog } from '@/proxy/tap/tap-log';
import { startTapped } from '@/proxy/tap/tapped-process';
import { runTapped } from '@/proxy/tap/tapped-server';
import { sampleStep } from './steps';

const [path, command, ...args] = process.argv.slice(2);
const target = { kind: 'command', command, args } as const;
const log = new TapLog(() => new TraceFile(path, 'record'), console.error);
process.exit(
  (await runTapped(startTapped(target, { target }), { target }, log, [sampleStep()])).exitCode,
);
