import { setTimeout as delay } from 'node:timers/promises';
import { Client, type ClientOptions, type Transport } from '@modelcontextprotocol/client';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import { clientCapabilities } from '@/lib/protocol/client-capabilities';
import { isErrorResponse } from '@/lib/protocol/message';
import type { TransportKind } from '@/lib/protocol/transport';
import {
  isModern,
  LEGACY_VERSIONS,
  MODERN_VERSIONS,
  type ProtocolChoice,
} from '@/lib/protocol/versions';
import { diagnoseRefusedHandshake } from '@/proxy/diagnosis/handshake';
import { diagnoseUnusableHandshake } from '@/proxy/diagnosis/wire';
import { PRODUCT } from '@/proxy/package-info';
import type { Answer, Outcome } from '@/proxy/pipeline/pending-request';
import type { Recorder } from '@/proxy/pipeline/recorder';
import { realParams } from '@/proxy/pipeline/stand-ins';
import type { RunContext } from '@/proxy/run/run-context';
import { ClientTasks } from './client-tasks';
import { trackRequests } from './track-requests';

const FALLBACK_MS = 10_000;

export interface Greeted {
  transport: TransportKind;
  channel: Transport;
  /** Undefined if the user is to make the handshake. */
  greeting: Greeting | undefined;
}

export interface Greeting {
  client: Client;
  protocolVersion: string;
  answer: Answer;
}

export class HandshakeError extends DiagnosedError {
  constructor(
    diagnosis: Diagnosis,
    /** The server answered in JSON-RPC, so the address and transport are right. */
    readonly answered: boolean,
  ) {
    super(diagnosis);
  }
}

export interface Dial extends RunContext {
  kind: TransportKind;
  createTransport: () => Transport;
}

/** One attempt. With `auto`, the SDK probes for the modern era and falls back by itself. */
export async function greet(dial: Dial, protocol: ProtocolChoice): Promise<Greeted> {
  const { kind, recorder, signal, spec, side } = dial;
  signal.throwIfAborted();
  if (spec.handshake === false) return openInSilence(dial);
  const capabilities = clientCapabilities(spec.without ?? [], protocol);
  const client = new Client(PRODUCT, { capabilities, ...negotiation(protocol) });
  const tasks = spec.without?.includes('tasks')
    ? undefined
    : new ClientTasks(side.questions, signal);
  // Unlike the handlers for single methods, this one also gets requests that are malformed.
  client.fallbackRequestHandler = async ({ method, params: standIn }, { mcpReq }) => {
    const params = realParams(standIn);
    return tasks?.handle(method, params) ?? side.questions.ask(method, params, mcpReq.signal);
  };
  const transport = trackedTransport(dial);
  recorder.latest = undefined;

  const failure = await client.connect(transport, { timeout: MAX_TIMEOUT_MS }).then(
    () => undefined,
    (error: unknown) => ({ error }),
  );
  const { method, answer, diagnosis } = await lastExchange(recorder);
  const protocolVersion = client.getNegotiatedProtocolVersion();
  if (!failure && answer && protocolVersion)
    return { transport: kind, channel: transport, greeting: { client, protocolVersion, answer } };

  await transport.close();
  if (answer && isErrorResponse(answer.response))
    throw new HandshakeError(diagnoseRefusedHandshake(method, answer.response.error), true);
  throw new HandshakeError(
    diagnosis ?? diagnoseUnusableHandshake(method, messageOf(failure?.error)),
    answer !== undefined,
  );
}

/**
 * Opens with `initialize`, and tries the modern era only if that is refused. On a channel that
 * lasts, a `server/discover` probe makes older servers log errors, stall or exit.
 */
export async function greetLegacyFirst(dial: Dial, protocol: ProtocolChoice): Promise<Greeted> {
  if (protocol !== 'auto') return greet(dial, protocol);
  try {
    return await greet(dial, 'legacy');
  } catch (refusal) {
    if (!(refusal instanceof HandshakeError && refusal.answered)) throw refusal;
    dial.recorder.firstFailure = refusal.diagnosis;
    const greeted = await asFallback(greet(dial, 'modern'), refusal).catch(() => {
      throw refusal;
    });
    dial.recorder.firstFailure = undefined;
    return greeted;
  }
}

/**
 * Gives an attempt that is only a guess a short time, since a server that was guessed wrongly may
 * never answer. After that time, it rejects with the failure that led to the guess.
 */
export async function asFallback(attempt: Promise<Greeted>, failure: Error): Promise<Greeted> {
  const settled = new AbortController();
  try {
    const greeted = await Promise.race([
      attempt,
      delay(FALLBACK_MS, undefined, { signal: settled.signal }),
    ]);
    if (!greeted) throw failure;
    return greeted;
  } finally {
    settled.abort();
  }
}

async function openInSilence(dial: Dial): Promise<Greeted> {
  const channel = trackedTransport(dial);
  try {
    await channel.start();
  } catch (error) {
    await channel.close();
    throw new HandshakeError(
      diagnoseUnusableHandshake('the first request', messageOf(error)),
      false,
    );
  }
  return { transport: dial.kind, channel, greeting: undefined };
}

function trackedTransport({ createTransport, recorder, signal }: Dial): Transport {
  const transport = createTransport();
  trackRequests(transport, recorder);
  signal.addEventListener('abort', () => void transport.close());
  return transport;
}

async function lastExchange({ latest }: Recorder): Promise<Outcome & { method: string }> {
  return { method: latest?.method ?? 'the first request', ...(await latest?.outcome) };
}

function negotiation(protocol: ProtocolChoice): ClientOptions {
  if (protocol === 'auto') return { versionNegotiation: { mode: 'auto' } };
  if (protocol === 'legacy') return {};
  if (protocol === 'modern') return { versionNegotiation: { mode: { pin: MODERN_VERSIONS[0] } } };
  if (isModern(protocol)) return { versionNegotiation: { mode: { pin: protocol } } };
  // The first is offered. A server may counter with any other, and the page shows which.
  return { supportedProtocolVersions: [protocol, ...LEGACY_VERSIONS] };
}
