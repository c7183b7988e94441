import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import { localize, msg } from '@/lib/i18n/text';
import { at, type Json } from '@/lib/json/value';
import { isVisibleTo, viewUriOf } from '@/lib/protocol/apps';
import type { Item } from '@/lib/protocol/items';

/** Badges show only the hints that the server states, never the specification's defaults. */
const HINTS: { key: string; when: boolean; label: string; tone?: Tone; inList?: true }[] = [
  { key: 'readOnlyHint', when: true, label: msg`read-only`, inList: true },
  { key: 'destructiveHint', when: true, label: msg`destructive`, tone: 'bad', inList: true },
  { key: 'destructiveHint', when: false, label: msg`not destructive` },
  { key: 'idempotentHint', when: true, label: msg`idempotent` },
  { key: 'openWorldHint', when: true, label: msg`open world` },
  { key: 'openWorldHint', when: false, label: msg`closed world` },
];

export function annotationBadges({ definition }: Item, where: 'list' | 'header'): ReactElement[] {
  const hints = HINTS.filter(
    ({ key, when, inList }) =>
      (inList ?? where === 'header') && at(definition, 'annotations', key) === when,
  );
  return [...appMarks(definition), ...hints].map(({ label, tone }) => (
    <Badge key={label} tone={tone}>
      {localize(label)}
    </Badge>
  ));
}

function appMarks(tool: Json): { label: string; tone?: Tone }[] {
  const [isForModel, isForApp] = [isVisibleTo('model', tool), isVisibleTo('app', tool)];
  return [
    !isForModel && { label: isForApp ? msg`app only` : msg`hidden` },
    viewUriOf(tool) !== undefined && { label: msg`app`, tone: 'good' as const },
    isForModel && !isForApp && { label: msg`model only` },
  ].filter((mark) => mark !== false);
}
