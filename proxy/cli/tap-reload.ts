import { resolve } from 'node:path';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import type { Step } from '@/proxy/pipeline/pipeline';
import { runReloading } from '@/proxy/tap/reload/reloading-tap';
import { onStopSignal } from './stop-signals';
import { announce, openLog, rememberSecretsOf } from './tap-recording';

/** Runs `tap --reload`. Resolves once no process is left, with the signal that stopped it, if any. */
export async function tapReloading(
  spec: ServerSpec,
  { watch: globs, trace }: { watch?: string[]; trace?: string },
  steps?: readonly Step[],
): Promise<NodeJS.Signals | undefined> {
  const { target, cwd } = spec;
  if (target.kind === 'url')
    throw new InputError(
      msg`--reload restarts a server that the tap has started, so it takes a file or a command, and no URL.`,
    );
  rememberSecretsOf(spec);
  const watch = globs?.map((glob) => (cwd ? resolve(glob) : glob));
  const done = new AbortController();
  let received: NodeJS.Signals | undefined;
  const stopped = new Promise((stop) => {
    onStopSignal((signal) => {
      stop((received = signal));
    }, done.signal);
  });
  const options = {
    openLog: () => openLog(trace),
    streams: process,
    tell: announce,
    stopped,
    steps,
  };
  await runReloading(target, { ...spec, watch }, options);
  done.abort();
  return received;
}
