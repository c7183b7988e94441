import { parse as parseEnvFile } from 'dotenv';
import { withoutUndefined } from '@/lib/config/shape';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { parseEncoding } from '@/lib/target/encoding';
import { withHostTransport } from '@/lib/target/host-transport';
import { parseHeader, parseVariable } from '@/lib/target/pairs';
import type { OAuthSettings, ServerSpec, Target } from '@/lib/target/spec';
import { parseTarget, dataFileKindOf } from '@/lib/target/target';
import { joinedByAnd } from '@/lib/text/conjunctions';
import { expandHome, fullPath } from '@/proxy/io/paths';
import { readTextFile } from '@/proxy/io/text-file';
import type { ServerFlags } from './server-options';
import { tellLocalized } from './terminal';

const PROCESS_FLAGS = {
  env: '-e',
  envFile: '--env-file',
  cwd: '--cwd',
  cleanEnv: '--clean-env',
  stderrEncoding: '--stderr-encoding',
};

/**
 * Builds the spec of the server that `words`, `--demo` or `--config` names, and applies the
 * options. An option for another kind of target is an error, unless `allowsUnusedFlags` is set.
 */
export async function specFrom(
  words: string[],
  flags: ServerFlags,
  { allowsUnusedFlags = false, canBeAsked = false } = {},
): Promise<ServerSpec> {
  const named = await namedServer(words, flags, allowsUnusedFlags, canBeAsked);
  return withFlags(named, flags, allowsUnusedFlags);
}

export async function withFlags(
  named: ServerSpec,
  flags: ServerFlags,
  allowsUnusedFlags = false,
): Promise<ServerSpec> {
  const { target } = named;
  if (!allowsUnusedFlags) checkFlagsFit(target, flags);
  const fromFiles = flags.envFile?.flatMap((file) =>
    Object.entries(parseEnvFile(readTextFile(expandHome(file), { allowsUtf16: true }))),
  );
  const variables = [...(fromFiles ?? []), ...(flags.env ?? []).map(parseVariable)];
  const overrides = withoutUndefined({
    env: variables.length > 0 ? { ...named.env, ...Object.fromEntries(variables) } : undefined,
    cwd: flags.cwd && fullPath(flags.cwd),
    cleanEnv: flags.cleanEnv,
    stderrEncoding: flags.stderrEncoding && parseEncoding(flags.stderrEncoding),
    headers: flags.header && withHeaders(named.headers, flags.header),
    caFile: flags.caFile && fullPath(flags.caFile),
    insecure: flags.insecure,
    oauth: withOAuthFlags(named.oauth, flags),
    transport: flags.transport,
    protocol: flags.protocol,
    timeoutMs: flags.timeout,
    startTimeoutMs: named.startTimeoutMs && flags.timeout,
    silenced: flags.silence && (await ruleIds(flags.silence)),
  } satisfies Partial<ServerSpec>);
  return {
    ...named,
    ...overrides,
    // The file's path is relative to the user's shell, and not to --cwd.
    target:
      target.kind === 'file' && flags.cwd ? { ...target, path: fullPath(target.path) } : target,
  };
}

async function namedServer(
  [first, ...args]: string[],
  flags: ServerFlags,
  allowsUnusedFlags: boolean,
  canBeAsked: boolean,
): Promise<ServerSpec> {
  const sources = [first, flags.demo && '--demo', flags.config && '--config'].filter(
    (source): source is string => Boolean(source),
  );
  if (sources.length > 1)
    throw new InputError(msg`${joinedByAnd(sources)} each name a server. Give one, not both.`);
  const config = first !== undefined && dataFileKindOf(first) === 'config' ? first : flags.config;
  if (config === undefined) {
    if (!allowsUnusedFlags && (flags.server !== undefined || flags.input))
      throw new InputError(
        msg`--server and --input are for a config. Name its file as the target, or with --config.`,
      );
    return { target: flags.demo ? { kind: 'demo' } : parseTarget(first ?? '', args) };
  }
  if (args[0] !== undefined)
    throw new InputError(
      msg`A config takes no arguments. To pick a server, write --server ${args[0]}.`,
    );
  const { Config } = await import('@/proxy/configs/config-file');
  const inputs = Object.fromEntries(flags.input?.map(parseVariable) ?? []);
  const { spec, notes } = new Config({ path: expandHome(config) }).server(flags.server, inputs, {
    canBeAsked,
  });
  notes.forEach(tellLocalized);
  return withHostTransport(spec);
}

function checkFlagsFit(target: Target, flags: ServerFlags): void {
  const isUrl = target.kind === 'url';
  if (flags.transport && isUrl === (flags.transport === 'stdio')) {
    const needed = isUrl ? msg`a file or a command` : msg`the server's URL`;
    throw new InputError(msg`--transport ${flags.transport} needs ${needed} as the target.`);
  }
  const misplaced = Object.entries(PROCESS_FLAGS).find(
    ([key]) => key in withoutUndefined({ ...flags }),
  )?.[1];
  if (isUrl && misplaced) {
    const fault = msg`${misplaced} is for a server that mcp-inspect starts, and the target is a URL.`;
    const fix =
      misplaced === '--stderr-encoding'
        ? msg`Leave it out.`
        : msg`To send a credential, use --header.`;
    throw new InputError(`${fault} ${fix}`);
  }
}

/** Imports the rules lazily, because they are large and would delay the server's start. */
async function ruleIds(typed: string[]): Promise<string[]> {
  const { checkRuleId } = await import('@/lib/rules/table');
  // PowerShell hands a script `a,b` as a list, which arrives here as `a b`.
  return typed.flatMap((ids) => ids.split(/[,，\s]+/)).map(checkRuleId);
}

/** A saved server keeps the settings that no flag names, but its secret goes to no other client. */
function withOAuthFlags(saved: OAuthSettings = {}, flags: ServerFlags): OAuthSettings | undefined {
  const { grant, clientId, clientSecret, clientMetadataUrl, scope, omitResource } = flags;
  const given = withoutUndefined({
    grant,
    clientId,
    clientSecret,
    clientMetadataUrl,
    scope,
    omitResource,
  }) as OAuthSettings;
  if (Object.keys(given).length === 0) return undefined;
  const isOtherClient =
    (clientId !== undefined && clientId !== saved.clientId) ||
    (clientMetadataUrl !== undefined && clientMetadataUrl !== saved.clientMetadataUrl);
  const withoutClient = { ...saved, clientId: undefined, clientSecret: undefined };
  return { ...(isOtherClient ? withoutUndefined(withoutClient) : saved), ...given };
}

/** Header names are case-insensitive, so `x-key` replaces `X-Key`. */
function withHeaders(
  headers: Record<string, string> = {},
  typed: string[],
): Record<string, string> {
  const all = [...Object.entries(headers), ...typed.map(parseHeader)];
  return Object.fromEntries(new Map(all.map((pair) => [pair[0].toLowerCase(), pair])).values());
}
