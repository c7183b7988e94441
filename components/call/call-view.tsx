import { useState, type ReactElement, type ReactNode } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import type { Complete } from '@/components/schema-form/form-context';
import { SchemaForm } from '@/components/schema-form/schema-form';
import { makeCall, useCalls, type Request } from '@/components/state/calls';
import { draftKey, traceDraftKey } from '@/components/state/drafts';
import { showNotice } from '@/components/state/notices';
import { useRoutePart } from '@/components/state/route';
import { makeExample, useSchemaCheck } from '@/components/state/schema-checks';
import { useRequestOfRow } from '@/components/state/trace-queries';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { JsonEditor } from '@/components/ui/json-editor';
import { JsonTree } from '@/components/ui/json-tree';
import { useControlEnter } from '@/components/ui/shortcuts';
import { SplitView } from '@/components/ui/split-view';
import { Tabs, type Tab } from '@/components/ui/tabs';
import { Visible } from '@/components/ui/visible';
import { useIsSmall } from '@/components/ui/window-size';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, msg, t } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import { subjectOf, type Item } from '@/lib/protocol/items';
import { ItemHeader } from './item-header';
import { ResultPane } from './result-pane';
import { RunControls } from './run-controls';
import { argumentsIn, useArguments } from './use-arguments';
import { useShownCall } from './use-shown-call';

interface Props {
  connection: ConnectionState;
  item: Item;
  badges?: ReactNode;
  /** The schema of the item's arguments. Without a schema there is no form. */
  schema?: Json;
  /** The text to show if the schema has no fields. */
  noFields?: string;
  request: (args: Json) => Request;
  /** Shown under the form. */
  preview?: (args: Json) => ReactNode;
  /** Shown beside the buttons. */
  options?: (args: Json) => ReactNode;
  /** The address of a tool's view, if that is to be shown. */
  viewUri?: string;
  /** Shown after the tabs that every item has. */
  tabs?: Tab[];
  complete?: (args: Json) => Complete | undefined;
}

const NO_ARGUMENTS = { type: 'object', properties: {} };
/** A view needs more room than a form. */
const BESIDE_VIEW = { id: 'app-call', size: '34%' };

