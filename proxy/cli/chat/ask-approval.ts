import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringifyJson, syntaxErrorIn, terminalSafeJson, tryParseJson } from '@/lib/json/text';
import { isObject, type JsonObject } from '@/lib/json/value';
import type { Decision, ProposedCall } from '@/proxy/chat/settle-call';
import { tell } from '../terminal';
import { readInput } from './read-input';

const QUESTION = `  ${msg`Run it? [y] allow  [a] always allow this tool  [e] edit  [n] deny:`} `;

/** Enter alone chooses nothing, so that a key that was pressed earlier cannot allow a call. */
export async function askApproval(
  call: ProposedCall,
  signal: AbortSignal,
): Promise<Decision | 'always'> {
  while (!signal.aborted) {
    const typed = await readInput(QUESTION, { signal });
    // A Chinese input method types full-width letters.
    const word = typed?.normalize('NFKC').trim() ?? 'n';
    if (/^(?:y|yes|allow|是)$/i.test(word)) return 'allow';
    if (/^(?:a|always)$/i.test(word)) return 'always';
    if (/^(?:n|no|deny|否|不)$/i.test(word)) return 'deny';
    const edited = /^(?:e|edit)$/i.test(word) && (await edit(call.arguments, signal));
    if (edited) return { edited };
  }
  return 'deny';
}

/** An empty line goes back to the question. */
async function edit(written: JsonObject, signal: AbortSignal): Promise<JsonObject | undefined> {
  let draft = terminalSafeJson(stringifyJson(written));
  for (;;) {
    const typed = await readInput('  Arguments: ', { draft, signal });
    if (!typed?.trim()) return undefined;
    const value = tryParseJson(typed);
    if (isObject(value)) return value;
    const error = syntaxErrorIn(typed);
    tell(`  ${msg`Give a JSON object${error === undefined ? '' : ` (${messageOf(error)})`}.`}`);
    draft = typed.replaceAll('\n', ' ');
  }
}
