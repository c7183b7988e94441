import type { ChatCall, Turn } from '@/lib/chat/state';
import { turnFrom } from '@/lib/chat/turn';
import { msg } from '@/lib/i18n/text';
import { InputError } from '@/lib/errors';
import { additionsOf } from './additions';
import { withUnwrappedCalls } from './described';
import type { HostChats } from './host-chats';
import { piecesOf, type Piece } from './pieces';
import type { HostInput, HostSetup } from './state';
import { tokenSharesOf, tokensOfTool } from './token-shares';

// Each of these reads one request from the trace, by its `seq`, when a view asks for it.

export function inputOf(chats: HostChats, seq: number): HostInput {
  const { added, changes } = chats.recordOf(seq);
  return { additions: added.length > 0 ? additionsOf(piecesAt(chats, seq), added) : [], changes };
}

/** A model tap does not see the server, so no call has its `tool`, and no result its `frame`. */
export function turnOf(chats: HostChats, seq: number): Turn {
  const { callStyle, results } = chats.recordOf(seq);
  const exchange = chats.exchangeAt(seq);
  const reply = withUnwrappedCalls(exchange.reply, callStyle);
  const pieces = new Map<number, Piece[]>();
  for (const place of results.values())
    if (!pieces.has(place.request)) pieces.set(place.request, piecesAt(chats, place.request));
  const calls = reply.calls.map((call, index): ChatCall => {
    const { id, name, namespace, wrapper, arguments: written, isCutOff } = call;
    const place = results.get(index);
    const piece = place && pieces.get(place.request)?.[place.piece];
    const output = piece?.role === 'result' ? piece.output : undefined;
    const result = output && { parts: output.parts, isError: output.isError };
    const asked = { id, name, namespace, wrapper, arguments: written, isCutOff };
    return { ...asked, tool: undefined, mistakes: [], result };
  });
  return turnFrom(exchange, reply, calls);
}

export function setupOf(chats: HostChats, seq: number): HostSetup {
  const request = chats.requestAt(seq);
  if (!request) throw new InputError(msg`This request cannot be read. History has its exact text.`);
  const { system, namespaces, previousResponse } = request;
  const {
    ordinal,
    changes: { systemSince },
  } = chats.recordOf(seq);
  const before = systemSince === undefined ? undefined : chats.requestAt(systemSince)?.system;
  const tools = request.tools.map((tool) => ({ ...tool, tokens: tokensOfTool(tool) }));
  return {
    ordinal,
    system,
    systemChange:
      before === undefined
        ? undefined
        : { removed: linesOnlyIn(before, system), added: linesOnlyIn(system, before) },
    tools,
    namespaces,
    shares: tokenSharesOf(request, tools),
    isPartial: previousResponse !== undefined,
  };
}

function piecesAt(chats: HostChats, seq: number): Piece[] {
  return piecesOf(chats.requestAt(seq)?.messages ?? []);
}

function linesOnlyIn(text: string, other: string): string[] {
  const known = new Set(other.split('\n'));
  return text.split('\n').filter((line) => !known.has(line));
}
