import type { Mistake, ToolAddress } from '@/lib/chat/state';
import type { HostProfile } from '@/lib/host-profiles/profile';
import { english } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import type { Part, ToolUse } from '@/lib/model/api';
import { argumentsOf } from '@/lib/model/writing';
import type { ChatEventOf } from '@/lib/trace/events';
import type { Connection } from '@/proxy/connection/connection';
import type { Driver } from '@/proxy/driver/driver';
import { callTool, failed, outcomeOfCall, type Answer, type ToolOutcome } from './servers';

export interface CheckedCall {
  /** The `seq` of the request to the model, and the call's place in its reply. */
  request: number;
  index: number;
  use: ToolUse;
  tool: ToolAddress | undefined;
  mistakes: Mistake[];
}

/** A call that can be run, though its arguments may not fit the schema. */
export interface ProposedCall extends CheckedCall {
  tool: ToolAddress;
  arguments: JsonObject;
}

/** A `standIn` is given to the model as the result, and the tool is not run. */
export type Decision = 'allow' | 'deny' | { edited: JsonObject } | { standIn: string };

/** It must resolve, with any decision, once the conversation's signal has fired. */
export type Approver = (call: ProposedCall) => Promise<Decision>;

interface Context {
  home: Connection;
  servers: readonly Driver[];
  approve: Approver;
  signal: AbortSignal;
  isFromChat?: boolean;
  host: HostProfile | undefined;
}

type Settled = ToolOutcome & Pick<ChatEventOf<'result'>, 'decision' | 'edited'>;

/** Refuses, denies or runs a call. Resolves with nothing if the user stopped before it was run. */
export async function settleCall(
  call: CheckedCall,
  context: Context,
): Promise<Settled | undefined> {
  const { home, servers, approve, signal, isFromChat, host } = context;
  const { use, tool, mistakes, request } = call;
  const named = mistakes.map(({ message }) => message).join(' ');
  const written = use.isCutOff ? undefined : argumentsOf(use);
  const driver = servers.find(({ connection }) => connection.id === tool?.connection);
  if (!written || !tool || !driver)
    return { decision: 'refused', ...failed(english`The call was not run. ${named}`) };

  const decision = signal.aborted ? 'deny' : await approve({ ...call, tool, arguments: written });
  if (signal.aborted) return undefined;
  if (decision === 'deny')
    return {
      decision: 'denied',
      ...failed(english`The user did not allow this call. ${named}`.trim()),
    };

  const sent = decision !== 'allow' && 'edited' in decision ? decision.edited : written;
  const outcomeOf = (answer: Answer): ToolOutcome =>
    outcomeOfCall({ server: tool.server, tool: tool.name, arguments: sent, ...answer }, host);
  if (decision !== 'allow' && 'standIn' in decision) {
    const parts: Part[] = [{ type: 'text', text: decision.standIn }];
    // A host must not fail a stand-in for the lack of structured content, which it cannot have.
    const result = {
      content: parts,
      ...(host?.refuses?.({ content: parts }) && { structuredContent: {} }),
    };
    const outcome = host ? outcomeOf({ result }) : { parts, isError: false };
    return { decision: 'stand-in', ...outcome };
  }

  // A `seq` means something only in its own trace.
  const parent = driver.connection === home ? request : undefined;
  const options = { parent, signal, isFromChat };
  const outcome = await callTool(driver, { name: tool.name, arguments: sent }, options, outcomeOf);
  // A host tells its model nothing of our checks.
  if (decision === 'allow' && host) return { decision: 'allowed', ...outcome };
  if (decision === 'allow')
    return {
      decision: 'allowed',
      ...withNote(outcome, named && english`Your call had a mistake. ${named}`),
    };
  const edited = stringifyJson(sent);
  const note = english`The user changed the arguments to ${edited} before the call.`;
  return { decision: 'edited', edited, ...withNote(outcome, note) };
}

function withNote(outcome: ToolOutcome, text: string): ToolOutcome {
  const note: Part[] = text ? [{ type: 'text', text: `[${text}]` }] : [];
  return { ...outcome, parts: [...outcome.parts, ...note] };
}
