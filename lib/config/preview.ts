import { msg } from '@/lib/i18n/text';
import { asText } from '@/lib/json/as-text';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, objectAt, stringAt, type Json } from '@/lib/json/value';
import { MASK, maskArguments } from '@/lib/masking/redact';
import { joinCommandLine } from '@/lib/target/command-line';
import type { Host } from './host';
import { flatEntry, LOCATION_KEYS } from './shape';
import { variablesIn } from './variables';

/** An entry as written, before variables are expanded. All `env` and header values are masked. */
export function previewOf(
  entry: Json,
  host: Host | undefined,
): { command: string; settings: string[]; isDisabled: boolean } {
  const flat = flatEntry(objectAt(entry) ?? {}, host);
  const first = [...LOCATION_KEYS, 'file'].map((key) => stringAt(flat, key)).find(Boolean) ?? '';
  const args = (arrayAt(flat, 'args') ?? []).map(asText);
  const names = (key: string): string[] => Object.keys(objectAt(flat, key) ?? {});
  const [cwd, envFile] = [stringAt(flat, 'cwd'), stringAt(flat, 'envFile')];
  const files = variablesIn(stringifyJson(flat), host).filter(({ form }) => form === '{file:PATH}');
  return {
    command: [...maskArguments(first.split(' ')), joinCommandLine(maskArguments(args))]
      .join(' ')
      .trim(),
    settings: [
      ...(cwd ? [msg`in ${cwd}`] : []),
      ...(envFile ? [msg`variables from ${envFile}`] : []),
      ...files.map(({ name }) => msg`a value from ${name}`),
      ...names('env').map((name) => `${name}=${MASK}`),
      ...[...names('headers'), ...names('env_http_headers')].map((name) => `${name}: ${MASK}`),
    ],
    isDisabled: flat.disabled === true || flat.isActive === false || flat.enabled === false,
  };
}
