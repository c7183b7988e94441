import type { ProblemLog } from '@/lib/problems/problem-log';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Handlers } from './handlers';

/** The Problems tab has the rest. */
const MAX_PROBLEMS_IN_ONE_PLACE = 200;

type ProblemOperation = Extract<keyof Handlers, `problem${string}`> | 'itemMarks' | 'silence';

export function problemOperations(workspace: Workspace): Pick<Handlers, ProblemOperation> {
  const problemsOf = (connection: string): ProblemLog =>
    workspace.view(connection).trace.history.problems;
  return {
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
  };
}
