import { localize, msg } from '@/lib/i18n/text';
import type { Severity } from '@/lib/severity';

const WORDS: Record<Severity, string> = {
  error: msg`error`,
  warning: msg`warning`,
  hint: msg`hint`,
};

/** A severity in the chosen language. */
export function severityWord(severity: Severity): string {
  return localize(WORDS[severity]);
}
