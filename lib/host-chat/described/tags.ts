import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import type { Part, ToolOutput } from '@/lib/model/api';
import { OPEN, withTaggedCalls } from '@/lib/model/tags';
import { partsIn, toolIn } from '../requests/content';
import type { Dialect } from './dialect';

const RESPONSE_START = /^\s*<tool_response(?: name=("[^\n]*"))?>\n?/;
const RESPONSE_END = /\n?<\/tool_response>(?=\s*(?:<tool_response[ >]|$))/;

/** Our own prompt style, which is also that of Hermes and of Qwen's chat template. */
export const tags: Dialect = {
  style: 'tags',
  mark: '</tools>',
  isUsedIn: ({ system }) => system.includes('<tools>') && system.includes(OPEN),
  toolsIn: ({ system }) =>
    system
      .slice(system.indexOf('<tools>'), system.lastIndexOf('</tools>'))
      .split('\n')
      .flatMap((line) =>
        line.startsWith('{') ? toolIn(tryParseJson(line) ?? null, 'prompt') : [],
      ),
  readReply(reply) {
    const { text, calls } = withTaggedCalls(reply, '');
    const written = calls.slice(reply.calls.length).map((call) => ({ ...call, id: '' }));
    return { ...reply, text, calls: [...reply.calls, ...written] };
  },
  outputsIn(parts) {
    const outputs: Pick<ToolOutput, 'name' | 'parts'>[] = [];
    const rest: Part[] = [];
    for (const part of parts) {
      const last = outputs.at(-1);
      if (part.type === 'image') (last?.parts ?? rest).push(part);
      else if (!RESPONSE_START.test(part.text)) rest.push(part);
      else
        for (const piece of part.text.split(RESPONSE_END)) {
          const [start, name = ''] = RESPONSE_START.exec(piece) ?? [];
          if (start === undefined) continue;
          const content = partsIn(piece.slice(start.length));
          outputs.push({ name: stringAt(tryParseJson(name)) ?? '', parts: content });
        }
    }
    return { outputs, rest };
  },
};
