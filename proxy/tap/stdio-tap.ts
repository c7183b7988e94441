import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import type { Sender } from '@/lib/protocol/message';
import { wireText, withLineFeed } from '@/proxy/io/wire-text';
import { Frame } from '@/proxy/pipeline/frame';
import type { Pipeline, RecordedFrame } from '@/proxy/pipeline/pipeline';
import type { ProcessEnd } from '@/proxy/process/spawn-server';
import { Relay } from './relay';
import type { TappedProcess } from './tapped-process';

const PASSED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;

interface OutputListener {
  onStderrLine: (line: Buffer) => void;
  onOverlongLine: () => void;
}

interface TappedProcessEnd extends ProcessEnd {
  wasAskedToStop?: boolean;
  /** The sides that sent at least one frame. */
  senders?: Set<Sender>;
}

/** Connects our standard streams to a server's. Resolves once it has exited and its output is passed on. */
export async function tapProcess(
  { child, tree, exited }: TappedProcess,
  pipeline: Pipeline,
  { onStderrLine, onOverlongLine }: OutputListener,
): Promise<TappedProcessEnd> {
  const { stdin, stdout, stderr } = child;
  if (!tree || !stdin || !stdout || !stderr) return exited;
  const passedSignals = new Set<NodeJS.Signals>();
  // On Windows the child may be a shell around the server, so any signal ends the whole tree.
  const pass = (signal: NodeJS.Signals): void => {
    passedSignals.add(signal);
    void tree
      .survey()
      .then(async () =>
        process.platform === 'win32' ? tree.signal('SIGKILL') : child.kill(signal),
      );
  };
  const senders = new Set<Sender>();
  const held = new Set<Promise<void>>();
  const onLine = (from: 'client' | 'server', line: Buffer, isEnded: boolean): void => {
    const frame = new Frame(wireText(line));
    const asSent = (): Buffer => (isEnded ? withLineFeed(line) : line);
    if (from === 'server' && frame.messages.length === 0) {
      pipeline.record({ from, kind: 'stdout', ...frame.text });
      if (!pipeline.isPlain) process.stdout.write(asSent());
      return;
    }
    senders.add(from);
    const recorded = pipeline.recordFrame(from, frame);
    if (pipeline.isPlain) return;
    const passing = new Promise<void>((resolve) => {
      const deliver = ({ to, frame: delivered }: RecordedFrame): void => {
        const bytes = delivered === frame ? asSent() : `${delivered.text.raw}\n`;
        (to === 'server' ? stdin : process.stdout).write(bytes);
        resolve();
      };
      pipeline.pass(recorded, deliver, resolve);
    }).then(() => void held.delete(passing));
    held.add(passing);
  };
  const options = { passesBytes: pipeline.isPlain, onOverlongLine };
  const input = new Relay(process.stdin, stdin, {
    ...options,
    onLine: onLine.bind(null, 'client'),
  });
  const outputs = [
    new Relay(stdout, process.stdout, { ...options, onLine: onLine.bind(null, 'server') }),
    new Relay(stderr, process.stderr, { ...options, passesBytes: true, onLine: onStderrLine }),
  ];
  process.stdin.on('end', () => {
    pipeline.stopHolding('client');
    void Promise.all([tree.survey(), ...held]).then(() => stdin.end());
  });
  stdout.on('end', () => {
    pipeline.stopHolding('server');
    void Promise.all(held).then(() => process.stdout.write('', closeStdout));
  });
  for (const signal of PASSED_SIGNALS) process.on(signal, pass);

  const end = await exited;
  const wasAskedToStop = process.stdin.readableEnded || passedSignals.size > 0;
  pipeline.stopHolding('server');
  await tree.sweep();
  await Promise.all(outputs.map((output) => output.drained()));
  for (const relay of [input, ...outputs]) relay.recordRest();
  for (const signal of PASSED_SIGNALS) process.off(signal, pass);
  await Promise.all(held);
  return { ...end, wasAskedToStop, senders };
}

/** Node never closes its own stdout, so the host would not learn that the server has closed it. */
function closeStdout(): void {
  if (process.platform === 'win32') return;
  closeSync(1);
  // The null device takes descriptor 1, which the next file to be opened would otherwise get.
  openSync(devNull, 'w');
}
