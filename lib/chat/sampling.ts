import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, numberAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { ModelMessage, ModelRequest, Part, Reply, ToolOutput } from '@/lib/model/api';
import { namesForModel } from '@/lib/model/tool-names';
import { argumentsOf } from '@/lib/model/writing';
import { quoted } from '@/lib/text/plain';
import { partsOfResult } from './result-parts';

/** Translates a server's `sampling/createMessage` for a model, and the model's reply for the server. */
export class SamplingRequest {
  /** The server's names of its tools, and at the same places the names that the model is given. */
  private readonly ownNames: string[];
  private readonly modelNames: string[];

  constructor(private readonly params: Json) {
    this.ownNames = (arrayAt(params, 'tools') ?? []).map((tool) => stringAt(tool, 'name') ?? '');
    this.modelNames = namesForModel(this.ownNames.map((name) => ({ server: '', name })));
  }

  /** Throws if the request holds something that a model cannot be given, such as audio. */
  forModel(): Omit<ModelRequest, 'model'> {
    const { params } = this;
    const callNames = new Map<string, string>();
    const mode = stringAt(params, 'toolChoice', 'mode');
    const tools = (arrayAt(params, 'tools') ?? []).map((tool, index) => ({
      name: this.modelNames[index] ?? '',
      description: stringAt(tool, 'description'),
      schema: at(tool, 'inputSchema'),
    }));
    return {
      system: stringAt(params, 'systemPrompt') ?? '',
      messages: (arrayAt(params, 'messages') ?? []).flatMap((message) =>
        this.messagesOf(message, callNames),
      ),
      tools,
      toolChoice: tools.length > 0 && (mode === 'required' || mode === 'none') ? mode : undefined,
      maxTokens: numberAt(params, 'maxTokens'),
    };
  }

  /** Throws if the reply has a call that the protocol cannot carry. A cut-off call is left out. */
  resultOf({ text: whole, calls, finish }: Reply, model: string): JsonObject {
    const stop = this.firstStopIn(whole);
    const text = { type: 'text', text: whole.slice(0, stop) };
    const uses = (stop === undefined ? calls : [])
      .filter(({ isCutOff }) => !(isCutOff && finish === 'length'))
      .map((call) => {
        const input = argumentsOf(call);
        if (this.ownNames.length === 0)
          throw new InputError(
            msg`The model called ${quoted(call.name)}, but was offered no tools.`,
          );
        if (!input || call.isCutOff)
          throw new InputError(
            msg`The model's call of ${quoted(call.name)} is unfinished, or its arguments are no JSON object.`,
          );
        const name = this.ownNames[this.modelNames.indexOf(call.name)] ?? call.name;
        return { type: 'tool_use', id: call.id, name, input };
      });
    let stopReason = uses.length > 0 ? 'toolUse' : 'endTurn';
    if (finish === 'length') stopReason = 'maxTokens';
    if (stop !== undefined) stopReason = 'stopSequence';
    const content = uses.length > 0 ? [...(text.text ? [text] : []), ...uses] : text;
    return { role: 'assistant', content, model, stopReason };
  }

  /** Not every API takes stop sequences, so the text is cut here. */
  private firstStopIn(text: string): number | undefined {
    return (arrayAt(this.params, 'stopSequences') ?? [])
      .map((sequence) => (typeof sequence === 'string' && sequence ? text.indexOf(sequence) : -1))
      .filter((place) => place >= 0)
      .sort((a, b) => a - b)[0];
  }

  /** `callNames` collects the name of each call by its id, since a result has only the id. */
  private messagesOf(message: Json, callNames: Map<string, string>): ModelMessage[] {
    const blocks = [at(message, 'content') ?? []].flat();
    const ofType = (type: string): Json[] => blocks.filter((block) => at(block, 'type') === type);
    const isReply = at(message, 'role') === 'assistant';
    const parts = blocks
      .filter((block) => at(block, 'type') !== (isReply ? 'tool_use' : 'tool_result'))
      .map(partOf);
    if (isReply) {
      const calls = ofType('tool_use').map((use) => {
        const [id, own] = [stringAt(use, 'id') ?? '', stringAt(use, 'name') ?? ''];
        const name = this.modelNames[this.ownNames.indexOf(own)] ?? own;
        callNames.set(id, name);
        return { id, name, arguments: stringifyJson(at(use, 'input') ?? {}) };
      });
      const text = parts.map((part) =>
        part.type === 'text' ? part.text : unsendable(msg`an image from the assistant`),
      );
      return [{ role: 'assistant', reply: { text: text.join('\n'), reasoning: '', calls } }];
    }
    const outputs = ofType('tool_result').map((result): ToolOutput => {
      const id = stringAt(result, 'toolUseId') ?? '';
      const isError = at(result, 'isError') === true;
      return { id, name: callNames.get(id) ?? '', parts: partsOfResult(result), isError };
    });
    return [
      ...(outputs.length > 0 ? [{ role: 'tool' as const, outputs }] : []),
      ...(parts.length > 0 ? [{ role: 'user' as const, parts }] : []),
    ];
  }
}

function partOf(block: Json): Part {
  const [type, text, data, mimeType] = ['type', 'text', 'data', 'mimeType'].map((key) =>
    stringAt(block, key),
  );
  if (type === 'text' && text !== undefined) return { type, text };
  if (type === 'image' && data && mimeType) return { type, mimeType, data };
  return unsendable(
    type === 'audio' ? msg`audio` : msg`an unreadable block of type ${quoted(type ?? '')}`,
  );
}

function unsendable(what: string): never {
  throw new InputError(msg`The request has ${what}, which cannot be sent to a model.`);
}
