import { pipeline, Readable, type Transform } from 'node:stream';
import * as zlib from 'node:zlib';
import type { Dispatcher } from 'undici';
import { readBody } from '@/proxy/io/read-body';

type Encoding = string | string[] | undefined;

/** Node has zstd from 22.15 on. */
const { createZstdDecompress } = zlib as { createZstdDecompress?: () => Transform };

/** Undefined if the body is not compressed, or not in a way that this Node can undo. */
export function decoderFor(encoding: Encoding): Transform | undefined {
  // As in `fetch`, these options make an empty body valid.
  switch (String(encoding).toLowerCase()) {
    case 'gzip':
    case 'deflate':
      return zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH });
    case 'br':
      return zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
    case 'zstd':
      return createZstdDecompress?.();
    default:
      return undefined;
  }
}

/** Decompresses a body. Some gateways compress even when the client did not ask for it. */
export function decodedBody({ headers, body }: Dispatcher.ResponseData): Readable {
  const decoder = decoderFor(headers['content-encoding']);
  // The reader of the returned stream gets any error.
  return decoder ? pipeline(body, decoder, () => undefined) : body;
}

/** Undefined if the bytes cannot be decompressed, or would then pass the frame limit. */
export async function decodedBytes(bytes: Buffer, encoding: Encoding): Promise<Buffer | undefined> {
  if (encoding === undefined) return bytes;
  const decoder = decoderFor(encoding);
  return decoder && readBody(Readable.from([bytes]).pipe(decoder)).catch(() => undefined);
}
