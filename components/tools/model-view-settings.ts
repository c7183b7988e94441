import { create } from 'zustand';
import type { ModelApi } from '@/lib/model/function-calling';

export const PROMPT_STYLE = 'Prompt style';

export type ToolFormat = ModelApi | typeof PROMPT_STYLE;

/** What Model view shows. */
export const useModelViewSettings = create<{ api: ToolFormat; isWholeList: boolean }>(() => ({
  api: 'OpenAI',
  isWholeList: false,
}));
