import { msg } from '@/lib/i18n/text';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';

const SHOWN = 3;

/** For a problem that many items share. For example: `"a", "b", "c" and 9 more`. */
export function someNames(names: string[]): string {
  const shown = names.slice(0, SHOWN).map((name) => quoted(name));
  const rest = names.length - shown.length;
  return shown.join(', ') + (rest > 0 ? ` ${msg`and ${formatInteger(rest)} more`}` : '');
}
