import { msg } from '@/lib/i18n/text';
import { quoted } from '@/lib/text/plain';

const MAX_LENGTH = 128;

/** How a tool's name departs from what the specification advises, if it does. */
export function faultInToolName(name: string): string | undefined {
  const odd = /[^\w.-]/u.exec(name)?.[0];
  if (odd) return msg`The name has ${quoted(odd)}.`;
  return name === '' || name.length > MAX_LENGTH
    ? msg`The name has ${name.length} characters.`
    : undefined;
}
