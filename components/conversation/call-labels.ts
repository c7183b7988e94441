import type { Tone } from '@/components/ui/badge';
import type { MistakeKind } from '@/lib/chat/mistakes';
import type { CallResult } from '@/lib/chat/state';
import { t } from '@/lib/i18n/text';

/** Where a call stands while it has no result. */
export type CallStage =
  'writing' | 'queued' | 'asking' | 'running' | 'not run' | 'with host' | 'unreported';

type CallBadge = [label: string, tone: Tone];

export function stageBadge(stage: CallStage): CallBadge {
  const labels: Record<CallStage, string> = {
    writing: t`being written`,
    queued: t`next`,
    asking: t`waiting for you`,
    running: t`running`,
    'not run': t`not run`,
    'with host': t`no result yet`,
    unreported: t`no result seen`,
  };
  return [labels[stage], stage === 'asking' ? 'warn' : 'neutral'];
}

export function outcomeBadge({ decision, isError }: CallResult): CallBadge {
  if (decision === 'denied') return [t`denied`, 'neutral'];
  if (decision === 'stand-in') return [t`stand-in result`, 'neutral'];
  if (decision === 'refused') return [t`not run`, 'bad'];
  if (decision === undefined && !isError) return [t`answered`, 'neutral'];
  return isError ? [t`failed`, 'bad'] : [t`ok`, 'good'];
}

/** A later release's trace may have other kinds. */
export function mistakeLabel(kind: string): string {
  const labels = {
    'cut-off': t`cut off`,
    'unknown-tool': t`unknown tool`,
    'invalid-json': t`invalid json`,
    'schema-mismatch': t`schema mismatch`,
    'invented-argument': t`invented argument`,
  } satisfies Record<MistakeKind, string>;
  return new Map(Object.entries(labels)).get(kind) ?? kind.replaceAll('-', ' ');
}
