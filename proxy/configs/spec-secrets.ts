import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { locateByName, locateByShape } from '@/lib/masking/locate';
import { isPlainSetting } from '@/lib/masking/plain-setting';
import { MASK, maskArguments, secretsIn } from '@/lib/masking/redact';
import type { ServerSpec } from '@/lib/target/spec';
import { targetWords } from '@/lib/target/target';
import type { Secret } from '@/lib/trace/secret-finder';

const NO_URL = new URL('about:blank');

/** The credentials in a server's settings. */
export function secretsOfSpec({ target, env, headers, oauth, origin }: ServerSpec): Secret[] {
  const words = targetWords(target);
  const inWords = maskArguments(words).flatMap((masked, index) => {
    const word = words[index] ?? '';
    const isPlain = isPlainSetting(words[index - 1] ?? '', word) || word.includes('://');
    return [...inText(word), ...inQuery(word), ...(isPlain ? [] : maskedPart(word, masked))];
  });
  return [
    ...secretsOfVariables(env),
    ...inPairs(headers, (name) => msg`the header ${name}`),
    ...withReason(inWords, msg`a server's command or URL`),
    ...withReason(origin?.passwords ?? [], msg`a password input`),
    ...withReason([oauth?.clientSecret ?? ''], msg`an OAuth client secret`),
  ];
}

export function secretsOfVariables(env: Partial<Record<string, string>> | undefined): Secret[] {
  return inPairs(env, (name) => msg`the variable ${name}`);
}

/** The secrets that a server gets when it is started or reached. */
export function secretsGivenTo(spec: ServerSpec): Secret[] {
  const inherits = spec.target.kind !== 'url' && !spec.cleanEnv;
  return [...secretsOfSpec(spec), ...(inherits ? secretsOfVariables(process.env) : [])];
}

function inPairs(
  pairs: Partial<Record<string, string>> = {},
  reasonFor: (name: string) => string,
): Secret[] {
  return Object.entries(pairs).flatMap(([name, value = '']) => {
    const named = isPlainSetting(name, value) ? [] : secretsIn(NO_URL, [[name, value]]);
    // The scheme of `Bearer abc` stays visible, and other spellings are sought anyway.
    const whole = named.filter((one) => value.includes(one) && !/^(?:Bearer|Basic) /i.test(one));
    const values = [...whole, ...inText(value), ...inQuery(value)];
    return whole.length > 0 && isPath(value) ? [] : withReason(values, reasonFor(name));
  });
}

function withReason(values: string[], reason: string): Secret[] {
  return [...new Set(values)].filter(Boolean).map((value) => ({ value, reason }));
}

/** PWD and SSH_AUTH_SOCK are named like secrets, but hold paths that exist. */
function isPath(text: string): boolean {
  // Base64 may start with a slash too. On Windows, testing `//name` would access the network.
  return isAbsolute(text) && !/^[\\/]{2}/.test(text) && existsSync(text);
}

function inText(text: string): string[] {
  const located = [...locateByShape(text), ...locateByName(text)];
  return located.flatMap(({ value, isDoubtful }) => (isDoubtful ? [] : value));
}

function inQuery(text: string): string[] {
  const url = URL.parse(text);
  return url ? secretsIn(url, []) : [];
}

/** The text that `***` replaced in a masked word, if the word has exactly one mask. */
function maskedPart(word: string, masked: string): string[] {
  const [before = '', after, ...more] = masked.split(MASK);
  if (after === undefined || more.length > 0) return [];
  const part = word.slice(before.length, word.length - after.length);
  return isPath(part) || isPlainSetting(before.slice(0, -1), part) ? [] : [part];
}
