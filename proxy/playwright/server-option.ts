import { resolve } from 'node:path';
import * as z from 'zod';
import { InputError, ChoiceNeededError } from '@/lib/errors';
import { serverOptionsSchema, type ServerSpec } from '@/lib/target/spec';
import { dataFileKindOf } from '@/lib/target/target';
import { specFrom } from '@/proxy/cli/server-spec';
import { wordsOfTarget } from '@/proxy/launch/target-words';
import type { McpServer } from './public';

const optionSchema = z.strictObject({
  ...serverOptionsSchema.pick({
    env: true,
    cwd: true,
    cleanEnv: true,
    headers: true,
    transport: true,
    protocol: true,
  }).shape,
  target: z.string(),
  args: z.array(z.string()).default([]),
  server: z.string().optional(),
  inputs: z.record(z.string(), z.string()).optional(),
  timeout: serverOptionsSchema.shape.timeoutMs,
  silence: z.array(z.string()).optional(),
});

/** Converts the `mcpServer` option to a spec, as the command line would if it ran in `folder`. */
export async function specOfOption(
  option: string | McpServer | undefined,
  folder: string,
): Promise<ServerSpec> {
  if (option === undefined)
    throw new InputError("Name the server first: test.use({ mcpServer: 'server.ts' })");
  const parsed = optionSchema.safeParse(typeof option === 'string' ? { target: option } : option);
  if (!parsed.success) {
    const keys = Object.keys(optionSchema.shape).join(', ');
    throw new InputError(
      `mcpServer is not valid. Its keys are ${keys}.\n${z.prettifyError(parsed.error)}`,
    );
  }
  const { target, args, env, inputs, headers, cwd, ...flags } = parsed.data;
  const [first = '', ...rest] = wordsOfTarget(target, folder);
  const isDemo = first === '--demo';
  const words = isDemo
    ? []
    : [dataFileKindOf(first) ? resolve(folder, first) : first, ...rest, ...args];
  const spec = await specFrom(words, {
    ...flags,
    demo: isDemo,
    env: joined(env, '='),
    input: joined(inputs, '='),
    header: joined(headers, ': '),
  }).catch((error: unknown) => {
    throw error instanceof ChoiceNeededError
      ? new InputError(
          `${error.message} In mcpServer, --server is "server" and --input is "inputs".`,
        )
      : error;
  });
  const { target: named } = spec;
  return {
    ...spec,
    target: named.kind === 'file' && cwd ? { ...named, path: resolve(folder, named.path) } : named,
    cwd: cwd ? resolve(folder, cwd) : (spec.cwd ?? folder),
    watch: false,
  };
}

function joined(pairs: Record<string, string> | undefined, sign: string): string[] | undefined {
  return pairs && Object.entries(pairs).map((pair) => pair.join(sign));
}
