import * as z from 'zod';
import type { RelatedTraces, ServerSide } from '@/lib/timeline/state';
import { onConnection } from './inputs';

export const TIMELINE_OPERATIONS = {
  relatedTraces: onConnection,
  /** Only a path that `relatedTraces` gave is opened. */
  openRelatedTrace: onConnection.extend({ path: z.string() }),
  /** Shows a stored trace of a server's tap together with a model tap's. The user knows it as `fileName`. */
  addServerTrace: onConnection.extend({ name: z.string(), fileName: z.string() }),
  /** For each call in the reply to a host's request. */
  serverSides: onConnection.extend({ request: z.number() }),
};

export interface TimelineOutputs {
  /** Null for a trace that is no tap's. */
  relatedTraces: RelatedTraces | null;
  openRelatedTrace: string;
  addServerTrace: undefined;
  serverSides: (ServerSide | null)[];
}