/** An item's form, beside the result of running it. */
export function CallView({
  connection,
  item,
  badges,
  schema,
  noFields,
  request,
  preview,
  options,
  viewUri,
  tabs = [],
  complete,
}: Props): ReactElement {
  const subject = subjectOf(item);
  const calls = useCalls(connection.id, subject);
  const [chosenRun] = useRoutePart('run');
  const shown = useShownCall(connection.id, calls);
  const sendsArguments = item.kind !== 'resources';
  // Until it is edited, a trace's form has the arguments of the call that is shown beside it.
  const isTrace = isReadOnly(connection);
  const recorded = useRequestOfRow(
    connection.id,
    isTrace && sendsArguments ? shown.call?.first : undefined,
  );
  const args = useArguments(
    isTrace ? traceDraftKey(connection.id, subject, chosenRun) : draftKey(connection, subject),
    schema ?? NO_ARGUMENTS,
    recorded && argumentsIn(recorded, item),
  );
  const [tab, setTab] = useRoutePart('tab');
  const [hasRun, setHasRun] = useState(false);
  const check = useSchemaCheck(schema, args.value);
  // Missing required fields are reported only after the first run.
  const faults = check.faults?.filter(({ keyword }) => hasRun || keyword !== 'required');
  const isConnected = connection.status === 'Connected';
  const formSize = useIsSmall() && schema !== undefined ? '58%' : '50%';
  // A form stays in view when it is opened. The result of running it is then scrolled to.
  const asked =
    hasRun || schema === undefined
      ? calls?.findLast(({ parent }) => parent === undefined)
      : undefined;

  const refuse = (): boolean => {
    const faultyTab = args.syntaxError ? 'JSON' : args.brokenFields.refuse() && 'Form';
    if (faultyTab) setTab(faultyTab);
    return faultyTab !== false;
  };
  const run = (): void => {
    setHasRun(true);
    if (!refuse() && isConnected) makeCall(connection.id, subject, request(args.value));
  };
  useControlEnter(run);
  const fillExample = async (): Promise<void> => {
    const { example, failure } = await makeExample(schema ?? NO_ARGUMENTS);
    if (example === undefined) showNotice(msg`No example could be made. ${failure ?? ''}`);
    else args.replace(example);
  };

  const form = (
    <>
      {args.syntaxError && (
        <Callout tone="warn" title={t`The JSON tab has a syntax error.`} className="mx-3.5 mt-2">
          <p>{t`This is its last valid value. Correct it there, or edit here to replace it.`}</p>
        </Callout>
      )}
      <SchemaForm
        {...args.form}
        faults={faults}
        noFields={noFields}
        complete={complete?.(args.value)}
        // A part of a URI is one line.
        onEnter={item.kind === 'templates' ? run : undefined}
      />
      {check.failure && (
        <p className="px-3.5 pb-2 text-[11px] text-warn">
          {t`The arguments were not checked. ${check.failure}`}
        </p>
      )}
      {preview?.(args.value)}
    </>
  );
  const json = (
    <>
      <JsonEditor label={t`Arguments as JSON`} text={args.text} onChange={args.setText} />
      <div className="max-h-24 shrink-0 overflow-auto border-t px-3.5 py-1 text-[11px] empty:hidden">
        {args.syntaxError ? (
          <p role="alert" className="text-bad">
            {t`Not valid JSON: ${args.syntaxError}`}
          </p>
        ) : (
          check.faults?.map(({ path, message }, index) => (
            <p key={index} className="text-warn">
              <Visible>
                {toPointer(path) || t`The value`} {localize(message)}
              </Visible>
            </p>
          ))
        )}
      </div>
    </>
  );
  const definition = <JsonTree label={t`Definition`} value={item.definition} />;

  return (
    <SplitView
      {...(viewUri === undefined ? { id: 'call', size: formSize } : BESIDE_VIEW)}
      revealOn={asked && `${asked.id} ${asked.phase}`}
    >
      <div className="flex min-h-0 flex-1 flex-col" data-call>
        <ItemHeader connection={connection.id} item={item} badges={badges} />
        <Tabs
          label={t`Arguments`}
          selection={[tab, setTab]}
          tabs={[
            { id: 'Form', title: t`Form`, content: schema !== undefined && form },
            { id: 'JSON', title: 'JSON', content: schema !== undefined && json },
            { id: 'Schema', title: t`Schema`, content: schema !== undefined && definition },
            { id: 'Definition', title: t`Definition`, content: schema === undefined && definition },
            ...tabs,
          ]}
        />
        {/* The row wraps upward, so that Run stays in place when Cancel appears. */}
        <div className="flex min-h-12 small:min-h-10 shrink-0 flex-wrap-reverse items-center gap-x-2 gap-y-1 border-t px-3.5 py-1">
          <RunControls
            connection={connection}
            item={item}
            request={() => request(args.value)}
            isRunning={calls?.some(({ phase }) => phase === 'running')}
            onRun={run}
            refuse={refuse}
            args={args.value}
          >
            {schema !== undefined && (
              <Button onClick={() => void fillExample()}>{t`Fill example`}</Button>
            )}
          </RunControls>
          {options?.(args.value)}
          {schema !== undefined && (
            <div className="order-2 ml-auto flex gap-3">
              {args.undo && (
                <Button look="quiet" onClick={args.undo}>
                  {t`Undo`}
                </Button>
              )}
              <Button
                look="quiet"
                onClick={() => {
                  args.replace();
                }}
              >
                {t`Clear`}
              </Button>
            </div>
          )}
        </div>
      </div>
      <ResultPane
        connection={connection}
        calls={calls}
        shown={shown}
        viewUri={viewUri}
        onRestore={
          sendsArguments
            ? (sent) => {
                args.replace(stringifyJson(argumentsIn(sent, item), 2));
              }
            : undefined
        }
      />
    </SplitView>
  );
}
