import type { Command } from 'commander';
import { msg } from '@/lib/i18n/text';

export interface CommandModule {
  /** Adds the command's options and examples. */
  define(command: Command): void;
  /** Resolves with the exit code. */
  run(command: Command, argv: string[]): Promise<number>;
}

interface CommandEntry {
  operands: string;
  summary: string;
  /** A command's code is loaded only when it is run. */
  load: () => Promise<CommandModule>;
}

export const COMMANDS = new Map<string, CommandEntry>(
  Object.entries({
    list: {
      operands: 'TARGET [tools|resources|templates|prompts|skills]',
      summary: msg`List the tools, resources, prompts and skills of a server or a trace.`,
      load: () => import('./commands/list'),
    },
    call: {
      operands: 'TARGET TOOL [key=value ...]',
      summary: msg`Call a tool.`,
      load: () => import('./commands/call'),
    },
    read: {
      operands: 'TARGET URI',
      summary: msg`Read a resource.`,
      load: () => import('./commands/read'),
    },
    prompt: {
      operands: 'TARGET NAME [key=value ...]',
      summary: msg`Get a prompt.`,
      load: () => import('./commands/prompt'),
    },
    ping: {
      operands: 'TARGET',
      summary: msg`See whether a server answers, and how fast.`,
      load: () => import('./commands/ping'),
    },
    send: {
      operands: 'TARGET METHOD [PARAMS_JSON]',
      summary: msg`Send any request.`,
      load: () => import('./commands/send'),
    },
    chat: {
      operands: 'TARGET [MESSAGE]',
      summary: msg`Let a model use a server's tools, for one message or in a loop.`,
      load: () => import('./commands/chat'),
    },
    check: {
      operands: 'TARGET',
      summary: msg`Look for problems, and run the saved checks.`,
      load: () => import('./commands/check'),
    },
    eval: {
      operands: 'TARGET',
      summary: msg`Test whether a model picks the right tools, with the saved evals.`,
      load: () => import('./commands/eval'),
    },
    diff: {
      operands: 'BEFORE AFTER',
      summary: msg`Find breaking changes between two servers, snapshots or traces.`,
      load: () => import('./commands/diff'),
    },
    snapshot: {
      operands: 'TARGET',
      summary: msg`Print a server's definitions, as a baseline for diff.`,
      load: () => import('./commands/snapshot'),
    },
    login: {
      operands: 'URL',
      summary: msg`Sign in with OAuth, for later commands and the page.`,
      load: () => import('./commands/login'),
    },
    tap: {
      operands: 'TARGET',
      summary: msg`Record the traffic between a real host and a server.`,
      load: () => import('./commands/tap'),
    },
    log: {
      operands: '[TRACE]',
      summary: msg`Print or export a trace; by default, the newest tap.`,
      load: () => import('./commands/log'),
    },
    mock: {
      operands: 'TRACE',
      summary: msg`Run a mock server that replays a trace's responses.`,
      load: () => import('./commands/mock'),
    },
  }),
);
