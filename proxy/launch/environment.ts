import type { ServerSpec } from '@/lib/target/spec';

export type Environment = Record<string, string | undefined>;

/** The variables that the SDK's stdio client, and so most desktop hosts, pass to a server. */
const HOST_VARIABLES =
  process.platform === 'win32'
    ? 'APPDATA HOMEDRIVE HOMEPATH LOCALAPPDATA PATH PROCESSOR_ARCHITECTURE PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP USERNAME USERPROFILE'
    : 'HOME LOGNAME PATH SHELL TERM USER';

const OWN_SECRETS = ['MCP_INSPECT_TOKEN', 'MCP_INSPECT_API_KEY'];

export function childEnvironment({ env = {}, cleanEnv }: ServerSpec): Environment {
  const passed = new Set(HOST_VARIABLES.split(' '));
  const inherited = withCanonicalNames(process.env).filter(([name]) =>
    cleanEnv ? passed.has(name) : !OWN_SECRETS.includes(name),
  );
  return Object.fromEntries([...inherited, ...withCanonicalNames(env)]);
}

/** On Windows, `Path` and `PATH` are one variable. */
function withCanonicalNames(env: Environment): [string, string | undefined][] {
  const entries = Object.entries(env);
  return process.platform === 'win32'
    ? entries.map(([name, value]) => [name.toUpperCase(), value])
    : entries;
}
