import { asOwnEvidence, type Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { formatInteger } from '@/lib/text/units';
import type { ModelExchange } from './exchange';

/** A chat template alone has more, so a lower count is a placeholder, or leaves out a cache. */
const MIN_REAL_COUNT = 5;

const ON_TEMPLATE = msg`A chat template with no place for tools drops them. Use the tool style "prompt" (--tool-style prompt), or another model.`;
const ON_CONTEXT = msg`A prompt that passes the context length is cut. Raise that length (in Ollama, OLLAMA_CONTEXT_LENGTH), or offer fewer tools.`;

export interface LostInput extends Diagnosis {
  /** Whether the count is a tokenizer's own. A gateway may estimate it, and leave out the tools. */
  isCertain: boolean;
}

/** Set if a reply's count of input tokens is too low for the tools that were sent. */
export function lostInputOf(exchange: ModelExchange): LostInput | undefined {
  const { request, status } = exchange;
  const { fewestTokens } = request;
  if (fewestTokens === undefined || status !== 'done') return undefined;
  const { usage, calls } = exchange.reply;
  const { input = 0, cached = 0 } = usage ?? {};
  const runtime = runtimeOf(exchange);
  // A gateway may count cached tokens beside the input, and not within it.
  const most = runtime && cached <= input ? input : input + cached;
  if (input < MIN_REAL_COUNT || most >= fewestTokens) return undefined;
  if (!runtime && (calls.length > 0 || most >= fewestTokens / 2)) return undefined;

  const counts = msg`${runtime ?? msg`The provider`} counted ${formatInteger(input)} input tokens. The tools and the prompt need at least ${formatInteger(fewestTokens)}.`;
  const mayBeTemplate = request.toolStyle !== 'prompt' && calls.length === 0;
  const fix = mayBeTemplate ? `${ON_TEMPLATE} ${ON_CONTEXT}` : ON_CONTEXT;
  const cause = runtime
    ? msg`The model was not given all of the tools and the prompt.`
    : msg`The model may not have been given the tools, unless the provider leaves them out of its count.`;
  return { cause, ...asOwnEvidence(counts), fix, isCertain: runtime !== undefined };
}

/** These two run the model themselves, and drop input without an error. */
function runtimeOf({ response, reader }: ModelExchange): string | undefined {
  if (response?.headers.some(([name, value]) => name === 'server' && value === 'llama.cpp'))
    return 'llama.cpp';
  return reader?.start.includes('"fp_ollama"') ? 'Ollama' : undefined;
}
