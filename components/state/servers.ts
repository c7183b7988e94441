import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';
import { ask } from './bridge';
import { dispatch } from './notices';
import { goTo } from './route';

export function nameOfServer({ handshake, spec, saved, recording }: ConnectionState): string {
  if (recording?.isModelTap) return nameOfModelTap(describeTarget(spec.target));
  const name = saved?.name ?? (handshake?.serverName || describeTarget(spec.target));
  return recording ? `${recording.host ?? t`Trace`} → ${name}` : name;
}

export function nameOfModelTap(baseUrl: string): string {
  return t`Model API at ${URL.parse(baseUrl)?.host ?? baseUrl}`;
}

export function goToServer(server: string): void {
  goTo({ server, item: undefined, form: undefined });
}

export function goToOpened(server: string): void {
  goTo({ server, panel: undefined, item: undefined, form: undefined });
}

export function closeServer({ id, saved }: ConnectionState): void {
  if (!saved?.unsaved.length || confirm(t`Close “${saved.name}” and lose its unsaved changes?`))
    dispatch('close', { connection: id });
}

export async function openServer(spec: ServerSpec): Promise<void> {
  goToOpened(await ask('open', { spec }));
}
