import { asLabel } from '@/lib/i18n/punctuation';
import { msg, t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, type Json, type JsonObject } from '@/lib/json/value';
import { localizedRpcError } from '@/lib/protocol/message';
import { readableResult } from '@/lib/protocol/result-text';
import { quotedLines, oneLine, styled } from '@/lib/text/styled';
import { EXIT } from './exit-codes';
import type { CommonFlags } from './invocation';
import { printBody, printJson, tellLines } from './terminal';

export const JSON_HELP = msg`print the server's result object, and nothing else`;

/** Prints a result on stdout, or an error on stderr. Returns the exit code. */
export function printOutcome(
  { result = null, error }: JsonObject,
  { json }: CommonFlags,
  readable: (result: Json) => string = readableResult,
): number {
  if (error !== undefined) {
    const data = at(error, 'data');
    tellLines([
      [
        styled('red', asLabel(t`The server answered with an error:`)),
        oneLine(localizedRpcError(error)),
      ],
      ...(!data ? [] : quotedLines(stringifyJson(data, 2), '  ')),
    ]);
    return EXIT.error;
  }
  if (json) printJson(result);
  else printBody(readable(result).replace(/\r?\n$/, ''));
  if (at(result, 'isError') !== true) return EXIT.ok;
  tellLines([[styled('red', t`The tool reported an error (isError).`)]]);
  return EXIT.tool;
}
