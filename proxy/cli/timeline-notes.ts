import { InputError } from '@/lib/errors';
import { msg, t } from '@/lib/i18n/text';
import { oneLine } from '@/lib/text/styled';
import { serverSideLines } from '@/lib/timeline/lines';
import { fullPath } from '@/proxy/io/paths';
import { stateFolder } from '@/proxy/store/state-folder';
import type { Trace } from '@/proxy/store/trace';
import { JoinedTraces } from '@/proxy/timeline/joined-traces';
import { modelTapsDuring } from '@/proxy/timeline/model-taps';
import type { RowNotes } from './print-rows';
import { tell } from './terminal';

const RECHECKED_REQUESTS = 10;

/** Joins a model tap's trace with its servers' for `log`. For a server tap's, it names the model's. */
export async function timelineNotes(trace: Trace, named: string[]): Promise<RowNotes | undefined> {
  const { model, modelRows } = trace.history;
  // A tap that has had no client yet may turn out to be a model's.
  if (model.start && !model.start.modelApi) {
    if (named.length > 0)
      throw new InputError(
        msg`${trace.path} is not the trace of a model tap. Name the model's trace first, as in: log model.jsonl --with server.jsonl`,
      );
    for (const { path } of await modelTapsDuring(trace, stateFolder()))
      tell(t`A model tap was recording at the same time. To see both, give log its trace: ${path}`);
    return undefined;
  }

  const joined = await JoinedTraces.of(trace, stateFolder());
  for (const path of named) joined.addNamed(fullPath(path));
  const announced = new Set<string>();
  const notes: RowNotes = {
    async update() {
      if (!(await joined.update())) return [];
      for (const { path, name, isUsed } of joined.related) {
        const line = isUsed
          ? t`With the trace of ${oneLine(name)}: ${path}`
          : t`No request to the model was sent while ${path} was recorded, or none has its tools.`;
        if (!announced.has(line)) tell(line);
        announced.add(line);
      }
      const recent = modelRows.tapped.slice(-RECHECKED_REQUESTS);
      return recent.flatMap(({ seq }) => modelRows.rowOfRequest.get(seq) ?? []);
    },
    of: (row) => joined.serverSides(row).map((side) => (side ? serverSideLines(side) : [])),
    close() {
      joined.close();
    },
  };
  await notes.update();
  return notes;
}
