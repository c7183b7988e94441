import { pipeline, type Readable } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Dispatcher } from 'undici';

/** A response's body without its compression, which some gateways add though no one asked for it. */
export function decodedBody({ headers, body }: Dispatcher.ResponseData): Readable {
  const encoding = String(headers['content-encoding']).toLowerCase();
  if (!['gzip', 'deflate', 'br'].includes(encoding)) return body;
  // With these options, as in `fetch`, an empty body is no error.
  const decoder =
    encoding === 'br'
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
  // The reader of the returned stream gets any error.
  return pipeline(body, decoder, () => undefined);
}
