import { useState, type ReactElement } from 'react';
import { CallView } from '@/components/call/call-view';
import { ItemBrowser } from '@/components/call/item-browser';
import { useItems } from '@/components/state/trace-queries';
import { Badge, type Tone } from '@/components/ui/badge';
import { Checkbox } from '@/components/ui/checkbox';
import type { ConnectionState } from '@/lib/bridge/state';
import { at, objectAt } from '@/lib/json/value';
import type { Item } from '@/lib/protocol/items';

const ANY_ARGUMENTS = { type: 'object' };

/** Only what the server states, never the specification's defaults. The list shows the first two kinds. */
const HINTS: { key: string; when: boolean; label: string; tone?: Tone; inList?: true }[] = [
  { key: 'readOnlyHint', when: true, label: 'read-only', inList: true },
  { key: 'destructiveHint', when: true, label: 'destructive', tone: 'bad', inList: true },
  { key: 'destructiveHint', when: false, label: 'not destructive' },
  { key: 'idempotentHint', when: true, label: 'idempotent' },
  { key: 'openWorldHint', when: true, label: 'open world' },
  { key: 'openWorldHint', when: false, label: 'closed world' },
];

function badgesOf({ definition }: Item, hints = HINTS): ReactElement[] {
  return hints
    .filter(({ key, when }) => at(definition, 'annotations', key) === when)
    .map(({ label, tone }) => (
      <Badge key={label} tone={tone}>
        {label}
      </Badge>
    ));
}

export function ToolsPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const tools = useItems(connection, 'tools');
  return (
    <ItemBrowser
      connection={connection}
      label="Tools"
      kinds={['tools']}
      items={tools}
      badge={(tool) =>
        badgesOf(
          tool,
          HINTS.filter(({ inList }) => inList),
        )[0]
      }
    >
      {(tool) => <ToolView connection={connection} tool={tool} />}
    </ItemBrowser>
  );
}

function ToolView({ connection, tool }: { connection: ConnectionState; tool: Item }): ReactElement {
  // A tool that requires a task gets one unasked, and a modern server decides for itself.
  const mayBeTask =
    connection.handshake?.offers.toolTasks === true &&
    !connection.spec.without?.includes('tasks') &&
    at(tool.definition, 'execution', 'taskSupport') === 'optional';
  const [asTask, setAsTask] = useState(false);
  return (
    <CallView
      connection={connection}
      item={tool}
      badges={badgesOf(tool)}
      schema={objectAt(tool.definition, 'inputSchema') ?? ANY_ARGUMENTS}
      options={
        mayBeTask && (
          <Checkbox checked={asTask} onChange={setAsTask}>
            As a task
          </Checkbox>
        )
      }
      request={(args) => ({
        method: 'tools/call',
        params: { name: tool.address, arguments: args, ...(mayBeTask && asTask && { task: {} }) },
      })}
    />
  );
}
