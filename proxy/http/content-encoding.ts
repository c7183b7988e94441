import { pipeline, type Readable } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Dispatcher } from 'undici';

/** Decompresses a body. Some gateways compress even when the client did not ask for it. */
export function decodedBody({ headers, body }: Dispatcher.ResponseData): Readable {
  const encoding = String(headers['content-encoding']).toLowerCase();
  if (!['gzip', 'deflate', 'br'].includes(encoding)) return body;
  // As in `fetch`, these options make an empty body valid.
  const decoder =
    encoding === 'br'
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
  // The reader of the returned stream gets any error.
  return pipeline(body, decoder, () => undefined);
}
