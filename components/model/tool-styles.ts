import { msg } from '@/lib/i18n/text';
import type { ToolStyle } from '@/lib/model/api';

export const TOOL_STYLE_TITLES: Record<ToolStyle, string> = {
  native: msg`Function calling`,
  prompt: msg`In the system prompt`,
};
