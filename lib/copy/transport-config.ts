import { holdsSecret, maskArguments, maskUrl } from '@/lib/masking/redact';
import type { ServerSpec } from '@/lib/target/spec';
import { isPlainSetting } from './plain-setting';
import type { HttpConfig, StdioConfig, Value } from './snippet';

interface HttpTarget {
  transport: HttpConfig['transport'];
  url: string;
  headers: Record<string, string>;
}

export function stdioConfig(
  { command, args, cwd }: { command: string; args: string[]; cwd: string },
  { env = {}, origin }: ServerSpec,
): StdioConfig {
  return {
    transport: 'stdio',
    command,
    args: argumentValues(args),
    cwd,
    env: Object.entries(env).map(([name, value]) => [
      name,
      isCredential(name, value) || origin?.passedOn?.includes(name) ? variable(name) : value,
    ]),
  };
}

export function httpConfig(
  { transport, url, headers }: HttpTarget,
  { caFile, insecure }: ServerSpec,
): HttpConfig {
  return {
    transport,
    url: maskUrl(url) === url ? url : variable('MCP_URL'),
    headers: Object.entries(headers).map(([name, value]) => [
      name,
      isCredential(name, value) ? variable(`MCP_${name.toUpperCase()}`) : value,
    ]),
    caFile,
    insecure,
  };
}

function isCredential(name: string, value: string): boolean {
  return holdsSecret(name, value) && !isPlainSetting(name, value);
}

function argumentValues(args: string[]): Value[] {
  const masked = maskArguments(args);
  return args.map((word, index) => {
    const [, name = args[index - 1] ?? '', value = word] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
    const isKept = word === masked[index] || isPlainSetting(name, value);
    return isKept ? word : variable(`MCP_ARGUMENT_${index + 1}`);
  });
}

function variable(name: string): Value {
  return { variable: name.replace(/\W|^(?=\d)/g, '_') };
}
