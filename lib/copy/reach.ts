import type { ServerSpec } from '@/lib/target/spec';
import { holdsSecret, maskArguments, maskUrl } from '@/lib/trace/redact';
import type { HttpReach, ProcessReach, Value } from './snippet';

interface Dialled {
  transport: HttpReach['transport'];
  url: string;
  headers: Record<string, string>;
}

export function processReach(
  { command, args, cwd }: { command: string; args: string[]; cwd: string },
  { env = {} }: ServerSpec,
): ProcessReach {
  return {
    transport: 'stdio',
    command,
    args: argumentValues(args),
    cwd,
    env: Object.entries(env).map(([name, value]) => [
      name,
      holdsSecret(name, value) ? variable(name) : value,
    ]),
  };
}

export function httpReach(
  { transport, url, headers }: Dialled,
  { caFile, insecure }: ServerSpec,
): HttpReach {
  return {
    transport,
    url: maskUrl(url) === url ? url : variable('MCP_URL'),
    headers: Object.entries(headers).map(([name, value]) => [
      name,
      holdsSecret(name, value) ? variable(`MCP_${name.toUpperCase()}`) : value,
    ]),
    caFile,
    insecure,
  };
}

function argumentValues(args: string[]): Value[] {
  const masked = maskArguments(args);
  return args.map((word, index) =>
    word === masked[index] ? word : variable(`MCP_ARGUMENT_${index + 1}`),
  );
}

function variable(name: string): Value {
  return { variable: name.replace(/\W|^(?=\d)/g, '_') };
}
