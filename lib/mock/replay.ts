import { english } from '@/lib/i18n/text';
import { stringifyJson, syntaxErrorIn } from '@/lib/json/text';
import { isObject, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { hasEnvelope } from '@/lib/protocol/envelope';
import {
  METHOD_NOT_FOUND,
  INVALID_PARAMS,
  INVALID_REQUEST,
  PARSE_ERROR,
  RESOURCE_NOT_FOUND,
} from '@/lib/protocol/error-codes';
import { CORE_LIST_KINDS, isCacheable, isDeclared, LISTS } from '@/lib/protocol/lists';
import { isErrorResponse, kindOf, messagesIn } from '@/lib/protocol/message';
import { capabilityRequiring } from '@/lib/protocol/required-methods';
import { readServerInfo, SERVER_INFO } from '@/lib/protocol/server-info';
import { GET_SKILL, SKILLS_EXTENSION } from '@/lib/protocol/skills';
import { LEGACY_VERSIONS, MODERN_VERSIONS } from '@/lib/protocol/versions';
import type { RecordedAnswers } from './recorded-answers';

/** The kinds of result that only a modern client can go on from. */
const MODERN_ONLY = new Map([
  ['input_required', 'a round of input'],
  ['task', 'a task'],
]);

/** Replays a trace to one client. It serves both protocol eras, whichever era was recorded. */
export class Replay {
  private readonly timesAsked = new Map<string, number>();

  /** `handshake` is the recorded result of `initialize` or `server/discover`. */
  constructor(
    private readonly answers: RecordedAnswers,
    private readonly handshake: JsonObject,
  ) {}

  /** The text to send in reply to a frame, or undefined if the frame needs no reply. */
  reply(raw: string): string | undefined {
    const messages = messagesIn(raw);
    if (messages.length === 0) {
      const error = syntaxErrorIn(raw)
        ? { code: PARSE_ERROR, message: 'Parse error' }
        : { code: INVALID_REQUEST, message: 'Invalid request' };
      return raw.trim() === '' ? undefined : stringifyJson({ jsonrpc: '2.0', id: null, error });
    }
    const responses = messages
      .filter((message) => kindOf(message) === 'request')
      .map(({ id = null, method, params }) => ({
        jsonrpc: '2.0',
        id,
        ...this.outcome(stringAt(method) ?? '', params),
      }));
    const [first] = responses;
    return first && stringifyJson(raw.trimStart().startsWith('[') ? responses : first);
  }

  private outcome(method: string, params: Json | undefined): JsonObject {
    if (method === 'initialize')
      return { result: this.initializeResult(stringAt(params, 'protocolVersion')) };
    if (method === 'server/discover') return { result: this.discoverResult() };
    if (method === 'ping') return { result: {} };

    const isModern = hasEnvelope(params);
    const key = this.answers.keyFor(method, params);
    const nth = this.timesAsked.get(method + key) ?? 0;
    const response = this.answers.answer(method, key, nth, isModern);
    if (!response) {
      const isKnown =
        this.answers.hasMethod(method) ||
        (method === GET_SKILL && isDeclared('skills', this.describeServer().capabilities)) ||
        capabilityRequiring(method, this.describeServer().capabilities, isModern) !== undefined;
      const code = isKnown ? INVALID_PARAMS : METHOD_NOT_FOUND;
      return {
        error: {
          code,
          message: english`The trace holds no answer to this ${method}. The nearest is: ${this.answers.nearest(method, key)}`,
        },
      };
    }
    this.timesAsked.set(method + key, nth + 1);
    const { result = null, error = null } = response;
    if (isModern && isObject(error) && error.code === RESOURCE_NOT_FOUND)
      return { error: { ...error, code: INVALID_PARAMS } };
    if (isErrorResponse(response)) return { error };
    const modernOnly = MODERN_ONLY.get(stringAt(result, 'resultType') ?? '');
    if (modernOnly && !isModern) {
      const message = english`The recorded answer to this ${method} is ${modernOnly} of protocol ${MODERN_VERSIONS[0]}, which this client's version does not have. Connect with that version, or record the call with --protocol legacy.`;
      return { error: { code: INVALID_REQUEST, message } };
    }
    return { result: isModern && isObject(result) ? asModern(result, method) : result };
  }

  /** A client that is older than the recorded one would refuse the recorded version. */
  private initializeResult(offered: string | undefined): JsonObject {
    const recorded = stringAt(this.handshake, 'protocolVersion');
    const known = LEGACY_VERSIONS.find((version) => version === offered);
    const protocolVersion =
      known && (!recorded || known < recorded) ? known : (recorded ?? LEGACY_VERSIONS[0]);
    if (recorded) return { ...this.handshake, protocolVersion };
    const { identity, ...rest } = this.describeServer();
    return { protocolVersion, serverInfo: identity ?? {}, ...rest };
  }

  private discoverResult(): JsonObject {
    if (this.handshake.supportedVersions) return this.handshake;
    const { identity, ...rest } = this.describeServer();
    return asModern(
      {
        supportedVersions: [...MODERN_VERSIONS],
        ...rest,
        _meta: { [SERVER_INFO]: identity ?? {} },
      },
      'server/discover',
    );
  }

  /** If the trace has no handshake, the capabilities are inferred from the recorded methods. */
  private describeServer(): JsonObject {
    const { identity, instructions } = readServerInfo(this.handshake);
    const served = CORE_LIST_KINDS.map((kind) => LISTS[kind].capability).filter((capability) =>
      ['list', 'call', 'read', 'get'].some((verb) =>
        this.answers.hasMethod(`${capability}/${verb}`),
      ),
    );
    const hasSkills = [LISTS.skills.method, GET_SKILL].some((method) =>
      this.answers.hasMethod(method),
    );
    return {
      identity: { name: 'mock', version: '0', ...identity },
      capabilities: objectAt(this.handshake, 'capabilities') ?? {
        ...Object.fromEntries(served.map((capability) => [capability, {}])),
        ...(hasSkills && { resources: {}, extensions: { [SKILLS_EXTENSION]: {} } }),
      },
      ...(instructions !== undefined && { instructions }),
    };
  }
}

/** Adds the fields that a modern client requires and a legacy result lacks. */
export function asModern(result: JsonObject, method: string): JsonObject {
  return 'resultType' in result
    ? result
    : {
        ...result,
        resultType: 'complete',
        ...(isCacheable(method) && { ttlMs: 0, cacheScope: 'private' }),
      };
}
