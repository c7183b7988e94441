import type { Diagnosis } from '@/lib/diagnosis';
import type { Launch, ProcessEnd } from '@/proxy/process/server-process';

interface ExitFacts {
  launch: Launch;
  output: string[];
  connected: boolean;
  /** The fix for an unknown cause, where connecting again is not how the user retries. */
  nextStep?: string;
}

/** May run the server's interpreter to see which packages it has, which takes a moment. */
export async function diagnoseExit(
  { exitCode, signal }: ProcessEnd,
  { launch, output, connected, nextStep }: ExitFacts,
): Promise<Diagnosis> {
  const how = signal ? `was ended by ${signal}` : `exited with code ${String(exitCode)}`;
  const cause = `The server ${how}${connected ? '' : ' before it answered'}.`;
  // The hints explain failed starts, and would mislead about a later crash.
  const hint = connected ? undefined : await (await import('./exits')).hintFor(launch, output);
  return {
    cause,
    evidence: output,
    fix: hint ?? generalFix(exitCode, output.length > 0, connected, nextStep),
  };
}

function generalFix(
  exitCode: number | undefined,
  wroteOutput: boolean,
  connected: boolean,
  nextStep: string | undefined,
): string {
  if (exitCode === 0 && !connected) {
    return 'The program finished without serving. Add the call that starts the server: await server.connect(new StdioServerTransport()) in TypeScript, mcp.run() in Python.';
  }
  if (nextStep !== undefined) return nextStep;
  return wroteOutput
    ? 'Its last output is above, and mcp-inspect does not recognize the cause. Fix the error, then connect again.'
    : 'It wrote nothing to stderr, so the cause is unknown. Run the same command in a terminal, or log the error to stderr, then connect again.';
}
