import { useEffect, useState, type ReactElement } from 'react';
import { LazyAppView } from '@/components/app-view/lazy-app-view';
import { shownViewUri } from '@/components/app-view/shown-view';
import { CallView } from '@/components/call/call-view';
import { isReadOnly } from '@/components/content/read-only';
import { ask } from '@/components/state/bridge';
import { useSharedSetting } from '@/components/state/shared-setting';
import { Checkbox } from '@/components/ui/checkbox';
import { JsonDifference } from '@/components/ui/json-difference';
import { lazyView } from '@/components/ui/lazy-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, objectAt, type Json, type JsonObject } from '@/lib/json/value';
import { subjectOf, type Item } from '@/lib/protocol/items';
import { ToolTokens } from './tool-tokens';
import { annotationBadges } from './tool-badges';

const ANY_ARGUMENTS = { type: 'object' };

const ModelView = lazyView(async () => (await import('./model-view')).ModelView);

interface Props {
  connection: ConnectionState;
  tool: Item;
  tools: Item[];
  /** The tool's definition before the restart, if the definition has changed. */
  earlier: JsonObject | undefined;
}

export function ToolView({ connection, tool, tools, earlier }: Props): ReactElement {
  const { id, spec, handshake, watch, reruns } = connection;
  const subject = subjectOf(tool);
  // Only an optional task is a choice: a required one is automatic, and modern servers decide.
  const mayBeTask =
    !isReadOnly(connection) &&
    handshake?.offers.toolTasks === true &&
    !spec.without?.includes('tasks') &&
    at(tool.definition, 'execution', 'taskSupport') === 'optional';
  const [asTask, setAsTask] = useState(false);
  const [rerun, setRerun] = useSharedSetting<{ isOn: boolean; params?: string }>(
    { isOn: reruns.includes(subject) },
    ({ params }) => ask('rerunOnSave', { connection: id, subject, params }),
  );
  const viewUri = shownViewUri(connection, tool.definition);
  useEffect(() => {
    // If this fails, it is tried again, and reported, when the view is shown.
    if (viewUri !== undefined) void Promise.allSettled([LazyAppView.load()]);
  }, [viewUri]);
  const paramsFor = (args: Json): JsonObject => ({
    name: tool.address,
    arguments: args,
    ...(mayBeTask && asTask && { task: {} }),
  });
  const chooseRerun = (isOn: boolean, args: Json): void => {
    setRerun({ isOn, params: isOn ? stringifyJson(paramsFor(args)) : undefined });
  };
  return (
    <CallView
      connection={connection}
      item={tool}
      badges={
        <>
          {annotationBadges(tool, 'header')}
          <ToolTokens tool={tool} />
        </>
      }
      schema={objectAt(tool.definition, 'inputSchema') ?? ANY_ARGUMENTS}
      noFields={tools.includes(tool) ? undefined : t`The trace has no list with its schema.`}
      viewUri={viewUri}
      tabs={[
        {
          id: 'Model view',
          title: t`Model view`,
          content: <ModelView connection={connection} tool={tool} tools={tools} />,
        },
        {
          id: 'Since restart',
          title: t`Since restart`,
          content: earlier && <JsonDifference before={earlier} after={tool.definition} />,
        },
      ]}
      options={(args) => (
        <>
          {mayBeTask && (
            <Checkbox checked={asTask} onChange={setAsTask}>
              {t`As a task`}
            </Checkbox>
          )}
          {watch && (
            <Checkbox
              checked={rerun.isOn}
              onChange={(chosen) => {
                chooseRerun(chosen, args);
              }}
            >
              {t`Rerun on save`}
            </Checkbox>
          )}
        </>
      )}
      request={(args) => ({ method: 'tools/call', params: paramsFor(args) })}
    />
  );
}
