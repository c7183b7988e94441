import { readCheck } from '@/lib/checks/read';
import { workflowOf } from '@/lib/checks/use';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { ChecksFile } from '@/proxy/checks/checks-file';
import { EXIT_GRACE_MS } from '@/proxy/checks/final-problems';
import { PageRunner } from '@/proxy/checks/page-runner';
import { recordedAnswers } from '@/proxy/checks/recorded-answers';
import { Connection } from '@/proxy/connection/connection';
import type { Workspace } from '@/proxy/connection/workspace';
import { newTraceId } from '@/proxy/store/automatic-traces';
import { Trace } from '@/proxy/store/trace';
import type { Handlers } from './handlers';

type CheckOperation =
  | 'checks'
  | 'editCheck'
  | 'runChecks'
  | 'runCheck'
  | 'cancelChecks'
  | 'checkResults'
  | 'answersOfCall';

export function checkOperations(
  workspace: Workspace,
  checksFile: string | undefined,
  home: string,
): Pick<Handlers, CheckOperation> {
  const file = new ChecksFile(checksFile);
  const runners = new WeakMap<object, PageRunner>();
  const runnerOf = (id: string): PageRunner => {
    const connection = workspace.get(id);
    const runner =
      runners.get(connection) ??
      new PageRunner(connection, () => secondOf(connection, workspace, home));
    runners.set(connection, runner);
    return runner;
  };
  return {
    checks: ({ known }) => file.listing(known),
    editCheck: ({ was, check }) => {
      const [old, current] = [was, check].map((text) =>
        text === undefined ? undefined : readCheck(text),
      );
      file.edit({ was: old, check: current });
    },
    runChecks: ({ connection }) => runnerOf(connection).runAll(file.identified(), file.path),
    runCheck: ({ connection, id, draft }) => {
      const { checks: saved, revision } = file.identified();
      const index = saved.findIndex((one) => one.id === id);
      if (index < 0 && draft === undefined)
        throw new InputError(msg`That check has changed in ${file.path} meanwhile. Run it again.`);
      // A draft stands in the place of the check that it changes, and a new one goes last.
      const place = index < 0 ? saved.length : index;
      const all = [
        ...saved.slice(0, place),
        ...(draft === undefined
          ? saved.slice(place, place + 1)
          : [{ id: draft, check: readCheck(draft) }]),
      ];
      const needed = workflowOf(
        all.map(({ check }) => check),
        place,
      );
      const checks = needed.flatMap((position) => all[position] ?? []);
      return runnerOf(connection).runSome({ checks, revision });
    },
    cancelChecks: ({ connection }) => runnerOf(connection).cancel(),
    checkResults: ({ connection }) => runners.get(workspace.view(connection))?.board.state ?? null,
    answersOfCall: ({ connection, first, last }) =>
      stringifyJson(recordedAnswers(workspace.view(connection).trace, first, last)),
  };
}

/** A second connection tries the other era, so that the user's connection keeps its settings and shows no refusal. */
function secondOf({ state: { spec } }: Connection, workspace: Workspace, home: string): Connection {
  const id = newTraceId();
  const trace = workspace.newTrace(id, (path) => new Trace(path));
  const own = { ...spec, watch: false as const, exitGraceMs: EXIT_GRACE_MS };
  return new Connection(id, own, trace, home, { listsOnDemand: true });
}
