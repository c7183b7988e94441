import { asText } from '@/lib/json/as-text';
import { endOfString, tryParseJson } from '@/lib/json/text';
import { isObject, stringAt, type Json } from '@/lib/json/value';
import type { Reply, ToolUse } from './api';

// Calls and reasoning that a model writes as tags in its text.

export const OPEN = '<tool_call>';
export const CLOSE = '</tool_call>';

/** Moves the calls out of a reply's text. */
export function withTaggedCalls(reply: Reply, idPrefix: string): Reply {
  const calls = [...reply.calls];
  let [text, rest] = ['', reply.text];
  for (let start = rest.indexOf(OPEN); start >= 0; start = rest.indexOf(OPEN)) {
    text += rest.slice(0, start);
    rest = rest.slice(start + OPEN.length);
    const end = endOfCall(rest);
    const tagged = rest.slice(0, end);
    const call = readCall(tagged, `${idPrefix}${calls.length}`);
    // Small models often forget the closing tag. Whole JSON in a finished reply is still a call.
    const isWhole = end < rest.length || (reply.finish === 'done' && isObject(jsonIn(tagged)));
    calls.push(isWhole ? call : { ...call, isCutOff: true });
    rest = rest.slice(end + (rest.startsWith(CLOSE, end) ? CLOSE.length : 0));
  }
  // What the provider wants back would repeat the tags.
  return { ...reply, text: (text + rest).trim(), calls, native: undefined };
}

/** A call ends at the next tag, or with the text. A tag in a string of valid JSON does not count. */
function endOfCall(text: string): number {
  const first = text.search(/<\/?tool_call>|$/);
  // A backslash outside a string ends the search early, since the text is then no JSON.
  const token = /["\\]|<\/?tool_call>|$/g;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') token.lastIndex = endOfString(text, token.lastIndex);
    else if (match[0] === '\\') break;
    else return isObject(jsonIn(text.slice(0, match.index))) ? match.index : first;
  }
  return first;
}

function jsonIn(tagged: string): Json | undefined {
  return tryParseJson(tagged.trim().replace(/^```(?:json)?|```$/g, ''));
}

function readCall(tagged: string, id: string): ToolUse {
  const json = jsonIn(tagged);
  if (!isObject(json)) {
    const name = /"name"\s*:\s*"([^"]*)"/.exec(tagged)?.[1] ?? '';
    // An empty tag must not pass for a call with no arguments.
    return { id, name, arguments: tagged.trim() || OPEN + CLOSE };
  }
  // Keys beside the name are the arguments, or the tool would be run without them.
  const beside = Object.entries(json).filter(([key]) => !['name', 'arguments'].includes(key));
  const args = json.arguments ?? json.parameters ?? Object.fromEntries(beside);
  return { id, name: stringAt(json, 'name') ?? '', arguments: asText(args) };
}

const THOUGHT = /^\s*<think>([^]*?)(?:<\/think>\s*|$)/;
/** Some templates put the opening tag into the prompt, so only the closing one is in the reply. */
const UNOPENED_THOUGHT = /^([^]*?)\n<\/think>\n\s*/;

/** Moves a leading `<think>` block, which some servers leave in the text, to the reasoning. */
export function withTaggedReasoning(reply: Reply): Reply {
  const { text, reasoning } = reply;
  const mayBeUnopened = reasoning === '' && text.includes('</think>') && !text.includes('<think>');
  const [block, thought] = (mayBeUnopened ? UNOPENED_THOUGHT : THOUGHT).exec(text) ?? [];
  if (block === undefined || thought === undefined) return reply;
  return { ...reply, reasoning: reasoning + thought.trim(), text: text.slice(block.length) };
}
