import type { Part, Reply, ToolOutput, ToolUse } from '@/lib/model/api';
import { textOf } from '@/lib/model/writing';
import type { HostMessage, HostRequest } from '../request';

/** Collects a request's messages, so that every API's come out in one form. */
export class MessageList {
  private readonly messages: HostMessage[] = [];
  private readonly system: string[] = [];
  private readonly namesOfCalls = new Map<string, string>();

  addSystem(parts: Part[]): void {
    if (parts.length === 0) return;
    if (this.messages.length === 0) this.system.push(textOf(parts));
    else this.messages.push({ role: 'system', parts });
  }

  addUser(parts: Part[]): void {
    if (parts.length > 0) this.messages.push({ role: 'user', parts });
  }

  /** The pieces of a reply that follow each other are joined. */
  addReply({ text = '', reasoning = '', calls = [] }: Partial<Reply>): void {
    for (const { id, name } of calls) this.namesOfCalls.set(id, name);
    const last = this.messages.at(-1);
    if (last?.role !== 'assistant') {
      this.messages.push({ role: 'assistant', reply: { text, reasoning, calls: [...calls] } });
      return;
    }
    last.reply.text += text;
    last.reply.reasoning += reasoning;
    for (const call of calls) last.reply.calls.push(call);
  }

  addCall(call: ToolUse): void {
    this.addReply({ calls: [call] });
  }

  /** An output is named after its call, if the request holds that. */
  addOutput({ id = '', name, parts = [], isError = false }: Partial<ToolOutput>): void {
    const called = id === '' ? undefined : this.namesOfCalls.get(id);
    const output = { id, name: called ?? name ?? '', parts, isError };
    const last = this.messages.at(-1);
    if (last?.role === 'tool') last.outputs.push(output);
    else this.messages.push({ role: 'tool', outputs: [output] });
  }

  toRequest(rest: Pick<HostRequest, 'tools'> & Partial<HostRequest>): HostRequest {
    const { messages, system } = this;
    return { system: system.join('\n\n'), messages, namespaces: [], callStyle: 'native', ...rest };
  }
}
