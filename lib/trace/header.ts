import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { numberAt, stringAt } from '@/lib/json/value';

const TRACE_FORMAT = 'mcp-inspect-trace';
const TRACE_VERSION = 1;

export type Purpose = 'record' | 'read';

export function headerLine(writer: string, now: Date): string {
  return JSON.stringify({
    format: TRACE_FORMAT,
    version: TRACE_VERSION,
    createdAt: now.toISOString(),
    writer,
  });
}

/** Throws unless the line opens a trace that this release can read. */
export function checkHeader(line: string, fileName: string, purpose: Purpose): void {
  const header = tryParseJson(line.trim());
  const version = numberAt(header, 'version');
  if (stringAt(header, 'format') !== TRACE_FORMAT || version === undefined) {
    throw new InputError(
      purpose === 'read'
        ? msg`${fileName} is not an mcp-inspect trace. Record one with --trace.`
        : msg`${fileName} exists and is not an mcp-inspect trace, so it was not changed. Name a new file.`,
    );
  }
  if (version > TRACE_VERSION) {
    throw new InputError(
      msg`${fileName} is a version ${version} trace, and this release reads up to version ${TRACE_VERSION}. Upgrade mcp-inspect.`,
    );
  }
}
