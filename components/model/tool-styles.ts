import type { ToolStyle } from '@/lib/model/api';

export const TOOL_STYLE_TITLES: Record<ToolStyle, string> = {
  native: 'Function calling',
  prompt: 'In the system prompt',
};
