import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';

export type Pair = [name: string, value: string];

export function parseVariable(text: string): Pair {
  const [, name, value] = /^\s*([^\s=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) {
    throw new InputError(msg`A variable is written KEY=VALUE, with no space before the = sign.`);
  }
  return [name, value];
}

export function parseHeader(text: string): Pair {
  // The colon may be the full-width one of a Chinese keyboard.
  const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*[:：](.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) {
    throw new InputError(
      msg`A header is written "Name: value", as in "Authorization: Bearer abc".`,
    );
  }
  const unsendable = /[^\t -~]/u.exec(value.trim())?.[0];
  if (unsendable) {
    throw new InputError(
      msg`The header ${name} holds ${JSON.stringify(unsendable)}, and HTTP headers carry only printable ASCII. Remove it, or percent-encode the value.`,
    );
  }
  return [name, value.trim()];
}

/** Undefined if there are no pairs, so that an empty setting is left out. */
export function recordOf(pairs: Pair[]): Record<string, string> | undefined {
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}
