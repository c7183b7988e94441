import type { Readable, Writable } from 'node:stream';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { FRAME_LIMIT } from '@/lib/limits';
import { LENGTH_HEADER } from '@/lib/protocol/message';
import { SOURCE_FILE } from '@/lib/target/source-file';
import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import { formatInteger } from '@/lib/text/units';
import { wireText } from '@/proxy/io/wire-text';
import { entryFileOf } from '@/proxy/launch/entry-file';
import { planLaunch } from '@/proxy/launch/launch';
import { Frame } from '@/proxy/pipeline/frame';
import type { Step } from '@/proxy/pipeline/pipeline';
import { RestartOnSave } from '@/proxy/watch/restart-on-save';
import { Relay } from '../relay';
import type { TapLog } from '../tap-log';
import { HostSide } from './host-side';
import { WAITS, type Waits } from './limits';
import { overlongLines } from './overlong-lines';
import { Reloader } from './reloader';

const NOT_PASSED_ON = msg`A message from the host was over ${FRAME_LIMIT}, and was not passed on.`;

interface ReloadingTapOptions {
  openLog: () => TapLog;
  streams: { stdin: Readable; stdout: Writable; stderr: Writable };
  tell: (message: string) => void;
  /** Resolves when the server is to be stopped without waiting. */
  stopped: Promise<unknown>;
  steps?: readonly Step[];
  waits?: Waits;
}

/** Taps a server, and restarts it when its source is saved. Resolves once the host has left. */
export async function runReloading(
  target: ProcessTarget,
  spec: ServerSpec,
  { openLog, streams, tell, stopped, steps = [], waits = WAITS }: ReloadingTapOptions,
): Promise<void> {
  const watched = watchedSpec(target, spec);
  const { stdin, stdout, stderr } = streams;
  const [log, host] = [openLog(), new HostSide(stdout, tell)];
  let watchNote: string | undefined;
  const watch = new RestartOnSave({
    status: () => 'Connected',
    restart(saved) {
      reloader.replace(saved);
      return Promise.resolve(false);
    },
    onChange() {
      const note = describeWatch(watch, watchNote === undefined);
      if (note !== undefined && note !== watchNote) host.note(reloader.link.pipeline, note);
      watchNote = note ?? watchNote;
    },
    // A tap reruns no calls.
    isToolGone: () => false,
    callTool: () => Promise.resolve(),
  });
  const reloader = new Reloader({ target, spec, stderr, log, steps, waits, watch }, host);

  let refusal: InputError | undefined;
  // A line that is over the limit cannot be held or followed, so it is discarded.
  const discarded = overlongLines((outline) => {
    reloader.router.refuse(outline, `mcp-inspect: ${NOT_PASSED_ON}`);
  });
  new Relay(stdin, discarded, {
    passesBytes: false,
    onLine(line) {
      const frame = new Frame(wireText(line));
      reloader.router.route(frame);
      // Such a message has no line end, so it would never be passed on.
      if (host.session.isOpen || !LENGTH_HEADER.test(frame.text.raw)) return;
      refusal = new InputError(
        msg`The host frames its messages with Content-Length, and --reload needs one message on each line. Take out --reload.`,
      );
      reloader.close(0);
    },
    onOverlongLine() {
      host.note(reloader.link.pipeline, NOT_PASSED_ON);
    },
  });
  // A host that has left has closed its ends of the pipes.
  stderr.on('error', () => undefined);
  stdout.on('error', () => stdin.destroy());
  for (const event of ['end', 'close'])
    stdin.on(event, () => {
      reloader.close(waits.exit);
    });
  void stopped.then(() => {
    reloader.close(0);
  });

  await Promise.all([reloader.serve(), watch.follow(watched)]);
  await watch.follow(undefined);
  log.flush();
  if (refusal) throw refusal;
}

/** For a command, the watched project is that of the source file among its words. */
function watchedSpec(target: ProcessTarget, spec: ServerSpec): ServerSpec {
  if (spec.watch || target.kind === 'file') return spec;
  const path = target.kind === 'command' && entryFileOf(planLaunch(target, spec), SOURCE_FILE);
  if (path) return { ...spec, target: { kind: 'file', path, args: [] } };
  throw new InputError(
    msg`The command names no Python, JavaScript or TypeScript file, so --reload does not know what to watch. Name the files, as in --watch "src/**".`,
  );
}

function describeWatch({ state: { watch } }: RestartOnSave, isFirst: boolean): string | undefined {
  if (watch?.fault !== undefined) return watch.fault;
  if (watch?.ignored !== undefined)
    return msg`Not restarting for ${watch.ignored}, which the server seems to write itself.`;
  if (!watch || !isFirst) return undefined;
  if (watch.files === 0) return msg`No file matches --watch yet.`;
  return watch.files === 1
    ? msg`Watching 1 file. A save restarts the server.`
    : msg`Watching ${formatInteger(watch.files)} files. A save restarts the server.`;
}
