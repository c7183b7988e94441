import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import { at } from '@/lib/json/value';
import type { Item } from '@/lib/protocol/items';

/** Badges show only the hints that the server states, never the specification's defaults. */
const HINTS: { key: string; when: boolean; label: string; tone?: Tone; inList?: true }[] = [
  { key: 'readOnlyHint', when: true, label: 'read-only', inList: true },
  { key: 'destructiveHint', when: true, label: 'destructive', tone: 'bad', inList: true },
  { key: 'destructiveHint', when: false, label: 'not destructive' },
  { key: 'idempotentHint', when: true, label: 'idempotent' },
  { key: 'openWorldHint', when: true, label: 'open world' },
  { key: 'openWorldHint', when: false, label: 'closed world' },
];

export function annotationBadges({ definition }: Item, where: 'list' | 'header'): ReactElement[] {
  return HINTS.filter(
    ({ key, when, inList }) =>
      (inList ?? where === 'header') && at(definition, 'annotations', key) === when,
  ).map(({ label, tone }) => (
    <Badge key={label} tone={tone}>
      {label}
    </Badge>
  ));
}
