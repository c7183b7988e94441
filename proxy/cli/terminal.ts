import { styleText } from 'node:util';
import { diagnosisText, type Diagnosis } from '@/lib/diagnosis';
import { codeOf } from '@/lib/errors';
import { inertJson, stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import { plainText } from '@/lib/text/plain';
import type { Line } from '@/lib/text/styled';

// Everything for a person or a pipe goes through here, so no server's escape reaches a terminal.

const { stdout, stderr } = process;
const ERASE_LINE = '\r\x1b[2K';
let showsStatus = false;
let outputFault: Error | undefined;
let isSilent = false;

// A closed terminal or pipe must not stop us before our servers have been stopped.
stdout.on('error', (error: Error) => (outputFault ??= error));
stderr.on('error', () => undefined);

export function print(lines: Line[]): void {
  write(stdout, render(lines, stdout));
}

export function printJson(value: Json, indent = 2): void {
  write(stdout, `${inertJson(stringifyJson(value, indent))}\n`);
}

export function tell(text: string): void {
  tellLines([[text]]);
}

export function tellLines(lines: Line[]): void {
  write(stderr, render(lines, stderr));
}

export function tellDiagnosis(diagnosis: Diagnosis): void {
  tell(diagnosisText(diagnosis));
}

export function hasStatusLine(): boolean {
  return stderr.isTTY && process.env.TERM !== 'dumb';
}

/** Shows a line that the next output replaces. It has to fit the terminal's width. */
export function showStatus(line: Line): void {
  write(stderr, render([line], stderr).trimEnd());
  showsStatus = true;
}

export function clearStatus(): void {
  if (showsStatus) stderr.write(ERASE_LINE);
  showsStatus = false;
}

/** For work that was interrupted, and would go on to report that as a failure. */
export function fallSilent(): void {
  isSilent = true;
}

/** Whether the reader of stdout has gone, as `head` does. */
export function isOutputClosed(): boolean {
  return outputFault !== undefined;
}

/** Why output was lost, unless its reader had only stopped listening. */
export function lostOutput(): Error | undefined {
  return ['EPIPE', 'EIO', 'ECONNRESET', 'EOF'].includes(codeOf(outputFault) ?? 'EPIPE')
    ? undefined
    : outputFault;
}

/** Resolves once a slow reader has taken all, or has gone. */
export async function flushed(): Promise<void> {
  clearStatus();
  await Promise.all(
    [stdout, stderr].map((stream) => new Promise((done) => stream.write('', done))),
  );
  // A failed write is reported just after its callback.
  await new Promise(setImmediate);
}

function write(stream: NodeJS.WriteStream, text: string): void {
  clearStatus();
  if (!isSilent) stream.write(text);
}

function render(lines: Line[], stream: NodeJS.WriteStream): string {
  // `hasColors` heeds NO_COLOR and TERM.
  const isColoured = stream.isTTY && stream.hasColors();
  const spans = lines.flatMap((line) => [...line, '\n']);
  return spans
    .map((span) => {
      if (typeof span === 'string') return plainText(span);
      const text = plainText(span.text);
      return isColoured ? styleText(span.style, text, { validateStream: false }) : text;
    })
    .join('');
}
