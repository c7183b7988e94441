export interface SizedTrace {
  path: string;
  bytes: number;
}

export function totalBytes(traces: SizedTrace[]): number {
  return traces.reduce((sum, { bytes }) => sum + bytes, 0);
}

/**
 * Chooses the traces to delete, from a list with the oldest first. Each one chosen is needed: if it
 * stayed, the rest would not fit.
 */
export function excessTraces(
  traces: SizedTrace[],
  maxBytes: number,
  mustStay: (path: string) => boolean,
): SizedTrace[] {
  if (totalBytes(traces) <= maxBytes) return [];
  const deletable = traces.filter(({ path }) => !mustStay(path));
  const fixedBytes = totalBytes(traces) - totalBytes(deletable);
  // If the traces that must stay fill the limit alone, no deletion meets it. The others get their own.
  let room = fixedBytes < maxBytes ? maxBytes - fixedBytes : maxBytes;
  const excess: SizedTrace[] = [];
  for (const trace of deletable.toReversed()) {
    if (trace.bytes <= room) room -= trace.bytes;
    else excess.push(trace);
  }
  return excess.reverse();
}
