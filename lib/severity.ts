import { localize, msg } from '@/lib/i18n/text';

/** How serious a problem is, worst first. An error breaks a MUST of the specification. */
export const SEVERITIES = ['error', 'warning', 'hint'] as const;

export type Severity = (typeof SEVERITIES)[number];

const WORDS: Record<Severity, string> = {
  error: msg`error`,
  warning: msg`warning`,
  hint: msg`hint`,
};

/** A severity in the chosen language. */
export function severityWord(severity: Severity): string {
  return localize(WORDS[severity]);
}
