import type { Rule } from './rule';

/**
 * Says how mcp-inspect started a server differently from how the project would. A note is written
 * as a line of the server's stderr, because our Python launcher has no other channel.
 */
export interface LaunchNote {
  /** The id of the rule that reports it. */
  rule: 'needs-launcher' | 'no-decorator-metadata';
  detail: string;
  fix: string;
}

const PREFIX = 'mcp-inspect [';
const BEFORE_FIX = ' Fix: ';

export function launchNoteLine({ rule, detail, fix }: LaunchNote): string {
  return `${PREFIX}${rule}] ${detail}${BEFORE_FIX}${fix}`;
}

export function isLaunchNote(line: string): boolean {
  return line.startsWith(PREFIX);
}

/** Creates the `watch` of a rule that reports each launch note with the rule's id. */
export function watchLaunchNotes(rule: LaunchNote['rule']): Rule['watch'] {
  const start = `${PREFIX}${rule}] `;
  return (report) => ({
    text({ event: { kind, raw } }) {
      if (kind !== 'stderr' || !raw.startsWith(start)) return;
      const [detail = '', fix] = raw.slice(start.length, 2000).trimEnd().split(BEFORE_FIX);
      report(detail, { fix });
    },
  });
}
