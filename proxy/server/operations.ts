import * as z from 'zod';
import { OPERATIONS, type Input, type Operation, type Outputs } from '@/lib/bridge/contract';
import { InputError } from '@/lib/errors';
import { parseJson } from '@/lib/json/text';
import { isObject, type JsonObject } from '@/lib/json/value';
import type { Row } from '@/lib/trace/rows';
import type { Workspace } from '@/proxy/connection/workspace';
import type { SavedServers } from '@/proxy/store/saved-servers';

/** An output that is JSON already, in pieces. Bodies go from disk to socket without being parsed. */
export class Verbatim {
  constructor(readonly pieces: (Buffer | string)[]) {}
}

type Handlers = {
  [Name in Operation]: (
    input: Input<Name>,
  ) => Outputs[Name] extends undefined
    ? Promise<void> | undefined
    : Outputs[Name] | Promise<Outputs[Name]> | Verbatim;
};

export type Perform = (operation: Operation, input: unknown) => unknown;

export function createOperations(workspace: Workspace, saved: SavedServers): Perform {
  const callsOf = ({ connection, subject }: Input<'calls'>): Row[] => {
    const { calls, trace } = workspace.get(connection);
    return calls.rows(subject).map((row) => trace.history.rows.get(row));
  };

  const handlers: Handlers = {
    open: ({ spec }) => workspace.open(spec).id,
    restart: ({ connection, spec }) => void workspace.get(connection).restart(spec),
    disconnect: ({ connection }) => workspace.get(connection).disconnect(),
    close: ({ connection }) => workspace.close(connection),
    list: ({ connection, kind }) => workspace.get(connection).catalog.refresh(kind),
    call: async (input) => {
      const { calls, session } = workspace.get(input.connection);
      await calls.make(session, input.subject, input.method, readParams(input.params));
      return callsOf(input);
    },
    cancel: ({ connection, subject }) => {
      workspace.get(connection).calls.cancel(subject);
    },
    calls: callsOf,
    rows: ({ connection, view, start, count }) =>
      workspace.get(connection).trace.window(view, start, count),
    row: ({ connection, index }) => workspace.get(connection).trace.history.rows.get(index),
    events: ({ connection, positions }) => {
      const { trace } = workspace.get(connection);
      const lines = positions.flatMap((position) => [',', trace.line(position)]);
      return new Verbatim(['[', ...lines.slice(1), ']']);
    },
    savedServers: () => saved.list(),
    saveServer: ({ name, spec }) => {
      saved.save(name, spec);
    },
    forgetServer: ({ name }) => {
      saved.forget(name);
    },
  };

  return (operation, input) => {
    const parsed = OPERATIONS[operation].safeParse(input);
    if (!parsed.success) throw new InputError(z.prettifyError(parsed.error));
    return (handlers[operation] as (input: unknown) => unknown)(parsed.data);
  };
}

function readParams(text: string | undefined): JsonObject | undefined {
  const params = text === undefined ? undefined : parseJson(text);
  if (params !== undefined && !isObject(params))
    throw new InputError('The params must be a JSON object.');
  return params;
}
