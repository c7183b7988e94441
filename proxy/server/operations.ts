import * as z from 'zod';
import { OPERATIONS, type Operation } from '@/lib/bridge/contract';
import { copiesOf } from '@/lib/copy/copies';
import { InputError } from '@/lib/errors';
import { readObjectText } from '@/lib/json/object-text';
import { stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import type { ModelChoice } from '@/lib/model/choice';
import type { Sandbox } from '@/proxy/apps/sandbox';
import type { Workspace } from '@/proxy/connection/workspace';
import { chatOperations } from './chat-operations';
import { checkOperations } from './check-operations';
import { configOperations } from './config-operations';
import { exchangeOperations } from './exchange-operations';
import { evalOperations } from './eval-operations';
import { RawJson, WithEnclosure, type Handlers } from './handlers';
import { hostChatOperations } from './host-chat-operations';
import { interceptOperations } from './intercept-operations';
import { modelOperations } from './model-operations';
import { problemOperations } from './problem-operations';
import { savedOperations } from './saved-operations';
import { outputOperations } from './output-operations';
import type { Pages } from './pages';
import { signInOperations } from './sign-in-operations';
import { skillOperations } from './skill-operations';
import { timelineOperations } from './timeline-operations';
import { traceOperations } from './trace-operations';
import { viewOperations } from './view-operations';

export type Perform = (operation: Operation, input: unknown) => unknown;

export interface InspectorPaths {
  home: string;
  checksFile?: string;
  evalsFile?: string;
  /** A config that the command line named, to pick a server from. */
  config?: string;
  /** The models that the command line named. */
  models?: ModelChoice[];
  /** The language that the command line named. */
  language?: string;
}

export function createOperations(
  workspace: Workspace,
  sandbox: Sandbox,
  pages: Pages,
  { home, checksFile, evalsFile, config }: InspectorPaths,
): Perform {
  const handlers: Handlers = {
    ...outputOperations(workspace),
    ...chatOperations(workspace),
    ...interceptOperations(workspace, pages, home),
    ...hostChatOperations(workspace),
    ...viewOperations(workspace, sandbox),
    ...skillOperations(workspace),
    ...exchangeOperations(workspace),
    ...traceOperations(workspace, home),
    ...timelineOperations(workspace, home),
    ...configOperations(workspace, config),
    ...savedOperations(workspace),
    ...modelOperations(workspace),
    ...signInOperations(workspace),
    ...problemOperations(workspace),
    ...checkOperations(workspace, checksFile, home),
    ...evalOperations(workspace, evalsFile),
    open: ({ spec }) => workspace.open(spec).id,
    restart: ({ connection, spec }) => void workspace.get(connection).restart(spec),
    disconnect: ({ connection }) => workspace.get(connection).disconnect(),
    close: ({ connection }) => workspace.close(connection),
    list: ({ connection, kind }) => {
      workspace.get(connection).catalog.refresh(kind);
    },
    switchProtocol: ({ connection, protocol }) => {
      workspace.switchProtocol(connection, protocol);
    },
    configure: ({ connection, settings }) => {
      workspace.get(connection).configure(settings);
    },
    subscribe: ({ connection, uri, subscribed, subject }) => {
      const { subscriptions } = workspace.get(connection);
      return subscribed ? subscriptions.subscribe(uri, subject) : subscriptions.unsubscribe(uri);
    },
    question: ({ connection, id }) =>
      stringifyJson(workspace.get(connection).questions.paramsOf(id)),
    answer: ({ connection, id, result }) => {
      workspace.get(connection).questions.answer(id, readObject(result));
    },
    call: async ({ connection: id, subject, method, params }) => {
      const connection = workspace.get(id);
      const { answer } = await connection.call(method, readObject(params), { subject });
      const calls = connection.trace.history.callsAbout(subject);
      if (answer?.event?.kind !== 'frame') return { calls };
      const { raw, ...event } = answer.event;
      return new WithEnclosure({ calls, answer: { position: answer.ref.event, event } }, raw);
    },
    rerunOnSave: ({ connection, subject, params }) => {
      workspace.get(connection).onSave.setRerun(subject, readObject(params));
    },
    cancel: ({ connection, subject }) => {
      workspace.get(connection).cancelCalls(subject);
    },
    runningSubjects: ({ connection }) => {
      const { calls } = workspace.view(connection).trace.history.model;
      return calls.subjects.filter((subject) =>
        calls.about(subject).some(({ phase }) => phase === 'running'),
      );
    },
    sendByHand: ({ connection, text }) => workspace.get(connection).sendByHand(text),
    copies: ({ connection, method, params }) =>
      copiesOf(workspace.get(connection).snippet(method, readObject(params) ?? {})),
    calls: ({ connection, subject }) =>
      workspace.view(connection).trace.history.callsAbout(subject),
    rows: ({ connection, view, start, count }) =>
      workspace.view(connection).trace.window(view, start, count),
    row: ({ connection, index }) => workspace.view(connection).trace.history.row(index),
    lineOfRow: ({ connection, view, index }) =>
      workspace.view(connection).trace.lineOf(view, index),
    events: ({ connection, positions }) => {
      const { trace } = workspace.view(connection);
      const lines = positions.flatMap((position) => [',', trace.line(position)]);
      return new RawJson(['[', ...lines.slice(1), ']']);
    },
  };

  return (operation, input) => {
    const parsed = OPERATIONS[operation].safeParse(input);
    if (!parsed.success) throw new InputError(z.prettifyError(parsed.error));
    return (handlers[operation] as (input: unknown) => unknown)(parsed.data);
  };
}

function readObject(text: string | undefined): JsonObject | undefined {
  const { object, fault } = text === undefined ? {} : readObjectText(text);
  if (fault) throw new InputError(fault);
  return object;
}
