import type { McpUiDisplayMode, McpUiHostContext } from '@modelcontextprotocol/ext-apps/app-bridge';
import { useEffect, useEffectEvent, useLayoutEffect, useState, type RefObject } from 'react';
import { ask } from '@/components/state/bridge';
import type { OpenedView } from '@/lib/bridge/view-contract';
import type { Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { ViewReport } from '@/lib/trace/events';
import { ignoreClosed } from './view-channel';
import { ViewSession, type ViewOutput } from './view-session';

const MAX_OUTPUTS = 20;

export interface ViewState {
  firstRow?: number;
  opened?: OpenedView;
  /** A new object each time that the view has finished a handshake. */
  ready?: { session: ViewSession; modes: McpUiDisplayMode[] | undefined };
  height?: number;
  /** The latest ones. A context replaces the one before it. */
  outputs: ViewOutput[];
  /** Set if the view missed a step of its start. */
  missing?: ViewReport;
  /** Set while the view does not respond. */
  stuck?: ViewReport;
  failure?: Diagnosis;
}

interface Options {
  connection: string;
  tool: string;
  container: RefObject<HTMLElement | null>;
  context: McpUiHostContext;
  onModeRequest: (
    mode: McpUiDisplayMode,
    declared: McpUiDisplayMode[] | undefined,
  ) => McpUiDisplayMode;
  onOutput?: (output: ViewOutput) => void;
}

/** Runs a tool's view in the container, for as long as the component is mounted. */
export function useViewSession(options: Options): ViewState {
  const { connection, tool, container, context } = options;
  const [state, setState] = useState<ViewState>({ outputs: [] });
  const latest = useEffectEvent(() => options);

  // The frame must be set aside before React removes its container, which is when this is cleaned up.
  useLayoutEffect(() => {
    let session: ViewSession | undefined;
    let isLeft = false;
    const update = (change: Partial<ViewState>): void => {
      setState((before) => ({ ...before, ...change }));
    };
    const start = (opened: OpenedView, element: HTMLElement): void => {
      const started: ViewSession = new ViewSession(
        connection,
        opened,
        withTool(latest().context, opened),
        {
          onReady: (modes) => {
            update({ ready: { session: started, modes }, missing: undefined });
          },
          onHeight: (height) => {
            update({ height });
          },
          onReport: (report) => {
            if (report.type === 'missing') update({ missing: report });
            if (report.type === 'stuck') update({ stuck: report });
          },
          onRecovery: () => {
            update({ stuck: undefined });
          },
          onFailure: (failure) => {
            update({ failure, ready: undefined, stuck: undefined });
          },
          onOutput: (output) => {
            if (isLeft) return;
            setState((before) => ({ ...before, outputs: withOutput(before.outputs, output) }));
            latest().onOutput?.(output);
          },
          onModeRequest: (mode) =>
            isLeft ? 'inline' : latest().onModeRequest(mode, started.modes),
        },
      );
      session = started;
      started.start(element);
    };
    ask('openView', { connection, tool }).then(
      ({ firstRow, outcome }) => {
        if ('cause' in outcome) update({ firstRow, failure: outcome });
        else if (isLeft || !container.current)
          ask('closeView', { connection, view: outcome.id, path: outcome.path }).catch(
            ignoreClosed,
          );
        else {
          update({ firstRow, opened: outcome });
          start(outcome, container.current);
        }
      },
      (error: unknown) => {
        update({
          failure: { cause: msg`The view was not opened.`, evidence: [], fix: messageOf(error) },
        });
      },
    );
    return () => {
      isLeft = true;
      session?.close();
    };
  }, [connection, tool, container]);

  const { ready, opened } = state;
  useEffect(() => {
    if (!opened) return;
    // The bridge sends only the keys that have changed.
    ready?.session.ifReady((bridge) => {
      bridge.setHostContext(withTool(context, opened));
      return undefined;
    });
  }, [ready, opened, context]);
  return state;
}

function withTool(context: McpUiHostContext, { tool }: OpenedView): McpUiHostContext {
  return { ...context, toolInfo: JSON.parse(`{"tool":${tool}}`) as McpUiHostContext['toolInfo'] };
}

function withOutput(outputs: ViewOutput[], output: ViewOutput): ViewOutput[] {
  const kept = outputs.filter(({ kind }) => kind !== 'context' || output.kind !== 'context');
  return [...kept, output].slice(-MAX_OUTPUTS);
}
