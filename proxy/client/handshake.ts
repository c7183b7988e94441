import { setTimeout as delay } from 'node:timers/promises';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { arrayAt, numberAt, stringAt, type JsonObject } from '@/lib/json/value';
import { clientCapabilities } from '@/lib/protocol/client-capabilities';
import { envelope } from '@/lib/protocol/envelope';
import { UNSUPPORTED_VERSION } from '@/lib/protocol/error-codes';
import { isErrorResponse } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import {
  isModern,
  LEGACY_VERSIONS,
  MODERN_VERSIONS,
  type ProtocolChoice,
} from '@/lib/protocol/versions';
import { diagnoseRefusedHandshake } from '@/proxy/diagnosis/handshake';
import { diagnoseUnusableHandshake } from '@/proxy/diagnosis/wire';
import { needsAuthorization } from '@/proxy/http/exchange';
import { PRODUCT } from '@/proxy/package-info';
import { frameOf } from '@/proxy/pipeline/frame';
import type { Channel } from '@/proxy/transports/channel';
import type { ClientContext } from './context';
import type { Outcome } from './requests';
import { answerServerRequests } from './server-requests';

const FALLBACK_MS = 10_000;
/** The official SDKs also accept the draft that came before the first release. */
const ACCEPTED_LEGACY_VERSIONS: string[] = [...LEGACY_VERSIONS, '2024-10-07'];

export interface Agreement {
  protocolVersion: string;
  serverCapabilities: JsonObject;
  /** What a modern client puts in the `_meta` of each message. Undefined in the legacy era. */
  envelope?: JsonObject;
}

export interface OpenChannel {
  channel: Channel;
  /** Undefined if the user is to make the handshake by hand. */
  agreement: Agreement | undefined;
}

export class HandshakeError extends DiagnosedError {
  constructor(
    diagnosis: Diagnosis,
    /** Whether the server answered in JSON-RPC, which shows that the address and transport are right. */
    readonly answered: boolean,
  ) {
    super(diagnosis);
  }
}

type Reply = Outcome & { method: string; sendError?: unknown };

/** One attempt at a handshake. `auto` tries `server/discover`, and then `initialize` on the same channel. */
export async function handshake(
  channel: Channel,
  context: ClientContext,
  protocol: ProtocolChoice,
): Promise<OpenChannel> {
  const { spec, signal, opening } = context;
  signal.throwIfAborted();
  const failed = new AbortController();
  const closed = AbortSignal.any([signal, failed.signal]);
  for (const end of [signal, failed.signal])
    end.addEventListener('abort', () => void channel.close?.());
  opening.awaitedMethod = undefined;
  try {
    await channel.start?.().catch((sendError: unknown) => {
      throw failureOf({ method: msg`the first request`, sendError });
    });
    if (spec.handshake === false) return { channel, agreement: undefined };
    const mayBeModern = protocol === 'auto' || protocol === 'modern' || isModern(protocol);
    const modern = mayBeModern && (await discover(channel, context, protocol));
    if (!modern) answerServerRequests(channel, context, closed);
    return { channel, agreement: modern || (await initialize(channel, context, protocol)) };
  } catch (error) {
    failed.abort();
    throw error;
  }
}

/**
 * Opens with `initialize`, and tries the modern era only if that is refused. On a channel that
 * stays open, a `server/discover` makes older servers log errors, stall or exit.
 */
export async function handshakeLegacyFirst(
  openChannel: () => Channel,
  context: ClientContext,
  protocol: ProtocolChoice,
): Promise<OpenChannel> {
  if (protocol !== 'auto') return handshake(openChannel(), context, protocol);
  try {
    return await handshake(openChannel(), context, 'legacy');
  } catch (refusal) {
    if (!(refusal instanceof HandshakeError && refusal.answered)) throw refusal;
    context.opening.firstFailure = refusal.diagnosis;
    const opened = await asFallback(handshake(openChannel(), context, 'modern'), refusal).catch(
      () => Promise.reject(refusal),
    );
    context.opening.firstFailure = undefined;
    return opened;
  }
}

/**
 * Gives an attempt that is only a guess a short time, since a server that was guessed wrongly may
 * never answer. After that time, it rejects with the failure that led to the guess.
 */
