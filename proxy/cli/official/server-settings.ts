import { withoutUndefined } from '@/lib/config/shape';
import { at, objectAt, type Json, type JsonObject } from '@/lib/json/value';

// servers/show splits an entry into `config` and `settings`, as the official Inspector does.

const DEFAULTS = {
  metadata: {},
  connectionTimeout: 30_000,
  requestTimeout: 0,
  taskTtl: 60_000,
  autoRefreshOnListChanged: false,
  paginatedLists: false,
  maxFetchRequests: 1000,
  roots: [],
};

const OPTIONAL_KEYS = [
  'skillCatalogMaxSkills',
  'skillCatalogMaxBytes',
  'suppressNotificationStream',
  'protocolEra',
  'elicitCapability',
  'modernLogLevel',
  'advertisedExtensions',
];

/** Each setting with the member of `oauth` that it shows. */
const OAUTH_SETTINGS = {
  oauthClientId: 'clientId',
  oauthClientSecret: 'clientSecret',
  oauthScopes: 'scopes',
  oauthAuthorizationParams: 'authorizationParams',
  oauthAuthorizationUrl: 'authorizationUrl',
  oauthTokenUrl: 'tokenUrl',
  oauthOnInsufficientScope: 'onInsufficientScope',
  enterpriseManaged: 'enterpriseManaged',
  oauthRequestRefreshToken: 'requestRefreshToken',
  oauthRevokeOnClear: 'revokeOnClear',
};

const SETTING_KEYS = ['headers', 'oauth', ...Object.keys(DEFAULTS), ...OPTIONAL_KEYS];

export function withoutSettings(entry: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(entry).filter(([key]) => !SETTING_KEYS.includes(key)));
}

/** Undefined for an entry that has nothing but its command or URL. */
export function settingsOf(entry: JsonObject): JsonObject | undefined {
  const { env, cwd }: JsonObject = entry.type === 'stdio' ? entry : {};
  if (!env && !cwd && !SETTING_KEYS.some((key) => key in entry)) return undefined;
  const oauth = Object.entries(OAUTH_SETTINGS).map(([setting, key]) => {
    const value = at(entry, 'oauth', key);
    return [setting, objectAt(value) ? pairsIn(value) : value] as const;
  });
  return withoutUndefined({
    headers: pairsIn(entry.headers),
    env: pairsIn(env),
    ...Object.fromEntries(
      Object.entries(DEFAULTS).map(([key, fallback]) => [key, entry[key] ?? fallback]),
    ),
    ...Object.fromEntries(OPTIONAL_KEYS.map((key) => [key, entry[key]])),
    ...Object.fromEntries(oauth),
    cwd,
  });
}

function pairsIn(object: Json | undefined): Json[] {
  return Object.entries(objectAt(object) ?? {}).map(([key, value]) => ({ key, value }));
}
