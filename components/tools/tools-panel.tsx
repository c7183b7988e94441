import { useMemo, type ReactElement, type ReactNode } from 'react';
import { ItemBrowser } from '@/components/call/item-browser';
import { isReadOnly } from '@/components/content/read-only';
import { useItems, useItemsOfPages } from '@/components/state/trace-queries';
import { Badge } from '@/components/ui/badge';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { changesBetween, readItems, type Item } from '@/lib/protocol/items';
import { excerpt } from '@/lib/text/plain';
import { annotationBadges } from './tool-badges';
import { ToolView } from './tool-view';

export function ToolsPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const tools = useItems(connection, 'tools');
  const earlier = useItemsOfPages(connection, 'tools', connection.earlierTools);
  const changes = useMemo(
    () => (tools && earlier?.length ? changesBetween(earlier, tools) : undefined),
    [earlier, tools],
  );

  const badge = (tool: Item): ReactNode => {
    if (changes?.added.has(tool.key)) return <Badge tone="good">{t`added`}</Badge>;
    return changes?.changed.has(tool.key) ? (
      <Badge tone="warn">{t`changed`}</Badge>
    ) : (
      annotationBadges(tool, 'list')[0]
    );
  };
  const removed = changes?.removed.map(({ name }) => name).join(', ');
  const footnote = removed && (
    <p className="mt-auto shrink-0 border-t px-3 py-1.5 text-xs wrap-anywhere text-muted">
      {t`Removed:`} <del className="code">{excerpt(removed, 200)}</del>
    </p>
  );
  return (
    <ItemBrowser
      connection={connection}
      label={t`Tools`}
      kinds={['tools']}
      items={tools}
      badge={badge}
      footnote={footnote}
      unlisted={isReadOnly(connection) ? unlistedTool : undefined}
    >
      {(tool) => (
        <ToolView
          connection={connection}
          tool={tool}
          tools={tools ?? []}
          earlier={changes?.changed.get(tool.key)}
        />
      )}
    </ItemBrowser>
  );
}

/** A trace can have a call without the tool's definition, if the host listed before the tap began. */
function unlistedTool(name: string): Item | undefined {
  return readItems('tools', [{ tools: [{ name }] }])[0];
}
