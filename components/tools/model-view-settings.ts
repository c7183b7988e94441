import { create } from 'zustand';
import type { ToolForm } from '@/lib/model/tool-forms';

export const PROMPT_STYLE = 'Prompt style';

export type ShownForm = ToolForm | typeof PROMPT_STYLE;

/** What Model view shows. */
export const useModelViewSettings = create<{ api: ShownForm; isWholeList: boolean }>(() => ({
  api: 'OpenAI',
  isWholeList: false,
}));
