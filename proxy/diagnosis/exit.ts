import type { Diagnosis } from '@/lib/diagnosis';
import type { Launch, ProcessEnd } from '@/proxy/transports/server-process';

interface Hint {
  pattern: RegExp;
  fix(found: string, launch: Launch): string;
}

const HINTS: Hint[] = [
  {
    pattern: /ModuleNotFoundError: No module named '([^']+)'/,
    fix: (name, { command }) =>
      command === 'uv'
        ? `The project has no module "${name}". Add its package with uv add, or to the script's own dependencies.`
        : `The Python that ran it (${command}) has no module "${name}". Install it there, or activate the project's virtual environment and start mcp-inspect again.`,
  },
  {
    pattern: /Cannot find (?:package|module) '((?![./]|[A-Z]:)[^']+)'/,
    fix: (name) =>
      `The package "${name}" is not installed. Run npm install in the server's project.`,
  },
  {
    pattern: /Cannot find module '([^']+)'/,
    fix: (path) =>
      `There is no file ${path}. Check the path, and build the project if it needs building.`,
  },
  {
    pattern: /(Top-level await is currently not supported)/,
    fix: () =>
      'The file uses top-level await but runs as CommonJS. Add "type": "module" to its package.json, or rename it to .mts.',
  },
  {
    pattern: /Unknown file extension "(\.[mc]?ts)"/,
    fix: () => 'This Node cannot run TypeScript. Give mcp-inspect the file alone, without "node".',
  },
  {
    pattern: /^KeyError: '([A-Z][A-Z\d_]+)'/m,
    fix: (name) =>
      `If ${name} is a variable that it needs, set it: -e ${name}=… or --env-file, or under Environment in its settings.`,
  },
  {
    pattern: /(SyntaxError|IndentationError|Transform failed)/,
    fix: () => 'Correct the syntax error shown above, then connect again.',
  },
  {
    pattern: /(EADDRINUSE|address already in use|only one usage of each socket address)/i,
    fix: () =>
      'Its port is taken. Stop the other copy of the server, or connect to that one by its URL.',
  },
];

export function diagnoseExit(
  { exitCode, signal }: ProcessEnd,
  { launch, output, connected }: { launch: Launch; output: string[]; connected: boolean },
): Diagnosis {
  const how = signal ? `was ended by ${signal}` : `exited with code ${String(exitCode)}`;
  const cause = `The server ${how}${connected ? '' : ' before it answered'}.`;
  // Output from before a successful start is no clue to a later crash.
  const hint = connected ? undefined : hintFor(output.join('\n'), launch);
  return {
    cause,
    evidence: output,
    fix: hint ?? generalFix(exitCode, output.length > 0, connected),
  };
}

function hintFor(output: string, launch: Launch): string | undefined {
  for (const hint of HINTS) {
    const found = hint.pattern.exec(output)?.[1];
    if (found) return hint.fix(found, launch);
  }
  return undefined;
}

function generalFix(
  exitCode: number | undefined,
  wroteOutput: boolean,
  connected: boolean,
): string {
  if (exitCode === 0 && !connected) {
    return 'It ran to its end without serving. Start the server in it: await server.connect(new StdioServerTransport()) in TypeScript, mcp.run() in Python.';
  }
  return wroteOutput
    ? 'Its last output is above. Correct the fault, then connect again.'
    : 'It wrote nothing to stderr. Run the same command in a terminal, or log the error to stderr, then connect again.';
}
