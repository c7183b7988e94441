import { writeFileSync } from 'node:fs';
import { InputError, messageOf } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import type { Json, JsonObject } from '@/lib/json/value';
import { base64In, textsIn } from '@/lib/protocol/result-text';
import { printJson, tell } from '../terminal';
import type { OfficialFlags } from './arguments';
import type { Output } from './work';

export function emit(output: Output, flags: OfficialFlags): void {
  if ('result' in output) {
    emitResult(output.result, output.appInfo ? { appInfo: output.appInfo } : {}, flags);
    return;
  }
  for (const line of output.lines) printJson(line, 0);
  if (output.summary && !flags.quiet) tell(output.summary);
}

/** `extras` follow the result under `--format json`. */
function emitResult(
  result: Json,
  extras: JsonObject,
  { format, output: path, outputFormat = 'json' }: OfficialFlags,
): void {
  if (path === undefined) {
    if (format === 'json') printJson({ result, ...extras }, 0);
    else printJson(result);
    return;
  }
  const data =
    outputFormat === 'raw' ? rawOf(result) : Buffer.from(`${stringifyJson(result, 2)}\n`);
  try {
    writeFileSync(path, data);
  } catch (error) {
    throw new InputError(`Cannot write to ${path} (${messageOf(error)}).`);
  }
  if (format === 'json')
    printJson({ output: { path, format: outputFormat, bytes: data.length }, ...extras }, 0);
}

function rawOf(result: Json): Buffer {
  const texts = textsIn(result);
  if (texts.length > 0) return Buffer.from(texts.join('\n'));
  const [only, ...more] = base64In(result);
  if (only !== undefined && more.length === 0) return Buffer.from(only, 'base64');
  throw new InputError(
    'The result has neither text nor a single binary part. Use --output-format json.',
  );
}
