import { ask } from '@/components/state/bridge';
import { dismissNotice } from '@/components/state/notices';
import { openTrace } from '@/components/state/traces';
import { readBase64 } from '@/components/ui/read-base64';

const UPLOAD_PIECE_BYTES = 3 * 1024 * 1024;

/** A page does not learn a file's path, so the file is copied into the state folder. */
export async function openTraceFile(file: File): Promise<void> {
  dismissNotice();
  let name: string | undefined;
  for (let start = 0; name === undefined || start < file.size; start += UPLOAD_PIECE_BYTES) {
    const base64 = await readBase64(file.slice(start, start + UPLOAD_PIECE_BYTES), file.name);
    name = await ask('uploadTrace', { fileName: file.name, into: name, base64 });
  }
  await openTrace(name);
}
