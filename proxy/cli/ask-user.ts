import { createInterface } from 'node:readline/promises';
import { InputError } from '@/lib/errors';
import { t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, stringAt, withKey, type Json, type JsonObject } from '@/lib/json/value';
import { prefilledContent } from '@/lib/protocol/elicitation';
import { readableResult } from '@/lib/protocol/result-text';
import { samplingResult } from '@/lib/protocol/sampling';
import { AssignedArguments } from '@/lib/schema/assignments';
import { describeSchema } from '@/lib/schema/describe';
import type { Property } from '@/lib/schema/field';
import { typeLabel } from '@/lib/schema/hints';
import { quotedLines, oneLine, styled } from '@/lib/text/styled';
import { declined } from '@/proxy/driver/driver';
import { tell, tellLines } from './terminal';

type Ask = (prompt: string) => Promise<string>;

/** Asks a server's question at the terminal. If stdin ends or the signal fires, the question is declined. */
export async function askUser(
  method: string,
  params: Json,
  signal?: AbortSignal,
): Promise<JsonObject | undefined> {
  if (signal?.aborted) return declined(method);
  const reader = createInterface({ input: process.stdin, output: process.stderr, signal });
  reader.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'));
  const ended = new Promise<JsonObject | undefined>((resolve) =>
    reader.on('close', () => {
      resolve(declined(method));
    }),
  );
  const ask: Ask = (prompt) => reader.question(`${oneLine(prompt)} `);
  const answered = method === 'elicitation/create' ? elicit(params, ask) : sample(params, ask);
  try {
    return await Promise.race([answered.catch(() => ended), ended]);
  } finally {
    reader.close();
    // A withdrawn question has left the cursor after its prompt.
    if (signal?.aborted) tell('');
  }
}

async function sample(params: Json, ask: Ask): Promise<JsonObject | undefined> {
  tellLines([
    [styled('bold', t`The server asks for a model's answer:`)],
    ...quotedLines(readableResult(params), '  '),
  ]);
  const text = await ask(t`Answer as the model, or press Enter to reject:`);
  return text === '' ? undefined : samplingResult({ text });
}

async function elicit(params: Json, ask: Ask): Promise<JsonObject> {
  const url = stringAt(params, 'url');
  const shown = [stringAt(params, 'message'), url].filter(Boolean).join('\n');
  tellLines([[styled('bold', t`The server asks:`)], ...quotedLines(shown, '  ')]);
  if (!(await confirm(url ? t`Will you open that address? [Y/n]` : t`Answer it? [Y/n]`, ask)))
    return { action: 'decline' };
  if (url) return { action: 'accept' };

  const schema = at(params, 'requestedSchema') ?? {};
  const form = describeSchema(schema);
  let content = prefilledContent(params);
  for (const property of form.kind === 'object' ? form.properties : [])
    content = withKey(content, property.key, await askField(schema, property, ask));
  return { action: 'accept', content };
}

async function confirm(prompt: string, ask: Ask): Promise<boolean> {
  for (;;) {
    const isYes = yesOrNo((await ask(prompt)) || 'y');
    if (isYes !== undefined) return isYes;
  }
}

function yesOrNo(typed: string): boolean | undefined {
  const word = typed.normalize('NFKC').trim();
  if (/^(?:y|yes|true|是)$/i.test(word)) return true;
  return /^(?:n|no|false|否|不)$/i.test(word) ? false : undefined;
}

async function askField(
  schema: Json,
  { key, required, field: lazy }: Property,
  ask: Ask,
): Promise<Json | undefined> {
  const field = lazy();
  const type =
    field.kind === 'enum'
      ? field.choices.map(({ label }) => label).join(' | ')
      : typeLabel(field).replace('boolean', t`yes or no`);
  const preset = field.default ?? undefined;
  const note =
    preset === undefined
      ? required
        ? ''
        : `, ${t`optional`}`
      : `, ${t`default ${stringifyJson(preset)}`}`;
  if (field.description) tellLines(quotedLines(field.description, '  '));
  for (;;) {
    const text = await ask(`${key} (${type}${note}):`);
    if (text === '' && note !== '') return preset;
    try {
      const answer = new AssignedArguments(schema);
      answer.assign({ key, text, json: field.kind === 'boolean' ? yesOrNo(text) : undefined });
      return at(answer.value, key);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      tell(t`That value is not valid. Expected: ${oneLine(type)}.`);
    }
  }
}
