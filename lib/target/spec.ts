import * as z from 'zod';
import { english } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { isObject } from '@/lib/json/value';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import { FEATURES } from '@/lib/protocol/client-capabilities';
import { LOG_LEVELS } from '@/lib/protocol/logs';
import { TRANSPORT_KINDS } from '@/lib/protocol/transport';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';
import { encodingNamed } from './encoding';

const args = z.array(z.string());
const textMap = z.record(z.string(), z.string());

const targetSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('demo') }),
  z.object({
    kind: z.literal('file'),
    path: z.string().min(1),
    /** The Python object to serve, from `server.py:app`. */
    object: z.string().optional(),
    args,
  }),
  z.object({ kind: z.literal('command'), command: z.string().min(1), args }),
  z.object({ kind: z.literal('url'), url: z.url({ protocol: /^https?$/ }) }),
]);

/** The settings that can change without reconnecting. */
export const liveSettingsSchema = z.object({
  roots: z.array(z.object({ uri: z.string(), name: z.string().optional() })).optional(),
  /** The JSON text of an object, to add to each request's `_meta`. */
  meta: z
    .string()
    .refine((text) => isObject(tryParseJson(text)), english`Must be a JSON object`)
    .optional(),
  logLevel: z.enum(LOG_LEVELS).optional(),
  /** The ids of the rules whose problems are hidden. */
  silenced: z.array(z.string()).optional(),
  oauth: z
    .object({
      grant: z.enum(['authorization_code', 'client_credentials']).optional(),
      clientId: z.string().optional(),
      clientSecret: z.string().optional(),
      clientMetadataUrl: z.string().optional(),
      scope: z.string().optional(),
      /** Send no `resource` parameter, which some identity providers refuse. */
      omitResource: z.boolean().optional(),
    })
    .optional(),
});

export const serverOptionsSchema = liveSettingsSchema.extend({
  /** The client's capabilities that are switched off. */
  without: z.array(z.enum(FEATURES)).optional(),
  /** Globs to watch in place of a file's project, or false to watch nothing. */
  watch: z.union([z.literal(false), z.array(z.string().min(1))]).optional(),
  caFile: z.string().optional(),
  /** Accept any certificate from this server's origin. */
  insecure: z.boolean().optional(),
  env: textMap.optional(),
  cwd: z.string().optional(),
  cleanEnv: z.boolean().optional(),
  stderrEncoding: z
    .string()
    .refine(encodingNamed, english`Must be an encoding, such as gbk`)
    .optional(),
  headers: textMap.optional(),
  transport: z.enum(TRANSPORT_KINDS).optional(),
  protocol: z.enum(PROTOCOL_CHOICES).optional(),
  /** False to open the transport without a handshake, so that only the Console sends messages. */
  handshake: z.literal(false).optional(),
  timeoutMs: z.int().min(1).max(MAX_TIMEOUT_MS).optional(),
  /** The handshake's timeout. Used only if it is longer than `timeoutMs`. */
  startTimeoutMs: z.int().min(1).max(MAX_TIMEOUT_MS).optional(),
  /** How long the process gets to exit after its input is closed, before it is sent a signal. */
  exitGraceMs: z.int().min(1).max(MAX_TIMEOUT_MS).optional(),
  /** Where the started process listens, if it serves HTTP and not stdio. */
  servesAt: z.url({ protocol: /^https?$/ }).optional(),
});

/** A reason why a host would fail with an entry that works in the inspector. */
export const configFaultSchema = z.object({
  /** A `transport` fault is real only if the server turns out to speak Streamable HTTP. */
  kind: z.enum(['entry', 'transport', 'folder']),
  detail: z.string(),
  fix: z.string(),
});

/** The config entry that a server was read from. It is not saved with the server. */
const originSchema = z.object({
  name: z.string(),
  host: z.string().optional(),
  /** The settings that only the host uses. Copy as config writes them back. */
  settings: z.record(z.string(), z.union([z.number(), z.boolean(), args])).optional(),
  /** The variables that the entry forwards by name. Copies contain their names, never their values. */
  passedOn: args.optional(),
  /** The values that were given for password inputs. Copies and exports leave them out. */
  passwords: args.optional(),
  faults: z.array(configFaultSchema).optional(),
});

export const serverSpecSchema = serverOptionsSchema.extend({
  target: targetSchema,
  origin: originSchema.optional(),
});

export type Target = z.infer<typeof targetSchema>;
export type ProcessTarget = Exclude<Target, { kind: 'url' }>;
export type FileTarget = Extract<Target, { kind: 'file' }>;

/** Everything needed to start a server or connect to it. */
export type ServerSpec = z.infer<typeof serverSpecSchema>;

export type ConfigFault = z.infer<typeof configFaultSchema>;
export type Origin = z.infer<typeof originSchema>;
export type LiveSettings = z.infer<typeof liveSettingsSchema>;
export type OAuthSettings = NonNullable<LiveSettings['oauth']>;
