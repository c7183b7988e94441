import { msg } from '@/lib/i18n/text';
import { arrayAt, stringAt } from '@/lib/json/value';
import { providerAt } from '@/lib/model/providers';
import { quoted } from '@/lib/text/plain';
import { sentAt, type Cause, type Refusal } from './refusal';

const NO_SUCH_MODEL =
  /model_?not_?found|(?:^|"|the |: )model(?: \S{1,200})? (?:is |was )?(?:not found|(?:does )?not exist)|not found the model|"models\/\S{1,200} is not found|not a valid model|(?:unknown|no such) model\b|"message":"model: |模型不存在/i;
const OVERFLOW =
  /context[_ ]length[_ ]exceeded|maximum context length|exceeds? the (?:available )?context|context size has been exceeded|(?:greater|longer) than the (?:model's )?context length|prompt (?:is )?too long|prompt exceeds max length|exceeded model token limit|range of input length|input token count.{0,30}exceeds|prompt ?超长/i;
const NO_TOOLS =
  /(?:not support|that support) (?:tools|tool[ _](?:use|call)|function[ _]call)|(?:tools|tool[ _]call(?:ing|s)?|function[ _]call(?:ing)?) (?:is |are )?not supported/i;
const NO_IMAGES =
  /(?:not support|that support) (?:image|vision|multimodal)|image(?:s|_url| inputs?)? (?:is|are) (?:not|only) supported|unknown variant `image_url`|not a (?:VLM|multimodal model)/i;
const BAD_SCHEMA =
  /invalid schema for function|invalid_function_parameters|input_schema|function\.parameters|function_declarations\[\d+\]\.parameters|JSON schema (?:conversion failed|is invalid)/i;
const BAD_REASONING =
  /signature`? in `?thinking|missing a .?thought_signature|reasoning_content.{0,40}(?:is missing|must be passed back)|invalid_encrypted_content/i;

export const unknownModel: Cause = ({ said, provider, request: { model = '', url } }) => {
  if (!NO_SUCH_MODEL.test(said)) return undefined;
  const canPull = providerAt(url)?.id === 'ollama' && /^\w[\w.:/-]*$/.test(model);
  return {
    cause: msg`${provider} has no model ${quoted(model)} that you may use.`,
    fix: canPull
      ? msg`Choose a name from the provider's list of models. Or download this one: ollama pull ${model}`
      : msg`Choose a name from the provider's list of models.`,
  };
};

export const contextOverflow: Cause = ({ said }) => {
  if (!OVERFLOW.test(said)) return undefined;
  return {
    cause: msg`The messages and the tools do not fit into the model's context.`,
    fix: msg`Start a new chat, switch off some tools, or make their results smaller. For a local model, raise the context length in its server.`,
  };
};

export const noFunctionCalling: Cause = (refusal) => {
  const { said, provider, request } = refusal;
  // vLLM and llama.cpp name the flag that turns it on.
  const flag = /requires (--enable-auto-tool-choice|--jinja)/.exec(said)?.[1];
  if ((!flag && !NO_TOOLS.test(said)) || !sentAt(refusal, 'tools')) return undefined;
  return {
    cause: msg`${provider} has no function calling for ${quoted(request.model ?? '')}.`,
    fix: flag
      ? msg`Describe the tools in the prompt (--tool-style prompt), or start the server as its error says.`
      : msg`Describe the tools in the prompt (--tool-style prompt), or choose another model.`,
  };
};

export const refusedSchema: Cause = (refusal) => {
  if (!BAD_SCHEMA.test(refusal.said)) return undefined;
  const name = toolNamedIn(refusal);
  const fix = msg`Change the schema as the error says, since a host that sends it unchanged fails too. Until then, switch the tool off.`;
  if (name === undefined) {
    return {
      cause: msg`${refusal.provider} refuses the input schema of a tool.`,
      fix: msg`Switch tools off to find it. ${fix}`,
    };
  }
  return {
    cause: msg`${refusal.provider} refuses the input schema of the tool ${quoted(name)}.`,
    fix,
  };
};

/** OpenAI gives the tool's name. Anthropic and Gemini give its place in the request. */
function toolNamedIn(refusal: Refusal): string | undefined {
  const { said } = refusal;
  const names = (arrayAt(sentAt(refusal, 'tools')) ?? []).map(
    (tool) => stringAt(tool, 'name') ?? stringAt(tool, 'function', 'name'),
  );
  const named = /for function '([\w-]+)'/.exec(said)?.[1];
  const place = (/function_declarations\[(\d+)/.exec(said) ?? /\btools[.[](\d+)/.exec(said))?.[1];
  return named ?? (place === undefined ? undefined : names[Number(place)]);
}

export const refusedImage: Cause = ({ said, sent, request }) => {
  if (!NO_IMAGES.test(said) || !/"type":"(?:image|image_url|input_image)"/.test(sent))
    return undefined;
  return {
    cause: msg`The model ${quoted(request.model ?? '')} takes no images, and the conversation has one.`,
    fix: msg`Choose a model that takes images. Or start a new chat, without the tool or resource that gave the image.`,
  };
};

export const refusedReasoning: Cause = ({ said, provider }) => {
  if (!BAD_REASONING.test(said)) return undefined;
  return {
    cause: msg`${provider} does not accept the reasoning of an earlier turn, or misses it.`,
    fix: msg`Start a new chat. This can happen when the model, the tools or the system prompt change in a chat.`,
  };
};

export const tooLarge: Cause = ({ status, provider }) => {
  if (status !== 413) return undefined;
  return {
    cause: msg`The request is larger than ${provider} accepts (HTTP 413).`,
    fix: msg`Start a new chat, switch off some tools, or make their results and images smaller.`,
  };
};
