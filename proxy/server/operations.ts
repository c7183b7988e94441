import * as z from 'zod';
import { OPERATIONS, type Operation } from '@/lib/bridge/contract';
import { readCheck } from '@/lib/checks/read';
import { copiesOf } from '@/lib/copy/copies';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { readObjectText } from '@/lib/json/object-text';
import { stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import type { ModelChoice } from '@/lib/model/choice';
import type { ProblemLog } from '@/lib/problems/problem-log';
import type { Sandbox } from '@/proxy/apps/sandbox';
import { ChecksFile } from '@/proxy/checks/checks-file';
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
import { savedOperations } from './saved-operations';
import { outputOperations } from './output-operations';
import type { Pages } from './pages';
import { skillOperations } from './skill-operations';
import { timelineOperations } from './timeline-operations';
import { traceOperations } from './trace-operations';
import { viewOperations } from './view-operations';

/** The Problems tab has the rest. */
const MAX_PROBLEMS_IN_ONE_PLACE = 200;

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
  const checks = new ChecksFile(checksFile);
  const problemsOf = (connection: string): ProblemLog =>
    workspace.view(connection).trace.history.problems;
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
    signIn: async ({ connection: id, redirectUrl }) => {
      const connection = workspace.get(id);
      if (await connection.authorizer.signIn(redirectUrl)) void connection.resumeAuthorized();
      return connection.state.authorization.signInUrl ?? null;
    },
    finishSignIn: async ({ query }) => {
      const answer = new URLSearchParams(query);
      const connection = workspace.all.find(({ authorizer }) =>
        authorizer.expectsCallback(answer.get('state')),
      );
      if (!connection)
        throw new InputError(
          msg`No sign-in is waiting for this callback: its "state" is missing, wrong or already used. Sign in again.`,
        );
      const succeeded = await connection.authorizer.finishSignIn(answer);
      if (succeeded) void connection.resumeAuthorized();
      return { connection: connection.id, succeeded };
    },
    cancelSignIn: ({ connection }) => {
      workspace.get(connection).authorizer.cancelSignIn();
    },
    refreshToken: async ({ connection }) => {
      await workspace.get(connection).authorizer.renew();
    },
    signOut: async ({ connection: id }) => {
      const connection = workspace.get(id);
      await connection.disconnect();
      await connection.authorizer.signOut();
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
    problemGroups: ({ connection }) => problemsOf(connection).groups(),
    problemsOfRule: ({ connection, rule, count }) =>
      problemsOf(connection).ofRule(rule).slice(0, count),
    problemsOfRow: ({ connection, index }) =>
      problemsOf(connection).ofRow(index).slice(0, MAX_PROBLEMS_IN_ONE_PLACE),
    problemsOfItem: ({ connection, ...item }) =>
      problemsOf(connection).ofItem(item).slice(0, MAX_PROBLEMS_IN_ONE_PLACE),
    problemsOfView: ({ connection, uri }) =>
      problemsOf(connection).ofView(uri).slice(0, MAX_PROBLEMS_IN_ONE_PLACE),
    itemMarks: ({ connection }) => problemsOf(connection).marks(),
    silence: ({ connection, rule, silenced }) => {
      workspace.silence(connection, rule, silenced);
    },
    checks: ({ known }) => checks.listing(known),
    editCheck: ({ was, check }) => {
      const [old, current] = [was, check].map((text) =>
        text === undefined ? undefined : readCheck(text),
      );
      checks.edit({ was: old, check: current });
    },
    ...checkOperations(workspace, checks, home),
    ...evalOperations(workspace, evalsFile),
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
