import { writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ExportOutcome } from '@/lib/bridge/contract';
import { exportChoicesSchema } from '@/lib/bridge/export';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { FRAME_LIMIT } from '@/lib/limits';
import { checkHeader } from '@/lib/trace/header';
import type { Workspace } from '@/proxy/connection/workspace';
import { replyText } from '@/proxy/http/loopback-service';
import { readBody } from '@/proxy/io/read-body';
import { deleteTrace, newTraceId } from '@/proxy/store/automatic-traces';
import { PRIVATE_FILE } from '@/proxy/store/state-folder';
import { releaseTrace } from '@/proxy/store/trace-writers';
import { exportConnection } from './trace-export';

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
  checkHeader(header, query.get('name') ?? msg`The file`, 'read');

  const path = workspace.newTrace(`dropped_${newTraceId()}`, (claimed) => claimed);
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

/** Takes `ExportChoices` as the request's body. Answers with the exported trace, then an `ExportOutcome`. */
export async function sendExport(
  context: Context,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = await readBody(request.iterator({ destroyOnReturn: false }));
  if (!body) throw new InputError(msg`The filter and the values to mask are over ${FRAME_LIMIT}.`);
  const choices = exportChoicesSchema.safeParse(tryParseJson(body.toString())).data;
  if (!choices) throw new InputError(msg`The request for an export is not valid. Reload the page.`);
  const id = context.query.get('connection') ?? '';
  const { pieces, summary } = await exportConnection(context, id, choices);

  response.writeHead(200, { 'Content-Type': 'application/jsonl', 'Cache-Control': 'no-store' });
  await pipeline(async function* () {
    let outcome: ExportOutcome;
    try {
      yield* pieces;
      outcome = { events: summary.events, masked: summary.masked };
    } catch (error) {
      outcome = { error: messageOf(error) };
    }
    yield `\n${JSON.stringify(outcome)}`;
  }, response);
}
