import { writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ExportOutcome } from '@/lib/bridge/contract';
import { InputError, messageOf } from '@/lib/errors';
import { FRAME_LIMIT } from '@/lib/limits';
import { checkHeader } from '@/lib/trace/header';
import { knownSecrets } from '@/proxy/configs/known-secrets';
import type { Workspace } from '@/proxy/connection/workspace';
import { replyText } from '@/proxy/http/loopback-service';
import { readBody } from '@/proxy/io/read-body';
import { deleteTrace, newTraceId } from '@/proxy/store/automatic-traces';
import { exportTrace } from '@/proxy/store/export-trace';
import { PRIVATE_FILE } from '@/proxy/store/state-folder';
import { releaseTrace } from '@/proxy/store/trace-writers';

/** An upload's header must be within this many bytes of its start. Until then nothing is stored. */
const HEAD_BYTES = 3 * 1024 * 1024;

interface Context {
  workspace: Workspace;
  home: string;
  query: URLSearchParams;
}

/** Copies the request's body into the state folder, and answers with the name of the new trace. */
export async function receiveTrace(
  { workspace, query }: Context,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = (): AsyncIterable<Buffer> => request.iterator({ destroyOnReturn: false });
  let head = Buffer.alloc(0);
  for await (const chunk of body())
    if ((head = Buffer.concat([head, chunk])).length >= HEAD_BYTES) break;
  const [header = ''] = head.toString().trimStart().split('\n', 1);
  checkHeader(header, query.get('name') ?? 'The file', 'read');

  const path = workspace.newTrace(`dropped_${newTraceId()}`, String);
  try {
    await writeFile(path, head, { mode: PRIVATE_FILE });
    await writeFile(path, body(), { flag: 'a' });
  } catch (error) {
    await deleteTrace(path);
    throw error;
  } finally {
    releaseTrace(path);
  }
  replyText(response, 200, basename(path));
}

/** Takes a filter as the request's body. Answers with the exported trace, then an `ExportOutcome`. */
export async function sendExport(
  { workspace, home, query }: Context,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const filter = await readBody(request.iterator({ destroyOnReturn: false }));
  if (!filter) throw new InputError(`The filter is over ${FRAME_LIMIT}.`);
  const id = query.get('connection') ?? '';
  const specs = workspace.all.map(({ state }) => state.spec);
  const { trace } = workspace.view(id);
  const { pieces, counts } = exportTrace(trace, filter.toString(), knownSecrets(home, specs));

  response.writeHead(200, { 'Content-Type': 'application/jsonl', 'Cache-Control': 'no-store' });
  await pipeline(async function* () {
    let outcome: ExportOutcome = counts;
    try {
      for (const piece of pieces) {
        yield piece;
        await nextTurn();
        // This throws if the connection, and with it the file, was closed meanwhile.
        workspace.view(id);
      }
    } catch (error) {
      outcome = { error: messageOf(error) };
    }
    yield `\n${JSON.stringify(outcome)}`;
  }, response);
}
