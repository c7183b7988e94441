import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { isObject, stringAt, type Json } from '@/lib/json/value';
import { maskArguments, secretsIn } from '@/lib/masking/redact';
import type { ServerSpec } from '@/lib/target/spec';
import { targetWords } from '@/lib/target/target';
import { readTextFile } from '@/proxy/io/text-file';
import { SavedServers } from '@/proxy/store/saved-servers';
import { StateFile } from '@/proxy/store/state-file';
import { configuredSpecs } from './host-configs';

const NO_URL = new URL('about:blank');
const SHORTEST_SECRET = 6;

/** The credentials in our environment, in the state folder, in hosts' configs, and in these servers' settings. */
export function knownSecrets(home: string, open: ServerSpec[] = []): string[] {
  const saved = emptyOnError(() =>
    new SavedServers(home).list().flatMap((server) => ('spec' in server ? server.spec : [])),
  );
  const secrets = [
    ...inPairs(process.env),
    ...[...open, ...saved, ...configuredSpecs()].flatMap(inSpec),
    ...emptyOnError(() =>
      inCredentials(new StateFile(home, 'credentials.json', 'servers').entries()),
    ),
    ...emptyOnError(() => [readTextFile(join(home, 'token')).trim()]),
  ];
  return secrets.filter((secret) => secret.length >= SHORTEST_SECRET && !isPath(secret));
}

/** PWD and SSH_AUTH_SOCK are named like secrets, but hold paths that exist. */
function isPath(text: string): boolean {
  // Base64 may start with a slash too. On Windows, testing `//name` would access the network.
  return isAbsolute(text) && !/^[\\/]{2}/.test(text) && existsSync(text);
}

function emptyOnError<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function inSpec({ target, env, headers, oauth }: ServerSpec): string[] {
  const words = targetWords(target);
  const inWords = maskArguments(words).flatMap((masked, index) =>
    maskedPart(words[index] ?? '', masked),
  );
  return [
    ...inPairs(env),
    ...inPairs(headers),
    ...inWords,
    ...words.flatMap(inUrl),
    oauth?.clientSecret ?? '',
  ];
}

function inPairs(pairs: Partial<Record<string, string>> = {}): string[] {
  const list = Object.entries(pairs).map(([name, value = '']): [string, string] => [name, value]);
  return [...secretsIn(NO_URL, list), ...list.flatMap(([, value]) => inUrl(value))];
}

function inUrl(text: string): string[] {
  const url = URL.parse(text);
  return url ? [url.password, ...secretsIn(url, [])] : [];
}

/** The text that `***` replaced in a masked word, if the word has exactly one mask. */
function maskedPart(word: string, masked: string): string[] {
  const [before = '', after, ...more] = masked.split('***');
  return after === undefined || more.length > 0
    ? []
    : [word.slice(before.length, word.length - after.length)];
}

function inCredentials(value: Json): string[] {
  if (!isObject(value)) return [];
  const own = Object.keys(value)
    .filter((key) => /_token$|_secret$/.test(key))
    .flatMap((key) => stringAt(value, key) ?? []);
  return [...own, ...Object.values(value).flatMap(inCredentials)];
}
