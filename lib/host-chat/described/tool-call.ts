import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import type { ToolUse } from '@/lib/model/api';
import { argumentsOf, textOf } from '@/lib/model/writing';
import type { HostTool } from '../request';
import { argumentsText, toolIn } from '../requests/content';
import { textsInTags, type Dialect } from './dialect';

const [SEARCH, CALL] = ['tool_search', 'tool_call'];
const LISTED = /^- ("[^"\\]*(?:\\.[^"\\]*)*")(?:: (".*"))?$/;

/** Qwen Code lists names in a reminder. The model fetches a schema, and calls through one tool. */
export const toolCall: Dialect = {
  style: 'tool_call',
  mark: `"${CALL}"`,
  isUsedIn: ({ tools }) => [SEARCH, CALL].every((name) => tools.some((tool) => tool.name === name)),
  toolsIn({ system, messages }) {
    const tools = new Map<string, HostTool>();
    readLists(system, tools);
    for (const message of messages) {
      if ('parts' in message) readLists(textOf(message.parts), tools);
      else if (message.role === 'tool')
        for (const { name, parts } of message.outputs)
          if (name === SEARCH) readSearchResult(textOf(parts), tools);
    }
    return [...tools.values()];
  },
  readReply: (reply) => ({ ...reply, calls: reply.calls.map(unwrap) }),
};

function readLists(text: string, tools: Map<string, HostTool>): void {
  for (const reminder of textsInTags(text, 'system-reminder')) {
    // Other reminders list agents in the same form.
    if (!reminder.includes(`\`${CALL}\``) && !reminder.includes('MCP tools')) continue;
    let namespace: string | undefined;
    for (const line of reminder.split('\n')) {
      if (line.startsWith('###')) namespace = /^#### (.+)/.exec(line)?.[1];
      const [name, description] = (LISTED.exec(line)?.slice(1) ?? []).map(unquote);
      if (name === undefined) continue;
      // A name without a description is in a list of the tools that are gone.
      if (description === undefined) tools.delete(name);
      else tools.set(name, { name, description, schema: undefined, namespace, source: 'prompt' });
    }
  }
}

function unquote(quoted: string | undefined): string | undefined {
  return stringAt(tryParseJson(quoted ?? ''));
}

function readSearchResult(text: string, tools: Map<string, HostTool>): void {
  for (const json of textsInTags(text, 'function'))
    for (const tool of toolIn(tryParseJson(json) ?? null, 'search'))
      tools.set(tool.name, { ...tool, namespace: tools.get(tool.name)?.namespace });
}

function unwrap(call: ToolUse): ToolUse {
  const outer = call.name === CALL ? argumentsOf(call) : undefined;
  const name = stringAt(outer, 'name');
  if (name === undefined) return call;
  return { ...call, name, arguments: argumentsText(outer?.arguments), wrapper: CALL };
}
