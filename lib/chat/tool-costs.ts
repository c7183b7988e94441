import { stringifyJson } from '@/lib/json/text';
import type { ApiKind, ModelTool, ToolStyle } from '@/lib/model/api';
import { APIS } from '@/lib/model/apis';
import { toolsPrompt } from '@/lib/model/prompt-style';
import { estimateTokens } from '@/lib/model/tokens';

/** Estimates the tokens that the tools add to each request, in each style. */
export function toolCosts(tools: ModelTool[], api: ApiKind): Record<ToolStyle, number> {
  const declared = tools.map((tool) => APIS[api].writeTool(tool));
  return {
    native: tools.length > 0 ? estimateTokens(stringifyJson(declared)) : 0,
    prompt: estimateTokens(toolsPrompt(tools)),
  };
}
