import { fstatSync } from 'node:fs';
import { styleText } from 'node:util';
import { diagnosisText, localizedDiagnosis, type Diagnosis } from '@/lib/diagnosis';
import { codeOf } from '@/lib/errors';
import { localize } from '@/lib/i18n/text';
import { terminalSafeJson, stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import { inertLine, withoutCiCommands } from '@/lib/text/ci-commands';
import { plainText, withoutControls } from '@/lib/text/plain';
import type { Line, Span } from '@/lib/text/styled';

// Output goes through this module, so that a server's escape sequences never reach a terminal,
// and a CI runner obeys nothing that a server wrote.

const { stdout, stderr } = process;
const ERASE_LINE = '\r\x1b[2K';
const CI_VARIABLES = ['CI', 'GITHUB_ACTIONS', 'TF_BUILD', 'TEAMCITY_VERSION'];
let showsStatus = false;
/** The terminal stream whose last line `writePiece` has left open. */
let openLine: NodeJS.WriteStream | undefined;
let outputFault: Error | undefined;
let isSilent = false;

// A closed terminal or pipe must not stop us before our servers have been stopped.
stdout.on('error', (error: Error) => (outputFault ??= error));
stderr.on('error', () => undefined);

export function print(lines: Line[]): void {
  write(stdout, render(lines, stdout));
}

/** Prints a result's body. In a pipe or a file it is content, which must keep its characters. */
export function printBody(text: string): void {
  const body = `${withoutControls(text)}\n`;
  if (stdout.isTTY) print([[text]]);
  else write(stdout, mayReachCiLog() ? withoutCiCommands(body) : body);
}

export function printJson(value: Json, indent = 2): void {
  write(stdout, `${terminalSafeJson(stringifyJson(value, indent))}\n`);
}

/** Prints a message for the user on stderr, which keeps stdout for results. */
export function tell(text: string): void {
  tellLines([[text]]);
}

/** `tell` for a message that was written with `msg`. */
export function tellLocalized(message: string): void {
  tell(localize(message));
}

export function tellLines(lines: Line[]): void {
  write(stderr, render(lines, stderr));
}

/** Whether text can be written as it comes, with `writePiece`. */
export function showsPieces(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && !isInCi();
}

/** Continues a line at a terminal. Any other output ends that line first. */
export function writePiece(stream: NodeJS.WriteStream, piece: Span): void {
  if (openLine === stream) openLine = undefined;
  write(stream, render([[piece]], stream).slice(0, -1));
  openLine = stream;
}

export function endLine(stream: NodeJS.WriteStream): void {
  if (openLine === stream) write(stream, '');
}

export function tellDiagnosis(diagnosis: Diagnosis): void {
  tell(diagnosisText(localizedDiagnosis(diagnosis)));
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

/** Drops all further output, so that interrupted work does not report a failure. */
export function muteOutput(): void {
  isSilent = true;
}

/** Whether stdout can no longer be written, as when it is piped to `head`. */
export function isOutputClosed(): boolean {
  return outputFault !== undefined;
}

/** The error from writing to stdout, unless the reader simply closed it. */
export function outputError(): Error | undefined {
  return ['EPIPE', 'EIO', 'ECONNRESET', 'EOF'].includes(codeOf(outputFault) ?? 'EPIPE')
    ? undefined
    : outputFault;
}

/** Resolves once all output has been written, or its reader has closed. */
export async function flushed(): Promise<void> {
  clearStatus();
  await Promise.all(
    [stdout, stderr].map((stream) => new Promise((done) => stream.write('', done))),
  );
  // A failed write is reported just after its callback.
  await new Promise(setImmediate);
}

function mayReachCiLog(): boolean {
  return isInCi() && !fstatSync(stdout.fd).isFile();
}

function isInCi(): boolean {
  return CI_VARIABLES.some((name) => !/^(?:0|false)?$/i.test(process.env[name] ?? ''));
}

function write(stream: NodeJS.WriteStream, text: string): void {
  clearStatus();
  openLine?.write('\n');
  openLine = undefined;
  if (!isSilent) stream.write(text);
}

function render(lines: Line[], stream: NodeJS.WriteStream): string {
  // `hasColors` respects NO_COLOR and TERM.
  const isColoured = stream.isTTY && stream.hasColors();
  const renderSpan = (span: Span): string => {
    if (typeof span === 'string') return plainText(span);
    const text = plainText(span.text);
    return isColoured && !span.isCiCommand
      ? styleText(span.style, text, { validateStream: false })
      : text;
  };
  return lines.map((line) => `${inertLine(line, line.map(renderSpan).join(''))}\n`).join('');
}
