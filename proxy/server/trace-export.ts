import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ExportChoices, ExportReview } from '@/lib/bridge/export';
import { knownSecrets } from '@/proxy/configs/known-secrets';
import type { Workspace } from '@/proxy/connection/workspace';
import { exportTrace, type TraceExport } from '@/proxy/store/export-trace';

const MAX_LISTED = 500;

interface PacedExport extends Pick<TraceExport, 'summary'> {
  pieces: AsyncGenerator<string>;
}

/** Exports a connection's trace, and lets other work run between the pieces. */
export async function exportConnection(
  { workspace, home }: { workspace: Workspace; home: string },
  id: string,
  choices: ExportChoices,
): Promise<PacedExport> {
  const specs = workspace.all.map(({ state }) => state.spec);
  const sources = { home, known: knownSecrets(home, specs) };
  const { pieces, summary } = await exportTrace(workspace.view(id).trace, choices, sources);
  async function* paced(): AsyncGenerator<string> {
    for (const piece of pieces) {
      yield piece;
      await nextTurn();
      // This throws if the connection, and with it the file, was closed meanwhile.
      workspace.view(id);
    }
  }
  return { pieces: paced(), summary };
}

/** Runs an export without keeping its text, so that the list is exactly what a saved one masks. */
export async function reviewOf({ pieces, summary }: PacedExport): Promise<ExportReview> {
  while (!(await pieces.next()).done);
  // A secret that stays somewhere must not be among those that are not listed.
  const secrets = summary.secrets.toSorted((a, b) => Math.sign(b.kept) - Math.sign(a.kept));
  return {
    secrets: secrets.slice(0, MAX_LISTED),
    unlisted: Math.max(secrets.length - MAX_LISTED, 0),
  };
}
