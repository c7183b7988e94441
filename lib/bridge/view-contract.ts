import * as z from 'zod';
import type { DeclaredCsp } from '@/lib/apps/policy';
import type { Diagnosis } from '@/lib/diagnosis';
import { diagnosisSchema, viewReportSchema } from '@/lib/trace/format';
import { onConnection } from './inputs';

const onView = onConnection.extend({ view: z.int().min(0) });

export const VIEW_OPERATIONS = {
  /** Reads a tool's view from the server, and gives it an address in the sandbox. */
  openView: onConnection.extend({ tool: z.string() }),
  recordViewMessage: onView.extend({ isFromView: z.boolean(), raw: z.string() }),
  recordViewReport: onView.extend({ report: viewReportSchema }),
  /** Passes a view's recorded request on to its server. `id` is the request's, as JSON text. */
  forwardViewRequest: onView.extend({ id: z.string() }),
  isViewFetched: z.object({ path: z.string() }),
  closeView: onView.extend({ path: z.string(), diagnosis: diagnosisSchema.optional() }),
};

export interface ViewOutputs {
  openView: ViewOpening;
  recordViewMessage: undefined;
  recordViewReport: undefined;
  /** The JSON text of an object with `result` or `error`. */
  forwardViewRequest: string;
  isViewFetched: boolean;
  closeView: undefined;
}

export interface OpenedView {
  id: number;
  port: number;
  path: string;
  csp: DeclaredCsp;
  permissions: [key: string, feature: string][];
  prefersBorder: boolean | undefined;
  /** The tool's definition, as JSON text. */
  tool: string;
  hostInfo: { name: string; version: string };
}

export interface ViewOpening {
  /** History's first row that can be about this view. */
  firstRow: number;
  outcome: OpenedView | Diagnosis;
}
