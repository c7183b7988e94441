import * as z from 'zod';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { at, isObject, stringAt, type Json } from '@/lib/json/value';
import type { Secret } from '@/lib/trace/secret-finder';
import { rememberSecrets } from './fingerprints';
import { withLock } from './process-lock';
import { StateFile } from './state-file';

const RENEWAL_LOCK_TIMEOUT_MS = 10_000;

const grantSchema = z.object({
  client: z
    .looseObject({
      client_id: z.string(),
      client_secret: z.string().optional(),
      redirect_uris: z.array(z.string()).optional(),
    })
    .optional(),
  /** The client ids that the user entered for this issuer. No other issuer gets their secrets. */
  enteredIds: z.array(z.string()).optional(),
  tokens: z
    .looseObject({
      access_token: z.string(),
      token_type: z.string(),
      refresh_token: z.string().optional(),
      scope: z.string().optional(),
    })
    .optional(),
  expiresAt: z.number().optional(),
  revocation: z.object({ endpoint: z.string(), methods: z.array(z.string()) }).optional(),
  /** Where the server's metadata was found, for a refresh that does not follow a 401. */
  resourceMetadataUrl: z.string().optional(),
  /** The tokens were granted without the `resource` parameter. */
  omitsResource: z.boolean().optional(),
});

const entrySchema = z.object({
  issuer: z.string().optional(),
  issuers: z.record(z.string(), grantSchema),
});

/** The client registration and tokens from one authorization server, for one MCP server. */
export type Grant = z.infer<typeof grantSchema>;

/** One MCP server's part of `credentials.json`. */
export class Credentials {
  private readonly file: StateFile;
  private readonly key: string;

  constructor(
    private readonly home: string,
    serverUrl: string,
  ) {
    this.file = new StateFile(home, 'credentials.json', 'servers');
    const { origin, pathname } = new URL(serverUrl);
    this.key = origin + pathname;
  }

  all(): Record<string, Grant> {
    return this.read().issuers;
  }

  of(issuer: string): Grant {
    return Object.entries(this.all()).find(([known]) => known === issuer)?.[1] ?? {};
  }

  /** The grant whose token is in use. A damaged file is ignored here, and reported at sign-in. */
  current(): (Grant & { issuer: string }) | undefined {
    try {
      const { issuer, issuers } = this.read();
      return issuer === undefined ? undefined : { ...issuers[issuer], issuer };
    } catch {
      return undefined;
    }
  }

  update(issuer: string, change: Grant): void {
    this.rememberCurrent();
    this.file.changeEntry(this.key, () => {
      const entry = this.read();
      const issuers = { ...entry.issuers, [issuer]: { ...this.of(issuer), ...change } };
      const updated = { issuer: change.tokens ? issuer : entry.issuer, issuers };
      return JSON.parse(JSON.stringify(updated)) as Json;
    });
  }

  /** A refresh token may work only once, so only one process at a time may renew it. */
  withRenewalLock<T>(renew: () => Promise<T>): Promise<T> {
    return withLock(this.file.path, RENEWAL_LOCK_TIMEOUT_MS, renew);
  }

  forget(): void {
    this.rememberCurrent();
    this.file.delete(this.key);
  }

  /** An export must still recognize the tokens that are about to be replaced or deleted. */
  private rememberCurrent(): void {
    rememberSecrets(this.home, secretsOfGrants(at(this.file.entries(), this.key) ?? null));
  }

  private read(): z.infer<typeof entrySchema> {
    const parsed = entrySchema.safeParse(at(this.file.entries(), this.key) ?? { issuers: {} });
    if (parsed.success) return parsed.data;
    throw new InputError(
      msg`${this.file.path} has a damaged entry for ${this.key}. Sign out to delete it.`,
    );
  }
}

/** The tokens and client secrets in any part of `credentials.json`. */
export function secretsOfGrants(part: Json): Secret[] {
  if (!isObject(part)) return [];
  const own = Object.keys(part)
    .filter((key) => /_token$|_secret$/.test(key))
    .map((key) => ({ value: stringAt(part, key) ?? '', reason: msg`OAuth's ${key}` }));
  return [...own, ...Object.values(part).flatMap(secretsOfGrants)];
}
