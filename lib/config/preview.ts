import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, objectAt, stringAt, type Json } from '@/lib/json/value';
import { joinCommandLine } from '@/lib/target/command-line';
import { MASK, maskArguments } from '@/lib/trace/redact';
import { LOCATION_KEYS } from './entry';

/** An entry as it is written, before anything is filled in. Each variable's and header's value is masked. */
export function previewOf(entry: Json): {
  command: string;
  settings: string[];
  isDisabled: boolean;
} {
  const first = [...LOCATION_KEYS, 'file'].map((key) => stringAt(entry, key)).find(Boolean) ?? '';
  const args = (arrayAt(entry, 'args') ?? []).map((word) => stringAt(word) ?? stringifyJson(word));
  const names = (key: string): string[] => Object.keys(objectAt(entry, key) ?? {});
  const [cwd, envFile] = [stringAt(entry, 'cwd'), stringAt(entry, 'envFile')];
  return {
    command: [...maskArguments(first.split(' ')), joinCommandLine(maskArguments(args))]
      .join(' ')
      .trim(),
    settings: [
      ...(cwd ? [`in ${cwd}`] : []),
      ...(envFile ? [`variables from ${envFile}`] : []),
      ...names('env').map((name) => `${name}=${MASK}`),
      ...[...names('headers'), ...names('http_headers')].map((name) => `${name}: ${MASK}`),
    ],
    isDisabled:
      at(entry, 'disabled') === true ||
      at(entry, 'isActive') === false ||
      at(entry, 'enabled') === false,
  };
}

/** The ids of the `${input:…}` that it asks for. */
export function inputsOf(entry: Json): string[] {
  return [
    ...new Set(
      Array.from(stringifyJson(entry).matchAll(/\$\{input:([^{}"\\]+)\}/g), ([, id = '']) => id),
    ),
  ];
}
