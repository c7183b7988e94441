import { msg } from '@/lib/i18n/text';
import type { Problem } from '@/lib/problems/problem';
import type { Row } from '@/lib/session/rows';
import type { LinkBasis } from './link-calls';

// A timeline as its views get it. It is plain data, so it can be sent to the page.

/** A trace that was recorded together with another. */
export interface RelatedTrace {
  path: string;
  /** The server's name, or the address of the model's API. */
  name: string;
  /** False for a trace that the user named, and in which nothing fits the model's. */
  isUsed: boolean;
}

export interface RelatedTraces {
  /** Which side the related traces show. */
  side: 'servers' | 'models';
  traces: RelatedTrace[];
}

/** What became of a model's call at the server. */
export interface ServerSide {
  trace: Pick<RelatedTrace, 'path' | 'name'>;
  tool: string;
  /** `awaited` and `absent` have no `tools/call`, before and after the model is given a result. */
  link: LinkBasis | 'ambiguous' | 'awaited' | 'absent';
  sent?: {
    row: Row;
    /** JSON text. Set if they differ from the model's. */
    arguments: string | undefined;
    /** The start of the result or error, as readable text. */
    outcome: string | undefined;
  };
  /** The start of what the model was given. */
  given: string | undefined;
  problems: Problem[];
}

export const LINK_NOTES: Record<ServerSide['link'], string> = {
  id: msg`Linked by the id that the host sent.`,
  arguments: msg`Inferred from the name, the arguments and the time.`,
  similar: msg`Inferred from the name and the time. The arguments differ.`,
  result: msg`Inferred from the name, the time and the result.`,
  order: msg`Inferred from the order of calls that are alike.`,
  ambiguous: msg`Several calls are alike, and the traces do not show which tools/call belongs to this call, if any.`,
  awaited: msg`The server’s trace has no tools/call for this call so far.`,
  absent: msg`The server’s trace has no tools/call for this call. The host may have refused it, or answered it itself.`,
};
