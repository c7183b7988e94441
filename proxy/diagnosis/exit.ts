import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import type { Launch, ProcessEnd } from '@/proxy/process/spawn-server';

interface ExitFacts {
  launch: Launch;
  output: string[];
  connected: boolean;
  /** The fix for an unknown cause, where connecting again is not how the user retries. */
  nextStep?: string;
}

/** May run the server's interpreter to see which packages it has, which takes a moment. */
export async function diagnoseExit(
  end: ProcessEnd,
  { launch, output, connected, nextStep }: ExitFacts,
): Promise<Diagnosis> {
  // The hints explain failed starts, and would mislead about a later crash.
  const hint = connected ? undefined : await hintForStart(launch, output);
  return {
    cause: describeEnd(end, connected),
    evidence: output,
    fix: hint ?? generalFix(end.exitCode, output.length > 0, connected, nextStep),
  };
}

/** A hint reads the user's files. If that fails, the exit must still be reported. */
async function hintForStart(launch: Launch, output: string[]): Promise<string | undefined> {
  const { hintFor } = await import('./exits');
  return hintFor(launch, output).catch(() => undefined);
}

function describeEnd({ exitCode, signal }: ProcessEnd, connected: boolean): string {
  if (signal)
    return connected
      ? msg`The server was ended by ${signal}.`
      : msg`The server was ended by ${signal} before it answered.`;
  return connected
    ? msg`The server exited with code ${String(exitCode)}.`
    : msg`The server exited with code ${String(exitCode)} before it answered.`;
}

function generalFix(
  exitCode: number | undefined,
  wroteOutput: boolean,
  connected: boolean,
  nextStep: string | undefined,
): string {
  if (exitCode === 0 && !connected) {
    return msg`The program finished without serving. Add the call that starts the server: await server.connect(new StdioServerTransport()) in TypeScript, mcp.run() in Python.`;
  }
  if (nextStep !== undefined) return nextStep;
  return wroteOutput
    ? msg`Its last output is above, and mcp-inspect does not recognize the cause. Fix the error, then connect again.`
    : msg`It wrote nothing to stderr, so the cause is unknown. Run the same command in a terminal, or log the error to stderr, then connect again.`;
}
