import type { Part, Reply, ToolOutput } from '@/lib/model/api';
import type { CallStyle, HostRequest, HostTool } from '../request';

/** One way in which hosts describe tools in a text, and have the model call them. */
export interface Dialect {
  style: CallStyle;
  /** A text that each request in this dialect has, also when it is written as JSON. */
  mark: string;
  isUsedIn: (request: HostRequest) => boolean;
  toolsIn: (request: HostRequest) => HostTool[];
  readReply: (reply: Reply) => Reply;
  /** Takes the results out of a user's message, if that is where the dialect puts them. */
  outputsIn?: (parts: Part[]) => { outputs: Partial<ToolOutput>[]; rest: Part[] };
}

/** The texts between each pair of these tags. It takes linear time, also if they are not closed. */
export function textsInTags(text: string, tag: string): string[] {
  return text
    .split(`<${tag}>`)
    .slice(1)
    .flatMap((piece) => {
      const end = piece.indexOf(`</${tag}>`);
      return end < 0 ? [] : piece.slice(0, end);
    });
}
