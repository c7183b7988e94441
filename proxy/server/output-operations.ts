import { InputError } from '@/lib/errors';
import { outputOfCall } from '@/lib/history/call-output';
import { outputAround } from '@/lib/history/output';
import { msg } from '@/lib/i18n/text';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Handlers } from './handlers';

export function outputOperations(
  workspace: Workspace,
): Pick<Handlers, 'outputOfCall' | 'outputAround'> {
  return {
    outputOfCall: ({ connection, subject, id }) => {
      const { trace } = workspace.view(connection);
      const call = trace.history.model.calls.about(subject).find((known) => known.id === id);
      if (!call) throw new InputError(msg`That call is no longer kept. History has its output.`);
      return outputOfCall(trace, call);
    },
    outputAround: ({ connection, index }) => outputAround(workspace.view(connection).trace, index),
  };
}
