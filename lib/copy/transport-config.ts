import { locateByName, locateByShape } from '@/lib/masking/locate';
import { isPlainSetting } from '@/lib/masking/plain-setting';
import { holdsSecret, maskArguments, maskUrl } from '@/lib/masking/redact';
import { spellingsOf } from '@/lib/masking/spellings';
import type { Origin, ServerSpec } from '@/lib/target/spec';
import type { HttpConfig, StdioConfig, Value } from './snippet';

export const URL_VARIABLE = 'MCP_URL';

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
    args: argumentValues(args, origin),
    cwd,
    env: Object.entries(env).map(([name, value]) => [
      name,
      isCredential(name, value, origin) || origin?.passedOn?.includes(name)
        ? leaveOut(name, value)
        : value,
    ]),
  };
}

export function httpConfig(
  { transport, url, headers }: HttpTarget,
  { caFile, insecure, origin }: ServerSpec,
): HttpConfig {
  return {
    transport,
    url: maskUrl(url) === url && !showsSecret(url, origin) ? url : leaveOut(URL_VARIABLE, url),
    headers: Object.entries(headers).map(([name, value]) => [
      name,
      isCredential(name, value, origin) ? leaveOut(headerVariable(name), value) : value,
    ]),
    caFile,
    insecure,
  };
}

export function leaveOut(variable: string, text: string): Value {
  return { variable: variable.replace(/\W|^(?=\d)/g, '_'), text };
}

export function headerVariable(name: string): string {
  return `MCP_${name.toUpperCase()}`;
}

export function argumentVariable(index: number): string {
  return `MCP_ARGUMENT_${index + 1}`;
}

function isCredential(name: string, value: string, origin: Origin | undefined): boolean {
  return (holdsSecret(name, value) && !isPlainSetting(name, value)) || showsSecret(value, origin);
}

/** Whether a value holds a secret, whatever its own name is. */
function showsSecret(value: string, origin: Origin | undefined): boolean {
  const hasPassword = origin?.passwords?.some((password) =>
    spellingsOf(password).some((spelling) => value.includes(spelling)),
  );
  return hasPassword === true || locateByShape(value).length + locateByName(value).length > 0;
}

function argumentValues(args: string[], origin: Origin | undefined): Value[] {
  const masked = maskArguments(args);
  return args.map((word, index) => {
    const [, name = args[index - 1] ?? '', value = word] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
    const isNamed = word !== masked[index] && !isPlainSetting(name, value);
    return isNamed || showsSecret(word, origin) ? leaveOut(argumentVariable(index), word) : word;
  });
}
