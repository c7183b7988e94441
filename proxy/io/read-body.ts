import { MAX_FRAME_BYTES } from '@/lib/limits';

/** Resolves with undefined as soon as the body exceeds the frame limit. */
export async function readBody(body: AsyncIterable<Buffer>): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body) {
    if ((length += chunk.length) > MAX_FRAME_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
