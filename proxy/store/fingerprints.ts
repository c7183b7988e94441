import { createHmac, randomBytes } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryParseJson } from '@/lib/json/text';
import { numberAt, stringAt } from '@/lib/json/value';
import { ANCHOR_LENGTH, anchorOf, Anchors } from '@/lib/masking/anchors';
import type { Detector, Secret } from '@/lib/trace/secret-finder';
import { textOf } from '@/proxy/io/read-if-present';
import { replaceFile } from '@/proxy/io/replace-file';
import { PRIVATE_FILE, writeState } from './state-folder';

// A secret may be gone when its trace is exported: the user has signed out, or had typed it in. Its
// fingerprint recognizes it in a text, and does not hold it.

const FILE_NAME = 'fingerprints.jsonl';
const VERSION = 1;
const KEPT_LINES = 2000;

interface Fingerprint {
  reason: string;
  length: number;
  anchor: number;
  salt: string;
  digest: string;
}

/** Appends, so that no lock is needed. A folder that cannot be written must not stop a server. */
export function rememberSecrets(home: string, secrets: readonly Secret[]): void {
  if (secrets.length === 0) return;
  const lines = readLines(home);
  const known = lines.flatMap(parse);
  const reasons = new Map(secrets.map(({ value, reason }) => [value, reason]));
  const added = [...reasons]
    .filter(([value]) => value.length >= ANCHOR_LENGTH && !known.some((one) => matches(one, value)))
    .map(([value, reason]) =>
      JSON.stringify({ version: VERSION, ...fingerprintOf(value, reason) }),
    );
  if (added.length === 0) return;
  const path = join(home, FILE_NAME);
  try {
    writeState(home, () => {
      if (lines.length >= 2 * KEPT_LINES)
        replaceFile(path, `${lines.slice(-KEPT_LINES).join('\n')}\n`, PRIVATE_FILE);
      // The first line feed ends a line that a crash cut off.
      appendFileSync(path, `\n${added.join('\n')}\n`, { mode: PRIVATE_FILE });
    });
  } catch {
    // The export still finds the secret by its name or its shape.
  }
}

/** Recognizes the remembered secrets. */
export function fingerprintDetector(home: string): Detector {
  const anchors = new Anchors<Fingerprint>();
  for (const one of readLines(home).flatMap(parse)) anchors.add(one.anchor, one);
  return (text) => {
    const found: Secret[] = [];
    anchors.scan(text, (start, one) => {
      const value = text.slice(start, start + one.length);
      if (matches(one, value)) found.push({ value, reason: one.reason });
    });
    return found;
  };
}

function fingerprintOf(value: string, reason: string): Fingerprint {
  const salt = randomBytes(12).toString('base64url');
  const digest = digestOf(value, salt);
  return { reason, length: value.length, anchor: anchorOf(value), salt, digest };
}

function matches({ length, anchor, salt, digest }: Fingerprint, value: string): boolean {
  return value.length === length && anchorOf(value) === anchor && digestOf(value, salt) === digest;
}

function digestOf(value: string, salt: string): string {
  return createHmac('sha256', salt).update(value).digest('base64url');
}

function readLines(home: string): string[] {
  return textOf(join(home, FILE_NAME)).split('\n').filter(Boolean);
}

function parse(line: string): Fingerprint[] {
  const json = tryParseJson(line);
  const text = (key: string): string => stringAt(json, key) ?? '';
  const [length = 0, anchor = 0] = [numberAt(json, 'length'), numberAt(json, 'anchor')];
  return numberAt(json, 'version') === VERSION
    ? [{ reason: text('reason'), length, anchor, salt: text('salt'), digest: text('digest') }]
    : [];
}
