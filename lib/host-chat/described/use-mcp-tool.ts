import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import type { Part, Reply, ToolOutput, ToolUse } from '@/lib/model/api';
import { argumentsOf } from '@/lib/model/writing';
import type { HostTool } from '../request';
import { argumentsText, partsIn } from '../requests/content';
import { textsInTags, type Dialect } from './dialect';

const WRAPPER = 'use_mcp_tool';
const [OPEN, CLOSE] = [`<${WRAPPER}>`, `</${WRAPPER}>`];
const HEADING = '# Connected MCP Servers';
/** A server's heading is followed by a section of its own. A heading in a description is not. */
const SERVER =
  /^## (.+)\n\n(?=### (?:Available Tools|Instructions|Resource Templates|Direct Resources)\n)/m;
/** A schema is indented, so its last line is the first that closes a brace at that depth. */
const SCHEMA = /\n {4}Input Schema:\n[ \t]*(\{\}|\{\n(?: {5}.*\n)* {4}\})/;
const RESULT = /^\[use_mcp_tool for '.*'\] Result:\n*/;
const AFTER_RESULT =
  /^\s*(?:<environment_details>|\[\w+(?: for .*)?\] Result:|# (?:TODO|task_prog))/;

/** The Cline extension and its forks list each server in the system prompt, and take calls as XML. */
export const mcpToolXml: Dialect = {
  style: WRAPPER,
  mark: HEADING,
  isUsedIn: ({ system }) => system.includes(HEADING) && system.includes(WRAPPER),
  toolsIn({ system }) {
    const [, ...pieces] = system.slice(system.indexOf(HEADING)).split(SERVER);
    return pieces.flatMap((name, index) =>
      index % 2 === 0 ? toolsOfServer(name.replace(/ \(`.*/, ''), pieces[index + 1] ?? '') : [],
    );
  },
  readReply,
  outputsIn(parts) {
    const outputs: Pick<ToolOutput, 'parts'>[] = [];
    const rest: Part[] = [];
    let target = rest;
    for (const part of parts) {
      const text = part.type === 'text' ? part.text : '';
      const [heading] = RESULT.exec(text) ?? [];
      if (heading !== undefined) {
        target = partsIn(text.slice(heading.length));
        outputs.push({ parts: target });
        continue;
      }
      if (AFTER_RESULT.test(text)) target = rest;
      target.push(part);
    }
    return { outputs, rest };
  },
};

/** A description may hold a list of its own, so only a schema is taken for the end of a tool. */
function toolsOfServer(namespace: string, section: string): HostTool[] {
  const pieces = (section.split('### Available Tools\n')[1] ?? '').split(SCHEMA);
  return pieces.flatMap((piece, index): HostTool[] => {
    const schema = index % 2 === 0 ? pieces[index + 1] : undefined;
    const [, name, description] = /^\n*- (.+?): ([^]*)/.exec(piece) ?? [];
    if (schema === undefined || name === undefined) return [];
    return [{ name, description, schema: tryParseJson(schema), namespace, source: 'prompt' }];
  });
}

function readReply(reply: Reply): Reply {
  const [before = '', ...pieces] = reply.text.split(OPEN);
  const calls = reply.calls.map(unwrap);
  let text = before;
  for (const piece of pieces) {
    const end = piece.indexOf(CLOSE);
    const field = (tag: string): string | undefined => textsInTags(piece, tag)[0]?.trim();
    const name = field('tool_name');
    if (name === undefined) {
      text += OPEN + piece;
      continue;
    }
    const [namespace, written = ''] = [field('server_name'), field('arguments')];
    const call = { id: '', name, arguments: written, namespace, wrapper: WRAPPER };
    calls.push(end < 0 ? { ...call, isCutOff: true } : call);
    if (end >= 0) text += piece.slice(end + CLOSE.length);
  }
  return { ...reply, text: text.trim(), calls };
}

/** Some forks offer the same wrapper through the API's function calling. */
function unwrap(call: ToolUse): ToolUse {
  const outer = call.name === WRAPPER ? argumentsOf(call) : undefined;
  const [name, namespace] = [stringAt(outer, 'tool_name'), stringAt(outer, 'server_name')];
  if (name === undefined) return call;
  return { ...call, name, namespace, arguments: argumentsText(outer?.arguments), wrapper: WRAPPER };
}
