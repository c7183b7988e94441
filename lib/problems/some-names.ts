import { msg } from '@/lib/i18n/text';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';

const SHOWN = 3;

/** For a problem that many items share. For example: `"a", "b", "c" and 9 more`. */
export function someNames(names: string[]): string {
  const shown = names
    .slice(0, SHOWN)
    .map((name) => quoted(name))
    .join(', ');
  const rest = names.length - SHOWN;
  return rest > 0 ? msg`${shown} and ${formatInteger(rest)} more` : shown;
}
