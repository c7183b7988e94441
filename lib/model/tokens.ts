import { estimateTokenCount } from 'tokenx';

/** A longer text is estimated from its start, so that the estimate is quick at any size. */
const SAMPLE_LENGTH = 100_000;

/** Each model has its own tokenizer, so this is only ever an estimate. */
export function estimateTokens(text: string): number {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return Math.round((estimateTokenCount(sample) * text.length) / (sample.length || 1));
}
