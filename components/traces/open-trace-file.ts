import { post } from '@/components/state/bridge';
import { dismissNotice } from '@/components/state/notices';
import { openTrace } from '@/components/state/traces';
import { readBase64 } from '@/components/ui/read-base64';
import { UPLOAD_PATH } from '@/lib/bridge/address';

export async function openTraceFile(file: File): Promise<void> {
  await openTrace(await storeTraceFile(file));
}

/** A page does not learn a file's path, so the file is copied into the state folder. Resolves with its name there. */
export async function storeTraceFile(file: File): Promise<string> {
  dismissNotice();
  // For an unreadable file, such as a folder, fetch would report only a network error.
  await readBase64(file.slice(0, 1), file.name);
  const storedName = await post(UPLOAD_PATH, { name: file.name }, file);
  return storedName.text();
}
