import type { ReactElement } from 'react';
import { messageOf } from '@/lib/errors';
import { localize, msg, t } from '@/lib/i18n/text';
import type { Target } from '@/lib/target/spec';
import { readTargetLine } from '@/lib/target/spec-form';
import { targetWords } from '@/lib/target/target';

const VERBS = {
  demo: msg`Starts the demo`,
  url: msg`Connects to`,
  file: msg`Runs the file`,
  command: msg`Starts`,
};

/** Returns the typed line's target, or an error message. */
export function tryTarget(line: string): Target | string {
  try {
    return readTargetLine(line).target;
  } catch (error) {
    return messageOf(error);
  }
}

/** Shows how the typed line is split into arguments, before anything starts. */
export function TargetPreview({ line }: { line: string }): ReactElement {
  const target = tryTarget(line);
  if (line.trim() === '')
    return (
      <p className="text-muted">
        {t`Such as server.py, npx -y some-server, or http://localhost:8000/mcp. Or paste a host’s config.`}
      </p>
    );
  if (typeof target === 'string') return <p className="text-warn">{localize(target)}</p>;
  return (
    <div className="flex items-baseline gap-2 text-muted">
      <span className="shrink-0">{localize(VERBS[target.kind])}</span>
      <ol aria-label={t`Argument list`} className="flex min-w-0 flex-wrap gap-1">
        {target.kind !== 'demo' &&
          targetWords(target).map((word, index) => (
            <li
              key={index}
              className="code rounded bg-chip px-1.5 wrap-anywhere whitespace-pre-wrap text-ink"
            >
              {word || '""'}
            </li>
          ))}
      </ol>
    </div>
  );
}
