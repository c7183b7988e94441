import type { Reply } from '@/lib/model/api';
import type { CallStyle, HostRequest, HostTool } from '../request';
import { MessageList } from '../requests/message-list';
import type { Dialect } from './dialect';
import { tags } from './tags';
import { toolCall } from './tool-call';
import { mcpToolXml } from './use-mcp-tool';

const DIALECTS: Dialect[] = [toolCall, mcpToolXml, tags];

/** Adds the tools that the request describes in its texts, and reads their calls and results. */
export function withDescribedTools(request: HostRequest): HostRequest {
  const dialect = DIALECTS.find(({ isUsedIn }) => isUsedIn(request));
  if (!dialect) return { ...request, tools: withoutRepeats(request.tools) };
  const list = new MessageList();
  for (const message of request.messages) {
    if (message.role === 'assistant') list.addReply(dialect.readReply(message.reply));
    else if (message.role === 'tool') for (const output of message.outputs) list.addOutput(output);
    else if (message.role === 'system') list.addSystem(message.parts);
    else {
      const { outputs = [], rest = message.parts } = dialect.outputsIn?.(message.parts) ?? {};
      for (const output of outputs) list.addOutput(output);
      list.addUser(rest);
    }
  }
  const { messages } = list.toRequest({ tools: [] });
  const tools = withoutRepeats([...request.tools, ...dialect.toolsIn(request)]);
  return { ...request, messages, tools, callStyle: dialect.style };
}

/** Gives each call that a reply wraps, or writes in its text, as a call of the tool that is meant. */
export function withUnwrappedCalls(reply: Reply, style: CallStyle): Reply {
  return DIALECTS.find((dialect) => dialect.style === style)?.readReply(reply) ?? reply;
}

/** A quick test of a request's body, which most requests fail, and so need not be parsed. */
export function mayDescribeTools(body: string): boolean {
  return DIALECTS.some(({ mark }) => body.includes(mark));
}

/** A search may find a tool again. Two declarations of one name are both kept, as the model got both. */
function withoutRepeats(tools: HostTool[]): HostTool[] {
  const keyed = tools.map((tool, index): [string | number, HostTool] => [
    tool.source === 'search' ? JSON.stringify([tool.namespace, tool.name]) : index,
    tool,
  ]);
  return [...new Map(keyed).values()];
}
