import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import type { Host } from './host';
import { variablesIn } from './variables';

/** How VS Code asks for the value of an `${input:ID}`. */
export interface InputPrompt {
  id: string;
  description?: string;
  default?: string;
  isPassword: boolean;
  /** The choices of a `pickString`. */
  options?: { label: string; value: string }[];
}

export class MissingInputError extends InputError {
  constructor({ id, description, options }: InputPrompt) {
    const about = description ? ` (${description})` : '';
    super(
      msg`It asks for the input "${id}"${about}. Give it with --input ${id}=VALUE.${choices(options)}`,
    );
  }
}

/** The inputs that an entry uses. An undeclared input is treated as a password. */
export function promptsOf(entry: Json, declared: Json[], host: Host | undefined): InputPrompt[] {
  const ids = variablesIn(stringifyJson(entry), host)
    .filter(({ form }) => form === '${input:ID}')
    .map(({ name }) => name);
  return [...new Set(ids)].map((id) => promptFor(id, declared));
}

export function promptFor(id: string, declared: Json[]): InputPrompt {
  const input = declared.findLast((one) => stringAt(one, 'id') === id);
  const options = arrayAt(input, 'options')?.flatMap((option) => {
    const value = stringAt(option) ?? stringAt(option, 'value');
    const label = stringAt(option, 'label');
    return value === undefined ? [] : { value, label: label ? `${label}: ${value}` : value };
  });
  return {
    id,
    description: stringAt(input, 'description'),
    default: stringAt(input, 'default'),
    isPassword: input === undefined || at(input, 'password') === true,
    options: stringAt(input, 'type') === 'pickString' && options?.length ? options : undefined,
  };
}

/** Refuses an answer that VS Code would not have offered. */
export function checkAnswer({ id, options }: InputPrompt, answer: string): string {
  if (!options || options.some(({ value }) => value === answer)) return answer;
  throw new InputError(msg`The input "${id}" cannot be "${answer}".${choices(options)}`);
}

function choices(options: InputPrompt['options']): string {
  return options ? ` ${msg`Pick one of: ${options.map(({ value }) => value).join(', ')}.`}` : '';
}
