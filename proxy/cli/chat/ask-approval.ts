import { messageOf } from '@/lib/errors';
import { asLabel } from '@/lib/i18n/punctuation';
import { t } from '@/lib/i18n/text';
import { stringifyJson, syntaxErrorIn, terminalSafeJson, tryParseJson } from '@/lib/json/text';
import { isObject, type JsonObject } from '@/lib/json/value';
import type { Decision, ProposedCall } from '@/proxy/chat/settle-call';
import { tell } from '../terminal';
import { readInput } from './read-input';

/** Enter alone chooses nothing, so that a key that was pressed earlier cannot allow a call. */
export async function askApproval(
  call: ProposedCall,
  signal: AbortSignal,
): Promise<Decision | 'always'> {
  const question = t`Run it? [y] allow  [a] always allow this tool  [e] edit  [n] deny:`;
  while (!signal.aborted) {
    const typed = await readInput(`  ${question} `, { signal });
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
    const typed = await readInput(`  ${asLabel(t`Arguments:`)}`, { draft, signal });
    if (!typed?.trim()) return undefined;
    const value = tryParseJson(typed);
    if (isObject(value)) return value;
    const error = syntaxErrorIn(typed);
    const advice =
      error === undefined ? t`Give a JSON object.` : t`Give a JSON object (${messageOf(error)}).`;
    tell(`  ${advice}`);
    draft = typed.replaceAll('\n', ' ');
  }
}
