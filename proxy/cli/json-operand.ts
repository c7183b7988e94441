import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { parseJson } from '@/lib/json/text';
import { isObject, type Json, type JsonObject } from '@/lib/json/value';
import { FRAME_LIMIT } from '@/lib/limits';
import { readBody } from '@/proxy/io/read-body';
import { readTextFile } from '@/proxy/io/text-file';

/** Reads a JSON object that is given inline, as `@file`, or as `-` for standard input. */
export async function readJsonOperand(given: string, name: string): Promise<JsonObject> {
  if (given === '-') return parseObject(await readStandardInput(), msg`Standard input`);
  const file = given.startsWith('@') ? given.slice(1) : undefined;
  if (file !== undefined) return parseObject(readTextFile(file, { allowsUtf16: true }), file);
  return parseObject(
    given,
    name,
    ` ${msg`If your shell removed the quotes, put the JSON in a file and give "@file".`}`,
  );
}

export function parseObject(text: string, name: string, fix = ''): JsonObject {
  let value: Json;
  try {
    value = parseJson(text);
  } catch (error) {
    throw new InputError(msg`${name} is not valid JSON (${messageOf(error)}).` + fix);
  }
  if (isObject(value)) return value;
  throw new InputError(msg`${name} must be a JSON object, such as {"a":1}.`);
}

async function readStandardInput(): Promise<string> {
  const body = await readBody(process.stdin);
  if (!body) throw new InputError(msg`Standard input is over ${FRAME_LIMIT}. Send less.`);
  return new TextDecoder().decode(body);
}
