import { MAX_FRAME_BYTES } from '@/lib/limits';

/** Resolves with undefined as soon as the body exceeds the frame limit. `chunks` then has what was read. */
export async function readBody(
  body: AsyncIterable<Buffer>,
  chunks: Buffer[] = [],
): Promise<Buffer | undefined> {
  let length = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    if ((length += chunk.length) > MAX_FRAME_BYTES) return undefined;
  }
  return Buffer.concat(chunks.splice(0));
}
