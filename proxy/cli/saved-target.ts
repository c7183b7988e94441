import which from 'which';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { stateFolder } from '@/proxy/store/state-folder';
import type { ServerFlags } from './server-options';
import { withFlags } from './server-spec';

export interface SavedTarget {
  name: string;
  spec: ServerSpec;
}

/** The saved server that a word names, unless a program on PATH has that name. */
export async function savedTarget(name: string): Promise<SavedTarget | undefined> {
  if (which.sync(name, { nothrow: true }) !== null) return undefined;
  const { SavedServers } = await import('@/proxy/store/saved-servers');
  const servers = new SavedServers(stateFolder());
  if (!servers.readable().some((server) => server.name === name)) return undefined;
  return { name, spec: servers.get(name) };
}

export function specOfSaved(
  { name, spec }: SavedTarget,
  [, argument]: string[],
  flags: ServerFlags,
): Promise<ServerSpec> {
  const unused =
    argument ??
    (['demo', 'config', 'server', 'input'] as const)
      .filter((key) => key in flags)
      .map((key) => `--${key}`)[0];
  if (unused !== undefined)
    throw new InputError(
      msg`"${name}" is a saved server, so it takes no "${unused}". Leave that out.`,
    );
  return withFlags({ ...spec, origin: { name } }, flags);
}
