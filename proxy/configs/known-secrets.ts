import { join } from 'node:path';
import { msg } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import type { Secret } from '@/lib/trace/secret-finder';
import { readTextFile } from '@/proxy/io/text-file';
import { secretsOfGrants } from '@/proxy/store/credentials';
import { SavedServers } from '@/proxy/store/saved-servers';
import { StateFile } from '@/proxy/store/state-file';
import { configuredSpecs } from './host-configs';
import { secretsOfSpec, secretsOfVariables } from './spec-secrets';

/** The credentials in our environment, in the state folder, in hosts' configs, and in these servers' settings. */
export function knownSecrets(home: string, open: ServerSpec[] = []): Secret[] {
  const saved = emptyOnError(() =>
    new SavedServers(home).list().flatMap((server) => ('spec' in server ? server.spec : [])),
  );
  return [
    ...[...open, ...saved, ...configuredSpecs()].flatMap(secretsOfSpec),
    ...secretsOfVariables(process.env),
    ...emptyOnError(() =>
      secretsOfGrants(new StateFile(home, 'credentials.json', 'servers').entries()),
    ),
    ...emptyOnError(() => [
      { value: readTextFile(join(home, 'token')).trim(), reason: msg`the inspector's own token` },
    ]),
  ];
}

function emptyOnError<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}
