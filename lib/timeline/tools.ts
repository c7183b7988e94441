import type { Json } from '@/lib/json/value';

/** A tool as the server listed it, or as the host offered it. */
export interface Tool {
  name: string;
  /** With plain spaces. Empty if the tool has none. */
  description: string;
  schema: Json | undefined;
}

export interface OfferedTool extends Tool {
  namespace: string | undefined;
  /** The model got only a summary, and can ask the host for the whole definition. */
  isDeferred: boolean;
}

export interface ToolMatch {
  listed: Tool;
  offered: OfferedTool;
}

/** Hosts wrap and indent descriptions, which changes nothing for the model. */
export function withPlainSpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
