import * as z from 'zod';
import type { MaskedSecret } from '@/lib/trace/secret-masker';

/** The body of a request for an export. */
export const exportChoicesSchema = z.object({
  filter: z.string(),
  added: z.array(z.string()),
  released: z.array(z.string()),
});

export type ExportChoices = z.infer<typeof exportChoicesSchema>;

/** What an export would mask. */
export interface ExportReview {
  secrets: MaskedSecret[];
  /** How many more there are than the page lists. */
  unlisted: number;
}