export async function asFallback(
  attempt: Promise<OpenChannel>,
  failure: Error,
): Promise<OpenChannel> {
  const settled = new AbortController();
  try {
    const timeout = delay(FALLBACK_MS, undefined, { signal: settled.signal });
    const opened = await Promise.race([attempt, timeout]);
    if (!opened) throw failure;
    return opened;
  } finally {
    settled.abort();
  }
}

/** Resolves with nothing if the protocol is `auto` and the server seems to be a legacy one. */
async function discover(
  channel: Channel,
  context: ClientContext,
  protocol: ProtocolChoice,
  attempt = 1,
): Promise<Agreement | undefined> {
  const version = isModern(protocol) ? protocol : MODERN_VERSIONS[0];
  const meta = envelope(version, PRODUCT, clientCapabilities(context.spec.without ?? [], protocol));
  const id = `server-discover-probe-${attempt}`;
  const reply = await ask(channel, context, id, 'server/discover', { _meta: meta });
  const { answer, exchange, sendError } = reply;
  const status = exchange?.status ?? 0;
  const isTurnedAway = exchange && status >= 300 && status < 500 && !needsAuthorization(exchange);
  if (sendError !== undefined && !isTurnedAway) throw failureOf(reply);

  const { result, error } = answer?.response ?? {};
  if (!error && !isTurnedAway && arrayAt(result, 'supportedVersions')?.includes(version)) {
    channel.setProtocolVersion?.(version);
    const serverCapabilities = readServerInfo(result).capabilities;
    return { protocolVersion: version, serverCapabilities, envelope: meta };
  }
  const supported =
    (numberAt(error, 'code') === UNSUPPORTED_VERSION && arrayAt(error, 'data', 'supported')) || [];
  // The specification has a client try again with a version that the refusal names.
  if (supported.includes(version) && attempt === 1) return discover(channel, context, protocol, 2);
  const isModernServer = supported.some((other) => typeof other === 'string' && other >= version);
  if (protocol === 'auto' && !isModernServer) return undefined;
  throw failureOf(reply, msg`The server does not list ${version} in supportedVersions.`);
}

async function initialize(
  channel: Channel,
  context: ClientContext,
  protocol: ProtocolChoice,
): Promise<Agreement> {
  const reply = await ask(channel, context, 0, 'initialize', {
    // The server may counter with any other version, and the page shows which.
    protocolVersion: LEGACY_VERSIONS.find((version) => version === protocol) ?? LEGACY_VERSIONS[0],
    capabilities: clientCapabilities(context.spec.without ?? [], protocol),
    clientInfo: PRODUCT,
  });
  const { response = {} } = reply.answer ?? {};
  const protocolVersion = stringAt(response.result, 'protocolVersion') ?? '';
  const isAccepted = !isErrorResponse(response) && reply.sendError === undefined;
  if (!isAccepted || !ACCEPTED_LEGACY_VERSIONS.includes(protocolVersion))
    throw failureOf(reply, msg`Server's protocol version is not supported: ${protocolVersion}`);
  channel.setProtocolVersion?.(protocolVersion);
  await channel
    .send({ frame: frameOf({ method: 'notifications/initialized' }) })
    .catch((sendError: unknown) => Promise.reject(failureOf({ ...reply, sendError })));
  return { protocolVersion, serverCapabilities: readServerInfo(response.result).capabilities };
}

async function ask(
  channel: Channel,
  { requests, opening, signal }: ClientContext,
  id: string | number,
  method: string,
  params: JsonObject,
): Promise<Reply> {
  opening.awaitedMethod = method;
  const request = requests.send(channel, { frame: frameOf({ id, method, params }) });
  const [outcome, sendError] = await Promise.all([request.outcome, request.sending]);
  signal.throwIfAborted();
  return { ...outcome, method, sendError };
}

/** `fault` says what is wrong with a result that was delivered. */
function failureOf({ method, answer, diagnosis, sendError }: Reply, fault = ''): HandshakeError {
  const reason = sendError === undefined ? fault : messageOf(sendError);
  return new HandshakeError(
    answer && isErrorResponse(answer.response)
      ? diagnoseRefusedHandshake(method, answer.response.error)
      : (diagnosis ?? diagnoseUnusableHandshake(method, reason)),
    answer !== undefined,
  );
}
